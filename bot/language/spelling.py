"""Matching what is typed in a hurry, and words whose endings change, to a language's vocabulary."""

import re
from functools import cache

from bot.language import vocabulary

_SHORTEST_STEM = 3


def plain(text: str, language: str) -> str:
    """Drop the accents that people leave out in this language. Every character keeps its place and its case."""
    return text.translate(_unaccented(language))


@cache
def pattern(source: str, language: str) -> re.Pattern[str]:
    """Compile one of a vocabulary's patterns, to be matched against `plain` text."""
    return re.compile(plain(source, language), re.IGNORECASE)


def stems(text: str, language: str) -> list[str]:
    """Return the words of the text, folded and without the endings that the language inflects them with."""
    return [_stem(word, _endings(language)) for word in re.findall(r"[^\W_]+", vocabulary.folded(text))]


def inflects(language: str) -> bool:
    return bool(_endings(language))


def listed(words: str) -> list[str]:
    """Split one of a vocabulary's lists at its commas."""
    return [entry for each in words.split(",") if (entry := " ".join(each.split()))]


def _stem(word: str, endings: tuple[str, ...]) -> str:
    fitting = (ending for ending in endings if word.endswith(ending) and len(word) - len(ending) >= _SHORTEST_STEM)
    return word.removesuffix(next(fitting, ""))


@cache
def _endings(language: str) -> tuple[str, ...]:
    endings = vocabulary.folded(vocabulary.load(language)["spelling"]["endings"]).split()
    return tuple(sorted(endings, key=len, reverse=True))


@cache
def _unaccented(language: str) -> dict[int, int]:
    accented = vocabulary.load(language)["spelling"]["accented"]
    bare = vocabulary.folded(accented)
    return str.maketrans(f"{accented}{accented.upper()}’", f"{bare}{bare.upper()}'")
