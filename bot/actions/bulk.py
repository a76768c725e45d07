"""Changing many cards at once, and undoing that.

One commit records the whole change, and from then on it is certain. It is carried out in short slices, each of which
crosses off its own work, so whoever finds it unfinished can carry on: its job after a restart, an export or an import.
"""

from dataclasses import replace
from time import thread_time

from bot.model.bulk import Action, Change, Request, Stage
from bot.store import bulk, bulk_cards, bulk_deletion, bulk_tags, search, tags, usage
from bot.store.tx import Tx

SLICE_SECONDS = 0.01  # of processor time
FEW_PARTS = 8  # a change with no more is begun in the transaction that asks for it, and may end there
_OF_TAGS = (Action.ADD_TAG, Action.REMOVE_TAG, Action.RENAME_TAG)
_APPLY = {Action.DELETE: bulk_deletion.apply} | dict.fromkeys(_OF_TAGS, bulk_tags.apply)
_TAKE_BACK = {Action.DELETE: bulk_deletion.take_back} | dict.fromkeys(_OF_TAGS, bulk_tags.take_back)


def begin(tx: Tx, selection_id: int, request: Request) -> Change:
    change = bulk.create(tx, selection_id, request)
    if request.action is Action.RENAME_TAG:
        change = bulk.save(tx, replace(change, exams=tags.follow_rename(tx, request.tags[0], request.name)))
    bulk.expire(tx)
    bulk_cards.note_change(tx)
    return change


def begin_undo(tx: Tx, change: Change) -> Change:
    left_out = bulk_deletion.imported_again(tx, change) if change.request.action is Action.DELETE else {}
    parts = bulk.plan_work_on_records(tx, change.id, left_out)
    tags.return_exams(tx, change.exams)
    bulk_cards.note_change(tx)
    return bulk.save(tx, replace(change, stage=Stage.UNDOING, parts=parts, parts_done=0))


def give_up_undo(tx: Tx, change: Change) -> Change:
    return bulk.save(tx, replace(change, stage=Stage.FORGETTING))


def advance(tx: Tx, seconds: float | None = None) -> Change | None:
    """Do one slice of the user's unfinished changes, and return the one that is next to be worked on, if any."""
    deadline = thread_time() + (seconds or SLICE_SECONDS)
    change = bulk.next_unfinished(tx)
    while change:
        change = _do_part(tx, change)
        if not change.unfinished:
            bulk.save(tx, change)
            change = bulk.next_unfinished(tx)
        elif change.parts_done == change.parts and change.stage is not Stage.FORGETTING:
            continue  # only its ending is left
        if change and thread_time() >= deadline:
            return bulk.save(tx, change)
    return None


def _do_part(tx: Tx, change: Change) -> Change:
    request = change.request
    if change.stage is Stage.FORGETTING:
        usage.set_stale(tx, True)
        return change if bulk.forget_some(tx, change.id) else replace(change, stage=Stage.FINAL)
    is_deleting = request.action is Action.DELETE and change.stage is Stage.APPLYING
    if is_deleting and change.parts_done < change.parts and search.merge_a_page(tx.connection):
        return change
    work = bulk.take_work(tx, change.id)
    if work is None:
        bulk_cards.note_change(tx)
        return replace(change, stage=Stage.DONE if change.stage is Stage.APPLYING else Stage.UNDONE)
    (number, ids), change = work, replace(change, parts_done=change.parts_done + 1)
    if change.stage is Stage.UNDOING:
        records = bulk.take_records(tx, change.id, number)
        if copies := dict(zip(ids[::2], ids[1::2], strict=True)):
            copied = [each for each in records if each["note"]["id"] in copies]
            records = [each for each in records if each["note"]["id"] not in copies]
            change = replace(change, passed_on=change.passed_on + bulk_deletion.pass_on_progress(tx, copied, copies))
        restored = _TAKE_BACK.get(request.action, bulk_cards.take_back)(tx, request, records)
        return replace(change, restored=change.restored + restored)
    outcome = _APPLY.get(request.action, bulk_cards.apply)(tx, request, ids, change.touched)
    bulk.keep_records(tx, change.id, number, outcome)
    return replace(
        change, touched=change.touched + outcome.touched, passed_over=change.passed_over + outcome.passed_over
    )
