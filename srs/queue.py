"""Which card comes next."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from srs.model import Rating

ROUND_SIZE = 20
REPEAT_AFTER = {Rating.AGAIN: 2, Rating.HARD: 4}


class Answer(NamedTuple):
    card: int
    rating: Rating
    repeats: bool  # the rating left the card to come back in this round


def serving_order(elapsed: float, stability: float, difficulty: float) -> float:
    """Within a priority, due cards with lower values go first. bot.store.queue repeats this in SQL."""
    # Most likely still remembered first: docs/pacing.md says why.
    return elapsed / stability


def next_card(cards: Sequence[int], answers: Sequence[Answer]) -> int | None:
    """The next of a round's cards: a repeat whose wait is over, else one not yet asked, else any repeat."""
    latest = {answer.card: (position, answer) for position, answer in enumerate(answers, 1)}
    returns: Mapping[int, int] = {
        card: position + REPEAT_AFTER[answer.rating]
        for card, (position, answer) in latest.items()
        if answer.repeats and card in cards
    }
    soonest = min(returns, key=returns.__getitem__, default=None)
    if soonest is not None and returns[soonest] <= len(answers):
        return soonest
    return next((card for card in cards if card not in latest), soonest)
