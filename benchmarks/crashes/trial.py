"""One run of kills and faults. The seed fixes the choices, though not how the processes interleave."""

import asyncio
import random
import socket
from collections import Counter
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from benchmarks.crashes.audit import Findings, audit_chat, audit_collection, audit_storage
from benchmarks.crashes.faults import Faults
from benchmarks.crashes.learner import Learner
from benchmarks.figures import Figure, none, scaled
from benchmarks.rig import PATIENCE, ROOT, Rig, open_rig
from bot.transport.request import READ_SECONDS

KILLS_EACH_WAY = 100
_USERS = range(1, 7)
_MOST_CALLS_A_LIFE = 250
_STALL_SECONDS = 2
# What a killed process had already sent still arrives, and must not pass for the next one's first call.
_LAST_CALLS_SECONDS = 0.05


@dataclass(frozen=True, slots=True)
class Outcome:
    findings: Findings
    actions: Counter[str]
    faults: int


async def crashes(scale: float) -> AsyncIterator[Figure]:
    kills = scaled(KILLS_EACH_WAY, scale)
    for way in ("polling", "webhook"):
        seed = random.randrange(10**6)
        outcome = await run(way, kills, seed, unbroken_seconds=min(1, scale) * (READ_SECONDS + 10))
        actions = ", ".join(f"{count:,} {kind}" for kind, count in sorted(outcome.actions.items()))
        yield Figure(f"By {way}, seed {seed}", f"{kills} kills, {outcome.faults:,} faults, {actions}")
        for name, found in vars(outcome.findings).items():
            yield none(name.replace("_", " ").capitalize(), len(found))
            for example in found[:3]:
                yield Figure("For example", example)


async def run(way: str, kills: int, seed: int, unbroken_seconds: float = 0, source: Path = ROOT) -> Outcome:
    """The life before the last kill lasts `unbroken_seconds` longer, so that time-outs can run their course."""
    luck, stop, findings = random.Random(seed), asyncio.Event(), Findings()
    with _reserved_port() as port:
        webhook = {"WEBHOOK_URL": f"http://127.0.0.1:{port}/", "WEBHOOK_PORT": str(port)} if way == "webhook" else {}
        async with open_rig(0, source, **webhook) as rig:
            faults = rig.api.fault_hook = Faults(random.Random(luck.random()))
            learners = [Learner(rig.api, user_id, random.Random(luck.random()), faults.bot_is_up) for user_id in _USERS]
            async with asyncio.TaskGroup() as studying:
                for learner in learners:
                    studying.create_task(learner.study(stop))
                for remaining in reversed(range(kills)):
                    await _live_briefly(rig, faults, luck)
                    await asyncio.sleep(0 if remaining else unbroken_seconds)
                    await rig.kill()
                    await asyncio.sleep(_LAST_CALLS_SECONDS)
                    faults.bot_is_up.clear()
                faults.active = False
                stop.set()
                await rig.start()
            await asyncio.gather(*(audit_chat(findings, learner, faults.swallowed) for learner in learners))
            await rig.kill()
            for learner in learners:
                audit_collection(findings, rig, learner)
            audit_storage(findings, rig)
    return Outcome(findings, sum((learner.ledger.actions for learner in learners), Counter()), faults.struck.total())


async def _live_briefly(rig: Rig, faults: Faults, luck: random.Random) -> None:
    """A life is counted in calls, so that as much happens in it on a slow machine."""
    await rig.start(wait=False)
    born = faults.calls
    if not await faults.called.until(lambda: faults.calls > born, PATIENCE):
        raise RuntimeError(f"The bot did not start:\n{rig.log[-3000:]}")
    # Some end while the last one's work is still being picked up.
    end = faults.calls + luck.randrange(10 if luck.random() < 0.15 else _MOST_CALLS_A_LIFE)
    while faults.calls < end:
        try:
            await asyncio.wait_for(faults.called.next(), _STALL_SECONDS)
        except TimeoutError:
            break
    await asyncio.sleep(luck.uniform(0, 0.01))


@contextmanager
def _reserved_port() -> Iterator[int]:
    """Bound but not listening: the bot can take it, and no other connection is given it between lives."""
    with socket.socket() as holder:
        holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        holder.bind(("127.0.0.1", 0))
        yield holder.getsockname()[1]
