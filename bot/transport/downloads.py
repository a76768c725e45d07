"""Fetching what users send."""

import asyncio
import errno
import logging
from dataclasses import replace
from pathlib import Path, PurePosixPath

from telegram import Bot
from telegram.error import TelegramError

from bot.content import media
from bot.errors import UserError
from bot.model.incoming import Message
from bot.transport.retrying import persistently
from bot.views import general

log = logging.getLogger(__name__)


async def download(bot: Bot, file_id: str) -> bytes:
    async def fetch() -> bytes:
        return bytes(await (await bot.get_file(file_id)).download_as_bytearray())

    try:
        return await persistently(fetch, repeatable=True, attempts=6)
    except (TelegramError, OSError) as error:  # a self-hosted server hands over a path
        if "too big" in str(error).lower():
            raise UserError(general.too_big_to_import()) from None
        raise UserError(general.media_not_fetched(too_big=False)) from None


async def with_media(bot: Bot, message: Message, folder: Path, admit: media.Admit = media.admit_all) -> Message:
    """Keep the message's file on disk, where it outlives the bot's token. `media` stays empty if that fails."""
    if message.replied and message.command in ("add", "review"):
        message = replace(message, replied=await with_media(bot, message.replied, folder, admit))
    file = message.file
    if file is None or not file.playable or file.too_big:
        return message
    try:
        data = await download(bot, file.id)
    except UserError:
        return message
    extension = PurePosixPath(file.name).suffix
    try:
        kept = await asyncio.to_thread(media.keep, folder, data, file.kind, extension, admit=admit)
    except UserError as refusal:
        return replace(message, refusal=str(refusal))
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT):  # worth waiting out, as a wrong permission is not
            raise
        log.error("Cannot write to %s: %s.", folder, error.strerror)
        return message
    return replace(message, media=(kept,))
