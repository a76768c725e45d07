"""How long one user's commands and buttons keep another user waiting."""

import asyncio
import gc
from collections import defaultdict
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager
from itertools import cycle
from statistics import median

from benchmarks import tour, usage
from benchmarks.figures import Figure, at_most, ms, scaled
from benchmarks.reviewer import reviewing
from benchmarks.rig import open_rig
from benchmarks.stock import Shape, stock
from bot.local.chat import Chat

LIMIT_IN_TAPS = 20
_SHOWN = 8
_BUSY = "SELECT 1 FROM inbox WHERE payload NOTNULL UNION ALL SELECT 1 FROM outbox UNION ALL SELECT 1 FROM jobs"


async def stalls(scale: float) -> AsyncIterator[Figure]:
    """A bystander taps without pause, from the start of each action until it and its job are over."""
    if left_out := tour.missing():
        raise RuntimeError(f"benchmarks/tour.py never tries {', '.join(left_out)}.")
    cards, decks, tags = scaled(100_000, scale, 2000), scaled(1000, scale, 20), scaled(5000, scale, 50)
    slowest: dict[str, float] = defaultdict(float)
    async with open_rig() as rig:
        stock(
            rig, [1], Shape(cards, 10 * cards, max(400, cards // 25), decks, tags, tags_a_note=3, exam_cards=cards // 5)
        )
        stock(rig, [2], Shape(cards=1000, reviews=10_000, due=400))
        await rig.start()
        owner, bystander = Chat(rig.api, 1), await reviewing(rig, 2)
        # Undo makes the round endless.
        labels = cycle(("Show answer", "Good", "Undo"))
        with _no_pauses_here():
            quiet = [await bystander.tap(next(labels)) for _ in range(150)]
        for action in tour.actions(owner):
            name = await tour.begin(owner, action)
            times: list[float] = []
            with _no_pauses_here():
                while len(times) < 2 or owner.last_update["update_id"] in rig.api.updates or rig.sql(_BUSY):
                    times.append(await bystander.tap(next(labels)))
            await asyncio.wait_for(owner.activity(), 10)
            tour.check(name, owner.news())
            slowest[name] = max(slowest[name], *times)
            # Between actions, so that the measure drifts with the machine.
            with _no_pauses_here():
                quiet += [await bystander.tap(next(labels)) for _ in range(3)]
        peak = usage.megabytes(rig.pid, "VmHWM")
    tap = median(quiet)
    ranked = sorted(slowest, key=slowest.__getitem__, reverse=True)
    work = f"Longest delay to another user, {cards:,} cards, {decks:,} decks, {tags:,} tags"
    yield at_most(work, slowest[ranked[0]] / tap - 1, LIMIT_IN_TAPS, "taps", f"{len(slowest)} actions; a tap {ms(tap)}")
    for name in ranked[:_SHOWN]:
        yield Figure(f"During {name}", f"{slowest[name] / tap - 1:.1f} taps ({ms(slowest[name] - tap)})")
    yield Figure("With nothing else going on", f"{max(quiet) / tap - 1:.1f} taps")
    yield Figure("Peak memory", f"{peak:.0f} MB")


@contextmanager
def _no_pauses_here() -> Iterator[None]:
    """This process plays Telegram and keeps every message, so its own garbage collection would be timed as a delay."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()
