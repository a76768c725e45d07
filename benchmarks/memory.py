"""What the bot's process holds, at rest and after use."""

import asyncio
from collections.abc import AsyncIterator

from benchmarks import usage
from benchmarks.figures import Figure, at_most, scaled
from benchmarks.reviewer import Reviewer
from benchmarks.rig import Rig, open_rig
from benchmarks.speed import CROWD, gather_crowd, tap_together
from benchmarks.stock import Shape, stock

# A city and a rating, as each language writes them.
_WORDS = {
    "en": ("Boston", "got it"),
    "ru": ("Берлин", "забыл"),
    "es": ("Nueva York", "fácil"),
    "fr": ("Londres", "oublié"),
}


async def in_every_language(scale: float) -> AsyncIterator[Figure]:
    async with open_rig() as rig:
        await rig.start()
        for user_id, (language, (city, rating)) in enumerate(_WORDS.items(), 1):
            learner = Reviewer(rig, user_id)
            await learner.say(f"/language {language}")
            for text in (
                "/help",
                f"/timezone {city}",
                "/add Hund | dog",
                "/review",
                "dog",
                rating,
                "/stats",
                "/settings",
            ):
                await learner.say(text)
        if (rated := len(rig.sql("SELECT DISTINCT user_id FROM reviews"))) != len(_WORDS):
            raise RuntimeError(f"Only {rated} of {len(_WORDS)} learners had their rating understood.")
        yield _resident(f"Memory when idle after use in {len(_WORDS)} languages", rig, 100)
        await Reviewer(rig, 1).say("/exam in 8 weeks", expecting="The exam is on")
        yield Figure("Memory once someone has an exam", f"{usage.megabytes(rig.pid):.0f} MB")


async def under_load(scale: float) -> AsyncIterator[Figure]:
    taps_each = scaled(50_000 // len(CROWD), scale)
    async with open_rig() as rig:
        stock(rig, CROWD, Shape(cards=100 + taps_each, reviews=400 + 4 * taps_each, due=40 + taps_each * 2 // 3))
        await rig.start()
        await asyncio.sleep(3)
        yield _resident("Memory when idle", rig, 100)
        reviewers = await gather_crowd(rig)
        await tap_together(reviewers, taps_each)
        peak = await _draw_chart(rig, reviewers[0])
        yield _resident(f"Memory after {taps_each * len(CROWD):,} taps and a chart", rig, 150)
        yield Figure("Memory while the chart is drawn", f"{peak:.0f} MB with its worker")


async def _draw_chart(rig: Rig, reviewer: Reviewer) -> float:
    await reviewer.say("/stats", expecting="Total cards")
    await reviewer.chat.tap("Charts")
    peak = 0.0
    async with asyncio.timeout(reviewer.chat.timeout):
        while not any(message.kind == "photo" for message in reviewer.chat.messages):
            peak = max(peak, sum(map(usage.megabytes, usage.family(rig.pid))))
            await asyncio.sleep(0.05)
    return peak


def _resident(work: str, rig: Rig, limit: int) -> Figure:
    family = usage.family(rig.pid)
    return at_most(work, sum(map(usage.megabytes, family)), limit, "MB", f"{len(family) - 1} child processes")
