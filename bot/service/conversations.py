"""One exchange with one user: decide and commit, then show."""

import asyncio
import logging
import sqlite3
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import TypeVar

from telegram.error import Forbidden, TelegramError

from bot.actions import digests
from bot.handlers import sight
from bot.handlers.respond import respond
from bot.language.translation import ENGLISH, speak, speaking, spoken
from bot.model.conversation import Live, Reply, Screen
from bot.model.incoming import Tap
from bot.model.speech import Speech
from bot.model.user import Host
from bot.service.backlog import Backlog, Delivery, Result
from bot.service.menus import Menus
from bot.store import journal, users
from bot.store.connection import Connection, is_storage_fault
from bot.store.database import Database
from bot.store.tx import Tx
from bot.transport.display import draw, remove, show
from bot.transport.holds import Superseded
from bot.transport.messenger import Manner, Messenger, Refused
from bot.transport.retrying import backoff
from bot.views import general
from bot.views.delivery import held_back

log = logging.getLogger(__name__)
T = TypeVar("T")

# A round's worth of broken cards in a row.
_MOST_REFUSALS = 25


@dataclass(slots=True)
class Conversations:
    database: Database
    messenger: Messenger
    host: Host
    clock: Callable[[], float]
    start_job: Callable[[journal.StoredJob], None]
    backlog: Backlog = field(default_factory=Backlog)
    # See bot.service.speaker. Neither waits for anything.
    follow_speech: Callable[[int, Speech | None], None] = lambda user_id, speech: None
    play_speech: Callable[[int, Speech], str] = lambda user_id, speech: ""
    # Each user's, for what is said outside a transaction, such as that the disk is full.
    languages: dict[int, str] = field(default_factory=dict)
    menus: Menus | None = None

    def language_of(self, user_id: int, otherwise: str | None = None) -> str:
        """Return the user's language. `otherwise` is for someone whom the bot does not know."""
        return self.languages.get(user_id) or otherwise or ENGLISH

    async def transact(self, user_id: int, work: Callable[[Tx], T], write: bool = True) -> T | None:
        """Run the work as this user, or return None if there is no such user."""
        now = self.clock()

        def as_user(db: Connection) -> T | None:
            tx = users.find(db, user_id, now, self.host)
            return self._in_their_language(tx, work) if tx else None

        return await self.database.transact(as_user, write)

    async def forget(self, user_id: int) -> None:
        """Drop the language and the menu of a user who has been erased, unless they have already come back."""
        if not await self.transact(user_id, bool, write=False):
            self.languages.pop(user_id, None)
            if self.menus:
                await self.menus.forget(user_id)

    async def exchange(
        self,
        user_id: int,
        decide: Callable[[Tx], Reply],
        over: Live | None = None,
        query_id: str = "",
        refusals: int = 0,
        if_new: str = "",
    ) -> None:
        """Commit a decision, and return once its reply is shown or is left waiting out a 429.

        `over` is the message that the reply replaces, and `query_id` the tap that it answers. `if_new` is the
        language for someone who is no user yet, if it is not the one being spoken.
        """
        holds = self.messenger.holds
        await self.backlog.settled(user_id, holds)
        toast = await self._queue_reply(user_id, decide, over, query_id, refusals, if_new)
        speak(self.language_of(user_id))
        if wait := holds.left(user_id):
            toast = "\n".join(filter(None, (toast, held_back(wait))))
        showing = self.backlog.settled(user_id, holds)
        await (asyncio.gather(showing, self.messenger.answer(query_id, toast)) if query_id else showing)

    async def resend(self, user_id: int, owed: int, screens: tuple[Screen, ...]) -> None:
        prompt = await self.transact(user_id, lambda tx: tx.user.prompt, write=False)
        self.backlog.put(user_id, Delivery(screens, prompt=prompt, owed=owed, queued=True), self._deliver)
        await self.backlog.settled(user_id, self.messenger.holds)

    async def stubbornly(self, waiting: Iterable[tuple[int, str]], save: Callable[[], Awaitable[T]]) -> T:
        """Wait out a full disk, so that a rating is late and not lost. `waiting` users and their taps are told."""
        delays, told = backoff(), False
        while True:
            try:
                return await save()
            except (sqlite3.Error, OSError) as error:
                if not is_storage_fault(error):
                    raise
                if not told:
                    log.error("Cannot save: %s. Is the disk full?", getattr(error, "strerror", None) or error)
                    await asyncio.gather(*(self._tell_of_storage(user, tap) for user, tap in waiting))
                told = True
                await asyncio.sleep(min(next(delays), 2))

    async def tell(self, user_id: int, screen: Screen, query_id: str = "", over: Live | None = None) -> Live | None:
        """Show something that is not worth recording, if Telegram will have it."""
        wait = self.messenger.holds.left(user_id)
        if query_id:
            await self.messenger.answer(query_id, held_back(wait) if wait else "")
        if wait and over is None:
            self.backlog.put(user_id, Delivery((screen,), notice=True, queued=True), self._deliver)
            return None
        with suppress(TelegramError, Refused):
            return await show(self.messenger, user_id, screen, over)
        return None

    def _in_their_language(self, tx: Tx, work: Callable[[Tx], T]) -> T:
        with speaking(tx.language):
            result = work(tx)
        self.languages[tx.user.id] = tx.language
        return result

    async def _tell_of_storage(self, user_id: int, query_id: str) -> None:
        with speaking(self.language_of(user_id, spoken())):
            await self.tell(user_id, general.storage_failed(), query_id)

    async def _queue_reply(
        self,
        user_id: int,
        decide: Callable[[Tx], Reply],
        over: Live | None,
        query_id: str,
        refusals: int,
        if_new: str = "",
    ) -> str:
        """Commit the decision, put its screens in the backlog, and return its toast."""
        now, queued, language = self.clock(), user_id in self.backlog, if_new or spoken()

        def work(db: Connection) -> tuple[Delivery, Reply]:
            tx = users.enter(db, user_id, now, self.host, language)
            if queued and tx.user.prompt:
                tx.user = replace(tx.user, prompt=replace(tx.user.prompt, held_back=True))
            # A lost reply to a tap needs no record: tapping again redraws the true state.
            return self._in_their_language(tx, lambda tx: _decide(tx, decide, owe=not query_id))

        delivery, reply = await self.stubbornly([(user_id, query_id)], lambda: self.database.transact(work))
        if delivery.screens or delivery.job:
            self.backlog.put(user_id, replace(delivery, over=over, refusals=refusals, queued=queued), self._deliver)
        return self.play_speech(user_id, reply.speech) if reply.speech else reply.toast

    async def _deliver(self, user_id: int, delivery: Delivery) -> None:
        speak(self.language_of(user_id))
        if delivery.queued:  # the review's buttons may have moved since it was decided
            delivery.live = await self.transact(user_id, lambda tx: tx.user.live, write=False)
        live, over = delivery.live, delivery.over
        if over and live and over.message_id in (live.message_id, live.replaced):
            over = live
        result, refused = Result(live), None
        try:
            for screen in delivery.screens:
                try:
                    await self._draw(user_id, delivery, screen, None if screen.fresh else over, result)
                except Refused:
                    refused = screen
                    break
                over = None
        except Superseded:
            pass
        except Forbidden:
            await self.transact(user_id, digests.stop)
        except TelegramError as error:
            log.warning("A reply to user %d may not have arrived (%s).", user_id, type(error).__name__)
        await self._record(user_id, delivery, result)
        # Tidying comes last, so that near the chat's limit it is not the card that waits.
        for message_id in result.outdated:
            await self.messenger.strip_keyboard(user_id, message_id)
        await remove(self.messenger, user_id, result.obsolete)
        if refused and refused.if_refused and delivery.refusals < _MOST_REFUSALS:
            tap = Tap(refused.if_refused.data)
            await self._queue_reply(user_id, lambda tx: respond(tx, tap), over, "", delivery.refusals + 1)
        elif refused:
            await self.tell(user_id, general.not_shown())

    async def _draw(self, user_id: int, delivery: Delivery, screen: Screen, over: Live | None, result: Result) -> None:
        live, prompt, hold = result.live, delivery.prompt, self.messenger.holds.next_hold(user_id)
        in_review = screen.live or (live is not None and over == live)
        above = live.companions if live and delivery.same_card else ()
        manner = Manner(silent=in_review, wanted=lambda: not delivery.superseded)
        drawn = await draw(self.messenger, user_id, screen, over, manner, above)
        result.shown, result.live = drawn.live, drawn.live if in_review else live
        result.obsolete += drawn.obsolete
        if screen.live:
            self.follow_speech(user_id, screen.speech)
        if screen.live and live and over != live:
            result.outdated.append(live.message_id)
        if prompt and prompt.view and not prompt.shown and prompt.view == sight.view_of(screen):
            message_id, held = max(drawn.receipt.message_ids, default=0), delivery.queued or hold.done()
            result.sighting = sight.sighting(prompt, message_id, drawn.receipt.date, held, delivery.first)

    async def _record(self, user_id: int, delivery: Delivery, result: Result) -> None:
        job = delivery.job and delivery.job._replace(message_id=result.shown.message_id if result.shown else None)
        moved = result.live != delivery.live

        def save(db: Connection) -> None:
            if moved:
                users.set_live(db, user_id, result.live)
            if result.sighting and delivery.prompt:
                users.set_shown(db, user_id, delivery.prompt.view, result.sighting)
            if delivery.owed:
                journal.mark_sent(db, delivery.owed)
            if job:
                journal.set_job_message(db, job.id, job.message_id)

        if moved or result.sighting or delivery.owed or job:
            await self.stubbornly((), lambda: self.database.transact(save))
        if job:
            self.start_job(job)


def _decide(tx: Tx, decide: Callable[[Tx], Reply], owe: bool) -> tuple[Delivery, Reply]:
    before = tx.user.prompt.view if tx.user.prompt else ""
    reply = decide(tx)
    after = tx.user.prompt.view if tx.user.prompt else ""
    delivery = Delivery(
        reply.screens,
        live=tx.user.live,
        prompt=tx.user.prompt,
        owed=journal.owe(tx, reply.screens) if owe and reply.screens and not reply.job else None,
        job=journal.add_job(tx, reply.job) if reply.job else None,
        first=after != before,
        same_card=after != before and sight.same_card(after, before),
    )
    return delivery, reply
