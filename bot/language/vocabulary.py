"""The words that the bot understands in a language, which are one file in `vocabularies`."""

import tomllib
import unicodedata
from functools import cache
from pathlib import Path
from typing import Any

from bot.language.translation import ENGLISH, spoken

__all__ = ["ENGLISH", "VOCABULARIES", "folded", "load", "means", "understood"]

VOCABULARIES = Path(__file__).with_name("vocabularies")
_ACCENTS = dict.fromkeys(range(0x300, 0x370))


@cache
def load(language: str = ENGLISH) -> dict[str, Any]:
    return tomllib.loads((VOCABULARIES / f"{language}.toml").read_text(encoding="utf-8"))


def understood() -> tuple[str, ...]:
    """Return the languages in which a message is read: the one being spoken, and then English."""
    return (ENGLISH,) if spoken() == ENGLISH else (spoken(), ENGLISH)


def means(text: str, meaning: str) -> bool:
    """Whether the whole text is one of the vocabulary's `words` for this meaning, such as "cancel"."""
    said = folded(text).strip(" .!¡…")
    return any(said in _words(language, meaning) for language in understood())


def folded(text: str) -> str:
    """Drop what people leave out when they type on a phone: capitals, accents and the curl of an apostrophe."""
    bare = unicodedata.normalize("NFD", text.casefold()).translate(_ACCENTS)
    return " ".join(bare.replace("’", "'").split())


@cache
def _words(language: str, meaning: str) -> frozenset[str]:
    return frozenset(map(folded, load(language)["words"][meaning]))
