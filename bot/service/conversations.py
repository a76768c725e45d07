"""One exchange with one user: decide and commit, then show."""

import asyncio
import logging
import sqlite3
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple, TypeVar

from telegram.error import Forbidden, TelegramError

from bot.actions import digests
from bot.handlers.respond import respond
from bot.model.conversation import Live, Reply, Screen
from bot.model.incoming import Tap
from bot.model.user import Host
from bot.store import journal, users
from bot.store.connection import Connection, is_storage_fault
from bot.store.database import Database
from bot.store.tx import Tx
from bot.transport.display import show
from bot.transport.messenger import Messenger, Refused
from bot.transport.retrying import backoff
from bot.views import general

log = logging.getLogger(__name__)
T = TypeVar("T")

# A round's worth of broken cards in a row.
_MOST_REFUSALS = 25


class _Decision(NamedTuple):
    reply: Reply
    live: Live | None
    owed: int | None
    job: journal.StoredJob | None


@dataclass(slots=True)
class Conversations:
    database: Database
    messenger: Messenger
    host: Host
    clock: Callable[[], float]
    start_job: Callable[[journal.StoredJob], None]

    async def transact(self, user_id: int, work: Callable[[Tx], T], write: bool = True) -> T | None:
        """None if there is no such user."""
        now = self.clock()

        def as_user(db: Connection) -> T | None:
            tx = users.find(db, user_id, now, self.host)
            return work(tx) if tx else None

        return await self.database.transact(as_user, write)

    async def exchange(
        self,
        user_id: int,
        decide: Callable[[Tx], Reply],
        over: Live | None = None,
        query_id: str = "",
        refusals: int = 0,
    ) -> None:
        """`over` is the message that the reply replaces, and `query_id` the tap that it answers."""
        now = self.clock()
        # A lost reply to a tap needs no record: tapping again redraws the true state.
        work = partial(self._decide, user_id, now, decide, not query_id)
        decision = await self.stubbornly([(user_id, query_id)], lambda: self.database.transact(work))
        showing = self._deliver(user_id, decision, over, refusals)
        await (asyncio.gather(showing, self.messenger.answer(query_id, decision.reply.toast)) if query_id else showing)

    async def resend(self, user_id: int, owed: int, screens: tuple[Screen, ...]) -> None:
        live = await self.transact(user_id, lambda tx: tx.user.live, write=False)
        await self._deliver(user_id, _Decision(Reply(screens), live, owed, None), None, 0)

    async def stubbornly(self, waiting: Iterable[tuple[int, str]], save: Callable[[], Awaitable[T]]) -> T:
        """Waits out a full disk, so that a rating is late and not lost. `waiting` users and their taps are told."""
        delays, told = backoff(), False
        while True:
            try:
                return await save()
            except (sqlite3.Error, OSError) as error:
                if not is_storage_fault(error):
                    raise
                if not told:
                    log.error("Cannot save: %s. Is the disk full?", getattr(error, "strerror", None) or error)
                    await asyncio.gather(*(self.tell(user, general.storage_failed(), tap) for user, tap in waiting))
                told = True
                await asyncio.sleep(min(next(delays), 2))

    async def tell(self, user_id: int, screen: Screen, query_id: str = "", over: Live | None = None) -> Live | None:
        """Shows something that is not worth recording, if Telegram will have it."""
        if query_id:
            await self.messenger.answer(query_id)
        with suppress(TelegramError, Refused):
            return await show(self.messenger, user_id, screen, over)
        return None

    def _decide(self, user_id: int, now: float, decide: Callable[[Tx], Reply], owe: bool, db: Connection) -> _Decision:
        tx = users.enter(db, user_id, now, self.host)
        reply = decide(tx)
        owed = journal.owe(tx, reply.screens) if owe and reply.screens and not reply.job else None
        return _Decision(reply, tx.user.live, owed, journal.add_job(tx, reply.job) if reply.job else None)

    async def _deliver(self, user_id: int, decision: _Decision, over: Live | None, refusals: int) -> None:
        live, shown, refused = decision.live, None, None
        if over and live and over.message_id in (live.message_id, live.replaced):
            over = live
        try:
            for screen in decision.reply.screens:
                target = None if screen.fresh else over
                try:
                    shown, live = await self._show(user_id, screen, target, live)
                except Refused:
                    refused = screen
                    break
                over = None
        except Forbidden:
            await self.transact(user_id, digests.stop)
        except TelegramError as error:
            log.warning("A reply to user %d may not have arrived (%s).", user_id, type(error).__name__)
        await self._record(user_id, decision, live, shown)
        if refused and refused.if_refused and refusals < _MOST_REFUSALS:
            tap = Tap(refused.if_refused.data)
            await self.exchange(user_id, lambda tx: respond(tx, tap), over, refusals=refusals + 1)
        elif refused:
            await self.tell(user_id, general.not_shown())

    async def _show(
        self, user_id: int, screen: Screen, over: Live | None, live: Live | None
    ) -> tuple[Live, Live | None]:
        """Where it was shown, and where the review's buttons now are."""
        showing = show(self.messenger, user_id, screen, over)
        if screen.live and live and over != live:
            shown, _ = await asyncio.gather(showing, self.messenger.strip_keyboard(user_id, live.message_id))
        else:
            shown = await showing
        return shown, shown if screen.live or (live and over == live) else live

    async def _record(self, user_id: int, decision: _Decision, live: Live | None, shown: Live | None) -> None:
        job = decision.job and decision.job._replace(message_id=shown.message_id if shown else None)

        def save(db: Connection) -> None:
            users.set_live(db, user_id, live)
            if decision.owed:
                journal.mark_sent(db, decision.owed)
            if job:
                journal.set_job_message(db, job.id, job.message_id)

        if live != decision.live or decision.owed or job:
            await self.stubbornly((), lambda: self.database.transact(save))
        if job:
            self.start_job(job)
