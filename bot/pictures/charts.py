"""The pictures behind the Charts button and an exam's Chart, in a shape and type that a phone can show."""

from datetime import date
from pathlib import Path
from typing import Any

from matplotlib import rc_context
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure
from matplotlib.text import Text
from matplotlib.ticker import FuncFormatter, MaxNLocator

from bot.language.translation import number
from bot.model.insights import Trends
from bot.views import charts as words
from bot.views.wording import percent
from srs.days import weekday
from srs.exams.model import Curves

_BLUE, _ORANGE, _GREY = "#2a78d6", "#d9661f", "#6b7280"
_WEEKS = 26  # the half year of its title
_SMALLEST_BIN = 5
_SMALLEST_TYPE = 8


def _style() -> dict[Any, object]:
    spines = {"axes.spines.top": False, "axes.spines.right": False}
    margins = {"figure.constrained_layout.h_pad": 0.12, "figure.constrained_layout.w_pad": 0.12}
    return {
        "font.size": 13,
        "axes.titleweight": "bold",
        "axes.titlelocation": "left",
        "legend.frameon": False,
        **spines,
        **margins,
    }


def workload(trends: Trends, path: Path) -> Path:
    with rc_context(_style()):
        figure = Figure(figsize=(5.4, 6), layout="constrained")
        calendar, forecast = figure.subplots(2, 1, height_ratios=(2, 3))
        _calendar(calendar, trends)
        _forecast(forecast, trends)
        _save(figure, path)
    return path


def memory(trends: Trends, path: Path) -> Path:
    with rc_context(_style()):
        figure = Figure(figsize=(5.4, 7), layout="constrained")
        remembered, calibration = figure.subplots(2, 1)
        _remembered(remembered, trends)
        _calibration(calibration, trends)
        _save(figure, path)
    return path


