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
ROW_WIDTH = 36  # characters on a phone. A row's buttons share them equally, and what does not fit is cut off.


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
    keyboard = tuple(part for row in rows if row for part in fitted(row))
    return Screen(join(texts, "\n\n"), keyboard, tuple(dict.fromkeys(media)), asks, fresh=fresh)


def fitted(row: tuple[Button, ...]) -> list[tuple[Button, ...]]:
    """Split a row whose labels would be cut off into the fewest rows, as evenly as can be and in the same order."""
    if _fits(row):
        return [row]
    return min((_wrapped(row, most) for most in range(1, len(row))), key=len)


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


def paired(buttons: Sequence[Button]) -> list[Sequence[Button]]:
    """Lay a list out two to a row, or all one to a row if any label needs that."""
    return grid(buttons, 2 if all(2 * len(each.label) <= ROW_WIDTH for each in buttons) else 1)


def pager(number: int, total: int, size: int, verb: Verb, *args: int) -> list[Button | None]:
    """The page number is the verb's last argument."""
    return [
        button(_("‹ Previous"), verb, *args, number - 1) if number > 0 else None,
        button(_("Next ›"), verb, *args, number + 1) if (number + 1) * size < total else None,
    ]


def ticked(label: str, chosen: bool) -> str:
    return f"✓ {label}" if chosen else label


def _fits(row: tuple[Button, ...]) -> bool:
    return len(row) == 1 or max([len(each.label) for each in row]) * len(row) <= ROW_WIDTH


def _wrapped(row: tuple[Button, ...], most: int) -> list[tuple[Button, ...]]:
    rows = [row[:1]]
    for each in row[1:]:
        if len(rows[-1]) < most and _fits((*rows[-1], each)):
            rows[-1] += (each,)
        else:
            rows.append((each,))
    return rows
