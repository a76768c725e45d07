import json
import sqlite3
from contextlib import closing, suppress
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.errors import UserError
from bot.formats import limits
from tests.formats.anki_support import Anki, picture, read

zstandard = pytest.importorskip("zstandard")


@pytest.fixture(scope="module")
def packages(tmp_path_factory):
    """The members of an old package and of a current one."""
    anki = Anki(tmp_path_factory.mktemp("anki"))
    anki.file("a.png", picture())
    anki.log(anki.add("Q", 'A<img src="a.png">').cards()[0], 1_700_000_000, 3, kind=0)
    anki.add("Q2", "A2")
    found = {}
    for name in ("old", "current"):
        with ZipFile(anki.export(legacy=name == "old")) as archive:
            found[name] = {member: archive.read(member) for member in archive.namelist()}
    anki.col.close()
    return found


def zipped(folder, members):
    with ZipFile(folder / "upload", "w", ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return folder / "upload"


def altered(folder, members, sql):
    (folder / "db").write_bytes(members["collection.anki21"])
    with closing(sqlite3.connect(folder / "db")) as db:
        db.executescript(sql)
    return members | {"collection.anki21": (folder / "db").read_bytes()}


@pytest.mark.parametrize(("data", "cause"), [(b"", "empty"), (b"PK\3\4 and no more", "cut short")])
def test_a_file_that_is_no_zip(tmp_path, data, cause):
    (tmp_path / "upload").write_bytes(data)
    with pytest.raises(UserError, match=cause):
        read(tmp_path / "upload", tmp_path)


@pytest.mark.parametrize(
    ("kind", "member", "change", "cause"),
    [
        ("old", "collection.anki21", lambda data: b"words", "not a database"),
        ("old", "collection.anki21", lambda data: b"", "collection cannot be read"),
        ("old", "collection.anki21", lambda data: data[:5000], "collection cannot be read"),
        ("old", "media", lambda data: b"[1]", "list of media"),
        ("current", "collection.anki21b", lambda data: b"words", "collection is damaged"),
        ("current", "collection.anki21b", lambda data: data[: len(data) // 2], "damaged"),
        ("current", "media", lambda data: zstandard.compress(b"\xff"), "list of media"),
    ],
)
def test_a_damaged_member_is_named(tmp_path, packages, kind, member, change, cause):
    with pytest.raises(UserError, match=cause):
        read(zipped(tmp_path, packages[kind] | {member: change(packages[kind][member])}), tmp_path)


def test_a_zip_without_a_collection(tmp_path):
    with pytest.raises(UserError, match="holds no collection"):
        read(zipped(tmp_path, {"media": "{}"}), tmp_path)


@pytest.mark.parametrize(
    ("limit", "value", "cause"),
    [("MAX_CARDS", 1, "more than 1 card"), ("MAX_ENTRIES", 3, "more than 3 files"), ("MAX_TEXT_BYTES", 3, "of text")],
)
def test_limits(tmp_path, packages, monkeypatch, limit, value, cause):
    monkeypatch.setattr(limits, limit, value)
    with pytest.raises(UserError, match=cause):
        read(zipped(tmp_path, packages["current"]), tmp_path)


def test_zstd_hides_its_size_from_the_zip_and_is_stopped_while_unpacking(tmp_path, packages, monkeypatch):
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", 2**20)
    bomb = zstandard.compress(b"SQLite format 3\0" + bytes(2**23))
    with pytest.raises(UserError, match="unpacks to more than"):
        read(zipped(tmp_path, packages["current"] | {"collection.anki21b": bomb}), tmp_path)


def test_an_oversize_collection_is_too_big_and_not_damaged(tmp_path, packages, monkeypatch):
    monkeypatch.setattr("bot.formats.anki.package.MAX_DATABASE_BYTES", 10**6)
    large = zstandard.compress(b"SQLite format 3\0" + bytes(2**21))
    with pytest.raises(UserError, match=r"too big: its collection is larger than 1 MB\. Export it from Anki a deck at"):
        read(zipped(tmp_path, packages["current"] | {"collection.anki21b": large}), tmp_path)


def test_one_oversize_file_is_only_a_loss(tmp_path, packages, monkeypatch):
    monkeypatch.setattr(limits, "MAX_MEDIA_BYTES", 10**6)
    reading, _ = read(zipped(tmp_path, packages["current"] | {"0": zstandard.compress(bytes(2**23))}), tmp_path)
    assert (len(reading.drafts), [problem.reason for problem in reading.problems]) == (2, ["a.png is larger than 1 MB"])


def test_names_in_a_package_are_never_paths(tmp_path, packages):
    private, planted = tmp_path / "private.png", tmp_path / "planted.png"
    private.write_bytes(picture(colour="red"))
    sql = f"""UPDATE notes SET flds = 'Q' || char(31) || '<img src="{private}"><img src="{planted}">'"""
    members = altered(tmp_path, packages["old"], sql) | {"media": json.dumps({"0": str(planted)}), "../../up": "a"}

    _, media = read(zipped(tmp_path, members), tmp_path)

    assert [file.read_bytes() for file in media.iterdir()] == [picture()]
    assert {path.name for path in tmp_path.iterdir()} == {"private.png", "db", "upload", media.parent.name}


def test_a_table_that_is_really_an_endless_query_is_refused(tmp_path, packages):
    sql = "DROP TABLE revlog; CREATE VIEW revlog AS WITH n(id) AS (SELECT 1 UNION ALL SELECT id FROM n) SELECT * FROM n"
    with pytest.raises(UserError, match="its collection cannot be read"):
        read(zipped(tmp_path, altered(tmp_path, packages["old"], sql)), tmp_path)


@pytest.mark.parametrize("sql", ["DELETE FROM notes WHERE sfld = 'Q'", "UPDATE notes SET mid = 5 WHERE sfld = 'Q'"])
def test_a_card_without_its_note_or_note_type_is_counted(tmp_path, packages, sql):
    reading, _ = read(zipped(tmp_path, altered(tmp_path, packages["old"], sql)), tmp_path)
    assert (len(reading.drafts), [problem.skipped_cards for problem in reading.problems]) == (1, [1])


COLUMNS = {
    "cards": ["did", "ord", "type", "queue", "due", "ivl", "factor", "reps", "lapses", "odue", "odid", "data"],
    "notes": ["guid", "tags", "flds"],
    "revlog": ["ease", "ivl", "lastIvl", "factor", "time", "type"],
    "col": ["crt", "conf", "models", "decks", "ver"],
}
changes = st.tuples(
    st.sampled_from([(table, column) for table, columns in COLUMNS.items() for column in columns]),
    st.sampled_from(["0", "-1", "2", "1.5", "1e300", "9223372036854775807", "''", "'{}'", "x'ff00'"]),
)


def test_odd_values_give_usable_cards_or_a_clear_refusal(tmp_path, packages):
    @given(st.lists(changes, min_size=1, max_size=3))
    def check(changes):
        sql = "".join(f"UPDATE {table} SET {column} = {value};" for (table, column), value in changes)
        members = altered(tmp_path, packages["old"], "UPDATE cards SET type = 2, queue = 2;" + sql)
        with suppress(UserError):
            reading, _ = read(zipped(tmp_path, members), tmp_path)
            cards = [card for draft in reading.drafts for card in draft.cards]
            assert len(cards) + sum(problem.skipped_cards for problem in reading.problems) == 2
            assert all(card.state.due is None or (card.state.memory and 6e5 < card.state.due < 1e6) for card in cards)

    check()
