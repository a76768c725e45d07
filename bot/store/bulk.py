"""The record of changes to many cards: the parts that are still to do, and what Undo needs of those that are done."""

import json
from dataclasses import replace
from typing import Any, NamedTuple

from bot.model.bulk import KEPT_DAYS, MOST_KEPT, Change, Request, Stage
from bot.store import codec
from bot.store.connection import Connection
from bot.store.tx import Tx

Record = Any  # what one card or note was before, as JSON
_UNFINISHED = "stage IN ('applying', 'undoing', 'forgetting')"


class Outcome(NamedTuple):
    """What was done to one part."""

    records: list[Record]
    touched: int
    passed_over: int = 0
    copies: int = 1  # how many times its own size the records would take up once they were put back


def create(tx: Tx, selection_id: int, request: Request) -> Change:
    """Record that the selection is to be changed. Once this is committed, the change is certain to be completed."""
    change_id = tx.insert("INSERT INTO bulk_changes VALUES (NULL, :user, :now, 'applying', '')")
    parts = tx.run(
        "INSERT INTO bulk_work SELECT :id, number, cards FROM selection_parts WHERE selection_id = :selection",
        id=change_id,
        selection=selection_id,
    ).rowcount
    tx.run("UPDATE selections SET latest_change = :id WHERE id = :selection", id=change_id, selection=selection_id)
    newest_note = tx.value("SELECT coalesce(max(id), 0) FROM notes")
    return save(tx, Change(request, selection_id, change_id, parts=parts, newest_note=newest_note))


def save(tx: Tx, change: Change) -> Change:
    sql = "UPDATE bulk_changes SET stage = :stage, value = :value WHERE user_id = :user AND id = :id"
    tx.run(sql, id=change.id, stage=str(change.stage), value=codec.dump(change))
    return change


def find(tx: Tx, change_id: int) -> Change | None:
    return _first(tx, "id = :id", id=change_id)


def half_made(tx: Tx) -> Change | None:
    """Return the change that is being made to the user's cards, or undone."""
    return _first(tx, "stage IN ('applying', 'undoing')")


def next_unfinished(tx: Tx) -> Change | None:
    return _first(tx, f"{_UNFINISHED} ORDER BY id")


def users_to_tidy(connection: Connection) -> list[int]:
    """List those who have changes and no job. A second writer beside a job would double others' waits."""
    return [row[0] for row in connection.execute("SELECT user_id FROM bulk_changes EXCEPT SELECT user_id FROM jobs")]


def expire(tx: Tx) -> None:
    """Begin to forget the changes that are too old to undo, and delete those that have been forgotten."""
    old = f"""user_id = :user AND (abs(created_at - :now) > {KEPT_DAYS * 86400} OR id NOT IN (
        SELECT id FROM bulk_changes WHERE user_id = :user ORDER BY id DESC LIMIT {MOST_KEPT}))"""
    tx.run(f"DELETE FROM bulk_changes WHERE {old} AND stage IN ('undone', 'final')")
    tx.run(f"UPDATE bulk_changes SET stage = 'forgetting' WHERE {old} AND stage = 'done'")


def take_work(tx: Tx, change_id: int) -> tuple[int, list[int]] | None:
    """Cross off the next part, and return its number and its ids: cards to change, or notes and copies for Undo."""
    first = "SELECT min(number) FROM bulk_work WHERE change_id = :id"
    sql = f"DELETE FROM bulk_work WHERE change_id = :id AND number = ({first}) RETURNING number, ids"
    return next(((number, json.loads(ids)) for number, ids in tx.run(sql, id=change_id).fetchall()), None)


def keep_records(tx: Tx, change_id: int, number: int, outcome: Outcome) -> None:
    if outcome.records:
        text = json.dumps(outcome.records, separators=(",", ":"), ensure_ascii=False)
        tx.insert_rows("bulk_records", [(change_id, number, outcome.copies * len(text.encode()), text)])


def take_records(tx: Tx, change_id: int, number: int) -> list[Record]:
    sql = "DELETE FROM bulk_records WHERE change_id = :id AND number = :number RETURNING records"
    return [record for text in tx.column(sql, id=change_id, number=number) for record in json.loads(text)]


def plan_work_on_records(tx: Tx, change_id: int, left_out: dict[int, str]) -> int:
    """Make each part that has records a part to do, with the ids that are `left_out` of it, and return how many."""
    numbers = tx.column("SELECT number FROM bulk_records WHERE change_id = :id", id=change_id)
    tx.insert_rows("bulk_work", [(change_id, number, left_out.get(number, "[]")) for number in numbers])
    return len(numbers)


def forget_some(tx: Tx, change_id: int | None = None) -> bool:
    """Delete one part's records, of that change or of any. Return whether there was one."""
    one = """SELECT bulk_records.rowid FROM bulk_changes CROSS JOIN bulk_records ON change_id = id
        WHERE user_id = :user AND id = coalesce(:id, id) LIMIT 1"""
    return tx.run(f"DELETE FROM bulk_records WHERE rowid IN ({one})", id=change_id).rowcount > 0


def _first(tx: Tx, which: str, **values: object) -> Change | None:
    row = tx.run(
        f"SELECT stage, value FROM bulk_changes WHERE user_id = :user AND {which} LIMIT 1", **values
    ).fetchone()
    return row and replace(codec.load(Change, row["value"]), stage=Stage(row["stage"]))
