"""Keeping the search index up with large imports. Until a note is in it, searches read the note itself."""

import json
import time
from collections.abc import Iterator
from contextlib import contextmanager

from bot.store.connection import Connection
from bot.store.tx import Tx

_NOTES_AT_ONCE = 200
_USUAL_AUTOMERGE = 4  # FTS5's default
SLICE_SECONDS = 0.01


def index_new_notes(tx: Tx, first: int, later: bool) -> None:
    # In one statement and not by trigger, since FTS5 writes out its buffer after each.
    into = "unindexed_notes SELECT id" if later else "note_search (rowid, words) SELECT id, words"
    tx.run(f"INSERT INTO {into} FROM notes WHERE id >= :first", first=first)


def withdraw(tx: Tx, note_ids: list[int]) -> None:
    """Take notes out of the index before many are changed or deleted, which the triggers would do far more slowly."""
    indexed = "FROM notes WHERE id IN (SELECT value FROM json_each(:ids)) AND id NOT IN unindexed_notes"
    ids = json.dumps(note_ids)
    tx.run(f"INSERT INTO note_search (note_search, rowid, words) SELECT 'delete', id, words {indexed}", ids=ids)
    tx.run(f"INSERT INTO unindexed_notes SELECT id {indexed}", ids=ids)


def withdraw_without_merging(tx: Tx, note_ids: list[int]) -> None:
    if note_ids:
        with _without_merging(tx.connection):
            withdraw(tx, note_ids)


@contextmanager
def _without_merging(connection: Connection) -> Iterator[None]:
    """Leave the merging to `compact_some`. FTS5 would do it in bursts of a tenth of a second."""
    setting = "INSERT INTO note_search (note_search, rank) VALUES ('automerge', ?)"
    connection.execute(setting, (0,))
    yield
    connection.execute(setting, (_USUAL_AUTOMERGE,))


def merge_a_page(connection: Connection, starting: bool = False) -> bool:
    """Merge a little of the index, and return whether there was any to merge. `starting` begins to merge all of it."""
    before = connection.total_changes
    # FTS5 counts only pages written, and may read a great many deleted entries to fill one.
    connection.execute("INSERT INTO note_search (note_search, rank) VALUES ('merge', ?)", (-1 if starting else 1,))
    return connection.total_changes - before > 1


def is_behind(connection: Connection) -> bool:
    """Say whether there are notes to index. They wait for imports and large changes, or a tap would wait for both."""
    sql = """SELECT 1 FROM unindexed_notes WHERE NOT EXISTS (SELECT 1 FROM imports WHERE state = 'writing')
        AND NOT EXISTS (SELECT 1 FROM bulk_changes WHERE stage IN ('applying', 'undoing'))"""
    return connection.execute(sql).fetchone() is not None


def catch_up_some(connection: Connection) -> None:
    if compact_some(connection):
        return
    some = f"SELECT id FROM unindexed_notes ORDER BY id LIMIT {_NOTES_AT_ONCE}"
    with _without_merging(connection):
        connection.execute(f"INSERT INTO note_search (rowid, words) SELECT id, words FROM notes WHERE id IN ({some})")
    connection.execute(f"DELETE FROM unindexed_notes WHERE id IN ({some})")


def compact_some(connection: Connection, starting: bool = False) -> bool:
    """Merge the index's segments for a moment, which drops deleted notes' trigrams. Return whether more remains."""
    deadline = time.monotonic() + SLICE_SECONDS
    more = merge_a_page(connection, starting)
    while more and time.monotonic() < deadline:
        more = merge_a_page(connection)
    return more
