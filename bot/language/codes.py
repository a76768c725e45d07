"""The ways to name a language that the bot speaks: by a number, in itself, or in typed words."""

from functools import cache

from bot.language.translation import ENGLISH, languages, supported
from bot.language.vocabulary import folded


def as_number(language: str) -> int:
    """Spell the code as a number for a button, which then keeps its meaning when languages are added."""
    return int.from_bytes(language.encode())


def from_number(number: int) -> str | None:
    return next((language for language in languages() if as_number(language) == number), None)


def own_name(language: str) -> str:
    name = "English" if language == ENGLISH else _name(language, language)  # which spares most users Babel
    return name[0].upper() + name[1:]


def named(text: str) -> str | None:
    """Return the language that the text names, by its code or by its name in any language that the bot speaks."""
    said, every = folded(text), languages()
    by_name = (language for locale in every for language in every if folded(_name(language, locale)) == said)
    return supported(said) or next(by_name, None)


@cache
def _name(language: str, locale: str) -> str:
    from babel import Locale, UnknownLocaleError  # 6 MB, which an idle bot does not need

    try:
        return Locale.parse(locale).languages.get(language) or language
    except UnknownLocaleError:
        return language
