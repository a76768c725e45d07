"""Tap to screen. Whatever is compared takes turns, so that a busy machine slows both sides."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator, Sequence
from statistics import mean, median
from time import perf_counter

from benchmarks import baseline, usage
from benchmarks.figures import Figure, at_least, at_most, ms, scaled
from benchmarks.reviewer import Reviewer, reviewing
from benchmarks.rig import Rig, open_rig
from benchmarks.stock import Shape, stock

ROUND_TRIP = 0.1
CROWD = range(1, 101)
# Lets a bot finish what follows its reply, which would otherwise count against the other.
_BREATH = 0.005


async def one_user(scale: float) -> AsyncIterator[Figure]:
    async with open_rig(ROUND_TRIP) as ours, open_rig(ROUND_TRIP) as bare:
        stock(ours, [1], Shape(cards=1000, reviews=10_000, due=400))
        await asyncio.gather(ours.start(), bare.start(baseline.PROGRAM))
        reviewers = [await reviewing(rig, 1) for rig in (ours, bare)]
        times: list[list[float]] = [[], []]
        for _ in range(scaled(10, scale)):
            for reviewer, taken in zip(reviewers, times, strict=True):
                taken += [await reviewer.tap() for _ in range(10)]
    our, its = map(median, times)
    yield at_most("One user, median tap", our / its, 1.05, "times the baseline", f"{ms(our)} and {ms(its)}")


async def crowd(scale: float) -> AsyncIterator[Figure]:
    turns, taps_each = scaled(4, scale), 20
    async with open_rig(ROUND_TRIP) as ours, open_rig(ROUND_TRIP) as bare:
        stock(ours, CROWD, Shape(cards=200, reviews=1000, due=120))
        await asyncio.gather(ours.start(), bare.start(baseline.PROGRAM))
        sides = [(rig, await gather_crowd(rig)) for rig in (ours, bare)]
        seconds, processor = [0.0, 0.0], [0.0, 0.0]
        for _ in range(turns):
            for side, (rig, reviewers) in enumerate(sides):
                processor[side] -= usage.processor_seconds(rig.pid)
                seconds[side] += await tap_together(reviewers, taps_each)
                processor[side] += usage.processor_seconds(rig.pid)
    taps = turns * taps_each * len(CROWD)
    our, its = (taps / each for each in seconds)
    yield at_least("100 users", our / its, 1, "times the baseline", f"{our:.0f} and {its:.0f} taps a second")
    yield Figure("Processor time for a tap", f"{ms(processor[0] / taps)}, and the baseline {ms(processor[1] / taps)}")


async def large_collection(scale: float) -> AsyncIterator[Figure]:
    cards = scaled(100_000, scale, least=1000)
    async with open_rig() as large, open_rig() as small:
        stock(large, [1], Shape(cards, reviews=10 * cards, due=max(400, cards // 25)))
        stock(small, [1], Shape(cards=1000, reviews=10_000, due=400))
        await asyncio.gather(large.start(), small.start())
        veteran, beginner = Reviewer(large, 1), await reviewing(small, 1)
        await veteran.say("/help")
        first = await veteran.say("/review", expecting="Card 1/")
        times = await _time_commands(veteran) | await _time_taps(veteran, beginner)
    tap, small_tap, size = median(times["large"]), median(times["small"]), f"{cards:,} cards"
    yield at_most(
        f"Median tap, {size}", tap / small_tap, 1.3, "times that with 1,000", f"{ms(tap)} and {ms(small_tap)}"
    )
    yield Figure("Mean tap", f"{ms(mean(times['large']))} and {ms(mean(times['small']))}")
    yield Figure("The tap that ends a round", ms(median(times["summary"])))
    for command, limit in (("/review", 10), ("/stats", 30)):
        taken = median(times[command])
        yield at_most(f"{command}, {size}", taken / tap, limit, "taps", ms(taken))
    yield Figure("The day's first /review, which makes the plan", f"{first / tap:.1f} taps ({ms(first)})")


async def gather_crowd(rig: Rig) -> list[Reviewer]:
    return await asyncio.gather(*(reviewing(rig, user_id) for user_id in CROWD))


async def tap_together(reviewers: Sequence[Reviewer], taps_each: int) -> float:
    async def keep_tapping(reviewer: Reviewer) -> None:
        for _ in range(taps_each):
            await reviewer.tap()

    began = perf_counter()
    await asyncio.gather(*map(keep_tapping, reviewers))
    return perf_counter() - began


async def _time_commands(veteran: Reviewer) -> dict[str, list[float]]:
    times = defaultdict(list)
    for _ in range(9):
        # After a round of something else, /review has nothing to resume.
        await veteran.say("/review #topic1")
        for command, reply in (("/stats", "Total cards"), ("/review", "Card 1/")):
            await asyncio.sleep(10 * _BREATH)
            times[command].append(await veteran.say(command, expecting=reply))
    return times


async def _time_taps(veteran: Reviewer, beginner: Reviewer) -> dict[str, list[float]]:
    times = defaultdict(list)
    for _ in range(500):
        for name, reviewer in (("large", veteran), ("small", beginner)):
            await asyncio.sleep(_BREATH)
            times[name].append(await reviewer.tap())
        if "Round done" in veteran.screen.text:
            times["summary"].append(times["large"][-1])
    return times
