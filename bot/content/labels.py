"""Naming a card in a line. `bot.views.card_words` translates the few words that are not the card's own."""

from bot.content import faces
from bot.content.media import noun
from bot.content.notes import Content, Side

_DAMAGED = "Damaged card "


def shorten(text: str, length: int) -> str:
    line = " ".join(text[: 4 * length].split())
    return line if len(line) <= length else line[: length - 1].rstrip() + "…"


def side_label(side: Side, length: int = 48) -> str:
    return shorten(side.text.plain, length) or (f"[{noun(side.media[0])}]" if side.media else "[empty]")


def label(content: Content, ordinal: int = 0, length: int = 48) -> str:
    return shorten(content.title, length) or side_label(faces.face(content, ordinal).question, length)


def damaged_title(number: int) -> str:
    return f"{_DAMAGED}{number}"


def damaged_number(title: str) -> str:
    """Return the number in a title that `damaged_title` made, or "" for any other."""
    number = title.removeprefix(_DAMAGED)
    return number if number != title and number.isdecimal() else ""
