"""Ratings in words. Every word must be accounted for: a wrong guess corrupts a schedule, and asking costs one tap."""

import re
from functools import cache

from srs import rating_words as words
from srs.model import Rating
from srs.rating_tokens import tokens
from srs.rating_words import Sense

MAX_LENGTH = 160

_NUMBERS = {"1": 1, "2": 2, "3": 3, "4": 4, "one": 1, "two": 2, "three": 3, "four": 4}
_RATINGS = {
    Sense.FAILED: Rating.AGAIN,
    Sense.AGAIN: Rating.AGAIN,
    Sense.EFFORT: Rating.HARD,
    Sense.RECALLED: Rating.GOOD,
    Sense.FINE: Rating.GOOD,
    Sense.EASE: Rating.EASY,
}
# What a modifier makes of the sense after it. Any other pair ("not good", "almost got it") is too unclear.
_MODIFIED = {
    Sense.NOT: {
        Sense.RECALLED: Sense.FAILED,
        Sense.FAILED: Sense.RECALLED,
        Sense.EASE: Sense.EFFORT,
        Sense.EFFORT: Sense.FINE,
        Sense.BAD: Sense.FINE,
        Sense.SURE: Sense.DOUBT,
    },
    Sense.ALMOST: {Sense.FAILED: Sense.EFFORT},
    Sense.PARTLY: {Sense.RECALLED: Sense.EFFORT, Sense.OKAY: Sense.EFFORT},
    Sense.SOMEWHAT: {Sense.RECALLED: Sense.EFFORT}
    | {s: s for s in (Sense.FAILED, Sense.EFFORT, Sense.EASE, Sense.DOUBT)},
    Sense.AT_FIRST: {Sense.FAILED: Sense.DOUBT, Sense.DOUBT: Sense.DOUBT, Sense.EFFORT: Sense.EFFORT},
}
_TOGETHER = {
    frozenset({Sense.RECALLED, Sense.FINE}): Rating.GOOD,
    frozenset({Sense.RECALLED, Sense.EASE}): Rating.EASY,
    frozenset({Sense.RECALLED, Sense.EFFORT}): Rating.HARD,
    frozenset({Sense.RECALLED, Sense.DOUBT}): Rating.HARD,
    frozenset({Sense.RECALLED, Sense.DOUBT, Sense.EFFORT}): Rating.HARD,
    frozenset({Sense.FAILED, Sense.EFFORT}): Rating.AGAIN,
}
_ASIDES = {Sense.YES, Sense.NO, Sense.OKAY, Sense.SURE, Sense.BUT, Sense.PAUSE}
_TRUTHS = {
    **dict.fromkeys(("true", "t", "tru", "ture", "treu", "yes", "y", "yep", "yup", "yeah", "correct", "right"), True),
    **dict.fromkeys(("false", "f", "flase", "fasle", "fals", "untrue", "no", "n", "nope", "nah", "wrong"), False),
    "incorrect": False,
}


def understand(text: str) -> Rating | None:
    if len(text) > MAX_LENGTH or _asks(text):
        return None
    said = tokens(text)
    if len(said) == 1 and said[0].isalpha() and said[0] in _NUMBERS:
        return Rating(_NUMBERS[said[0]])
    rating = _numbered(text, said) if any(word.isdigit() for word in said) else _worded(said)
    thumbs = _thumbs(text)
    if not said and len(thumbs) == 1:
        return Rating.GOOD if True in thumbs else Rating.AGAIN
    contradicted = (rating is Rating.AGAIN) in thumbs and rating is not Rating.HARD
    return None if contradicted else rating


def understand_truth(text: str) -> bool | None:
    if len(text) > MAX_LENGTH or _asks(text):
        return None
    said = _without_fillers(" ".join(tokens(text)))
    verdicts = _thumbs(text.replace("🤷", ""))
    for negation, word in re.findall(r"(not )?([^ ,]+)", said):
        if word not in _TRUTHS:
            return None
        verdicts.add(_TRUTHS[word] != bool(negation))
    return verdicts.pop() if len(verdicts) == 1 else None


def changes_what_follows(text: str) -> bool:
    """Whether text ends on a word such as "not" or "almost", so that a rating after it cannot be read alone."""
    last = _without_fillers(" ".join(tokens(text))).rpartition(" ")[2]
    return last in words.UNSETTLING.split() or any(
        sense in _MODIFIED or sense is Sense.BUT for sense in _senses(last) or ()
    )


def _asks(text: str) -> bool:
    said = " ".join(tokens(text))
    return bool(re.search("[?¿？❓❔⁉]|^\\s*/", text) or re.match(words.QUESTION, said))


