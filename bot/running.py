"""The two ways to run the bot: on Telegram, and in the terminal."""

import asyncio
import gc
import logging
import signal
import sys
import time
from contextlib import suppress
from math import ceil

from pydantic import SecretStr

from bot.app import open_app
from bot.config import Settings
from bot.offline.account import opened
from bot.store import meta
from bot.transport import client
from bot.transport.conflicts import SecondInstance

log = logging.getLogger(__name__)

CONFLICT_STATUS = 3  # deploy/recallbot.service does not restart after it


async def on_telegram(settings: Settings, idle_on_conflict: bool = False) -> None:
    serving = asyncio.create_task(_serve_unless_displaced(settings, idle_on_conflict))
    for stop in (signal.SIGTERM, signal.SIGINT):
        asyncio.get_running_loop().add_signal_handler(stop, lambda: serving.cancelling() or serving.cancel())
    with suppress(asyncio.CancelledError):
        await serving
        sys.exit(CONFLICT_STATUS)


async def _serve_unless_displaced(settings: Settings, idle_on_conflict: bool) -> None:
    """Return only if another instance has taken the token over."""
    try:
        await _serve(settings)
    except SecondInstance as conflict:
        log.critical("%s", conflict)
        settings.home.heartbeat.unlink(missing_ok=True)
        if idle_on_conflict:  # Docker restarts a container whatever its exit status
            await asyncio.Event().wait()


async def _serve(settings: Settings) -> None:
    async with open_app(settings, client.over_http(settings)) as app:
        await app.ready()
        gc.freeze()  # or each full collection would hold every thread while it looks through the libraries
        gc.set_threshold(10_000)  # the taps in flight hold more objects than Python lets pass between collections
        name = app.bot.username
        print(f"Running as @{name}, with data in {settings.home.root}.", flush=True)
        if app.access.invitation:
            print(
                f"Open this one-time link to become its owner: https://t.me/{name}?start={app.access.invitation}",
                flush=True,
            )
        await asyncio.shield(app.receiving)


async def in_terminal(settings: Settings, user_id: int, language: str = "") -> None:
    """Chat as a user whose Telegram is in `language`."""
    from bot.local.api import BotApi
    from bot.local.chat import Chat
    from bot.local.request import LocalRequest
    from bot.local.terminal import converse

    # Days that were skipped stay skipped, or the next chat would find its reviews in the future.
    key = f"skipped:{user_id}"
    with opened(settings.home) as connection:
        skipped = float(meta.get(connection, key) or 0)

    def clock() -> float:
        return time.time() + skipped

    api = BotApi(clock=clock)
    local = {"telegram_bot_token": SecretStr(api.token), "allowed_users": frozenset({user_id}), "webhook_url": None}
    settings = settings.model_copy(update=local | {"rate_limits": False, "backups_kept": 0})

    async def settle() -> None:
        await api.confirmed()
        await app.idle()
        await app.upkeep.measure()

    async def skip(seconds: float) -> None:
        nonlocal skipped
        # The last day passes hour by hour, or its digest might be too late to send.
        hours = min(24, ceil(seconds / 3600))
        start, end = skipped, skipped + seconds
        for hours_left in reversed(range(hours)):
            skipped = max(start, end - hours_left * 3600)
            await app.digests.sweep()
        with opened(settings.home) as connection:
            meta.put(connection, key, str(skipped))

    if language:
        api.history(user_id).user["language_code"] = language
    chat = Chat(api, user_id, settle)
    async with open_app(settings, LocalRequest(api), clock, timers=False) as app:
        await app.digests.sweep()
        await converse(chat, skip, settings.home.root / "downloads")
