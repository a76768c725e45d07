"""The words, dates and numbers in the charts."""

from bot.language.translation import _, ngettext, pgettext
from bot.views.wording import dated, percent
from srs.model import Day


def today() -> str:
    return _("Today")


def short_date(day: Day, with_year: bool = False) -> str:
    if with_year:
        # Translators: a month and its year under a chart, as a CLDR pattern.
        return dated(day, pgettext("date pattern", "LLL ’yy"))
    # Translators: a day and its month under a chart, as a CLDR pattern.
    return dated(day, pgettext("date pattern", "d MMM"))


def month(day: Day) -> str:
    return dated(day, "LLL")


def weekday(day: Day) -> str:
    return dated(day, "EEE")


def activity_title(reviews: int) -> str:
    # Translators: a chart's title. Keep it short.
    return ngettext("{n} review in half a year", "{n} reviews in half a year", reviews)


def forecast_title(days: int) -> str:
    return ngettext("The next {n} day", "The next {n} days", days)


def due() -> str:
    return pgettext("chart legend: cards to review", "Due")


def pace(reviews: float) -> str:
    # Translators: a chart's legend. Keep it short.
    return _("Your pace: {reviews} a day", reviews=round(reviews))


def backlog(cards: int) -> str:
    # Translators: points at today's bar, which is too tall for the chart.
    return _("← {cards} today", cards=cards)


def remembered_title(cards: float) -> str:
    # Translators: a chart's title. Keep it short.
    return ngettext("About {n} card remembered", "About {n} cards remembered", round(cards))


def nothing_remembered() -> tuple[str, str]:
    """Return the empty chart's title, and why it is empty."""
    return _("Cards remembered"), _("This starts with your first review.")


def calibration_title() -> str:
    # Translators: a chart's title. Keep it short.
    return _("Predicted against actual recall")


def no_calibration() -> str:
    return _("This needs a few more days of reviews.")


def calibration_axes() -> tuple[str, str]:
    """Return the labels of the horizontal and the vertical axis."""
    return pgettext("recall", "Predicted (on the line is perfect)"), pgettext("recall", "Actual")


def exam_title(known: int, day: Day) -> str:
    # Translators: a chart's title. Keep it short. {date} is the exam's, such as "2 Mar".
    return _("About {percent} known on {date}", percent=percent(known / 100), date=short_date(day))


def exam_legend(goal: float) -> tuple[str, str, str]:
    """Return the labels of the curve with study, of that without, and of the goal."""
    return _("At your pace"), _("If you stop now"), _("Goal: {percent}", percent=percent(goal))
