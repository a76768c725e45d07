"""Making the chat show a Screen, whatever it showed before."""

import asyncio
from dataclasses import replace
from itertools import takewhile

from bot.model.conversation import Attachment, Live, Screen
from bot.transport.messenger import Messenger, Refused
from bot.transport.parts import parts
from bot.views.general import MISSING_MEDIA


async def show(messenger: Messenger, chat: int, screen: Screen, over: Live | None = None) -> Live:
    """Edits `over` in place where Telegram allows that; else sends anew and removes it."""
    *leading, main = parts(_without_missing(screen, messenger.missing(chat, screen.media)))
    old = over.companions if over else ()
    # A card's sound or first page stays where it is when the answer is revealed.
    kept = [
        companion for companion, _ in takewhile(lambda pair: pair[0][1] == pair[1].key, zip(old, leading, strict=False))
    ]
    obsolete = [message_id for message_id, _ in old[len(kept) :]]
    has_media = main.attachment is not None

    editable = over and len(kept) == len(leading) and (has_media or not over.has_media)
    if over and editable and await messenger.edit(chat, over.message_id, main, screen.keyboard):
        shown = replace(over, companions=tuple(kept), has_media=has_media)
    else:
        added: list[tuple[int, str]] = []
        try:
            for part in leading[len(kept) :]:
                added.append((await messenger.send(chat, part), part.key))
            message_id = await messenger.send(chat, main, screen.keyboard)
        except Refused:
            await _remove(messenger, chat, [message_id for message_id, _ in added])
            raise
        shown = Live(message_id, (*kept, *added), has_media, replaced=over.message_id if over else None)
        obsolete += [over.message_id] if over else []
    await _remove(messenger, chat, obsolete)
    return shown


def _without_missing(screen: Screen, missing: set[Attachment]) -> Screen:
    if not missing:
        return screen
    if missing.intersection(screen.essential):
        raise Refused
    present = tuple(each for each in screen.media if each not in missing)
    return replace(screen, text=screen.text + MISSING_MEDIA, media=present)


async def _remove(messenger: Messenger, chat: int, message_ids: list[int]) -> None:
    if message_ids:
        await asyncio.gather(*(messenger.remove(chat, message_id) for message_id in message_ids))
