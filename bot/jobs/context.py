"""What a running job can do."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import TypeVar

from telegram import Bot

from bot.errors import UserError
from bot.handlers.prompts import is_free, listen
from bot.home import Home
from bot.llm import Model
from bot.model.conversation import Live, Reply, Screen
from bot.offline import worker
from bot.offline.account import GAP_SECONDS, Account
from bot.service.conversations import Conversations
from bot.service.speaker import Speaker
from bot.store import journal
from bot.store.connection import copy_log
from bot.store.tx import Tx
from bot.transport.display import show
from bot.transport.lanes import Lanes
from bot.views.general import job_too_slow, working

T = TypeVar("T")
PROGRESS_SECONDS = 2
_LONGEST_MINUTES = 20


@dataclass(slots=True)
class Tools:
    bot: Bot
    home: Home
    conversations: Conversations
    lanes: Lanes
    model: Model | None
    workers: asyncio.Semaphore
    speaker: Speaker | None = None


@dataclass(slots=True)
class Running:
    tools: Tools
    id: int
    user_id: int
    status: Live | None  # the message in which it reports

    @property
    def account(self) -> Account:
        conversations = self.tools.conversations
        return Account(self.tools.home, conversations.host, self.user_id, conversations.clock())

    async def transact(self, work: Callable[[Tx], T]) -> T | None:
        conversations = self.tools.conversations
        return await conversations.stubbornly((), lambda: conversations.transact(self.user_id, work))

    async def give_way(self) -> None:
        """Leave a gap after a slice, and copy its pages out of the log, which would otherwise fall to someone's tap."""
        await asyncio.gather(asyncio.sleep(GAP_SECONDS), asyncio.to_thread(copy_log, self.tools.home.database))

    async def finish(self, decide: Callable[[Tx], Screen | Reply]) -> None:
        """Cross the job off and show its last words, which are decided in the same transaction."""

        def conclude(tx: Tx) -> Reply:
            journal.finish_job(tx.connection, self.id)
            result = decide(tx)
            reply = result if isinstance(result, Reply) else Reply((result,))
            # Unprompted news leaves the open question open.
            if reply.screens and reply.screens[-1].keyboard and is_free(tx):
                listen(tx, reply.screens[-1])
            return reply

        await self.in_turn(lambda: self.tools.conversations.exchange(self.user_id, conclude, self.status))

    async def send_files(self, *screens: Screen) -> None:
        """End the job by sending files. They do not outlive it, so it is crossed off only after they are sent."""
        conversations = self.tools.conversations
        for screen in screens:
            await show(conversations.messenger, self.user_id, screen)
        await self.transact(lambda tx: journal.finish_job(tx.connection, self.id))
        if self.status:
            await conversations.messenger.remove(self.user_id, self.status.message_id)

    async def in_turn(self, work: Callable[[], Awaitable[object]]) -> None:
        await self.tools.lanes.run(self.user_id, work)

    @asynccontextmanager
    async def reporting(self, doing: str) -> AsyncIterator[None]:
        """Take one of the few places for heavy work, and show the worker's progress in the status message."""
        latest, ended = (0, 0), asyncio.Event()

        def note(done: int, total: int) -> None:
            nonlocal latest
            latest = (done, total)

        async def redraw() -> None:
            shown = latest
            while not (await asyncio.wait([waiter], timeout=PROGRESS_SECONDS))[0]:
                if latest != shown:
                    shown = latest
                    self.status = await self.tools.conversations.tell(
                        self.user_id, working(doing, *shown), over=self.status
                    )

        worker.on_progress.set(note)
        waiter, drawing = asyncio.create_task(ended.wait()), asyncio.create_task(redraw())
        try:
            async with self.tools.workers, asyncio.timeout(_LONGEST_MINUTES * 60):
                yield
        except TimeoutError:
            raise UserError(job_too_slow(_LONGEST_MINUTES)) from None
        finally:
            ended.set()
            await drawing  # or a late edit could overwrite the result
