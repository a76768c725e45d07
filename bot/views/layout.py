"""Putting text, sides and buttons together into a Screen."""

from collections.abc import Iterable, Sequence
from string import Formatter

from bot.content import formulas
from bot.content.notes import Side
from bot.content.text import Text, join
from bot.language import translation
from bot.language.translation import _
from bot.model.conversation import Asked, Attachment, Button, Colour, Formulas, Prompt, Screen, Verb

Block = Text | Side | str | None
Row = Iterable[Button | None] | Button | None

RULE = "───────────"


def screen(*blocks: Block, buttons: Iterable[Row] = (), asks: Prompt | None = None, fresh: bool = False) -> Screen:
    """Blocks become paragraphs. Empty blocks, rows and buttons are left out."""
    texts: list[Text | str] = []
    media: list[Attachment] = []
    sources: list[str] = []
    for block in blocks:
        if isinstance(block, Side):
            media += block.media
            block, found = formulas.extract(block.text, len(sources) + 1)
            sources += found
        if block:
            texts.append(block)
    if sources:
        media.append(Formulas(tuple(sources)))
    rows = (tuple(filter(None, (row,) if isinstance(row, Button) else row or ())) for row in buttons)
    return Screen(join(texts, "\n\n"), tuple(filter(None, rows)), tuple(dict.fromkeys(media)), asks, fresh=fresh)


def lines(*parts: Text | str | None) -> Text:
    return join(filter(None, parts), "\n")


def sentence(english: str, /, **values: Text | str | int) -> Text:
    """Translate a sentence like `_`, but keep the formatting of its values, such as an example in code."""
    parts: list[Text | str] = []
    for words, name, _format, _conversion in Formatter().parse(_(english)):
        value = values[name] if name else ""
        parts += (words, translation.number(value) if isinstance(value, int) else value)
    return join(parts)


def headed(heading: Text | str, side: Side) -> Side:
    return Side(lines(heading, side.text), side.media)


def button(label: str, verb: Verb, *args: int, colour: Colour | None = None) -> Button:
    return Button(label, verb, args, colour)


def ask(asked: Asked, *args: int) -> Prompt:
    return Prompt(asked, args)


def grid(buttons: Sequence[Button], across: int) -> list[Sequence[Button]]:
    return [buttons[start : start + across] for start in range(0, len(buttons), across)]


def pager(number: int, total: int, size: int, verb: Verb, *args: int) -> list[Button | None]:
    """The page number is the verb's last argument."""
    return [
        button(_("‹ Previous"), verb, *args, number - 1) if number > 0 else None,
        button(_("Next ›"), verb, *args, number + 1) if (number + 1) * size < total else None,
    ]


def ticked(label: str, chosen: bool) -> str:
    return f"✓ {label}" if chosen else label
