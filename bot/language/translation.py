"""The language that is being spoken, and the translation of a sentence into it.

A sentence names its placeholders, as in `_("Saved in {deck}.", deck=name)`. Whole numbers are written as the language
writes them, so pass an id or a year as a string. A sentence that is given no values is returned with its braces.
"""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from gettext import GNUTranslations, NullTranslations
from pathlib import Path

ENGLISH = "en"
CATALOGUES = Path(__file__).with_name("catalogues")

_spoken: ContextVar[str] = ContextVar("language", default=ENGLISH)


@cache
def languages() -> tuple[str, ...]:
    """Return the code of every language that the bot speaks, English first."""
    return (ENGLISH, *sorted(file.stem for file in CATALOGUES.glob("*.mo")))


def supported(tag: str | None) -> str | None:
    """Return the language for a tag such as "es-MX", or None if the bot does not speak it."""
    language = (tag or "").partition("-")[0].lower()
    return language if language in languages() else None


def spoken() -> str:
    return _spoken.get()


def speak(language: str) -> None:
    """Speak this language for the rest of the task, or of the `speaking` block around the call."""
    _spoken.set(language)


@contextmanager
def speaking(language: str) -> Iterator[None]:
    before = _spoken.set(language)
    try:
        yield
    finally:
        _spoken.reset(before)


def _(sentence: str, /, **values: object) -> str:
    return _filled(catalogue(spoken()).gettext(sentence), values)


def ngettext(one: str, several: str, n: int, /, **values: object) -> str:
    """Translate a sentence whose form depends on a number, which it calls {n}."""
    return _filled(catalogue(spoken()).ngettext(one, several, n), {"n": n, **values})


def pgettext(context: str, sentence: str, /, **values: object) -> str:
    """Translate words that the `context` tells apart from the same English elsewhere."""
    return _filled(catalogue(spoken()).pgettext(context, sentence), values)


def npgettext(context: str, one: str, several: str, n: int, /, **values: object) -> str:
    return _filled(catalogue(spoken()).npgettext(context, one, several, n), {"n": n, **values})


def N_(sentence: str) -> str:
    """Put a sentence of a constant or a table into the catalogues. `_` translates it where it is shown."""
    return sentence


def number(value: float, decimals: int = 0) -> str:
    """Write a number with the language's own separators."""
    if not decimals and 0 <= value < 999:
        return f"{value:.0f}"
    return f"{value:,.{decimals}f}".translate(_separators(spoken()))


@cache
def _separators(language: str) -> dict[int, str]:
    from babel.numbers import get_decimal_symbol, get_group_symbol  # 6 MB, which an idle bot does not need

    return {ord(","): get_group_symbol(language), ord("."): get_decimal_symbol(language)}


def _filled(sentence: str, values: Mapping[str, object]) -> str:
    if not values:
        return sentence
    if str(values.get("day", "")).endswith("."):  # an abbreviated month ends the sentence too
        sentence = sentence.replace("{day}.", "{day}")
    return sentence.format_map({name: number(each) if type(each) is int else each for name, each in values.items()})


@cache
def catalogue(language: str) -> NullTranslations:
    if language == ENGLISH:
        return NullTranslations()
    with (CATALOGUES / f"{language}.mo").open("rb") as file:
        return GNUTranslations(file)
