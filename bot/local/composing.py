"""What a Telegram app does to typed text before the bot gets it."""

import re
from collections.abc import Iterator

from bot.local.entities import VERBATIM, Entity, in_order, web_address
from bot.local.text import MAX_TEXT, Formatted, from_units, normalise, splits_a_symbol, to_units, without

_URL = r"(?:https?://|www\.)[^\s<>\0]*[^\s<>\0.,;:!?'\")\]*_~|]"
# In order of precedence. Nothing is looked for inside code, a link's address or a bare URL.
_MARKERS = (
    ("pre", re.compile(r"```(?:(?P<language>[\w+#.-]*)\n)?(?P<inner>.+?)\n?```", re.DOTALL)),
    ("code", re.compile(r"`(?P<inner>[^`\n\0]+)`")),
    ("text_link", re.compile(r"\[(?P<inner>[^\[\]]+)\]\((?P<url>(?:[^\s()\0]|\([^\s()\0]*\))+)\)")),
    ("url", re.compile(f"(?P<inner>{_URL})")),
    ("bold", re.compile(r"\*\*(?P<inner>.+?)\*\*", re.DOTALL)),
    ("italic", re.compile(r"__(?P<inner>.+?)__", re.DOTALL)),
    ("strikethrough", re.compile(r"~~(?P<inner>.+?)~~", re.DOTALL)),
    ("spoiler", re.compile(r"\|\|(?P<inner>.+?)\|\|", re.DOTALL)),
)
_DETECTED = re.compile(
    rf"(?P<url>{_URL})"
    r"|(?P<bot_command>(?<![\w/<>])/[A-Za-z0-9_]{1,64}(?:@\w+)?(?![\w/<>]))"
    r"|(?P<hashtag>(?<!\w)#(?=\d*[^\W\d])\w+)"
)


def from_markers(typed: str) -> Formatted:
    """Turn **bold** and its like into entities; the markers vanish from the text."""
    units = to_units(typed.replace("\r", ""))
    unclaimed = list(units)
    entities: list[Entity] = []
    markers: list[int] = []
    for kind, pattern in _MARKERS:
        for match in pattern.finditer("".join(unclaimed)):
            url, language = match.groupdict().get("url"), match.groupdict().get("language")
            if url and not web_address(url):
                continue
            start, end = match.span("inner")
            around = [*range(match.start(), start), *range(end, match.end())]
            markers += around
            entities.append(Entity(kind, start, end - start, url and from_units(url), language or None))
            for position in range(*match.span()) if kind in ("pre", "code", "url") else around:
                unclaimed[position] = "\0"
    units, entities = without(units, entities, markers)
    return Formatted(from_units(units), tuple(entities))


def as_sent(typed: Formatted) -> Formatted:
    body = normalise(typed)
    opaque = [entity for entity in body.entities if entity.type in VERBATIM or entity.type == "text_link"]
    matches = _DETECTED.finditer(to_units(body.text))
    found = (Entity(str(match.lastgroup), match.start(), len(match[0])) for match in matches)
    detected = [entity for entity in found if not any(map(entity.overlaps, opaque))]
    return Formatted(body.text, tuple(in_order([*body.entities, *detected])))


def as_messages(typed: Formatted) -> list[Formatted]:
    """A long paste goes out as several messages, and blank text as none."""
    return [body for body in map(as_sent, _parts(typed)) if body.text]


def _parts(typed: Formatted) -> Iterator[Formatted]:
    while len(typed.text) > MAX_TEXT:
        units = to_units(typed.text)
        breaks = (units.rfind(gap, MAX_TEXT // 2, MAX_TEXT) for gap in ("\n\n", "\n", " "))
        cut = next((place for place in breaks if place > 0), MAX_TEXT - splits_a_symbol(units, MAX_TEXT))
        head, head_entities = without(units, typed.entities, range(cut, len(units)))
        tail, tail_entities = without(units, typed.entities, range(cut))
        yield Formatted(from_units(head), tuple(head_entities))
        typed = Formatted(from_units(tail), tuple(tail_entities))
    yield typed
