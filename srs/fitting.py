"""Fitting FSRS to one learner's reviews, and judging how well a memory model predicts them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from math import isfinite, log
from statistics import fmean
from typing import NamedTuple

import fsrs_rs_python as core

from srs import fsrs, sm2
from srs.fsrs import Weights
from srs.model import Day, Memory, Rating

# Only tests of memory count: a card's first review of a study day, other than its first ever.
MIN_REVIEWS = 400
TRAINING_SHARE = 0.8
# The optimiser wants a copy of the card's whole past for every review, so these two bound its memory.
MOST_TRAINING_REVIEWS = 100_000
LONGEST_TRAINING_HISTORY = 64
BINS = 20
# No prediction counts as certain, or one surprise would make the loss infinite.
LEAST_DOUBT = 1e-4


class Logged(NamedTuple):
    day: Day
    rating: Rating


# One card's reviews since it was last new, oldest first.
History = Sequence[Logged]


class Bin(NamedTuple):
    predicted: float
    actual: float
    reviews: int


@dataclass(frozen=True, slots=True)
class Evaluation:
    reviews: int
    fsrs_log_loss: float
    sm2_log_loss: float
    calibration: list[Bin]  # by rising prediction; empty bins are left out


class _Prediction(NamedTuple):
    by_fsrs: float
    by_sm2: float
    recalled: bool


def fit(histories: Sequence[History], current: Weights) -> Weights | None:
    """Weights trained on the earlier reviews, if they predict the later ones better than `current`."""
    days = sorted(review.day for history in histories for elapsed, review in _with_gaps(history) if elapsed)
    if len(days) < MIN_REVIEWS:
        return None
    trained = int(len(days) * TRAINING_SHARE)
    unseen_from = days[trained]
    items = _training_items(histories, days[max(0, trained - MOST_TRAINING_REVIEWS)], unseen_from)
    if not items:
        return None
    fitted = tuple(core.FSRS(fsrs.DEFAULT_WEIGHTS).compute_parameters(items))
    if not all(map(isfinite, fitted)):
        return None
    old, new = (evaluate(histories, weights, since=unseen_from) for weights in (current, fitted))
    return fitted if old and new and new.fsrs_log_loss < old.fsrs_log_loss else None


def replay(history: History, weights: Weights) -> Memory:
    """The memory that a card with at least one review has after its last."""
    *_, last = _memories(history, weights)
    return last


def evaluate(histories: Sequence[History], weights: Weights, since: Day = 0) -> Evaluation | None:
    """Scores the tests of memory from `since` on. None if there were none."""
    predictions = [each for history in histories for each in _predictions(history, weights, since)]
    if not predictions:
        return None
    return Evaluation(
        reviews=len(predictions),
        fsrs_log_loss=fmean(_loss(each.by_fsrs, each.recalled) for each in predictions),
        sm2_log_loss=fmean(_loss(each.by_sm2, each.recalled) for each in predictions),
        calibration=_calibration(predictions),
    )


def remembered_over_time(
    histories: Sequence[History],
    weights: Weights,
    days: Sequence[Day],
    latest: Sequence[tuple[Day, float]] | None = None,
) -> list[float]:
    """The sum of recall probabilities at the end of each of `days`.

    `latest` gives every card's last review day and its stability since, and then takes the place of each history's end.
    """
    import numpy as np

    def spans() -> Iterator[tuple[Day, float, float]]:
        for history in filter(None, histories):
            ends = [*(review.day for review in history[1:]), np.inf]
            for review, end, memory in zip(history, ends, _memories(history, weights), strict=True):
                if latest is None or isfinite(end):
                    yield review.day, end, memory.stability
        yield from ((day, np.inf, stability) for day, stability in latest or ())

    start, end, stability = np.fromiter(spans(), dtype=np.dtype((float, 3))).T
    factor, decay = fsrs.forgetting_curve(weights)
    totals = []
    for day in days:
        current = (start <= day) & (day < end)
        ages = (day - start[current]) / stability[current]
        totals.append(float(np.sum((1 + factor * ages) ** decay)))
    return totals


def _with_gaps(history: History) -> Iterator[tuple[int, Logged]]:
    previous = None
    for review in history:
        # Flying west can turn the study day back.
        yield (0 if previous is None else max(0, review.day - previous)), review
        previous = review.day


def _memories(history: History, weights: Weights) -> Iterator[Memory]:
    memory = None
    for elapsed, review in _with_gaps(history):
        memory = fsrs.next_memory(memory, elapsed, review.rating, weights)
        yield memory


def _training_items(histories: Sequence[History], start: Day, end: Day) -> list[core.FSRSItem]:
    dated = []
    for history in histories:
        past = []
        for elapsed, review in _with_gaps(history[:LONGEST_TRAINING_HISTORY]):
            if review.day >= end:
                break
            past.append(core.FSRSReview(review.rating, elapsed))
            if elapsed and review.day >= start:
                dated.append((review.day, core.FSRSItem(past)))
    # The optimiser gives later items more weight.
    return [item for _, item in sorted(dated, key=lambda pair: pair[0])]


def _predictions(history: History, weights: Weights, since: Day) -> Iterator[_Prediction]:
    memory, classic = None, sm2.Sm2()
    for elapsed, review in _with_gaps(history):
        if memory and elapsed and review.day >= since:
            by_fsrs = fsrs.recall(memory.stability, elapsed, weights)
            yield _Prediction(by_fsrs, 0.9 ** (elapsed / classic.interval), review.rating != Rating.AGAIN)
        if elapsed or not memory:
            classic = sm2.step(classic, Rating(review.rating))
            # Hundreds of recalls in a row would otherwise outgrow a float.
            classic = classic._replace(interval=min(classic.interval, 36500))
        memory = fsrs.next_memory(memory, elapsed, review.rating, weights)


def _loss(predicted: float, recalled: bool) -> float:
    return -log(max(LEAST_DOUBT, predicted if recalled else 1 - predicted))


def _calibration(predictions: Iterable[_Prediction]) -> list[Bin]:
    bins = defaultdict(list)
    for each in predictions:
        bins[min(int(each.by_fsrs * BINS), BINS - 1)].append(each)
    return [
        Bin(fmean(each.by_fsrs for each in members), fmean(each.recalled for each in members), len(members))
        for _, members in sorted(bins.items())
    ]
