"""Message entities: parsing, Telegram's silent rewriting of bad nesting, and links."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from urllib.parse import urlsplit

from bot.local.wire import Json, bad_request

MAX_ENTITIES = 100
MAX_ENTITY_BYTES = 9500

STYLES = frozenset({"bold", "italic", "underline", "strikethrough", "spoiler"})
VERBATIM = frozenset({"code", "pre", "date_time"})
QUOTES = frozenset({"blockquote", "expandable_blockquote"})
# Telegram finds these by itself and ignores any that a sender supplies.
DETECTED = frozenset({"mention", "hashtag", "cashtag", "bot_command", "url", "email", "phone_number"})
_TYPES = STYLES | VERBATIM | QUOTES | DETECTED | {"text_link", "text_mention", "custom_emoji"}
_HOST = re.compile(r"[\w-]+(\.[\w-]+)+\.?|[0-9a-f]*:[0-9a-f:]+")


@dataclass(frozen=True)
class Entity:
    """Offset and length count UTF-16 units."""

    type: str
    offset: int
    length: int
    url: str | None = None
    language: str | None = None
    unix_time: int | None = None
    date_time_format: str | None = None
    custom_emoji_id: str | None = None

    @property
    def end(self) -> int:
        return self.offset + self.length

    def between(self, start: int, end: int) -> "Entity":
        return replace(self, offset=start, length=end - start)

    def overlaps(self, other: "Entity") -> bool:
        return self.offset < other.end and other.offset < self.end

    def to_json(self) -> Json:
        return {name: value for name, value in vars(self).items() if value is not None}


def parse_entity(raw: object) -> Entity:
    if not isinstance(raw, dict):
        raise bad_request("can't parse MessageEntity: expected an Object")
    required = {"type": str, "offset": int, "length": int} | ({"url": str} if raw.get("type") == "text_link" else {})
    for name, kind in required.items():
        if not isinstance(raw.get(name), kind):
            raise bad_request(f"can't parse MessageEntity: Can't find field \"{name}\"")
    if raw["type"] not in _TYPES:
        raise bad_request("can't parse MessageEntity: Unsupported type specified")
    return Entity(**{name: value for name, value in raw.items() if name in Entity.__annotations__})


def web_address(url: str) -> str | None:
    """The link as Telegram would store it, or None if Telegram would not take it."""
    if url.startswith(("tg:", "ton:")):
        return url
    try:
        parts = urlsplit(url if "://" in url else f"http://{url}")
        valid = parts.scheme in ("http", "https") and parts.port != 0 and _HOST.fullmatch(parts.hostname or "")
    except ValueError:
        return None
    return parts._replace(path=parts.path or "/").geturl() if valid else None


def with_checked_link(entity: Entity) -> Entity:
    if entity.type != "text_link":
        return entity
    if url := web_address(entity.url or ""):
        return replace(entity, url=url)
    raise bad_request(f"entity URL '{entity.url}' is invalid: Wrong HTTP URL")


def check_entity_size(entities: Sequence[Entity]) -> None:
    if sum(len((entity.url or entity.language or "").encode()) for entity in entities) > MAX_ENTITY_BYTES:
        raise bad_request("ENTITIES_TOO_LONG")


def in_order(entities: Iterable[Entity]) -> list[Entity]:
    return sorted(entities, key=lambda entity: (entity.offset, -entity.length, entity.type))


def untangle(entities: Iterable[Entity]) -> tuple[Entity, ...]:
    """Bad nesting is never an error: styles give way to code, inner quotes and links go, and so does the 101st."""
    ordered = in_order(entities)
    verbatim = _apart(entity for entity in ordered if entity.type in VERBATIM)
    quotes = _apart(entity for entity in ordered if entity.type in QUOTES)
    links = _apart(
        entity
        for entity in ordered
        if entity.type in ("text_link", "text_mention", "custom_emoji") and not any(map(entity.overlaps, verbatim))
    )
    styles = [piece for entity in _joined_styles(ordered) for piece in _outside(entity, verbatim)]
    return tuple(in_order([*verbatim, *quotes, *links, *styles])[:MAX_ENTITIES])


def _apart(ordered: Iterable[Entity]) -> list[Entity]:
    kept: list[Entity] = []
    for entity in ordered:
        if not kept or kept[-1].end <= entity.offset:
            kept.append(entity)
    return kept


def _joined_styles(ordered: Sequence[Entity]) -> list[Entity]:
    joined: list[Entity] = []
    for entity in sorted((entity for entity in ordered if entity.type in STYLES), key=lambda entity: entity.type):
        if joined and joined[-1].type == entity.type and entity.offset <= joined[-1].end:
            joined[-1] = entity.between(joined[-1].offset, max(joined[-1].end, entity.end))
        else:
            joined.append(entity)
    return joined


def _outside(entity: Entity, holes: Sequence[Entity]) -> list[Entity]:
    pieces, start = [], entity.offset
    for hole in filter(entity.overlaps, holes):
        pieces.append(entity.between(start, hole.offset))
        start = hole.end
    if not pieces:
        return [entity]
    return [piece for piece in (*pieces, entity.between(start, entity.end)) if piece.length > 0]
