"""The past days that pacing learns from."""

from dataclasses import dataclass

from srs.model import Day

HISTORY_DAYS = 120


@dataclass(frozen=True, slots=True)
class Offer:
    """What a day's plan held out, and whether the learner got to the end of it."""

    due: int
    portion: int
    allowance: int
    capacity: float
    finished: bool  # the portion was done, and the allowance as far as there were cards for it
    carry: float = 0.0


@dataclass(frozen=True, slots=True)
class PastDay:
    """A study day as the log shows it. A day with no answers, offer or pause is left out of the history."""

    day: Day
    answers: int = 0  # repeats included
    introduced: int = 0  # under the allowance if cards ran short; over it after Learn more
    offer: Offer | None = None  # None for imported history. An ignored digest leaves an offer with no answers
    paused: bool = False

    @property
    def finished(self) -> bool:
        return self.offer is not None and self.offer.finished
