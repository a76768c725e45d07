"""Deleting a great deal, in slices short enough that nobody else waits. Each returns whether more remains."""

import json
import time
from collections.abc import Sequence

from bot.store import bulk, search
from bot.store.connection import Connection
from bot.store.tx import Tx

_NOTES_AT_ONCE = 100
_CARDS_AT_ONCE = 30
_REVIEWS_AT_ONCE = 250  # each dirties a page of its own, and the commit holds everyone up


def empty_deck_some(tx: Tx, deck_id: int, inner: Sequence[int] = ()) -> bool:
    """Delete some cards of the deck and of its `inner` decks, with the notes that are left without any."""
    if search.compact_some(tx.connection):
        return True
    # By the clock, since a card costs ten times as much in a deck that is scattered through the tables.
    deadline = time.monotonic() + search.SLICE_SECONDS
    while (more := _delete_a_few(tx, [deck_id, *inner])) and time.monotonic() < deadline:
        pass
    return more


def _delete_a_few(tx: Tx, deck_ids: list[int]) -> bool:
    note_ids = tx.column(
        """DELETE FROM cards WHERE id IN (
            SELECT id FROM cards WHERE +user_id = :user AND deck_id IN (SELECT value FROM json_each(:decks))
            LIMIT :limit
        ) RETURNING note_id""",
        decks=json.dumps(deck_ids),
        limit=_CARDS_AT_ONCE,
    )
    search.withdraw_without_merging(tx, note_ids)
    orphans = "DELETE FROM notes WHERE id = ?1 AND NOT EXISTS (SELECT 1 FROM cards WHERE note_id = ?1)"
    tx.connection.executemany(orphans, [(note_id,) for note_id in note_ids])
    return bool(note_ids)


def erase_some(tx: Tx) -> bool:
    some = "SELECT id FROM {} WHERE user_id = :user LIMIT :limit"
    if (
        bulk.forget_some(tx)
        or tx.run(f"DELETE FROM selections WHERE id IN ({some.format('selections')})", limit=1).rowcount
    ):
        return True
    if search.compact_some(tx.connection):
        return True
    # Note by note, since an imported card's reviews lie together, and so dirty few pages.
    note_ids = tx.column(some.format("notes"), limit=_NOTES_AT_ONCE)
    listed = "(SELECT value FROM json_each(:notes))"
    of_notes = f"SELECT id FROM reviews WHERE card_id IN (SELECT id FROM cards WHERE note_id IN {listed}) LIMIT :limit"
    reviews = of_notes if note_ids else some.format("reviews")
    values = {"notes": json.dumps(note_ids), "limit": _REVIEWS_AT_ONCE}
    if tx.run(f"DELETE FROM reviews WHERE id IN ({reviews})", **values).rowcount:
        return True
    search.withdraw_without_merging(tx, note_ids)
    return tx.run(f"DELETE FROM notes WHERE id IN {listed}", **values).rowcount > 0


def compact_search_some(connection: Connection, starting: bool) -> bool:
    """The search index keeps a deleted note's trigrams until its segments are merged."""
    return search.compact_some(connection, starting)


def erase_user(connection: Connection, user_id: int) -> None:
    for table in ("outbox", "notes"):
        connection.execute(f"DELETE FROM {table} WHERE user_id = ?", (user_id,))
    connection.execute("DELETE FROM users WHERE id = ?", (user_id,))
