"""Posts updates to the bot's webhook: chats side by side, each chat in order, until a 2xx confirms them."""

import asyncio
from collections import defaultdict

import aiohttp

from bot.local.api import chat_of
from bot.local.updates import Updates, Webhook, is_loopback
from bot.local.wire import Json

FIRST_RETRY_SECONDS = 0.02
LONGEST_RETRY_SECONDS = 0.5


async def deliver_updates(updates: Updates, delay: float) -> None:
    busy: set[int | None] = set()

    async def deliver_chat(chat_id: int | None, batch: list[Json]) -> None:
        for update in batch:
            await _deliver(session, updates, update, delay)
        busy.remove(chat_id)
        updates.changes.announce()

    async with aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(60)) as session, asyncio.TaskGroup() as tasks:
        while True:
            batches: dict[int | None, list[Json]] = defaultdict(list)
            for update in updates.pending() if updates.webhook else ():
                batches[chat_of(update)].append(update)
            for chat_id in batches.keys() - busy:
                busy.add(chat_id)
                tasks.create_task(deliver_chat(chat_id, batches[chat_id]))
            await updates.changes.next()


async def _deliver(session: aiohttp.ClientSession, updates: Updates, update: Json, delay: float) -> None:
    pause = FIRST_RETRY_SECONDS
    await asyncio.sleep(delay)
    while updates.webhook and update["update_id"] in updates:
        if problem := await _post(session, updates.webhook, update):
            updates.webhook_error = problem
            await asyncio.sleep(pause)
            pause = min(2 * pause, LONGEST_RETRY_SECONDS)
        else:
            updates.confirm([update["update_id"]])


async def _post(session: aiohttp.ClientSession, webhook: Webhook, update: Json) -> str | None:
    """What went wrong, if anything."""
    if not is_loopback(webhook.url):
        return "The local Bot API delivers to loopback addresses only"
    headers = {"X-Telegram-Bot-Api-Secret-Token": webhook.secret} if webhook.secret else {}
    try:
        async with session.post(webhook.url, json=update, headers=headers, allow_redirects=False) as response:
            await response.read()
    except (aiohttp.ClientError, TimeoutError):
        return "Connection failed"
    return None if 200 <= response.status < 300 else f"Wrong response from the webhook: {response.status}"
