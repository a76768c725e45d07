"""Whether typed words name a button, as it is shown or as it is in English."""

import re
from collections.abc import Iterable
from functools import lru_cache
from gettext import NullTranslations

from bot.language import translation
from bot.language.vocabulary import folded

_LONGEST = 60  # characters; a longer message is no label
_COUNT = re.compile(r"\s\((?:[\d,.'\s]+|\{\w+\})\)$")
_NUMBER = re.compile(r"\d+(?:[,.'\s]\d{3})*")
_NUMBER_OR_PLACEHOLDER = re.compile(rf"{_NUMBER.pattern}|\{{\w+\}}")


def name(label: str) -> str:
    """Reduce a label to what someone would type for it: no ornaments, and no count in brackets."""
    return _COUNT.sub("", label).strip(" \u00a0\u202f.!¡‹›⋯…✓").casefold()


def named(text: str, labels: Iterable[str]) -> str | None:
    """Return the label that the text names. Accents count only where two labels differ by nothing else."""
    if len(text) > 2 * _LONGEST:
        return None
    said, names = name(text), {name(label): label for label in labels}
    if said in names:
        return names[said]
    shape, numbers = _shape(said), _numbers(said)
    shapes = {shape, *_translations(translation.catalogue(translation.spoken())).get(shape, ())}
    return next((label for each, label in names.items() if _shape(each) in shapes and _numbers(each) == numbers), None)


def _shape(name: str) -> str:
    return _NUMBER_OR_PLACEHOLDER.sub("0", folded(name))


def _numbers(name: str) -> list[str]:
    return [re.sub(r"\D", "", number) for number in _NUMBER.findall(name)]


@lru_cache(maxsize=16)
def _translations(catalogue: NullTranslations) -> dict[str, set[str]]:
    """Map the shape of each short English message to those of its translations, in any context or plural form."""
    shapes: dict[str, set[str]] = {}
    for key, translated in getattr(catalogue, "_catalog", {}).items():  # gettext has no public way to list them
        english = (key if isinstance(key, str) else key[0]).rpartition("\x04")[2]
        if 0 < len(english) <= _LONGEST:
            shapes.setdefault(_shape(name(english)), set()).add(_shape(name(translated)))
    return shapes
