"""Moving due dates and putting them back, in slices short enough that nobody waits."""

from functools import partial

from bot.actions import due_dates
from bot.jobs.context import Running
from bot.model.jobs import MoveDueDates, RestoreDueDates
from bot.store import due_dates as stored
from bot.views import due_dates as views

_SLICE = 100


async def move(running: Running, job: MoveDueDates) -> None:
    while await running.transact(partial(stored.forget_some, kept_offer_id=job.offer_id)):
        await running.give_way()
    card_ids = await running.transact(stored.scheduled_ids) or []
    for start in range(0, len(card_ids), _SLICE):
        await running.transact(partial(due_dates.move_some, job=job, card_ids=card_ids[start : start + _SLICE]))
        await running.give_way()
    await running.finish(lambda tx: views.moved(job.offer_id, due_dates.conclude(tx, job.offer_id)[0]))


async def restore(running: Running, job: RestoreDueDates) -> None:
    while await running.transact(partial(stored.take_back_some, offer_id=job.offer_id)):
        await running.give_way()
    await running.finish(lambda tx: views.restored(*due_dates.conclude(tx, job.offer_id)))
