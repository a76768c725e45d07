"""From the senses of a message's phrases to one rating, in any language."""

from bot.parsing.rating_words import Sense
from srs.model import Rating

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


def weighed(senses: list[Sense], utterly: bool, again_as_a_rating: bool) -> Rating | None:
    """Return the rating that the senses agree on. The other arguments say whether those patterns matched."""
    settled = _modified(senses)
    if settled is None:
        return None
    meant = set(settled) - _ASIDES
    if not meant:
        answers = set(settled) - {Sense.PAUSE}
        return Rating.GOOD if answers == {Sense.YES} else Rating.AGAIN if answers == {Sense.NO} else None
    if utterly and Sense.EFFORT in senses and meant == {Sense.FINE}:
        return Rating.EASY
    if Sense.AGAIN in meant and len(meant) > 1:
        if Sense.FAILED not in meant and again_as_a_rating:
            return None
        meant.remove(Sense.AGAIN)
    if len(meant) == 1:
        return _RATINGS.get(meant.pop())
    if meant - {Sense.RECALLED} == {Sense.FINE, Sense.EFFORT} and Sense.BUT in settled:
        return Rating.HARD
    return _TOGETHER.get(frozenset(meant))


def governs_the_next(sense: Sense) -> bool:
    return sense in _MODIFIED or sense is Sense.BUT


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
