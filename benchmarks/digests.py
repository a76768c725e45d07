"""Many digests that are due in the same minute."""

import asyncio
import random
import time
from bisect import bisect_left
from collections import Counter
from collections.abc import AsyncIterator
from datetime import datetime
from statistics import median

from benchmarks.figures import Figure, at_most, ms, none, scaled
from benchmarks.reviewer import Reviewer, reviewing
from benchmarks.rig import PATIENCE, Rig, open_rig
from benchmarks.speed import ROUND_TRIP
from benchmarks.stock import Shape, stock
from bot.actions import adding
from bot.content.drafts import Draft
from bot.content.notes import Content, Side, Source
from bot.content.text import Text
from bot.local.changes import Changes
from bot.local.faults import Fault
from bot.local.wire import Json
from bot.model.user import Host, Preferences
from bot.offline.account import opened
from bot.service.digests import IN_FLIGHT
from bot.store import users
from bot.store.connection import transaction

_KILLS_AT = (0.42, 0.46, 0.5, 0.54, 0.58)
_FAULTS = ((Fault(429, retry_after=1), Fault(500), Fault(502), None), (0.5, 3, 3, 93.5))
_BROADCAST_LIMIT = 30
_REVIEWER = 1


class _Post:
    """Counts the digests that Telegram takes, and turns some away while the run is about half done."""

    def __init__(self, readers: range, failing: bool) -> None:
        self.readers, self.moments, self.refused, self.changes = readers, list[float](), 0, Changes()
        self._failing, self._luck = failing, random.Random(len(readers))

    @property
    def share(self) -> float:
        return len(self.moments) / len(self.readers)

    def __call__(self, method: str, params: Json) -> Fault | None:
        if method != "sendMessage" or params["chat_id"] not in self.readers:
            return None
        if self._failing and 0.4 < self.share < 0.6 and (fault := self._luck.choices(*_FAULTS)[0]):
            self.refused += 1
            return fault
        self.moments.append(time.monotonic())
        self.changes.announce()
        return None

    async def reach(self, share: float) -> bool:
        """False if the digests dry up before that."""
        while self.share < share:
            try:
                await asyncio.wait_for(self.changes.next(), 20)
            except TimeoutError:
                return False
        return True


async def through_failures(scale: float) -> AsyncIterator[Figure]:
    async with open_rig(round_trip=0.02) as rig:
        post = _make_due(rig, scaled(10_000, scale, least=200), failing=True)
        await rig.start()
        for share in _KILLS_AT:
            await post.reach(share)
            await rig.kill()
            await rig.start()
        await post.reach(float("inf"))
        copies = _copies(rig, post)
    total, seconds = len(post.readers), post.moments[-1] - post.moments[0]
    troubles = f"{len(_KILLS_AT)} kills and {post.refused} refusals (429, 5xx)"
    yield Figure("Digests that went out", f"{total - copies[0]:,} of {total:,} in {seconds:.0f} s, through {troubles}")
    yield none("Sent twice", total - copies[0] - copies[1])
    yield at_most("Lost", copies[0], len(_KILLS_AT) * IN_FLIGHT, "digests", f"{IN_FLIGHT} can be in flight at a kill")


async def paced(scale: float) -> AsyncIterator[Figure]:
    async with open_rig(ROUND_TRIP, RATE_LIMITS="on") as rig:
        stock(rig, [_REVIEWER], Shape(cards=1000, reviews=10_000, due=400))
        post = _make_due(rig, scaled(600, scale, least=200), failing=False)
        await rig.start()
        reviewer, during = await reviewing(rig, _REVIEWER), list[float]()
        # The second half has nobody to yield to, and so shows the top rate.
        async with asyncio.timeout(PATIENCE * max(1, scale)):
            while post.share < 0.5 or not during:
                during.append(await _unhurried_tap(reviewer))
        await post.reach(1)
        after = [await _unhurried_tap(reviewer) for _ in range(20)]
        copies = _copies(rig, post)
    peak = max(bisect_left(post.moments, moment + 1) - index for index, moment in enumerate(post.moments))
    yield none(f"Of {len(post.readers):,} digests, not sent exactly once", len(post.readers) - copies[1])
    yield at_most("Peak rate", peak, _BROADCAST_LIMIT, "sends a second")
    times = f"{ms(median(during))} and {ms(median(after))}; the slowest {ms(max(during))}"
    yield Figure("Median tap meanwhile", f"{median(during) / median(after):.2f} times that afterwards ({times})")


def _make_due(rig: Rig, number: int, failing: bool) -> _Post:
    post = rig.api.fault_hook = _Post(range(1000, 1000 + number), failing)
    now = time.time()
    with opened(rig.home) as connection, transaction(connection):
        for user_id in post.readers:
            rig.api.history(user_id)
            tx = users.enter(connection, user_id, now, Host(rig.zone))
            adding.save(tx, Draft(Content(Side(Text("capital of Peru")), Side(Text("Lima"))), source=Source.HAND))
            minute = datetime.fromtimestamp(now, tx.zone).replace(second=0, microsecond=0)
            users.update(tx, preferences=Preferences(digest=minute.time()), next_digest_at=minute.timestamp())
    return post


def _copies(rig: Rig, post: _Post) -> Counter[int]:
    """How many chats hold no digest, one, two and so on."""
    chats = (rig.api.history(user_id).messages.values() for user_id in post.readers)
    return Counter(sum("Today:" in message.text for message in chat) for chat in chats)


async def _unhurried_tap(reviewer: Reviewer) -> float:
    await asyncio.sleep(0.2)  # stays under the flood limit
    return await reviewer.tap()
