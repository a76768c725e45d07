"""A card's name without what a sentence does to it, by the `card_names` table of the spoken language."""

import re
from functools import cache

from bot.content.words import fold, gist
from bot.language import vocabulary
from bot.language.translation import spoken

_SHORTEST_STEM = 3
_ELIDED = re.compile(r"\b\w+['’]")


def change_in_sentences() -> bool:
    return "card_names" in vocabulary.load(spoken())


def search_terms(name: str) -> tuple[str, ...]:
    """Return the start that each word keeps in all its forms."""
    return tuple(min(stems, key=len) for stems in _words(name))


def are_same(name: str, other: str) -> bool:
    ours, theirs = _words(name), _words(other)
    return len(ours) == len(theirs) and all(one & another for one, another in zip(ours, theirs, strict=True))


def is_within(name: str, text: str) -> bool:
    known = set[str]().union(*_words(text))
    return all(stems & known for stems in _words(name))


def _words(name: str) -> list[set[str]]:
    """Return the stems of each significant word that is none of the `articles`."""
    articles = _listed(spoken(), "articles")
    said = gist(_ELIDED.sub(lambda word: "" if word[0].replace("’", "'") in articles else word[0], fold(name))).split()
    # A final article is a name, as in "la note la".
    significant = [word for word in said[:-1] if word not in articles] + said[-1:]
    return [_stems(word) for word in significant]


def _stems(word: str) -> set[str]:
    """Return the word, and what is left without each of the `endings`, since a stem may look as if it had one."""
    endings = _listed(spoken(), "endings")
    return {word, *(word[:cut] for cut in range(_SHORTEST_STEM, len(word)) if word[cut:] in endings)}


@cache
def _listed(language: str, key: str) -> frozenset[str]:
    return frozenset(fold(vocabulary.load(language).get("card_names", {}).get(key, "")).split())
