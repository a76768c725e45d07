"""Telegram's JSON to events."""

import re
from dataclasses import replace
from mimetypes import guess_extension
from typing import Any, NamedTuple

from bot.content.entities import from_entities
from bot.content.notes import MediaKind
from bot.content.text import Text
from bot.model.incoming import Edit, Event, File, Membership, Message, Tap
from bot.parsing.rich import flatten

Json = dict[str, Any]

WANTED = ["message", "edited_message", "callback_query", "my_chat_member"]
_COMMAND = re.compile(r"/([A-Za-z0-9_]{1,64})(?:@\w+)?(?!\S)")
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")
_FILE_FIELDS: dict[str, MediaKind] = {
    "voice": "voice",
    "audio": "audio",
    **dict.fromkeys(("video", "video_note", "animation", "document"), "document"),
}
_USUAL_TYPES = {"voice": "audio/ogg", **dict.fromkeys(("video", "video_note", "animation"), "video/mp4")}
_SERVICE_FIELDS = {"pinned_message", "message_auto_delete_timer_changed", "write_access_allowed"}


class Arrival(NamedTuple):
    user_id: int
    event: Event


def parse(update: Json) -> Arrival | None:
    """None for whatever is not a person's doing in a private chat. Raises on a malformed update."""
    if query := update.get("callback_query"):
        on = query["message"]
        on_media = any(field in on for field in ("photo", *_FILE_FIELDS))
        tap = Tap(str(query.get("data", "")), query["id"], int(on["message_id"]), on_media, _app_language(query))
        return _private(on["chat"], query, tap)
    if change := update.get("my_chat_member"):
        return _private(change["chat"], change, Membership(change["new_chat_member"]["status"] == "kicked"))
    if (message := update.get("message")) and not _SERVICE_FIELDS & message.keys():
        return _private(message["chat"], message, _with_command(_message(message)))
    if edited := update.get("edited_message"):
        return _private(edited["chat"], edited, Edit(_with_command(_message(edited))))
    return None


def _private(chat: Json, source: Json, event: Event) -> Arrival | None:
    return Arrival(int(source["from"]["id"]), event) if chat["type"] == "private" else None


def _app_language(source: Json) -> str:
    return str(source.get("from", {}).get("language_code", ""))


def _message(message: Json) -> Message:
    if "rich_message" in message:
        text = flatten(message["rich_message"])
    else:
        written = message.get("text") or message.get("caption") or ""
        text = from_entities(written, message.get("entities") or message.get("caption_entities") or ())
    replied = message.get("reply_to_message")
    quote = message.get("quote", {})
    # Telegram adds a quote by itself to a reply from another chat, and that is all that the bot sees of the original.
    quoted = (
        from_entities(quote["text"], quote.get("entities", ()))
        if quote.get("is_manual") or (quote and not replied)
        else Text()
    )
    return Message(
        text=_storable(text),
        quote=_storable(quoted),
        quote_at=int(quote.get("position", 0)),
        file=_file(message),
        replied=_message(replied) if replied else None,
        forwarded="forward_origin" in message,
        album=str(message.get("media_group_id", "")),
        sent_at=float(message["date"]),
        id=int(message.get("message_id", 0)),
        app_language=_app_language(message),
    )


def _storable(text: Text) -> Text:
    return replace(text, plain=_UNSTORABLE.sub("\ufffd", text.plain))


def _with_command(message: Message) -> Message:
    # Read from the text, since a caption or a rich message may hold one too. Someone else's words never command.
    match = None if message.forwarded else _COMMAND.match(message.text.masked())
    return replace(message, command=match[1].lower(), text=message.text[match.end() :].strip()) if match else message


def _file(message: Json) -> File | None:
    if sizes := message.get("photo"):
        largest = max(sizes, key=lambda size: size["width"])
        return File("photo", largest["file_id"], "photo.jpg", largest.get("file_size", 0))
    for field, kind in _FILE_FIELDS.items():
        if file := message.get(field):
            mime = file.get("mime_type") or _USUAL_TYPES.get(field, "")
            name = file.get("file_name") or f"{field}{'.ogg' if kind == 'voice' else guess_extension(mime) or ''}"
            playable = field != "document" or mime.startswith(("image/", "audio/", "video/"))
            return File(kind, file["file_id"], _UNSTORABLE.sub("_", name), file.get("file_size", 0), playable)
    return None