def _thumbs(text: str) -> set[bool]:
    return {sense is Sense.YES for emoji, sense in words.EMOJI.items() if emoji in text}


def _numbered(text: str, said: list[str]) -> Rating | None:
    """One number, alone or with words that agree: "3", "I'd say 3", "2 - hard"."""
    numbers = [word for word in said if word.isdigit()]
    if len(numbers) > 1 or numbers[0] not in _NUMBERS or re.search(r"[-+−<>:.$€£=]\d|\d[%°$€£+*]", text):
        return None
    rating = Rating(_NUMBERS[numbers[0]])
    rest = [word for word in said if not word.isdigit()]
    alone = re.fullmatch(words.AROUND_A_NUMBER, "".join(f"{word} " for word in rest))
    return rating if alone or _worded(rest) is rating else None


def _worded(said: list[str]) -> Rating | None:
    sentence = " ".join(said)
    if _pattern(words.IDIOMS).search(sentence):
        return None
    senses = _senses(_without_fillers(sentence))
    if not senses or (settled := _modified(senses)) is None:
        return None
    if Sense.EFFORT in senses and set(settled) - _ASIDES == {Sense.FINE} and "at all" in sentence:
        return Rating.EASY
    return _weighed(settled, said)


def _without_fillers(sentence: str) -> str:
    for pattern, replacement in words.REWRITES.items():
        sentence = re.sub(rf"(?<!\S)(?:{pattern})(?!\S)", replacement, sentence)
    fillers = words.FILLERS.split()
    return " ".join(word for word in sentence.split() if word not in fillers)


def _senses(sentence: str) -> list[Sense] | None:
    rest, senses = sentence.split(), []
    while rest:
        readings = (
            (length, sense)
            for length in range(min(len(rest), 8), 0, -1)
            for sense, phrases in words.PHRASES.items()
            if _pattern(phrases).fullmatch(" ".join(rest[:length]))
        )
        if (longest := next(readings, None)) is None:
            return None
        senses.append(longest[1])
        rest = rest[longest[0] :]
    return senses


def _modified(senses: list[Sense]) -> list[Sense] | None:
    """Applies modifiers from the right, so "almost didn't get it" is almost(not(recalled))."""
    settled: list[Sense] = []
    for sense in reversed(_modifiers_first(senses)):
        following = settled[0] if settled else None
        if sense is Sense.NO and following in (Sense.FINE, Sense.EASE, Sense.EFFORT, Sense.RECALLED):
            return None  # "no easy" is "no, easy" or "not easy"
        if sense is Sense.NOT and settled[:2] == [Sense.RECALLED, Sense.EASE]:
            settled[1] = Sense.EFFORT  # "didn't get it right away" denies the manner only
        elif sense not in _MODIFIED:
            settled.insert(0, sense)
        elif following is not None and following in _MODIFIED[sense]:
            settled[0] = _MODIFIED[sense][following]
        else:
            return None
    return settled


def _modifiers_first(senses: list[Sense]) -> list[Sense]:
    """Turns "struggled a bit" into "a bit struggled"."""
    ordered: list[Sense] = []
    clause_start = 0
    for sense, following in zip(senses, [*senses[1:], Sense.PAUSE], strict=True):
        trailing = sense in _MODIFIED and sense is not Sense.NOT and following in (Sense.PAUSE, Sense.BUT)
        ordered.insert(clause_start if trailing else len(ordered), sense)
        if sense in _ASIDES:
            clause_start = len(ordered)
    return ordered


def _weighed(senses: list[Sense], said: list[str]) -> Rating | None:
    meant = set(senses) - _ASIDES
    if not meant:
        answers = set(senses) - {Sense.PAUSE}
        return Rating.GOOD if answers == {Sense.YES} else Rating.AGAIN if answers == {Sense.NO} else None
    if senses[-1] is Sense.BUT and said[-1] in ("but", "although"):
        return None  # the rest is still being typed
    if Sense.AGAIN in meant and len(meant) > 1:
        before = said[said.index("again") - 1] if said[0] != "again" else ","
        if Sense.FAILED not in meant and before in (",", "hard", "good", "easy"):
            return None
        meant.remove(Sense.AGAIN)
    if len(meant) == 1:
        return _RATINGS.get(meant.pop())
    if meant - {Sense.RECALLED} == {Sense.FINE, Sense.EFFORT} and Sense.BUT in senses:
        return Rating.HARD
    return _TOGETHER.get(frozenset(meant))


@cache
def _pattern(lines: str) -> re.Pattern[str]:
    return re.compile("|".join(line.strip() for line in lines.strip().splitlines()))
