"""Which cards are due and which are waiting. Every count and every round comes from these conditions."""

import json
from collections.abc import Collection, Iterable
from typing import NamedTuple

from bot.model.cards import Scope
from bot.store import decks, new_cards, siblings
from bot.store.deck_limits import Limits
from bot.store.scopes import active_cards, within
from bot.store.siblings import Entry as Entry
from bot.store.tx import Tx
from srs.model import Day

SERVING_ORDER = "(:today - last_day) / stability"  # srs.queue.serving_order


class DueCount(NamedTuple):
    due: int
    overdue: int
    repeats: int
    held: int = 0  # cards that are due too, but wait behind a sibling


def count_due(tx: Tx, scope: Scope, giving_way: Collection[int] = ()) -> DueCount:
    """Count what is due. The notes that are `giving_way` show a waiting card today, so their due cards are held."""
    condition, values = within(scope)
    shown = "AND note_id NOT IN (SELECT value FROM json_each(:giving_way))" if giving_way else ""
    row = tx.run(
        f"""SELECT count(DISTINCT slot) FILTER (WHERE ready), count(DISTINCT slot) FILTER (WHERE ready AND late),
            count(*) FILTER (WHERE last_day >= :today), count(*)
        FROM (
            SELECT {siblings.slot_column(tx)} AS slot, last_day, due < :today AS late,
                {siblings.ready(tx)} {shown} AS ready
            FROM active_cards WHERE user_id = :user AND due <= :today AND not_before <= :now {condition}
        )""",
        giving_way=json.dumps(list(giving_way)),
        **values,
    ).fetchone()
    return DueCount(row[0], row[1], row[2], row[3] - row[0])


def repeats(tx: Tx) -> list[int]:
    """List the cards that were failed today, in any round, and have not been recalled since."""
    return tx.column(
        """SELECT id FROM active_cards
        WHERE user_id = :user AND due = :today AND last_day = :today AND not_before <= :now ORDER BY +id"""
    )


def count_waiting(tx: Tx, scope: Scope) -> int:
    condition, values = within(scope)
    return int(
        tx.value(f"SELECT count(*) FROM active_cards WHERE user_id = :user AND due IS NULL {condition}", **values)
    )


def due(
    tx: Tx,
    scope: Scope,
    limit: int,
    oldest_first: bool = False,
    without: Collection[int] = (),
    repeats_first: bool = False,
) -> list[Entry]:
    """List due cards in the order in which they are served, leaving out the slots in `without`."""
    condition, values = within(scope)
    order = "due" if oldest_first else SERVING_ORDER
    sql = f"""SELECT id, {siblings.slot_column(tx)}, priority FROM active_cards
        WHERE user_id = :user AND due <= :today AND {siblings.ready(tx)} {condition}
        ORDER BY {"last_day < :today," if repeats_first else ""} priority, {order}, id LIMIT :rows"""
    # A limit spares sorting the whole backlog; it grows if siblings used it up.
    rows = 2 * (limit + len(without))
    while True:
        found = tx.run(sql, rows=rows, **values).fetchall()
        entries = _one_a_note(found, limit, without)
        if len(entries) == limit or len(found) < rows:
            return entries
        rows *= 8


def ahead(tx: Tx, scope: Scope, limit: int, without: Collection[int] = ()) -> list[Entry]:
    """List cards that are not due yet, least likely to be recalled first, since a review strengthens those most."""
    condition, values = within(scope)
    rows = tx.run(
        f"""SELECT id, {siblings.slot_column(tx)} AS slot, priority, max({SERVING_ORDER}) AS faded
        {_not_due_yet(tx)} {condition} GROUP BY slot ORDER BY faded DESC, id LIMIT :rows""",
        rows=limit + len(without),
        **values,
    )
    return _one_a_note((row[:3] for row in rows), limit, without)


def any_ahead(tx: Tx, scope: Scope) -> bool:
    condition, values = within(scope)
    return bool(tx.value(f"SELECT 1 {_not_due_yet(tx)} {condition} LIMIT 1", **values))


