"""Keeping the search index up with large imports. Until a note is in it, searches read the note itself."""

import json

from bot.store.connection import Connection
from bot.store.tx import Tx

_NOTES_AT_ONCE = 1000


def index_new_notes(tx: Tx, first: int, later: bool) -> None:
    # In one statement and not by trigger, since FTS5 writes out its buffer after each.
    into = "unindexed_notes SELECT id" if later else "note_search (rowid, words) SELECT id, words"
    tx.run(f"INSERT INTO {into} FROM notes WHERE id >= :first", first=first)


def withdraw(tx: Tx, note_ids: list[int]) -> None:
    """Before many notes are changed or deleted, which the triggers would do far more slowly, one by one."""
    indexed = "FROM notes WHERE id IN (SELECT value FROM json_each(:ids)) AND id NOT IN unindexed_notes"
    ids = json.dumps(note_ids)
    tx.run(f"INSERT INTO note_search (note_search, rowid, words) SELECT 'delete', id, words {indexed}", ids=ids)
    tx.run(f"INSERT INTO unindexed_notes SELECT id {indexed}", ids=ids)


def is_behind(connection: Connection) -> bool:
    """Not while an import is being written, which catching up would slow."""
    sql = "SELECT 1 FROM unindexed_notes WHERE NOT EXISTS (SELECT 1 FROM imports WHERE state = 'writing')"
    return connection.execute(sql).fetchone() is not None


def catch_up_some(connection: Connection) -> None:
    some = f"SELECT id FROM unindexed_notes ORDER BY id LIMIT {_NOTES_AT_ONCE}"
    connection.execute(f"INSERT INTO note_search (rowid, words) SELECT id, words FROM notes WHERE id IN ({some})")
    connection.execute(f"DELETE FROM unindexed_notes WHERE id IN ({some})")
