"""What follows /find and /review."""

import re
from dataclasses import dataclass

from bot.content.words import fold
from bot.language import vocabulary

_TERM = re.compile(r'(?i)(?:(deck|tag|is):\s*)?(?:["“”]([^"“”]+)["“”]|(\S+))')
_AMOUNT = re.compile(r"(?<!\S)(\d{1,3})\s?([^\W\d]+)\.?(?!\S)")
_MAX_TERMS = 12
MAX_TERM_LENGTH = 200


@dataclass(frozen=True, slots=True)
class Query:
    words: tuple[str, ...]
    tags: tuple[str, ...]
    deck: str
    states: tuple[str, ...]


def parse_query(text: str) -> Query:
    terms: dict[str, list[str]] = {"": [], "deck": [], "tag": [], "is": []}
    for prefix, quoted, bare in _TERM.findall(text)[:_MAX_TERMS]:
        is_tag = not prefix and len(bare) > 1 and bare.startswith("#")
        terms["tag" if is_tag else prefix.lower()].append(quoted or bare)
    return Query(
        words=tuple(filter(None, map(fold, terms[""]))),
        tags=tuple(tag.removeprefix("#").casefold() for tag in terms["tag"]),
        deck=terms["deck"][-1] if terms["deck"] else "",
        states=tuple(state.lower() for state in terms["is"]),
    )


def take_minutes(text: str) -> tuple[str, int | None]:
    """Take a length of time, such as "5m", out of the text."""
    for match in _AMOUNT.finditer(text):
        if vocabulary.means(match[2], "round_minutes"):
            return (text[: match.start()] + text[match.end() :]).strip(), max(1, int(match[1]))
    return text, None