def waiting(tx: Tx, scope: Scope, limit: int, without: Collection[int] = ()) -> list[Entry]:
    """List the next new cards, within their decks' limits. The slots in `without` have been dealt already."""
    return new_cards.next_up(tx, scope, limit, without) if limit > 0 else []


def with_pass(tx: Tx, scope: Scope) -> list[Entry]:
    """List the cards added by hand today that bypass the allowance, though not their decks' limits."""
    condition, values = within(scope)
    rows = tx.run(
        f"""SELECT id, {siblings.slot_column(tx)}, priority, {siblings.takes_a_turn(tx, scope)},
            (SELECT key FROM decks WHERE id = deck_id) FROM active_cards card
        WHERE id IN (SELECT id FROM cards WHERE user_id = :user AND pass_day = :today)
        AND +due IS NULL AND {siblings.may_be_introduced(tx, scope)} {condition}""",
        **values,
    ).fetchall()
    limits = Limits(tx, decks.with_options(tx) if rows else {})
    return [Entry(card, slot, priority, bool(turn)) for card, slot, priority, turn, key in rows if limits.admit(key)]


def for_deep_review(tx: Tx, scope: Scope) -> int | None:
    """A deep card that is due, else one never seen, else the least stable."""
    condition, values = within(scope)
    card_id: int | None = tx.value(
        f"""SELECT id FROM active_cards WHERE +user_id = :user AND {siblings.ready(tx)}
        AND (due <= :today OR last_day IS NOT :today)
        AND note_id IN (SELECT id FROM notes WHERE user_id = :user AND deep) {condition}
        ORDER BY coalesce(due > :today, 0.5), priority, stability, id LIMIT 1""",
        **values,
    )
    return card_id


def still_to_ask(tx: Tx, card_id: int, early: bool) -> bool:
    """A dealt card may since have been suspended, skipped, deleted or rated elsewhere."""
    return bool(
        tx.value(
            f"""SELECT 1 FROM active_cards card WHERE user_id = :user AND id = :id AND not_before <= :now
            AND (:early OR due IS NULL OR due <= :today)
            AND CASE WHEN last_day >= :today THEN phase <> 'review' ELSE {siblings.none_seen_today(tx)} END""",
            id=card_id,
            early=early,
        )
    )


def load(tx: Tx, scope: Scope, until: Day, before_today: bool = False) -> dict[Day, int]:
    """Count scheduled cards by due day, past days included. `before_today` leaves out those rated today."""
    condition, values = within(scope)
    condition += " AND last_day IS NOT :today" * before_today
    sql = f"""SELECT due, count(*) FROM {active_cards(tx)}
        WHERE user_id = :user AND due <= :until {condition} GROUP BY due"""
    return dict(map(tuple, tx.run(sql, until=until, **values)))


def burden(tx: Tx) -> float:
    sql = "SELECT total(1.0 / max(interval, 1)) FROM active_cards WHERE user_id = :user AND due IS NOT NULL"
    return float(tx.value(sql))


def coming(tx: Tx, until: Day, limit: int, offset: int, scope: Scope | None = None) -> list[int]:
    condition, values = within(scope or Scope())
    return tx.column(
        f"""SELECT id FROM active_cards WHERE user_id = :user AND due > :today AND due <= :until {condition}
        ORDER BY due, priority, id LIMIT :limit OFFSET :offset""",
        until=until,
        limit=limit,
        offset=offset,
        **values,
    )


def _not_due_yet(tx: Tx) -> str:
    """A second review on one day adds next to nothing, so cards rated today are left out."""
    return f"FROM active_cards WHERE user_id = :user AND due > :today AND last_day < :today AND {siblings.ready(tx)}"


def _one_a_note(rows: Iterable[tuple[int, int, int]], limit: int, without: Collection[int]) -> list[Entry]:
    entries: dict[int, Entry] = {}
    for entry in (Entry(*row) for row in rows):
        if len(entries) >= limit:
            break
        if entry.note not in without:
            entries.setdefault(entry.note, entry)
    return list(entries.values())
