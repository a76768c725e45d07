"""FSRS-6, through the Rust core that Anki uses."""

from functools import lru_cache

import fsrs_rs_python as core

from srs.model import Memory, Rating

Weights = tuple[float, ...]
DEFAULT_WEIGHTS: Weights = tuple(core.DEFAULT_PARAMETERS)


@lru_cache(maxsize=256)
def _model(weights: Weights) -> core.FSRS:
    return core.FSRS(weights)


def next_memories(memory: Memory | None, elapsed: int, weights: Weights) -> dict[Rating, Memory]:
    current = core.MemoryState(memory.stability, memory.difficulty) if memory else None
    # The retention shapes only the core's intervals, which are not used here.
    states = _model(weights).next_states(current, 0.9, elapsed)
    after = (states.again.memory, states.hard.memory, states.good.memory, states.easy.memory)
    return {rating: Memory(state.stability, state.difficulty) for rating, state in zip(Rating, after, strict=True)}


def memory_from_sm2(ease: int, interval: int, weights: Weights) -> Memory:
    """An estimate for a card that arrives with an SM-2 state and no history."""
    state = _model(weights).memory_state_from_sm2(ease / 1000, max(interval, 1), 0.9)
    return Memory(state.stability, state.difficulty)


def recall(stability: float, elapsed: float, weights: Weights) -> float:
    """The chance of remembering after `elapsed` days."""
    decay = -weights[20]
    return float((1 + (0.9 ** (1 / decay) - 1) * elapsed / stability) ** decay)


def days_until(retention: float, stability: float, weights: Weights) -> float:
    """How long recall takes to fall to `retention`."""
    decay = -weights[20]
    return float(stability * (retention ** (1 / decay) - 1) / (0.9 ** (1 / decay) - 1))
