"""Taps and memory while a real voice speaks every card."""

import asyncio
from collections.abc import AsyncIterator
from pathlib import Path
from statistics import median

from benchmarks import baseline, usage
from benchmarks.figures import Figure, at_least, at_most, ms, scaled
from benchmarks.reviewer import Reviewer, reviewing
from benchmarks.rig import PATIENCE, Rig, open_rig
from benchmarks.speed import ROUND_TRIP
from benchmarks.stock import Shape, stock
from bot.speech.voices import REPOSITORY, is_installed, on_hub

_THINKING = 1.5  # seconds between taps, in which a sound can arrive


async def speaking(scale: float) -> AsyncIterator[Figure]:
    if not is_installed():
        yield Figure("Speech", "not measured, since the speech extra is not installed")
        return
    async with open_rig(ROUND_TRIP, VOICES_DIR=str(_voice_folder())) as ours, open_rig(ROUND_TRIP) as bare:
        stock(ours, [1], Shape(cards=1000, reviews=10_000, due=400, decks=1))
        await asyncio.gather(ours.start(), bare.start(baseline.PROGRAM))
        learner = await _with_auto_play(ours)
        reviewers = [learner, await reviewing(bare, 1)]
        times: list[list[float]] = [[], []]
        sounds, peak = set(), 0.0
        for _ in range(scaled(60, scale, least=20)):
            for reviewer, taken in zip(reviewers, times, strict=True):
                taken.append(await reviewer.tap())
            await asyncio.sleep(_THINKING)
            sounds |= {message.id for message in learner.chat.messages if message.kind == "voice"}
            peak = max(peak, sum(map(usage.megabytes, usage.family(ours.pid))))
        our, its = map(median, times)
        yield at_most("Median tap with Auto-play", our / its, 1.05, "times the baseline", f"{ms(our)} and {ms(its)}")
        yield at_least("Sounds that came before the next tap", len(sounds) / len(times[0]), 0.5, "a tap")
        yield Figure("Memory while speech is made", f"{peak:.0f} MB with its worker")
        async with asyncio.timeout(PATIENCE):
            while len(usage.family(ours.pid)) > 1:
                await asyncio.sleep(1)
        yield at_most("Memory when idle afterwards", usage.megabytes(ours.pid), 100, "MB")


def _voice_folder() -> Path:
    from huggingface_hub import hf_hub_download

    hf_hub_download(REPOSITORY, f"{on_hub('en')}.json")
    return Path(hf_hub_download(REPOSITORY, f"{on_hub('en')}")).parent


async def _with_auto_play(rig: Rig) -> Reviewer:
    learner = Reviewer(rig, 1)
    await learner.say("/decks Unit 0")
    await learner.tap("Languages")
    await learner.say("English, English", expecting="are in English")
    await learner.say("/settings")
    for label in ("During a review", "Auto-play", "On"):
        await learner.tap(label)
    await learner.say("/review", expecting="Card ")
    return learner
