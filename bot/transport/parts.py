"""A Screen as the messages that it takes."""

import hashlib
import re
from typing import NamedTuple

from bot.content.notes import MediaKind
from bot.content.pages import CAPTION_LENGTH, pages
from bot.content.text import Text
from bot.model.conversation import Attachment, Formulas, Screen


class Part(NamedTuple):
    text: Text
    attachment: Attachment | None = None

    @property
    def key(self) -> str:
        return key_of(self)


def key_of(value: Part | Attachment) -> str:
    return hashlib.blake2b(repr(value).encode(), digest_size=8).hexdigest()


def kind_of(attachment: Attachment) -> MediaKind:
    return "photo" if isinstance(attachment, Formulas) else attachment.kind


def parts(screen: Screen) -> list[Part]:
    """The last one carries the keyboard. Sounds stand alone, so that editing the rest does not cut them off."""
    text = _without_tabs(screen.text)
    media = sorted(screen.media, key=lambda attachment: kind_of(attachment) == "photo")
    alone = [Part(Text(), attachment) for attachment in media]
    if media and kind_of(media[-1]) in ("photo", "document") and len(caption := pages(text, CAPTION_LENGTH)) <= 1:
        return [*alone[:-1], Part(caption[0] if caption else Text(), media[-1])]
    return [*alone, *map(Part, pages(text))]


def _without_tabs(text: Text) -> Text:
    """Telegram turns a tab into one space, which ruins indented code."""
    tabs = [(*match.span(), Text("    " * len(match[0]))) for match in re.finditer("\t+", text.plain)]
    return text.spliced(tabs) if tabs else text
