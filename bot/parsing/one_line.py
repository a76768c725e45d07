"""One card on one line, with any separator that a list takes."""

import re
from dataclasses import replace
from typing import NamedTuple

from bot.content.drafts import Draft
from bot.content.notes import Kind, Side
from bot.content.shorthand import KnownTag, no_known_tag
from bot.content.text import Text
from bot.formats.lists import split_line
from bot.formats.lists.separators import TWO_WAY, looks_like_code
from bot.parsing import cards, prose

_LONGEST = 600
_QUESTION_WORDS, _TERM_WORDS = 8, 3
_PUNCTUATION = ",，;；:："
_ASKING = ("?", "？")


class Line(NamedTuple):
    draft: Draft
    is_plain: bool  # nothing else could be meant, as it could by a comma or a colon


def parse_line(text: Text, known: KnownTag = no_known_tag) -> Line | None:
    """Read `der Bahnhof — вокзал` as a card. Return None for a question, a sum or a sentence that only holds a dash."""
    if cards.is_statement(text):
        return None
    whole = cards.parse_card(text, known)
    line = whole.content.front.text
    if cards.complete(whole.content) or "\n" in line.plain or len(line) > _LONGEST:
        return None
    if "://" in line.plain or not (sides := split_line(line)):
        return None
    front, back = sides
    between = line.plain[len(front) : len(line) - len(back)]
    sign, asks = between.strip(), front.plain.endswith(_ASKING)
    if not any(map(str.isalpha, line.plain)) or (back.plain.endswith(_ASKING) and not asks):
        return None
    is_plain = bool(sign) and sign not in _PUNCTUATION and (between != sign or sign != "=")
    if looks_like_code(line.masked()) and not (is_plain and between != sign and sign[0] not in ":=<>"):
        return None
    if not asks and not _fits(front.plain, back.plain, sign, is_plain):
        return None
    kind = Kind.BOTH if TWO_WAY.fullmatch(sign) else Kind.BASIC
    content = cards.make_content(Side(front), Side(back), kind)
    taken = tuple(replace(word, in_question=False) for word in whole.taken)
    return Line(replace(whole, content=content, taken=taken), is_plain and sign != "=")


def _fits(front: str, back: str, sign: str, is_plain: bool) -> bool:
    is_sentence_pair = all(side.endswith((".", "!", "。")) for side in (front, back))
    if is_plain:
        return is_sentence_pair or prose.word_count(front) <= _QUESTION_WORDS
    if sign in ("", ",", "，") and (prose.word_count(back) > _TERM_WORDS or re.search(r"[,，.!]", back)):
        return False
    return prose.word_count(front) <= _TERM_WORDS
