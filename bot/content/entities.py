"""Text to and from Telegram's entities, whose offsets count UTF-16 units."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Mapping
from typing import Any, get_args

from bot.content.text import Span, Style, Text

_ASTRAL = re.compile("[\U00010000-\U0010ffff]")
_STYLES = frozenset(get_args(Style))
_DETAIL_FIELDS = {"text_link": "url", "pre": "language"}


def from_entities(plain: str, entities: Iterable[Mapping[str, Any]]) -> Text:
    """Entities that Telegram finds by itself, such as hashtags and bare links, are left out."""
    wide = [match.start() + count for count, match in enumerate(_ASTRAL.finditer(plain))]
    spans = []
    for entity in entities:
        style: Any = entity["type"].removeprefix("expandable_")
        units = (entity["offset"], entity["offset"] + entity["length"])
        start, end = (min(len(plain), unit - bisect_left(wide, unit)) for unit in units)
        if style in _STYLES and start < end:
            spans.append(Span(style, start, end, entity.get(_DETAIL_FIELDS.get(style, "")) or ""))
    return Text(plain, tuple(spans))


def to_entities(text: Text) -> list[dict[str, Any]]:
    wide = [match.start() for match in _ASTRAL.finditer(text.plain)]
    entities = []
    for span in sorted(text.spans, key=lambda span: (span.start, -span.end)):
        start, end = (point + bisect_left(wide, point) for point in (span.start, span.end))
        entity: dict[str, Any] = {"type": span.style, "offset": start, "length": end - start}
        if span.detail and span.style in _DETAIL_FIELDS:
            entity[_DETAIL_FIELDS[span.style]] = span.detail
        entities.append(entity)
    return entities
