"""Several cards in one message."""

from dataclasses import replace

from bot.content.drafts import Draft
from bot.content.notes import Kind, Source
from bot.content.text import Text
from bot.formats.lists import read_list
from bot.formats.model import Reading
from bot.parsing import cards


def read_pasted(text: Text, after_add: bool = False) -> Reading | None:
    """After /add, lines are a question and its answer unless each is plainly a card of its own."""
    rows = cards.lines(text)
    if len(rows) < 2:
        return None
    each_separated = all(map(cards.has_separator, rows))
    typed = [cards.parse_card(row) for row in rows] if each_separated else []
    if any(draft.content.kind is Kind.BOTH for draft in typed) and all(cards.complete(d.content) for d in typed):
        return Reading("List", [replace(draft, source=Source.IMPORTED) for draft in typed])
    reading = read_list(text)
    if reading is None or len(reading.drafts) + len(reading.problems) < 2 or not reading.drafts:
        return None
    if after_add and not (each_separated or len(reading.drafts) == len(rows) > 2):
        return None
    return replace(reading, drafts=list(map(_as_after_add, reading.drafts)))


def _as_after_add(draft: Draft) -> Draft:
    """Trailing labels and "tf:" mean in a list what they mean after /add."""
    content = draft.content
    back, labels = cards.take_labels(content.back.text)
    if content.kind is Kind.BASIC:
        content = cards.make_content(content.front, replace(content.back, text=back))
    else:
        content = replace(content, back=replace(content.back, text=back))
    return replace(draft, content=content, tags=draft.tags + labels.tags, priority=labels.priority or draft.priority)
