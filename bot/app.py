"""The only place where things are wired."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass, replace

from telegram import Bot
from telegram.request import BaseRequest

from bot.config import Settings
from bot.errors import UserError
from bot.handlers.routes import menu
from bot.home import Home
from bot.jobs.context import Tools
from bot.jobs.runner import Runner
from bot.service import access
from bot.service.backlog import Backlog
from bot.service.conversations import Conversations
from bot.service.digests import Digests
from bot.service.inbox import Inbox
from bot.service.menus import Menus
from bot.service.speaker import Speaker
from bot.service.studio import Studio
from bot.service.timers import Chore, running
from bot.service.upkeep import Upkeep
from bot.store import journal, users
from bot.store.database import open_database
from bot.transport import client, polling
from bot.transport.flood import FloodGate
from bot.transport.lanes import Lanes
from bot.transport.messenger import Messenger
from bot.transport.profile import introduce
from bot.transport.refusals import Logged

log = logging.getLogger(__name__)

_SWEEP_SECONDS = 5
_GRACE_SECONDS = 5
_WORKERS = 2


@dataclass(frozen=True, slots=True)
class App:
    bot: Bot
    access: access.Access
    digests: Digests
    upkeep: Upkeep
    lanes: Lanes
    jobs: Runner
    receiving: asyncio.Task[None]  # ends only with an error that the operator must see
    connected: asyncio.Future[None]

    async def ready(self) -> None:
        """Returns once updates can arrive, or raises why they cannot."""
        await asyncio.wait([self.connected, self.receiving], return_when=asyncio.FIRST_COMPLETED)
        if self.receiving.done():
            self.receiving.result()

    async def idle(self, jobs: bool = True) -> None:
        """Returns once everything that has been received is answered."""
        while busy := {*self.lanes.tasks, *(self.jobs.tasks if jobs else ())}:
            await asyncio.wait(busy)


@asynccontextmanager
async def open_app(
    settings: Settings, request: BaseRequest, clock: Callable[[], float] = time.time, timers: bool = True
) -> AsyncIterator[App]:
    """Without `timers`, digests and upkeep run only when they are called."""
    home, token = settings.home, settings.token
    async with AsyncExitStack() as stack:
        if not stack.enter_context(home.lock("bot")):
            raise UserError(f"Another instance of recallbot is already running on {home.root}.")
        database = await stack.enter_async_context(open_database(home.database))
        bot = client.make_bot(token, settings.telegram_api_url, Logged(request))
        stack.push_async_callback(bot.shutdown)
        await client.reach(bot)

        allowed = await database.transact(lambda db: access.load(db, settings.allowed_users))
        lanes, jobs = Lanes(), Runner()
        messenger = Messenger(bot, database, home)
        host = replace(settings.host, bot_name=bot.username)
        conversations = Conversations(
            database, messenger, host, clock, lambda job: jobs.start(tools, job), Backlog(Lanes(lanes.tasks))
        )
        conversations.languages = await database.transact(users.languages, write=False)
        conversations.menus = Menus(bot)
        speaker = Speaker(conversations, Studio(home, settings.voices), jobs.tasks)
        conversations.follow_speech, conversations.play_speech = speaker.follow, speaker.play
        tools = Tools(bot, home, conversations, lanes, settings.language_model, asyncio.Semaphore(_WORKERS), speaker)
        inbox = Inbox(bot, home, allowed, conversations, lanes, FloodGate() if settings.rate_limits else None)
        digests = Digests(conversations, allowed, lanes, paced=settings.rate_limits)
        upkeep = Upkeep(home, conversations, allowed)

        for job in await database.transact(journal.restart_jobs):
            if allowed.allows(job.user_id):
                jobs.start(tools, job)
        await inbox.recover()
        connected = asyncio.get_running_loop().create_future()
        receiving = asyncio.create_task(_receive(bot, settings, inbox, _heartbeat(home, connected)))
        app = App(bot, allowed, digests, upkeep, lanes, jobs, receiving, connected)
        if timers:
            await stack.enter_async_context(running(_chores(app)))
        stack.push_async_callback(_wind_down, app)
        yield app


async def _receive(bot: Bot, settings: Settings, inbox: Inbox, alive: Callable[[], None]) -> None:
    await introduce(bot, menu)
    if settings.webhook_url:
        from bot.transport import webhook  # aiohttp's server side is not loaded for nothing

        await webhook.listen(bot, settings, inbox.accept, alive)
    else:
        await polling.poll(bot, inbox.accept, alive)


def _heartbeat(home: Home, connected: asyncio.Future[None]) -> Callable[[], None]:
    last = float("-inf")

    def beat() -> None:
        nonlocal last
        if not connected.done():
            connected.set_result(None)
        if time.monotonic() - last > 10:
            last = time.monotonic()
            with suppress(OSError):
                home.heartbeat.touch()

    return beat


def _chores(app: App) -> list[Chore]:
    return [
        (app.digests.sweep, 0, _SWEEP_SECONDS),
        (app.upkeep.back_up, 0, 3600),
        (app.upkeep.measure, 20, 60),
        (app.upkeep.index, 30, 60),
        (app.upkeep.fit, 60, 900),
        (app.upkeep.tidy, 300, 6 * 3600),
    ]


async def _wind_down(app: App) -> None:
    """Whatever does not finish in time is in the journal, and is picked up at the next start."""
    app.receiving.cancel()
    with suppress(TimeoutError):
        async with asyncio.timeout(_GRACE_SECONDS):
            await asyncio.gather(app.idle(jobs=False), app.digests.close())
    unfinished = [app.receiving, *app.lanes.tasks, *app.jobs.tasks]
    for task in unfinished:
        task.cancel()
    await asyncio.gather(*unfinished, return_exceptions=True)
