"""Changing many cards, in slices short enough that nobody waits."""

import time

from bot.actions import bulk
from bot.handlers.bulk import outcome
from bot.jobs.context import PROGRESS_SECONDS, Running
from bot.model.jobs import ChangeCards
from bot.views import bulk_outcomes as views


async def change_cards(running: Running, job: ChangeCards) -> None:
    shown_at = time.monotonic()
    while change := await running.transact(bulk.advance):
        if change.id == job.change_id and time.monotonic() - shown_at >= PROGRESS_SECONDS:
            drawn = await running.tools.conversations.tell(running.user_id, views.progress(change), over=running.status)
            running.status, shown_at = drawn or running.status, time.monotonic()
        await running.give_way()
    await running.finish(lambda tx: outcome(tx, job.change_id))
