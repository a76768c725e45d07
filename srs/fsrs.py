"""FSRS-6, through the Rust core that Anki uses."""

from collections.abc import Iterable
from functools import lru_cache

import fsrs_rs_python as core

from srs.model import Memory, Rating

Weights = tuple[float, ...]
DEFAULT_WEIGHTS: Weights = tuple(core.DEFAULT_PARAMETERS)
_STATE_NAMES = {Rating.AGAIN: "again", Rating.HARD: "hard", Rating.GOOD: "good", Rating.EASY: "easy"}


@lru_cache(maxsize=256)
def _model(weights: Weights) -> core.FSRS:
    return core.FSRS(weights)


def next_memories(memory: Memory | None, elapsed: int, weights: Weights) -> dict[Rating, Memory]:
    states = _next_states(memory, elapsed, weights)
    return {rating: _memory_after(states, rating) for rating in _STATE_NAMES}


def next_memory(memory: Memory | None, elapsed: int, rating: Rating, weights: Weights) -> Memory:
    return _memory_after(_next_states(memory, elapsed, weights), rating)


def memory_after_all(memory: Memory | None, reviews: Iterable[tuple[Rating, int]], weights: Weights) -> Memory:
    """Apply one or more ratings, each with the days that passed before it. One call is far quicker than one each."""
    item = core.FSRSItem([core.FSRSReview(rating, elapsed) for rating, elapsed in reviews])
    state = _model(weights).memory_state(
        item, core.MemoryState(memory.stability, memory.difficulty) if memory else None
    )
    return Memory(state.stability, state.difficulty)


def _next_states(memory: Memory | None, elapsed: int, weights: Weights) -> core.NextStates:
    current = core.MemoryState(memory.stability, memory.difficulty) if memory else None
    # The retention shapes only the core's intervals, which are not used here.
    return _model(weights).next_states(current, 0.9, elapsed)


def _memory_after(states: core.NextStates, rating: Rating) -> Memory:
    state = getattr(states, _STATE_NAMES[rating]).memory
    return Memory(state.stability, state.difficulty)


def memory_from_sm2(ease: int, interval: int, weights: Weights) -> Memory:
    """An estimate for a card that arrives with an SM-2 state and no history."""
    state = _model(weights).memory_state_from_sm2(ease / 1000, max(interval, 1), 0.9)
    return Memory(state.stability, state.difficulty)


def recall(stability: float, elapsed: float, weights: Weights) -> float:
    """The chance of remembering after `elapsed` days."""
    decay = -weights[20]
    return float((1 + (0.9 ** (1 / decay) - 1) * elapsed / stability) ** decay)


def forgetting_curve(weights: Weights) -> tuple[float, float]:
    """Return the factor and the exponent in `recall`, for working it out over many cards at once."""
    decay = -weights[20]
    return 0.9 ** (1 / decay) - 1, decay


def days_until(retention: float, stability: float, weights: Weights) -> float:
    """How long recall takes to fall to `retention`."""
    decay = -weights[20]
    return float(stability * (retention ** (1 / decay) - 1) / (0.9 ** (1 / decay) - 1))
