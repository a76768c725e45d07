"""The charts in another language."""

import re
from datetime import date

import pytest
from matplotlib.figure import Figure
from matplotlib.text import Text

from bot.language import translation
from bot.model.insights import Trends
from bot.pictures import charts
from srs.exams.model import Curves, Outlook
from srs.fitting import Bin, Evaluation
from tests import pseudo

TODAY = date(2026, 3, 2).toordinal()
TRENDS = Trends(
    today=TODAY,
    activity={TODAY - back: 20 * back for back in range(90)},
    forecast=[25_000, *range(1000, 1029)],
    capacity=[1200] * 30,
    remembered={TODAY - back: 12_345 - back for back in range(400, -1, -20)},
    evaluation=Evaluation(50, 0.3, 0.4, [Bin(0.7, 0.75, 20), Bin(0.9, 0.85, 30)]),
)
CURVES = Curves(Outlook(1, TODAY + 9, 0.9, 10, 0, 0.8), range(TODAY, TODAY + 10), [0.8] * 10, [0.4] * 10)


def longer(sentence):
    """Make each word half as long again, in Cyrillic and accented letters."""
    return re.sub(r"(\{\w+\})|[A-Za-z]+", lambda word: word[1] or "É" + "я" * (len(word[0]) * 3 // 2 - 1), sentence)


@pytest.mark.filterwarnings("error")  # matplotlib warns of a letter that its font lacks
@pytest.mark.parametrize(("draw", "facts"), [(charts.workload, TRENDS), (charts.memory, TRENDS), (charts.exam, CURVES)])
def test_every_word_of_a_chart_is_translated_and_fits(draw, facts, tmp_path, monkeypatch):
    drawn = []

    def save(figure, path, savefig=Figure.savefig, **options):
        savefig(figure, path, **options)
        figure.draw_without_rendering()
        drawn.append(figure)

    monkeypatch.setattr(Figure, "savefig", save)
    with pseudo.installed(tmp_path, longer), translation.speaking(pseudo.CODE):
        draw(facts, tmp_path / "chart.png")

    [figure] = drawn
    texts = [text for text in figure.findobj(Text) if text.get_visible() and text.get_text()]
    assert [text for text in texts if re.search(r"[A-Za-z]|\d,\d{3}", text.get_text())] == []
    extents = [text.get_window_extent() for text in texts if "É" in text.get_text()]
    assert len(extents) > 3 and all(0 <= extent.x0 < extent.x1 <= figure.bbox.width for extent in extents)
