"""The real bot on a real database, with Telegram and the clock replaced."""

import asyncio
import io
import logging
import sqlite3
from contextlib import AsyncExitStack, closing
from datetime import datetime

from PIL import Image

from bot.app import open_app
from bot.config import Settings
from bot.local.api import BotApi
from bot.local.chat import Chat
from bot.local.request import LocalRequest
from bot.views.setting_pages import GROUP_NAMES, PAGES, group_of

USER = 101
START = "2026-03-02T12:00Z"  # a Monday


class World:
    def __init__(self, data_dir, caplog=None):
        self.now = datetime.fromisoformat(START).timestamp()
        self.api = BotApi(clock=lambda: self.now)
        self.options = {"data_dir": data_dir, "allowed_users": "*", "rate_limits": False, "hf_hub_offline": True}
        self.errors_expected = False
        self.waits_for_jobs = True
        self._caplog = caplog
        self._stack = AsyncExitStack()

    async def __aenter__(self):
        await self.start()
        return self

    async def __aexit__(self, *_):
        await self.stop()

    async def start(self):
        self.settings = Settings(_env_file=None, telegram_bot_token=self.api.token, **self.options)
        self.home = self.settings.home
        opening = open_app(self.settings, LocalRequest(self.api), lambda: self.now, timers=False)
        self.app = await self._stack.enter_async_context(opening)

    async def stop(self):
        await self._stack.aclose()

    async def kill(self):
        """Stop without finishing any reply."""
        for task in self.app.lanes.tasks:
            task.cancel()
        await self.stop()

    async def restart(self, **options):
        await self.stop()
        self.options |= options
        await self.start()
        await self.settle()

    def chat(self, user_id=USER, language=None):
        """`language` is that of the user's Telegram."""
        if language:
            self.api.history(user_id).user["language_code"] = language
        return Chat(self.api, user_id, self.settle)

    async def settle(self):
        async with asyncio.timeout(120):
            await self.api.confirmed()
            await self.app.idle(self.waits_for_jobs)
        # The bot survives its own bugs, so without this a broken handler could pass.
        records = self._caplog.records if self._caplog else []
        for record in records:
            if record.levelno >= logging.ERROR and not self.errors_expected:
                raise AssertionError(record.getMessage()) from (record.exc_info[1] if record.exc_info else None)

    def skip(self, days=0, hours=0, minutes=0, seconds=0):
        self.now += ((days * 24 + hours) * 60 + minutes) * 60 + seconds

    def go_to(self, moment):
        self.now = datetime.fromisoformat(moment).timestamp()

    async def sweep_at(self, moment=None):
        if moment:
            self.go_to(moment)
        await self.app.digests.sweep()
        await self.settle()

    def sql(self, statement, *values):
        with closing(sqlite3.connect(self.home.database)) as connection, connection:
            return connection.execute(statement, values).fetchall()

    def count(self, table):
        return self.sql(f"SELECT count(*) FROM {table}")[0][0]


async def add(chat, *names):
    for name in names:
        assert "Saved" in await chat.say(f"/add question {name} | answer {name}")


async def add_waiting(chat, number, prefix="word"):
    """Imported cards, which wait for the throttle."""
    for first in range(0, number, 150):
        await chat.say("\n".join(f"{prefix} {n} | meaning {n}" for n in range(first, min(number, first + 150))))
        await chat.tap("Import")


async def open_setting(chat, name):
    """Go from /settings to the setting whose name begins so, through its group if it has one."""
    setting = next(each for each, page in PAGES.items() if page.name.startswith(name))
    await chat.say("/settings")
    if group := group_of(setting):
        await chat.tap(GROUP_NAMES[group])
    return await chat.tap(name)


async def rate(chat, *ratings):
    for rating in ratings:
        await chat.tap("Show answer")
        shown = await chat.tap(rating)
    return shown


async def finish_round(chat, rating="Good"):
    shown = chat.screen
    while "Show answer" in shown.buttons:
        shown = await rate(chat, rating)
    return shown


async def finish_day(chat, rating="Good"):
    await chat.say("/review")
    while "more today" in (shown := await finish_round(chat, rating)):
        await chat.tap("Continue")
    return shown


def picture(colour="red"):
    file = io.BytesIO()
    Image.new("RGB", (64, 48), colour).save(file, "JPEG")
    return file.getvalue()


def ogg(codec=b"OpusHead", sound=b""):
    """The first page of an Ogg file, which names its codec."""
    return b"OggS" + bytes(22) + b"\x01\x13" + codec + sound
