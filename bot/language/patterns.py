"""A vocabulary's patterns, made to match text as it is typed on a phone."""

import re
import unicodedata

from bot.language.vocabulary import load

_ACCENT = re.compile("[\u0300-\u036f]")
_CLASS_OR_LETTER = re.compile(r"\[[^\]]*\]|[^\x00-\x7f]|'")


def unaccented(text: str) -> str:
    return text if text.isascii() else _ACCENT.sub("", unicodedata.normalize("NFD", text))


def alternatives(lines: str) -> str:
    """Join a pattern that has an alternative on each line."""
    return "|".join(line.strip() for line in lines.strip().splitlines())


def forgiving(language: str, table: str) -> dict[str, str]:
    """Return a table's patterns, each as one group, in which accents may be left out and apostrophes may curl.

    They are for text that cannot be folded first, because a part of it is kept.
    """
    return {
        name: f"(?:{_CLASS_OR_LETTER.sub(_either_way, alternatives(lines))})"
        for name, lines in load(language)[table].items()
    }


def _either_way(found: re.Match[str]) -> str:
    if found[0] == "'":
        return "['’]"
    bare = unaccented(found[0])
    return found[0] if bare == found[0] or found[0].startswith("[") else f"[{found[0]}{bare}]"
