"""Choosing a due day near the ideal one, so that cards learned together drift apart and the load stays level."""

from collections.abc import Sequence
from dataclasses import dataclass

from srs.model import Day

HORIZON = 90  # days of load worth looking at


@dataclass(frozen=True, slots=True)
class Calendar:
    """What is already scheduled, and how much the learner tends to do on each weekday."""

    start: Day = 0
    load: Sequence[int] = ()  # cards due on `start`, the day after, and so on
    week: Sequence[float] = ()  # Plan.week

    def due_on(self, day: Day) -> int:
        return self.load[day - self.start] if 0 <= day - self.start < len(self.load) else 0


def choose_interval(ideal: float, shortest: int, longest: int, today: Day, calendar: Calendar, luck: float) -> int:
    """An interval within shortest..longest. `luck` is a seeded number in [0, 1)."""
    reach = 0.0 if ideal < 2.5 else 1 + 0.05 * ideal
    low = min(max(round(ideal - reach), shortest), longest)
    high = min(max(round(ideal + reach), low), longest)
    return low + int(luck * (high - low + 1))
