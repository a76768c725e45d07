"""A report holds facts, and is worded in the language of whoever reads it."""

import pytest
from pydantic import ValidationError

from bot.content.drafts import Problem
from bot.errors import Reason, UserError, because
from bot.formats import limits
from bot.formats.checks import reason_for
from bot.formats.collecting import Harvest
from bot.formats.schedules import Stated
from bot.formats.textfile import require_size
from bot.language import translation
from bot.model.imports import Report
from bot.store import codec
from bot.views import files
from bot.views.problems.places import place
from tests import pseudo
from tests.formats.files import read_file, zipped


def in_guillemets(sentence):
    return f"«{sentence}»"


@pytest.fixture
def marked(tmp_path):
    with pseudo.installed(tmp_path, in_guillemets), translation.speaking(pseudo.CODE):
        yield


def stored(*problems):
    report = Report("spreadsheet", 1, 0, 0, len(problems), 1, 0, problems, len(problems), (), ())
    return codec.load(Report, codec.dump(report))


def test_a_stored_report_is_worded_in_the_language_of_its_reader(marked):
    report = stored(Problem.of("Verbs, row 3", because("cards.too_many_fields", most=64)))

    assert report.problems[0].reason == "more than 64 fields"
    assert files.problems(report, 5).plain == "⚠️ «Verbs, «row 3»: «more than 64 fields»»"
    assert "««spreadsheet»: 1 card»" in files.preview(report, 1).text.plain


def test_facts_keep_their_types_and_lose_what_cannot_be_stored():
    harvest = Harvest()
    inner = because("tables.missing_media", files=2, names="7\ud800")
    harvest.skip("row 1", because("places.listed", origin="12", reason=inner, others=""))

    facts = stored(*harvest.problems).problems[0].cause.facts

    assert facts["origin"] == "12" and facts["reason"] == because("tables.missing_media", files=2, names="7\ufffd")


@pytest.mark.parametrize(
    "cause", [None, Reason("gone.away"), Reason("cards.gone"), Reason("cards.no_answer", {"gone": 1})]
)
def test_a_stored_problem_that_has_no_wording_is_shown_in_english(marked, cause):
    report = stored(Problem("row 3", "no answer", 1, cause))

    assert files.problems(report, 5).plain == "⚠️ ««row 3»: no answer»"


@pytest.mark.parametrize(
    ("origin", "shown"),
    [
        ("line 12000", "«line 12000»"),
        ("note 5 (one, two), card 2", "«note 5» (one, two), «card 2»"),
        ("the package", "«the package»"),
        ("Lesson 4, row 3", "Lesson 4, «row 3»"),
        ("Daily/a.md and 2 more", "«Daily/a.md and 2 more»"),
    ],
)
def test_a_place_is_translated_but_for_the_learners_own_words(marked, origin, shown):
    assert place(origin) == shown


@pytest.mark.parametrize(
    ("values", "words"),
    [
        ({"lapses": "many"}, "lapses: a whole number is expected here"),
        ({"difficulty": 11}, "difficulty: the highest value allowed is 10"),
        ({"due": "soon"}, "due: a date such as 2026-05-01 is expected here"),
    ],
)
def test_a_wrong_value_is_named_with_what_is_wrong(values, words):
    with pytest.raises(ValidationError) as caught:
        Stated(**values)

    assert str(reason_for(caught.value)) == words


def test_a_size_can_still_be_refused_with_an_english_subject():
    with pytest.raises(UserError, match="The export is larger than the limit of 1 MB"):
        require_size(2**21, 2**20, "The export")


def test_an_unreadable_file_among_notes_is_reported_with_its_cause(marked, monkeypatch):
    monkeypatch.setattr(limits, "MAX_LINES", 5)
    notes = zipped({"short.md": "## Lima\nThe capital of Peru\n", "long.md": "line\n" * 6})

    [problem] = read_file("notes.zip", notes).problems

    assert problem.cause == because("files.too_many_lines", most=5)
    assert problem.reason.startswith("The file has more than 5 lines.")
