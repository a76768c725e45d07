"""What may be typed beside a card's sides, after /add or in a list: #tags and a !priority."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

from bot.content.notes import MAX_NAME_LENGTH, MAX_TAGS
from bot.content.tags import CUT, distinct
from bot.content.text import Text

# A part of a nested tag may begin with # too. A bare number, as in "issue #12", is no tag.
_LABEL = re.compile(
    r"#(?:\d+(?:::|/)#?)?[^\W\d](?:[^\s#|]|(?<=::)#|(?<=/)#)*|#\d+[^\W\d][\w-]*(?:(?:::|/)[^\s|]+)?|![123]"
)
_LAST_WORD = re.compile(r"\s([#!]\S+)$")


@dataclass(frozen=True, slots=True)
class Labels:
    tags: tuple[str, ...] = ()
    priority: int | None = None
    taken: tuple[str, ...] = field(default=(), compare=False)  # the tags as typed, with the white space before each


KnownTag = Callable[[str], str | None]  # from a word to the user's tag that is printed so, if there is one


def no_known_tag(word: str) -> None:
    return None


def take_labels(side: Text, known: KnownTag = no_known_tag) -> tuple[Text, Labels]:
    """Take off trailing #tags and !priority, as long as they are not code and something else remains."""
    syntax, end = side.masked(), len(side)
    tags, taken, priority = list[str](), list[str](), None
    while match := _LAST_WORD.search(syntax, max(0, end - MAX_NAME_LENGTH - 2), end):
        word = side.plain[match.start(1) : end]
        names = parse_tags(word) if _LABEL.fullmatch(word) else ()
        if word[0] == "#" and len(taken) <= MAX_TAGS and (names != (word[1:],) or CUT in word) and (tag := known(word)):
            names = (tag,)
        if "\0" in match[1] or not names:
            break
        start = len(syntax[: match.start()].rstrip())
        if word[0] == "!":
            priority = priority or int(word[1])
        else:
            tags[:0], taken[:0] = names, [side.plain[start:end]]
        end = start
    return side[:end], Labels(tuple(distinct(tags)), priority, tuple(taken))


def parse_tags(text: str) -> tuple[str, ...]:
    words = re.split(r"[\s,;]+|(?<![\w/])(?<!::)#", text)
    return tuple(distinct(name for word in words if (name := word.strip(".")[:MAX_NAME_LENGTH]) not in ("", "-")))
