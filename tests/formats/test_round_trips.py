import csv
import io
import json
import zipfile
from dataclasses import replace

import pytest
from hypothesis import given, settings

from bot.content import media
from bot.content.drafts import CardDraft, Draft, PastReview
from bot.content.notes import Content, Kind, Side
from bot.content.text import Text, bold, code, styled
from bot.errors import UserError
from bot.formats.model import Collection
from bot.formats.write import format_for, write
from srs.model import CardState, Memory, Phase, Rating
from tests.formats import strategies
from tests.formats.files import NOW, ZONE, day, exported, pairs, read_file, zipped

SEEN = CardDraft(
    state=CardState(Phase.REVIEW, day("2026-05-21"), day("2026-05-09"), 12, Memory(12.3, 4.1), 2500, 1, 1, 0),
    history=(PastReview(1778320800.25, day("2026-05-09"), Rating.GOOD, Phase.NEW, 12, 4200),),
)


def note(front, back, **fields):
    return Draft(Content(Side(Text() + front), Side(Text() + back)), "Deck", identity="id:1", cards=(SEEN,), **fields)


def without_origins(reading):
    return [replace(draft, origin="") for draft in reading.drafts]


@pytest.mark.parametrize("name", ["all.json", "all.zip", "all.md"])
@settings(max_examples=30)
@given(drafts=strategies.collections)
def test_an_export_reads_back_the_same(name, drafts):
    assert without_origins(read_file(name, exported(name, drafts))) == drafts


@settings(max_examples=30)
@given(strategies.collections)
def test_csv_keeps_all_but_the_schedule_and_starts_no_cell_with_a_formula(drafts):
    data = exported("all.csv", drafts)

    def kept(draft):
        return draft.content, draft.deck, draft.tags, draft.priority, draft.identity

    assert list(map(kept, read_file("all.csv", data).drafts)) == list(map(kept, drafts))
    cells = [cell for row in csv.reader(io.StringIO(data.decode("utf-8-sig"))) for cell in row]
    assert not any(cell.lstrip().startswith(tuple("=+-@")) for cell in cells)
    assert data.startswith(b"\xef\xbb\xbf")


def test_json_has_an_entry_a_card_and_keeps_the_profile():
    both = Draft(
        Content(Side(Text("dog")), Side(bold("Hund")), Kind.BOTH), "German", cards=(SEEN, CardDraft(1, suspended=True))
    )
    profile = {"settings": {"retention": 0.9, "name": "\\u0000 é"}, "levels": []}
    data = exported("all.json", [both], profile=profile)

    export = json.loads(data)

    assert export["version"] == 1
    assert [(card["front"], card["back"], card["suspended"], card["due"]) for card in export["cards"]] == [
        ("dog", "Hund", False, "2026-05-21"),
        ("Hund", "dog", True, None),
    ]
    assert [(review["card"], review["rating"]) for review in export["reviews"]] == [(1, 3)]
    assert read_file("all.json", data).profile == profile


@pytest.mark.parametrize("name", ["all.json", "all.csv", "all.md"])
def test_an_answer_edited_in_an_export_wins_and_the_question_keeps_its_formatting(name):
    original = note(styled("underline", "Capital of Peru"), "Cusco")

    [draft] = read_file(name, exported(name, [original]).replace(b"Cusco", b"Lima", 1)).drafts

    assert draft.content == Content(original.content.front, Side(Text("Lima")))
    assert draft.identity == "id:1"


def test_a_card_file_makes_sense_without_its_comments():
    answer = (
        "Use " + code("a*b") + ", not 2*3*4:\n# so\n\n" + styled("pre", "def f():\n\n    # one\n    pass", "python")
    )
    written = exported("all.md", [note("List<int> or [a](b)?", answer)]).decode()

    [draft] = read_file("all.md", written.partition("<!--")[0]).drafts

    assert draft.content == Content(Side(Text("List<int> or [a](b)?")), Side(answer))
    assert "- **FSRS:** d=4.10 s=12.30 reps=1 lapses=0 last=2026-05-09 next=2026-05-21\n" in written
    assert "- **History:** [2026-05-09 G=3(Good)]\n" in written


def test_a_review_that_another_tool_added_to_a_card_file_counts():
    written = exported("all.md", [note("q", "a")]).decode()
    written = written.replace("(Good)]", "(Good), 2026-05-21 G=4(Easy)]").replace("next=2026-05-21", "next=2026-07-01")

    [card] = read_file("all.md", written).drafts[0].cards

    assert (card.state.last_day, card.state.due, len(card.history)) == (day("2026-05-21"), day("2026-07-01"), 2)


def test_the_zip_carries_media_and_refuses_a_file_under_a_false_name(tmp_path):
    photo = media.keep(tmp_path / "kept", b"a picture", "photo", "jpg")
    data = exported("all.zip", [Draft(Content(Side(media=(photo,)), Side(Text("a"))))], tmp_path / "kept")
    members = {
        "recallbot.json": zipfile.ZipFile(io.BytesIO(data)).read("recallbot.json"),
        f"media/{photo.name}": "other",
    }

    sound = read_file("all.zip", data, tmp_path / "sound")
    forged = read_file("all.zip", zipped(members), tmp_path / "forged")

    assert (tmp_path / "sound/media" / photo.name).read_bytes() == b"a picture"
    assert not sound.problems
    assert not (tmp_path / "forged/media" / photo.name).exists()
    assert "does not match its name" in forged.problems[0].reason


def test_the_review_log_has_the_columns_of_fsrs_tools():
    assert exported("my.revlog.csv", [note("q", "a")]).decode().splitlines() == [
        "card_id,review_time,review_rating,review_state,review_duration",
        "1,1778320800250,3,0,4200",
    ]


def test_a_formula_survives_a_spreadsheet_that_shows_it_as_text():
    data = exported("all.csv", [note("=1+1", "'=2")])

    assert b'"\'=1+1"' in data
    assert pairs(read_file("all.csv", data)) == [("=1+1", "'=2")]


def test_the_name_picks_the_format():
    names = ["a.JSON", "b.zip", "c.apkg", "d.md", "e.csv", "f.revlog.csv", "revlog.csv"]

    assert [format_for(name) for name in names] == ["json", "zip", "apkg", "md", "csv", "log", "log"]
    with pytest.raises(UserError, match=r"\.revlog\.csv"):
        format_for("cards.pdf")


def test_a_failed_export_leaves_the_earlier_one(tmp_path):
    def failing():
        yield note("q", "a")
        raise OSError(28, "No space left on device")

    path = tmp_path / "all.json"
    path.write_text("earlier")

    with pytest.raises(UserError, match="No space left"):
        write(path, "json", Collection(failing, tmp_path, ZONE, NOW))

    assert [file.read_text() for file in tmp_path.iterdir()] == ["earlier"]
