"""A collection's tables: vetted, opened with the library, and read a batch of notes at a time."""

import sqlite3
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from anki.collection import Collection
from anki.errors import BackendError, DBError

from bot.errors import because
from bot.formats import limits
from bot.formats.anki.package import damaged, too_big

MAX_ROW_BYTES = 32 * 2**20
_BATCH_NOTES = 500
_BATCH_CHARACTERS = 2**22


class Review(NamedTuple):
    milliseconds_since_epoch: int
    button: int
    interval: int  # days, or seconds if negative
    interval_before: int
    ease: int
    milliseconds_taken: int
    kind: int


class Card(NamedTuple):
    id: int
    ordinal: int
    deck: int
    kind: int
    queue: int
    due: int  # a position if new, else a count of days or a Unix time
    interval: int
    ease: int
    reviews: int
    lapses: int
    data: str
    log: list[Review]
    flag: int = 0


class Note(NamedTuple):
    id: int
    guid: str
    note_type: int
    tags: str
    fields: list[str]
    cards: list[Card]
    mod: int = 0


@contextmanager
def opened(path: Path) -> Iterator[Collection]:
    try:
        _vet(path)
        with closing(Collection(str(path))) as collection:
            yield collection
    except sqlite3.DataError as error:
        raise too_big(because("anki_packages.large_note", megabytes=MAX_ROW_BYTES // 2**20)) from error
    except (sqlite3.Error, UnicodeDecodeError, BackendError, DBError) as error:
        raise damaged(because("anki_packages.unreadable_collection")) from error


def _vet(path: Path) -> None:
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        db.create_collation("unicase", lambda a, b: (a.casefold() > b.casefold()) - (a.casefold() < b.casefold()))
        db.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, MAX_ROW_BYTES)
        db.executescript("PRAGMA trusted_schema = OFF; PRAGMA synchronous = OFF; PRAGMA temp_store = MEMORY")
        # These are programs, and could run for ever. Anki makes none.
        programs = db.execute("SELECT type, name FROM sqlite_master WHERE type IN ('view', 'trigger') ORDER BY type")
        for kind, name in programs.fetchall():
            db.execute(f"""DROP {kind} "{name.replace('"', '""')}" """)
        for table, limit, excess in (
            ("cards", limits.MAX_CARDS, because("anki_packages.many_cards", most=limits.MAX_CARDS)),
            ("notes", limits.MAX_CARDS, because("anki_packages.many_notes", most=limits.MAX_CARDS)),
            ("revlog", limits.MAX_REVIEWS, because("anki_packages.many_reviews", most=limits.MAX_REVIEWS)),
        ):
            if db.execute(f"SELECT count(*) FROM {table}").fetchone()[0] > limit:
                raise too_big(excess)
        db.execute("SELECT max(length(flds)) FROM notes").fetchone()  # raises DataError for one that is too large
        # Packages made by other programs may lack Anki's indexes.
        db.execute("CREATE INDEX IF NOT EXISTS ix_cards_nid ON cards (nid)")
        db.execute("CREATE INDEX IF NOT EXISTS ix_revlog_cid ON revlog (cid)")


def rows(collection: Collection, sql: str) -> list[Any]:
    assert collection.db
    return collection.db.all(sql)


def batches(collection: Collection) -> Iterator[list[Note]]:
    """Yield the notes in batches. The library's queries leave the interpreter free, so the next is read meanwhile."""
    every = _batches(collection)
    with ThreadPoolExecutor(1) as reader:
        coming = reader.submit(next, every, None)
        while (batch := coming.result()) is not None:
            coming = reader.submit(next, every, None)
            yield batch


def _batches(collection: Collection) -> Iterator[list[Note]]:
    batch: list[int] = []
    characters = 0
    for note_id, length in rows(collection, "SELECT id, ifnull(length(flds), 0) FROM notes ORDER BY id"):
        batch.append(int(note_id))
        characters += length
        if len(batch) == _BATCH_NOTES or characters > _BATCH_CHARACTERS:
            yield list(_notes_between(collection, batch[0], batch[-1]))
            batch, characters = [], 0
    if batch:
        yield list(_notes_between(collection, batch[0], batch[-1]))


def _notes_between(collection: Collection, first: int, last: int) -> Iterator[Note]:
    within = f"BETWEEN {first} AND {last}"
    logs = defaultdict(list)
    columns = _integers("r.id", "ease", "r.ivl", "lastIvl", "r.factor", "time", "r.type", "cid")
    query = f"SELECT {columns} FROM cards c CROSS JOIN revlog r ON cid = c.id WHERE nid {within}"
    for row in rows(collection, query):
        logs[row.pop()].append(Review._make(row))

    cards = defaultdict(list)
    # A card in a filtered deck remembers its home deck and its real due date.
    home, due = "iif(odid, odid, did)", "iif(odid AND odue, odue, due)"
    columns = _integers("id", "ord", home, "type", "queue", due, "ivl", "factor", "reps", "lapses")
    query = f"SELECT {columns}, {_texts('data')}, nid, {_integers('flags & 7')} FROM cards WHERE nid {within}"
    for row in rows(collection, f"{query} ORDER BY nid, ord, id"):
        note_id, row[-2] = row[-2], sorted(logs[row[0]])
        cards[note_id].append(Card._make(row))

    query = f"SELECT {_integers('id', 'mid', 'mod')}, {_texts('guid', 'tags', 'flds')} FROM notes WHERE id {within}"
    for note_id, note_type, mod, guid, tags, fields in rows(collection, query):
        yield Note(note_id, guid, note_type, tags, fields.split("\x1f"), cards[note_id], mod)


# Old versions of Anki, and other programs, put fractions and text where whole numbers belong.
def _integers(*columns: str) -> str:
    return ", ".join(f"CAST(ifnull({column}, 0) AS INTEGER)" for column in columns)


def _texts(*columns: str) -> str:
    return ", ".join(f"CAST(ifnull({column}, '') AS TEXT)" for column in columns)
