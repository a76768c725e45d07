"""Sending, editing and removing one message."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from telegram import (
    Bot,
    InlineKeyboardMarkup,
    InputFile,
    InputMediaDocument,
    InputMediaPhoto,
    LinkPreviewOptions,
    Message,
    MessageEntity,
)
from telegram.error import BadRequest, Forbidden, TelegramError

from bot.content.entities import to_entities
from bot.content.notes import Media
from bot.content.text import Text
from bot.home import Home
from bot.model.conversation import Attachment, Button, Formulas, Upload
from bot.store import uploads
from bot.store.connection import is_storage_fault
from bot.store.database import Database
from bot.transport.parts import Part, key_of, kind_of
from bot.transport.retrying import ATTEMPTS, persistently

Keyboard = Sequence[Sequence[Button]]
_Call = Callable[[Text, str | InputFile | None], Awaitable[Message | bool]]

_NO_PREVIEW = LinkPreviewOptions(is_disabled=True)
_UPLOAD_SECONDS = 300
_NOT_EDITABLE = ("message to edit not found", "can't be edited", "no text in the message", "message_id_invalid")
_TOAST_LENGTH = 200


class Refused(Exception):
    """This content cannot be shown, however often it is tried."""


class _NotEditable(Exception):
    pass


class Messenger:
    def __init__(self, bot: Bot, database: Database, home: Home) -> None:
        self._bot, self._database, self._home = bot, database, home

    async def send(self, chat: int, part: Part, keyboard: Keyboard = (), attempts: int = ATTEMPTS) -> int:
        markup = _markup(keyboard)

        def call(text: Text, file: str | InputFile | None) -> Awaitable[Message]:
            if file is None or part.attachment is None:
                return self._bot.send_message(
                    chat, text.plain, entities=_entities(text), reply_markup=markup, link_preview_options=_NO_PREVIEW
                )
            method: Callable[..., Awaitable[Message]] = getattr(self._bot, f"send_{kind_of(part.attachment)}")
            extras = {"caption": text.plain or None, "caption_entities": _entities(text), "reply_markup": markup}
            return method(chat, file, **extras, read_timeout=_UPLOAD_SECONDS)

        sent = await self._deliver(chat, part, call, repeatable=False, attempts=attempts)
        assert isinstance(sent, Message)
        return sent.message_id

    async def edit(self, chat: int, message_id: int, part: Part, keyboard: Keyboard) -> bool:
        """False if the message is gone, or cannot become this."""

        def call(text: Text, file: str | InputFile | None) -> Awaitable[Message | bool]:
            if file is None or part.attachment is None:
                # Every tap ends here, and building and parsing the library's objects is slow.
                where = {"chat_id": chat, "message_id": message_id, "link_preview_options": {"is_disabled": True}}
                what = {
                    "text": text.plain,
                    "entities": to_entities(text) or None,
                    "reply_markup": _raw_markup(keyboard),
                }
                return self._bot.do_api_request("editMessageText", where | what)
            kind = InputMediaPhoto if kind_of(part.attachment) == "photo" else InputMediaDocument
            source = file if isinstance(file, str) else InputFile(file.input_file_content, file.filename, attach=True)
            media = kind(source, caption=text.plain, caption_entities=_entities(text))
            return self._bot.edit_message_media(media, chat, message_id, reply_markup=_markup(keyboard))

        try:
            await self._deliver(chat, part, call, repeatable=True, attempts=ATTEMPTS)
        except _NotEditable:
            return False
        return True

    async def remove(self, chat: int, message_id: int) -> None:
        try:
            await persistently(lambda: self._bot.delete_message(chat, message_id), repeatable=True, attempts=3)
        except TelegramError:  # it is over 48 hours old, or gone already
            await self.strip_keyboard(chat, message_id)

    async def strip_keyboard(self, chat: int, message_id: int) -> None:
        with suppress(TelegramError):  # its buttons are harmless
            await persistently(
                lambda: self._bot.edit_message_reply_markup(chat, message_id), repeatable=True, attempts=3
            )

    async def answer(self, query_id: str, toast: str = "") -> None:
        text = toast[:_TOAST_LENGTH] or None
        with suppress(TelegramError):  # a tap can arrive already too old to answer
            await persistently(lambda: self._bot.answer_callback_query(query_id, text), repeatable=True, attempts=3)

    def missing(self, chat: int, media: Sequence[Attachment]) -> set[Attachment]:
        return {each for each in media if isinstance(each, Media) and not (self._home.media(chat) / each.name).exists()}

    async def _deliver(self, chat: int, part: Part, call: _Call, repeatable: bool, attempts: int) -> Message | bool:
        """If Telegram refuses it, tries once more with no formatting and a fresh upload."""
        attachment, cause = part.attachment, None
        known = await self._known_id(chat, attachment)
        for text, file_id in ((part.text, known), (Text(part.text.plain), None)):
            file: str | InputFile | None = file_id
            if attachment and not file_id:
                file = await asyncio.to_thread(self._read, chat, attachment)
            try:
                result = await persistently(partial(call, text, file), repeatable, attempts)
            except BadRequest as error:
                if _already_so(error):
                    return True
                cause = error
                continue
            if attachment and not file_id and isinstance(result, Message):
                await self._remember(chat, attachment, result)
            return result
        raise Refused from cause

    async def _known_id(self, chat: int, attachment: Attachment | None) -> str | None:
        if attachment is None or isinstance(attachment, Upload):
            return None
        key = key_of(attachment)
        return await self._database.transact(lambda db: uploads.find(db, chat, self._bot.id, key), write=False)

    async def _remember(self, chat: int, attachment: Attachment, sent: Message) -> None:
        file: Any = sent.photo[-1] if sent.photo else getattr(sent, kind_of(attachment))
        if not file or isinstance(attachment, Upload):
            return
        try:
            await self._database.transact(
                lambda db: uploads.remember(db, chat, self._bot.id, key_of(attachment), file.file_id)
            )
        except Exception as error:
            if not is_storage_fault(error):  # else it is merely uploaded again next time
                raise

    def _read(self, chat: int, attachment: Attachment) -> InputFile:
        if isinstance(attachment, Formulas):
            from bot.pictures.formulas import draw

            return InputFile(draw(attachment.sources), "formulas.png")
        path = self._home.media(chat) / attachment.name if isinstance(attachment, Media) else Path(attachment.path)
        try:
            return InputFile(
                path.read_bytes(), path.name if isinstance(attachment, Upload) else f"{attachment.kind}{path.suffix}"
            )
        except OSError as error:
            raise Refused from error


def _already_so(error: BadRequest) -> bool:
    """Whether the message already shows this. Raises for refusals that other content would meet as well."""
    description = error.message.lower()
    if any(words in description for words in _NOT_EDITABLE):
        raise _NotEditable from error
    if "chat not found" in description:
        raise Forbidden(error.message) from error
    return "not modified" in description


def _entities(text: Text) -> list[MessageEntity] | None:
    return [MessageEntity(**entity) for entity in to_entities(text)] or None


def _raw_markup(keyboard: Keyboard) -> dict[str, Any] | None:
    def raw(button: Button) -> dict[str, str]:
        return {"text": button.label, "callback_data": button.data} | (
            {"style": button.colour} if button.colour else {}
        )

    return {"inline_keyboard": [list(map(raw, row)) for row in keyboard]} if keyboard else None


def _markup(keyboard: Keyboard) -> InlineKeyboardMarkup | None:
    raw = _raw_markup(keyboard)
    return InlineKeyboardMarkup.de_json(raw) if raw else None
