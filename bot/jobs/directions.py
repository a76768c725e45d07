"""Adding or removing a deck's reverse cards, in slices short enough that nobody waits."""

from functools import partial

from bot.actions import decks, directions
from bot.jobs.context import Running
from bot.model.jobs import SetDirections
from bot.store.directions import counts
from bot.views import directions as views


async def set_directions(running: Running, job: SetDirections) -> None:
    for deck_id in job.reached:
        after: int | None = 0
        while after := await running.transact(
            partial(directions.change_some, deck_id=deck_id, both=job.both, after=after or 0)
        ):
            await running.give_way()
    # Read apart from the last words, whose transaction writes first and so could not leave the shared thread.
    found = await running.transact(lambda tx: (decks.require(tx, job.deck_id).name, counts(tx, job.reached)[1]))
    if found:
        name, reverse = found
        changed = abs(reverse - job.reverse_before)
        await running.finish(lambda tx: views.outcome(name, job.deck_id, job.both, changed, reverse))
