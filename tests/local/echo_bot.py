"""A tiny bot for the tests of the chat and the terminal. As a script it opens the terminal chat."""

import asyncio
import sys
from contextlib import asynccontextmanager
from pathlib import Path

from telegram import Bot, InlineKeyboardButton, InlineKeyboardMarkup

from bot.local.api import BotApi
from bot.local.chat import Chat
from bot.local.request import LocalRequest
from bot.local.terminal import converse

GOODNESS = InlineKeyboardButton("Goodness", callback_data="goodness")
GOOD = InlineKeyboardButton("Good", callback_data="good", style="success")
BAD = InlineKeyboardButton("👎 Bad · 1d", callback_data="bad", style="danger")


async def respond(update):
    if query := update.callback_query:
        await query.answer("noted")
        if query.message.is_accessible:
            await query.edit_message_text(f"tapped {query.data}")
        else:
            await query.from_user.send_message("that one is gone")
    elif (message := update.message) and message.document:
        data = await (await message.document.get_file()).download_as_bytearray()
        await message.reply_document(bytes(data).upper(), filename=message.caption or message.document.file_name)
    elif message and message.photo:
        await message.reply_text("a photo")
    elif message and message.text:
        markup = InlineKeyboardMarkup([[GOODNESS, GOOD], [BAD]]) if message.text == "/ask" else None
        await message.reply_text(message.text, entities=message.entities, reply_markup=markup)


@asynccontextmanager
async def running(api):
    async def poll():
        offset = 0
        while True:
            for update in await bot.get_updates(offset, timeout=10):
                await respond(update)
                offset = update.update_id + 1

    async with Bot(api.token, request=LocalRequest(api), get_updates_request=LocalRequest(api)) as bot:
        polling = asyncio.create_task(poll())
        try:
            yield bot
        finally:
            polling.cancel()


async def main(downloads):
    api = BotApi()
    async with running(api) as bot:

        async def skip(seconds):
            await bot.send_message(7, f"skipped {seconds:g} s")

        await converse(Chat(api, 7, api.confirmed), skip, downloads)


if __name__ == "__main__":
    asyncio.run(main(Path(sys.argv[1])))
