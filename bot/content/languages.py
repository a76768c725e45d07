"""Languages as codes such as "de" or "pt_BR", their names, and which of a deck's two each side of a card is in."""

import re
from functools import cache
from typing import Annotated

from pydantic import StringConstraints

from bot.content import faces, kinds
from bot.content.notes import Content
from bot.language.translation import ENGLISH, spoken
from bot.language.vocabulary import folded

Code = Annotated[str, StringConstraints(pattern=r"^([a-z]{2,3}(_[A-Za-z0-9]{2,4})?)?$")]  # empty where unknown
Languages = tuple[Code, Code]  # the question's, then the answer's
UNKNOWN: Languages = ("", "")

_NOT_LANGUAGES = ("mul", "und", "zxx")
# Babel has these too, but only by loading a megabyte or more for each language.
_OWN_NAMES = """ar العربية, bg български, ca català, cs čeština, cy cymraeg, da dansk, de deutsch, el ελληνικά,
    es español, et eesti, fa فارسی, fi suomi, fr français, he עברית, hi हिन्दी, hr hrvatski, hu magyar, is íslenska,
    it italiano, ja 日本語, ka ქართული, ko 한국어, lt lietuvių, lv latviešu, nl nederlands, no norsk, pl polski,
    pt português, ro română, ru русский, sk slovenčina, sl slovenščina, sr српски, sv svenska, sw kiswahili, th ไทย,
    tr türkçe, uk українська, vi tiếng việt, zh 中文"""
_EVERYDAY_NAMES = """zh mandarin, zh mandarin chinese, fa farsi, es espanol, es castellano, fr francais, pt portugues,
    pt_BR brazilian, sl slovene, bn bengali, en_GB uk english, en_US us english, el modern greek"""
# As Unicode's names of letters begin. Any other language is taken to be written in Latin letters.
_SCRIPTS = {
    "CYRILLIC": "be bg kk ky mk mn ru sr tg uk", "ARABIC": "ar fa ps ur", "DEVANAGARI": "hi mr ne sa", "THAI": "th",
    "HEBREW": "he yi", "CJK": "ja yue zh", "HIRAGANA": "ja", "KATAKANA": "ja", "HANGUL": "ko", "GREEK": "el grc",
    "ARMENIAN": "hy", "GEORGIAN": "ka", "BENGALI": "as bn", "GUJARATI": "gu", "KANNADA": "kn", "MALAYALAM": "ml",
    "SINHALA": "si", "TAMIL": "ta", "TELUGU": "te", "KHMER": "km", "LAO": "lo", "ETHIOPIC": "am ti",
}  # fmt: skip


@cache
def names(locale: str = "en") -> dict[str, str]:
    """Return what each language is called in one language, by code."""
    from babel import Locale  # 6 MB, which a user without languages never needs

    return {code: name for code, name in Locale.parse(locale).languages.items() if code not in _NOT_LANGUAGES}


def name(code: str, locale: str = "") -> str:
    """Return what a language is called in `locale`, or else in the language being spoken."""
    for known in map(names, (locale or spoken(), ENGLISH)):
        if found := known.get(code) or known.get(base(code)):
            return found
    return code


def base(code: str) -> str:
    """Return the code without its region or script."""
    return code.partition("_")[0]


@cache
def scripts(code: str) -> tuple[str, ...]:
    """Name the scripts that a language is written in."""
    own = tuple(script for script, codes in _SCRIPTS.items() if base(code) in codes.split())
    return (*own, "LATIN") if base(code) == "sr" or not own else own


def by_name(typed: str, locale: str = "en") -> str:
    """Return the code of the language that is called so in `locale` or in itself, or "" if none is."""
    return _codes(locale).get(_key(typed), "")


def by_tag(tag: str) -> str:
    """Return the code for a tag such as "de" or "en-GB", without a region that has no name. An unknown one gives ""."""
    language, _, region = tag.replace("-", "_").partition("_")
    candidates = (f"{language.lower()}_{region.upper()}", language.lower())
    return next((code for code in candidates if code in names()), "")


def of_card(content: Content, ordinal: int, of_deck: Languages) -> Languages:
    """Return the languages of one card's question and answer."""
    first, second = of_deck
    rules = kinds.of(content)
    if rules.answer_holds_question:
        return first, first
    if rules.judged:
        return first, ""
    if ordinal == rules.reverse:
        return second, first
    if first == second or ordinal not in content.faces:
        return of_deck
    # An Anki template may ask anything, so its sides are known only where they begin like the first card's.
    known = {_opening(content.back.text.plain): second, _opening(content.front.text.plain): first, "": ""}
    face = faces.face(content, ordinal)
    return known.get(_opening(face.question.text.plain), ""), known.get(_opening(face.answer.text.plain), "")


def _opening(text: str) -> str:
    return text.strip().partition("\n")[0].strip()


@cache
def _codes(locale: str) -> dict[str, str]:
    listed = (each.split(maxsplit=1) for each in f"{_OWN_NAMES}, {_EVERYDAY_NAMES}".split(","))
    return {_key(name): code for code, name in (*listed, *names(locale).items())}


def _key(name: str) -> str:
    """Fold case, accents and the order of words, so that "Chinese (Simplified)" is "Simplified Chinese"."""
    return " ".join(sorted(re.split(r"[\s()]+", folded(name)))).strip()
