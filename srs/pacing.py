"""How many new cards today, and how much of a backlog."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from math import ceil

from srs.model import Day

HISTORY_DAYS = 120
FIRST_DAY_ALLOWANCE = 10


@dataclass(frozen=True, slots=True)
class Offer:
    """What a day's plan held out, and whether the learner got to the end of it."""

    due: int
    portion: int
    allowance: int
    capacity: float
    finished: bool  # the portion was done, and the allowance as far as there were cards for it


@dataclass(frozen=True, slots=True)
class PastDay:
    """A study day as the log shows it. A day with no answers, offer or pause is left out of the history."""

    day: Day
    answers: int = 0  # repeats included
    introduced: int = 0  # under the allowance if cards ran short; over it after Learn more
    offer: Offer | None = None  # None for imported history. An ignored digest leaves an offer with no answers
    paused: bool = False


@dataclass(frozen=True, slots=True)
class Workload:
    """The collection at the start of the study day."""

    due: int = 0
    waiting: int = 0
    upcoming: Sequence[int] = ()  # cards due tomorrow, the day after, ... up to spread.HORIZON days
    burden: float = 0.0  # the sum of 1/interval


@dataclass(frozen=True, slots=True)
class Overrides:
    fixed: int | None = None  # exactly this many new cards a day
    ceiling: int | None = None  # never more new cards than this
    budget: int | None = None  # answers that fit the learner's minutes a day
    retention: float | None = None  # pinned; None is "auto"


class Reason(StrEnum):
    """What decided the allowance."""

    STARTING = "starting"  # no history yet
    ROOM = "room"  # what fits today after the due cards
    FORECAST = "forecast"  # today has room for more, but the coming weeks do not
    BACKLOG = "backlog"  # due cards exceed the day's capacity
    FIXED = "fixed"
    CEILING = "ceiling"
    BUDGET = "budget"
    PAUSED = "paused"


@dataclass(frozen=True, slots=True)
class Plan:
    due: int
    portion: int  # due cards to serve today: all of them, except in a backlog
    allowance: int  # does not depend on how many cards wait, since more may be added today
    reason: Reason
    capacity: float  # answers expected to fit today
    usual: int  # "you do about N reviews a day"
    retention: float
    week: tuple[float, ...]  # answers expected on each weekday, Monday first, absences included
    catch_up_days: int = 0  # in a backlog, about how long until it is gone


def plan_day(
    today: Day,
    first_day: Day,
    history: Sequence[PastDay],
    workload: Workload,
    overrides: Overrides,
    paused: bool = False,
) -> Plan:
    """`history` covers the HISTORY_DAYS before today, oldest first. `first_day` is that of the first review ever."""
    studied = [past.answers for past in history if past.answers][-14:]
    usual = round(sum(studied) / len(studied)) if studied else 0
    capacity = float(overrides.budget or max(30, 1.2 * usual))
    portion, catch_up_days = workload.due, 0
    if workload.due > capacity:
        allowance, reason = 0, Reason.BACKLOG
        portion = ceil(capacity)
        catch_up_days = ceil(workload.due / capacity)
    elif not studied:
        allowance, reason = FIRST_DAY_ALLOWANCE, Reason.STARTING
    else:
        allowance, reason = int((capacity - workload.due) / 3), Reason.BUDGET if overrides.budget else Reason.ROOM
    if overrides.fixed is not None:
        allowance, reason = overrides.fixed, Reason.FIXED
    elif overrides.ceiling is not None and allowance > overrides.ceiling:
        allowance, reason = overrides.ceiling, Reason.CEILING
    if paused:
        allowance, reason = 0, Reason.PAUSED
    retention = overrides.retention or 0.9
    return Plan(workload.due, portion, allowance, reason, capacity, usual, retention, (capacity,) * 7, catch_up_days)