def exam(curves: Curves, path: Path) -> Path:
    outlook, days = curves.outlook, curves.days
    with_plan, without, goal = words.exam_legend(outlook.goal)
    with rc_context(_style()):
        figure = Figure(figsize=(5.4, 5), layout="constrained")
        axes = figure.subplots()
        axes.plot(days, curves.with_plan, color=_BLUE, linewidth=2.5, label=with_plan, marker="o", markevery=[-1])
        axes.plot(days, curves.without, color=_GREY, linewidth=2, linestyle=":", label=without)
        axes.axhline(outlook.goal, color=_ORANGE, linewidth=1.5, linestyle="--", label=goal)
        axes.set(title=words.exam_title(outlook.percent, outlook.day), ylim=(-0.02, 1.02))
        ticks = sorted({days[0] + (days[-1] - days[0]) * third // 3 for third in range(4)})
        axes.set_xticks(ticks, [words.today(), *map(words.short_date, ticks[1:])])
        axes.yaxis.set_major_formatter(_percentages())
        figure.legend(loc="outside lower center", ncols=2)
        _save(figure, path)
    return path


def _calendar(axes: Axes, trends: Trends) -> None:
    first = trends.today - weekday(trends.today) - 7 * (_WEEKS - 1)
    days = [[first + 7 * week + row for week in range(_WEEKS)] for row in range(7)]
    counts = [[trends.activity.get(day, 0) if day <= trends.today else float("nan") for day in row] for row in days]
    shown = [count for day, count in trends.activity.items() if day >= first]
    most = max(shown, default=1)
    colours = LinearSegmentedColormap.from_list("activity", ["#bcd7f5", "#0f3f7a"]).with_extremes(under="#ebedf0")
    mesh = axes.pcolormesh(counts, cmap=colours, vmin=0.5, vmax=max(most, 2), edgecolors="white", linewidth=1.5)
    months = [(week, monday) for week, monday in enumerate(days[0]) if date.fromordinal(monday).day <= 7]
    axes.set_xticks([week + 0.5 for week, _ in months], [words.month(monday) for _, monday in months])
    axes.set_yticks([0.5, 2.5, 4.5, 6.5], [words.weekday(first + row) for row in (0, 2, 4, 6)])
    axes.set(title=words.activity_title(sum(shown)), aspect="equal", frame_on=False)
    axes.tick_params(length=0)
    axes.invert_yaxis()
    if shown:
        key = axes.figure.colorbar(mesh, orientation="horizontal", shrink=0.5, aspect=18, ticks=[1, max(most, 2)])
        key.ax.xaxis.set_major_formatter(_numbers())
        key.ax.set(frame_on=False)


def _forecast(axes: Axes, trends: Trends) -> None:
    ahead = range(len(trends.forecast))
    axes.bar(ahead, trends.forecast, color=_BLUE, label=words.due())
    if pace := trends.capacity[0]:
        axes.axhline(pace, color=_ORANGE, linewidth=2, label=words.pace(pace))
    # A backlog would flatten every other bar.
    top = 1.4 * max(*trends.forecast[1:], *trends.capacity, min(trends.forecast[0], 3 * max(trends.capacity)), 1)
    if trends.forecast[0] > top:
        axes.annotate(words.backlog(trends.forecast[0]), (0.7, 0.76 * top), color=_BLUE)
    axes.set(title=words.forecast_title(len(ahead)), ylim=(0, top))
    axes.set_xticks(ahead[::9], [words.today(), *(words.short_date(trends.today + days) for days in ahead[9::9])])
    axes.yaxis.set_major_locator(MaxNLocator(4, integer=True))
    axes.yaxis.set_major_formatter(_numbers())
    axes.legend(loc="upper right", ncols=2, borderaxespad=0, columnspacing=1, handlelength=1.2).set_in_layout(False)


def _remembered(axes: Axes, trends: Trends) -> None:
    if not trends.remembered:
        return _empty(axes, *words.nothing_remembered())
    days, totals = list(trends.remembered), list(trends.remembered.values())
    axes.plot(days, totals, color=_BLUE, linewidth=2.5, marker="o" if len(days) < 15 else "")
    axes.fill_between(days, totals, color=_BLUE, alpha=0.15)
    axes.set(title=words.remembered_title(totals[-1]), ylim=(0, 1.15 * max(*totals, 1)))
    ticks = sorted({days[0] + (days[-1] - days[0]) * third // 3 for third in range(4)})
    axes.set_xticks(ticks, [words.short_date(day, with_year=days[-1] - days[0] > 300) for day in ticks])
    axes.yaxis.set_major_formatter(_numbers())
    return axes.yaxis.set_major_locator(MaxNLocator(4, integer=True))


def _calibration(axes: Axes, trends: Trends) -> None:
    title, (predicted, actual) = words.calibration_title(), words.calibration_axes()
    bins = (
        [each for each in trends.evaluation.calibration if each.reviews >= _SMALLEST_BIN] if trends.evaluation else []
    )
    if not bins:
        return _empty(axes, title, words.no_calibration())
    low = max(0, min(min(each.predicted, each.actual) for each in bins) - 0.08)
    most = max(each.reviews for each in bins)
    axes.plot([low, 1], [low, 1], color=_GREY, linestyle="--")
    sizes = [30 + 300 * each.reviews / most for each in bins]
    axes.scatter(
        [each.predicted for each in bins], [each.actual for each in bins], sizes, color=_BLUE, alpha=0.8, clip_on=False
    )
    axes.set(title=title, xlabel=predicted, ylabel=actual, xlim=(low, 1), ylim=(low, 1))
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10]))
        axis.set_major_formatter(_percentages())
    return None


def _empty(axes: Axes, title: str, why: str) -> None:
    axes.set(title=title, xticks=[], yticks=[])
    axes.text(0.5, 0.5, why, ha="center", va="center", color=_GREY, transform=axes.transAxes, in_layout=False)


def _numbers() -> FuncFormatter:
    return FuncFormatter(lambda value, _: number(value))


def _percentages() -> FuncFormatter:
    return FuncFormatter(lambda share, _: percent(share))


def _save(figure: Figure, path: Path) -> None:
    """Write the picture, with smaller type where a language's words would not fit."""
    figure.draw_without_rendering()
    for legend in figure.legends:
        _shrink(legend, legend.get_texts(), 0.94 * figure.bbox.width)
    for axes in figure.axes:
        for text in (*(child for child in axes.get_children() if isinstance(child, Text)), axes.xaxis.label):
            _shrink(text, [text], axes.bbox.width)
        if inner := axes.get_legend():
            _shrink(inner, inner.get_texts(), axes.bbox.width)
    figure.savefig(path, dpi=200)


def _shrink(whole: Artist, texts: list[Text], room: float) -> None:
    while (
        whole.get_window_extent().width > room and (size := texts[0].get_fontproperties().get_size()) > _SMALLEST_TYPE
    ):
        for text in texts:
            text.set_fontsize(size - 0.5)
