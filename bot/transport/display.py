"""Making the chat show a Screen, whatever it showed before."""

from collections.abc import AsyncIterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.content.text import Text
from bot.model.conversation import Attachment, Live, Screen
from bot.transport.holds import Superseded
from bot.transport.messenger import USUAL, Manner, Messenger, Receipt, Refused
from bot.transport.parts import Part, parts
from bot.views.general import missing_media

Companions = Sequence[tuple[int, str]]


class Drawn(NamedTuple):
    live: Live
    receipt: Receipt
    obsolete: list[int]  # messages that are still to be removed, the one with buttons first


async def show(messenger: Messenger, chat: int, screen: Screen, over: Live | None = None) -> Live:
    """Edit `over` in place where Telegram allows that. Otherwise send anew, and remove `over`."""
    drawn = await draw(messenger, chat, screen, over)
    await remove(messenger, chat, drawn.obsolete)
    return drawn.live


async def draw(
    messenger: Messenger, chat: int, screen: Screen, over: Live | None, manner: Manner = USUAL, above: Companions = ()
) -> Drawn:
    """Put the screen up, and leave the tidying to the caller. What is just `above` is not sent again."""
    lacking = messenger.missing(chat, screen.media)
    while True:
        present = _without(screen, lacking)
        try:
            return await _draw(messenger, chat, present, over, manner, over.companions if over else above)
        except Refused as refusal:
            if not (refusal.args and Part(Text(), refusal.args[0]).plays):
                raise
            lacking.add(refusal.args[0])  # a card is better without its sound than not at all


async def remove(messenger: Messenger, chat: int, message_ids: Sequence[int]) -> None:
    if message_ids:
        await messenger.remove(chat, message_ids[0], message_ids[1:])


async def _draw(
    messenger: Messenger, chat: int, screen: Screen, over: Live | None, manner: Manner, old: Companions
) -> Drawn:
    *leading, main = parts(screen)
    kept, unsent = _reused(old, leading)
    obsolete = [message_id for message_id, _ in old[len(kept) :]] if over else []
    has_media = main.attachment is not None

    editable = not unsent and over and (has_media or not over.has_media)
    if over and editable and (receipt := await messenger.edit(chat, over.message_id, main, screen.keyboard, manner)):
        return Drawn(replace(over, companions=tuple(kept), has_media=has_media), receipt, obsolete)
    added: list[tuple[int, str]] = []
    try:
        for part in unsent:
            async for message_id in _send_companion(messenger, chat, part, manner._replace(silent=True)):
                added.append((message_id, part.key))
        receipt = await messenger.post(chat, main, screen.keyboard, manner)
    except (Refused, Superseded):
        await remove(messenger, chat, [message_id for message_id, _ in added])
        raise
    live = Live(receipt.message_ids[0], (*kept, *added), has_media, replaced=over.message_id if over else None)
    return Drawn(live, receipt, [over.message_id, *obsolete] if over else [])


def _reused(old: Companions, leading: list[Part]) -> tuple[Companions, list[Part]]:
    """Return the messages that can stay, as a card's sound does when its answer is shown, and the parts to send."""
    kept = 0
    for number, part in enumerate(leading):
        size = len(part.album) or 1
        if [key for _, key in old[kept : kept + size]] != [part.key] * size:
            return old[:kept], leading[number:]
        kept += size
    return old[:kept], []


async def _send_companion(messenger: Messenger, chat: int, part: Part, manner: Manner) -> AsyncIterator[int]:
    """Yield the ids of its messages. An album that is refused, as a large one may be, goes picture by picture."""
    try:
        for message_id in (await messenger.post(chat, part, (), manner)).message_ids:
            yield message_id
    except Refused:
        if not part.album:
            raise
        for picture in part.album:
            yield (await messenger.post(chat, Part(Text(), picture), (), manner)).message_ids[0]


def _without(screen: Screen, lacking: set[Attachment]) -> Screen:
    if not lacking:
        return screen
    if lacking.intersection(screen.essential):
        raise Refused
    present = tuple(each for each in screen.media if each not in lacking)
    return replace(screen, text=screen.text + "\n\n" + missing_media(), media=present)
