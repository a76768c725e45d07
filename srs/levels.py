"""How well a topic is known, as a score from 0 to 1 and as a word."""

from collections.abc import Collection
from enum import StrEnum

from srs.model import Rating

# A card scores the value beside the first stability, in days, that it reaches.
STABILITY_SCORES = ((21, 1.0), (7, 0.75), (2, 0.55), (0, 0.25))
FADED = 0.5
_RATING_SCORES = {Rating.AGAIN: 0.0, Rating.HARD: 0.4, Rating.GOOD: 0.75, Rating.EASY: 1.0}
_PRACTISED = 0.15


class Level(StrEnum):
    BLANK = "Blank"
    GLIMPSED = "Glimpsed"
    GROUNDED = "Grounded"
    FLUENT = "Fluent"


def drill_score(worst_ratings: Collection[Rating], practised: bool) -> float:
    """A drill repeats each card until it is recalled, so unlike a placement check it never leaves a blank."""
    mean = sum(_RATING_SCORES[rating] for rating in worst_ratings) / len(worst_ratings)
    return max(mean, _PRACTISED if practised else 0.0)


def topic_score(cards: int, reviewed: int, reviewed_score: float, drilled: float) -> float:
    """Cards reviewed since the last drill speak for themselves, and the drill for the rest."""
    return (reviewed_score + (cards - reviewed) * drilled) / cards


def level(score: float) -> Level:
    if score >= 0.85:
        return Level.FLUENT
    if score >= 0.5:
        return Level.GROUNDED
    return Level.GLIMPSED if score > 0 else Level.BLANK
