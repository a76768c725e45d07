"""Requests that are told by which words they hold, in any order.

A vocabulary sorts `keywords` into kinds. Each of its `keyword_requests` names the kinds that a message must hold, and
after a bar those that it may. Any other word belongs to the subject, so an ordinary sentence is never a sure request.
"""

import re
from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from bot.language import spelling, vocabulary
from bot.parsing.times import parse_minutes

_WORD = re.compile(r"#?\w+[+#]*")
_TWO_SIDES = re.compile(r"[|=;\t→]|\w:\s|\s(?:[-–—]+>?|::)\s|—")
_MOST_WORDS, _LONGEST_PHRASE = 16, 5


@dataclass(frozen=True, slots=True)
class Reading:
    wanted: str
    subject: tuple[int, int]
    day: str
    minutes: int


class _Phrase(NamedTuple):
    start: int
    end: int
    kinds: frozenset[str]


def read(text: str, language: str) -> Reading | None:
    """Return the request that leaves the least of the text over as its subject."""
    rules = vocabulary.load(language).get("keyword_requests")
    words = list(_WORD.finditer(text))
    if not rules or not 1 < len(words) <= _MOST_WORDS or _TWO_SIDES.search(text):
        return None
    phrases = _phrases(words, language)
    if any("veto" in phrase.kinds for phrase in phrases):
        return None
    readings = (_reading(text, phrases, wanted, rule) for wanted, listed in rules.items() for rule in listed)
    return min(filter(None, readings), key=lambda reading: reading.subject[1] - reading.subject[0], default=None)


def _reading(text: str, phrases: list[_Phrase], wanted: str, rule: str) -> Reading | None:
    needed, _, optional = (set(kinds.split()) for kinds in rule.partition("|"))
    allowed = needed | optional | {"filler"}
    others = [phrase for phrase in phrases if not phrase.kinds & allowed]
    start, end = (others[0].start, others[-1].end) if others else (0, 0)
    said = {
        kind: text[each.start : each.end] for each in phrases if not start <= each.start < end for kind in each.kinds
    }
    if (others and "subject" not in allowed) or not needed <= {*said, *["subject"] * bool(others)}:
        return None
    day, minutes = (said.get(kind, "") if kind in allowed else "" for kind in ("day", "minutes"))
    return Reading(wanted, (start, end), day, parse_minutes(minutes) or 0)


def _phrases(words: list[re.Match[str]], language: str) -> list[_Phrase]:
    """Group the words into the longest phrases that are known. An unknown word is a phrase of no kind."""
    folded, phrases, first = [vocabulary.folded(word[0]) for word in words], [], 0
    while first < len(words):
        for last in range(min(len(words), first + _LONGEST_PHRASE) - 1, first - 1, -1):
            start, end = words[first].start(), words[last].end()
            kinds = _kinds(" ".join(folded[first : last + 1]), language)
            if kinds := kinds or frozenset(["minutes"] if parse_minutes(words[0].string[start:end]) else []):
                break
        phrases.append(_Phrase(start, end, kinds))
        first = last + 1
    return phrases


def _kinds(phrase: str, language: str) -> frozenset[str]:
    known = _keywords(language)
    beginnings = (f"{phrase[:end]}*" for end in range(phrase.rfind(" ") + 2, len(phrase) + 1))
    return frozenset(kind for form in (phrase, *beginnings) for kind in known.get(form, ()))


@cache
def _keywords(language: str) -> dict[str, set[str]]:
    kinds = defaultdict(set)
    for kind, listed in vocabulary.load(language)["keywords"].items():
        for phrase in spelling.listed(re.sub("['-]", " ", vocabulary.folded(listed))):
            kinds[phrase].add(kind)
    return dict(kinds)
