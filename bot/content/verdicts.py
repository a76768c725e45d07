"""A true/false card as it is typed: `tf: statement | false, why`, in the spoken language or in English."""

import re
from dataclasses import replace
from functools import cache

from bot.content import cloze
from bot.content.notes import Content, Kind, Side
from bot.content.text import Text
from bot.language.patterns import forgiving
from bot.language.vocabulary import understood

# Each {name} is a pattern in the `card_marks` table of a vocabulary.
_STATEMENT = r"(?i)(?:(?P<short>{short_statement})|{statement})\s*[:?]\s*"
# A short word, such as "no" or "T", is a verdict only before punctuation.
_VERDICT = (
    r"(?i)(?:(?:(?P<true>{true})|{false})(?!-\w)"
    r"|(?:(?P<yes>{short_true})|{short_false})(?=\s*(?:[.,:;!|–—]|$)|\s+-))\b[\s.,:;!|–—-]*"
)
_EXPLAINED_VERDICT = r"(?i)(?:{true}|{false})\s*\|\s*\S"
_PLAIN_WORD = r"{small_letter}+\s"


def opening(frame: str, text: Text) -> re.Match[str] | None:
    """Match the start of the text, outside code, against a frame for each language's `card_marks`."""
    syntax = text.masked()
    return next((found for language in understood() if (found := _pattern(language, frame).match(syntax))), None)


def is_statement(text: Text) -> bool:
    return bool(opening(_STATEMENT, text))


def make_content(front: Side, back: Side, kind: Kind = Kind.BASIC) -> Content:
    if cloze.numbers(front.text):
        return Content(front, back, Kind.CLOZE)
    marker = opening(_STATEMENT, front.text)
    if marker or opening(_EXPLAINED_VERDICT, back.text):
        statement = Side(front.text[marker.end() if marker else 0 :], front.media)
        if statement and (verdict := take_verdict(back)):
            return Content(statement, verdict[1], Kind.TRUE_FALSE, truth=verdict[0])
    return Content(front, back, kind)


def lacks_verdict(content: Content) -> bool:
    """Whether `tf:` asked in vain for a true/false card. "True or false: …" is a fair question on a plain card."""
    marker = opening(_STATEMENT, content.front.text) if content.kind in (Kind.BASIC, Kind.BOTH) else None
    return bool(marker and marker["short"] and content.front.text[marker.end() :] and content.back)


def take_verdict(answer: Side) -> tuple[bool, Side] | None:
    """Return the "true" or "false" that an answer begins with, and the explanation after it."""
    match = opening(_VERDICT, answer.text)
    if match is None:
        return None
    why = answer.text[match.end() :]
    # It becomes a sentence of its own. A word such as iPhone, or code, is left alone.
    if opening(_PLAIN_WORD, why):
        why = replace(why, plain=why.plain[0].upper() + why.plain[1:])
    return bool(match["true"] or match["yes"]), Side(why, answer.media)


@cache
def _pattern(language: str, frame: str) -> re.Pattern[str]:
    return re.compile(frame.format_map(forgiving(language, "card_marks")))
