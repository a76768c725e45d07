"""The words in which people say how a recall went, read from the `ratings` table of a vocabulary."""

import re
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache
from itertools import product
from typing import Any

from bot.language import vocabulary
from bot.language.patterns import alternatives, unaccented

LAUGHTER = "haha"  # what any laughter is read as


class Sense(Enum):
    FAILED = auto()
    EFFORT = auto()
    RECALLED = auto()
    FINE = auto()
    EASE = auto()
    BAD = auto()  # Again or Hard, who knows; but "not bad" is clear
    SURE = auto()
    DOUBT = auto()  # does not say whether the answer was right
    AGAIN = auto()  # the button, or the adverb of "nailed it again"
    YES = auto()
    NO = auto()
    OKAY = auto()  # alone, it only acknowledges
    NOT = auto()
    ALMOST = auto()
    PARTLY = auto()
    SOMEWHAT = auto()
    AT_FIRST = auto()
    BUT = auto()
    PAUSE = auto()


@dataclass(frozen=True, slots=True, eq=False)
class Spelling:
    """How typed words become the words of a language's patterns."""

    accents_optional: bool
    known: frozenset[str]
    forms: dict[str, str]  # from a gender, a tense or a slang spelling to the word that the patterns use
    elided: tuple[re.Pattern[str], ...]  # words that join the next one with an apostrophe, or with nothing
    laughter: re.Pattern[str]
    often_mistyped: tuple[str, ...]
    lookalikes: frozenset[str]  # real words that are not to be taken for slips
    any_slip_from: int  # in a word this long, any letter may be wrong; in a shorter one, only a likely one
    keyboards: tuple[str, ...]  # rows of keys
    sound_alike: tuple[str, ...]  # groups of letters that are written for each other


@dataclass(frozen=True, slots=True, eq=False)
class Words:
    """What a language's words mean. Patterns see words parted by spaces, with a comma for any punctuation."""

    spelling: Spelling
    numbers: tuple[str, ...]  # 1 to 4
    question: re.Pattern[str]  # how one opens, when its mark is left out
    idioms: re.Pattern[str]  # made of rating words, yet about something else
    rewrites: tuple[tuple[re.Pattern[str], str], ...]  # applied in order, before fillers are dropped
    fillers: frozenset[str]
    phrases: dict[Sense, re.Pattern[str]]
    around_a_number: re.Pattern[str]  # "I'd say 3"
    unsettling: frozenset[str]  # they put in doubt whatever follows
    unfinished: frozenset[str]  # after these, more is coming
    utterly: re.Pattern[str]  # it makes "not hard" Easy
    again_as_a_rating: re.Pattern[str]  # where "again" is no adverb, so that a second rating contradicts it
    truths: dict[str, bool]
    negation: str  # of a truth


@cache
def words_of(language: str) -> Words:
    table = vocabulary.load(language)["ratings"]
    table = _unaccented(table) if table.get("accents_optional") else table

    def pattern(lines: str, frame: str = "{}") -> re.Pattern[str]:
        whole = re.sub(r"<(\w+)>", lambda name: f"(?:{alternatives(table['parts'][name[1]])})", alternatives(lines))
        return re.compile(frame.format(whole))

    return Words(
        spelling=_spelling(table),
        numbers=tuple(table["numbers"]),
        question=pattern(table["question"]),
        idioms=pattern(table["idioms"]),
        rewrites=tuple((pattern(old, r"(?<!\S)(?:{})(?!\S)"), new) for old, new in table["rewrites"].items()),
        fillers=frozenset((*table["fillers"].split(), LAUGHTER)),
        phrases={sense: pattern(table["phrases"][sense.name.lower()]) for sense in Sense},
        around_a_number=pattern(table["around_a_number"], "(?:(?:{}) )*"),
        unsettling=frozenset(table["unsettling"].split()),
        unfinished=frozenset(table["unfinished"].split()),
        utterly=pattern(table["utterly"]),
        again_as_a_rating=pattern(table["again_as_a_rating"]),
        truths={word: truth for truth in (True, False) for word in table[str(truth).lower()].split()},
        negation=table["negation"],
    )


def _spelling(table: dict[str, Any]) -> Spelling:
    forms = {
        form: word for word, listed in table.get("forms", {}).items() for each in listed.split() for form in _all(each)
    }
    listed = (table[key] for key in ("fillers", "often_mistyped", "other_words"))
    written = " ".join((*listed, *table["phrases"].values(), *table["parts"].values(), *table["rewrites"]))
    mistyped = table["often_mistyped"].split()
    return Spelling(
        accents_optional=table.get("accents_optional", False),
        known=frozenset((*re.findall(r"[^\W\d_]{2,}", re.sub(r"<\w+>", " ", written)), *forms, *forms.values())),
        forms=forms,
        elided=tuple(map(re.compile, table.get("elided", ()))),
        laughter=re.compile(table["laughter"]),
        often_mistyped=(*mistyped, *(form for form, word in forms.items() if word in mistyped and len(form) > 4)),
        lookalikes=frozenset(form for each in table["lookalikes"].split() for form in _all(each)),
        any_slip_from=table["any_slip_from"],
        keyboards=tuple(row for rows in table["keyboards"] for row in rows.split()),
        sound_alike=tuple(table.get("sound_alike", "").split()),
    )


def _all(forms: str) -> list[str]:
    """Spell out "forg(et|ot)(|s)" as its four words."""
    return ["".join(pieces) for pieces in product(*(piece.split("|") for piece in re.split(r"[()]", forms)))]


def _unaccented(value: Any) -> Any:
    if isinstance(value, dict):
        return {unaccented(key): _unaccented(each) for key, each in value.items()}
    if isinstance(value, list):
        return list(map(_unaccented, value))
    return unaccented(value) if isinstance(value, str) else value
