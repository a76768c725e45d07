import json
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.content.drafts import Draft
from bot.content.faces import face, ordinals
from bot.content.notes import Content, Side
from bot.content.text import Text, bold
from bot.errors import UserError
from bot.formats import limits
from tests.formats.files import exported, pairs, read_file, zipped
from tests.formats.strategies import strings
from tests.formats.test_json import memory_card
from tests.formats.test_markdown import CARDS, NOTES
from tests.formats.test_round_trips import SEEN

NOTE = Draft(Content(Side(bold("dog")), Side(Text("Hund"))), "German", cards=(SEEN,))
SOUND = {
    "a.csv": b'front,back,tags\n"a, b",c,d\ne,f,\n',
    "list.txt": b"- a | b\n- c | d\n",
    "anki.txt": b"#separator:tab\n#html:true\n#deck column:1\nD\t<b>a</b>\tb\n",
    "notes.md": NOTES.encode(),
    "cards.md": CARDS.encode(),
    "memory.jsonl": json.dumps(memory_card("a", interval=3, repetitions=1, next_review="2026-01-01")).encode(),
    "notes.zip": zipped({"a.md": NOTES}),
}


@pytest.mark.parametrize("name", [*SOUND, "all.json", "all.md", "all.csv", "all.zip"])
@settings(max_examples=30)
@given(st.floats(0, 1), st.integers(0, 20), st.binary(max_size=4) | strings.map(str.encode))
def test_a_damaged_file_gives_sound_cards_or_a_message(name, place, length, noise):
    data = SOUND.get(name) or exported(name, [NOTE])
    start = int(place * len(data))

    try:
        reading = read_file(name, data[:start] + noise + data[start + length :])
    except UserError:
        return

    for draft in reading.drafts:
        assert [face(draft.content, ordinal) for ordinal in ordinals(draft.content)]
        for text in (side.text for side in draft.content.sides):
            assert b"\0" not in text.plain.encode()
            assert all(0 <= span.start < span.end <= len(text) for span in text.spans)


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.csv", b"", "empty"),
        ("a.csv", b"\xef\xbb\xbf \n", "empty"),
        ("a.csv", "front,back\n", "no cards"),
        ("a.csv", "dog\ncat\n", "row 1: no answer"),
        ("a.txt", "Dear Ann,\n\nIt rained all day.\nWe stayed in, read, and slept.\nYours\n", "no cards in this text"),
        ("a.pdf", b"%PDF-1.7\n%\xe2\xe3\n1 0 obj\n<<>>", "PDF"),
        ("a.csv", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(20), "a picture"),
        ("a.csv", bytes(range(256)) * 4, "binary"),
        ("a.csv", "<!DOCTYPE html>\n<html><p>Sign in, please", "web page"),
        ("a.csv", "card_id,review_rating,review_time\n1,3,1700000000000", "review log"),
        ("a.docx", zipped({"[Content_Types].xml": "", "word/document.xml": ""}), "document"),
        ("a.zip", zipped({"a.md": NOTES})[:-30], "damaged"),
        ("a.zip", zipped({"a.jpg": "", "b.jpg": ""}), "no Markdown notes"),
        ("a.zip", zipped({"a.md": NOTES}, zipfile.ZIP_BZIP2), "compression method"),
        ("a.zip", zipped({"b.zip": zipped({"c.zip": zipped({"d.csv": "a,b"})})}), "no Markdown notes"),
        ("a.xlsx", zipped({"xl/workbook.xml": "<"}), "damaged"),
        ("a.apkg", "dog,Hund", "not really a .apkg"),
        ("a.json", '{"cards": [\n{"front": "a", "back": "b"},\n{"fro', "damaged at line 3"),
        ("a.json", '{"cards": ' + "[" * 100_000, "nested too deeply"),
        ("a.txt", "#deck column:first\na\tb", "column's number"),
        ("a.csv", 'a","b\n' * 2000, "never closed"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 20 else "",
)
def test_the_message_names_the_cause(name, data, cause):
    with pytest.raises(UserError, match=cause):
        read_file(name, data)


@pytest.mark.parametrize(
    ("limit", "name", "data"),
    [
        ("MAX_CARDS", "a.csv", "a,b\n" * 101),
        ("MAX_CARDS", "a.txt", "a | b\n" * 101),
        ("MAX_CARDS", "a.md", "## a\nb\n" * 101),
        ("MAX_CARDS", "a.json", json.dumps([{"front": "a", "back": "b"}] * 101)),
        ("MAX_CARDS", "a.csv", "{{c1::a}}{{c2::b}},c\n" * 51),
        ("MAX_REVIEWS", "a.json", json.dumps({"reviews": [{}] * 101})),
        ("MAX_CELLS", "a.csv", "a,b,c\n" * 34),
        ("MAX_LINES", "a.csv", "a,b" + "\n" * 101),
        ("MAX_RECORD_LENGTH", "a.csv", "a," * 51),
        ("MAX_FILE_BYTES", "a.csv", "a,b\n" * 26),
        ("MAX_FILE_BYTES", "a.zip", zipped({"a.md": "a" * 60, "b.md": "a" * 60})),
        ("MAX_FILE_BYTES", "a.zip", zipped({"a.csv": "a,b\n" * 26})),
        ("MAX_FILE_BYTES", "a.xlsx", zipped({"xl/workbook.xml": " " * 101})),
        ("MAX_NOTE_BYTES", "a.md", "## a\n" + "b" * 100),
        ("MAX_JSON_BYTES", "a.zip", zipped({"recallbot.json": " " * 101})),
        ("MAX_UNPACKED_BYTES", "a.zip", zipped({"a.png": " " * 101})),
        ("MAX_ENTRIES", "a.zip", zipped({f"{number}.md": "" for number in range(101)})),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 20 else "",
)
def test_a_file_past_a_limit_is_refused(monkeypatch, limit, name, data):
    monkeypatch.setattr(limits, limit, 100)

    with pytest.raises(UserError, match=r"(more|longer) than 100 |larger than the limit"):
        read_file(name, data)


def test_a_zip_of_one_table_is_that_table():
    assert pairs(read_file("a.zip", zipped({"words/a.csv": "dog,Hund"}))) == [("dog", "Hund")]
