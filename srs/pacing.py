"""How many new cards today, and how much of a backlog."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from math import sqrt
from statistics import fmean

from srs.capacity import STARTING_CAPACITY
from srs.days import weekday
from srs.forecast import bearable_new_cards, days_to_catch_up
from srs.habits import Habits, learn_habits
from srs.history import HISTORY_DAYS as HISTORY_DAYS
from srs.history import Offer as Offer
from srs.history import PastDay as PastDay
from srs.model import Day

FIRST_DAY_ALLOWANCE = 10
FORTNIGHT = 14
USUAL_RETENTION, EASED_RETENTION = 0.9, 0.85
PORTION_OVER_CAPACITY = 1.15
PORTION_OVER_BUSIEST = 1.1
# Filling each day to the brim would turn a light day into a burst of new cards, which all return together. So new
# cards take only part of the gap between the due cards and a mark above capacity. An ordinary day still comes out full.
SHARE_OF_GAP, HEADROOM = 0.4, 0.42
MARGIN = 0.6  # for chance, which weighs more on small counts


@dataclass(frozen=True, slots=True)
class Workload:
    """The collection at the start of the study day."""

    due: int = 0
    waiting: int = 0
    upcoming: Sequence[int] = ()  # cards due tomorrow, the day after, ... up to spread.HORIZON days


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
    usual_today: int = 0  # "you do about N on Tuesdays", where that is far from `usual`; else 0
    carry: float = 0.0  # the fraction of a new card that is owed to the next day


def plan_day(
    today: Day,
    first_day: Day,
    history: Sequence[PastDay],
    workload: Workload,
    overrides: Overrides,
    paused: bool = False,
) -> Plan:
    """`history` covers the HISTORY_DAYS before today, oldest first. `first_day` is that of the first review ever."""
    habits = learn_habits(history, today)
    budgeted = overrides.budget is not None
    if overrides.budget is not None:
        habits = replace(habits, capacity=(max(1, overrides.budget),) * 7)
    capacity = habits.capacity[weekday(today)]

    carried = next((past.offer.carry for past in reversed(history) if past.offer), 0.0)
    settled = today - first_day >= FORTNIGHT
    earned, reason = _new_cards(habits, capacity, workload, carried, budgeted, settled)
    earned, reason = _overridden(earned, reason, overrides, paused)
    allowance = int(earned)

    backlog = workload.due > capacity
    portion, catch_up_days = workload.due, 0
    if backlog:
        portion = min(portion, _portion(habits, capacity, budgeted))
        catch_up_days = days_to_catch_up(_catch_up_pace(habits, budgeted), workload.due, workload.upcoming)

    held_back = workload.waiting > allowance and reason in (Reason.ROOM, Reason.FORECAST, Reason.BUDGET)
    eased = settled and (backlog or held_back)
    return Plan(
        due=workload.due,
        portion=portion,
        allowance=allowance,
        reason=reason,
        capacity=float(capacity),
        usual=habits.usual,
        retention=overrides.retention or (EASED_RETENTION if eased else USUAL_RETENTION),
        week=habits.week,
        catch_up_days=catch_up_days,
        usual_today=habits.usual_today,
        carry=earned - allowance,
    )


def _new_cards(
    habits: Habits, capacity: int, workload: Workload, carried: float, budgeted: bool, settled: bool
) -> tuple[float, Reason]:
    if workload.due > capacity:
        return 0, Reason.BACKLOG
    # A budget is exact, and a beginner's capacity only shows on full days.
    spare = capacity - workload.due * habits.review_cost
    if settled and not budgeted:
        spare = SHARE_OF_GAP * (spare + HEADROOM * capacity - MARGIN * sqrt(capacity))
    room = max(0, spare) / habits.new_cost
    if not habits.total:
        too_short = budgeted and room < FIRST_DAY_ALLOWANCE
        return (room, Reason.BUDGET) if too_short else (FIRST_DAY_ALLOWANCE, Reason.STARTING)
    todays_share = capacity / fmean(habits.week)
    bearable = max(0, bearable_new_cards(habits, workload.due, workload.upcoming)) * todays_share
    # The forecast is named only when it costs a whole card.
    if int(bearable + carried) < int(room + carried):
        return bearable + carried, Reason.FORECAST
    return min(room, bearable) + carried, Reason.BUDGET if budgeted else Reason.ROOM


def _overridden(earned: float, reason: Reason, overrides: Overrides, paused: bool) -> tuple[float, Reason]:
    if paused:
        return 0, Reason.PAUSED
    if overrides.fixed is not None:
        return overrides.fixed, Reason.FIXED
    if overrides.ceiling is not None and int(earned) > overrides.ceiling:
        return overrides.ceiling, Reason.CEILING
    return earned, reason


def _portion(habits: Habits, capacity: int, budgeted: bool) -> int:
    """A budget must hold the repeats too. Otherwise a card counts as one answer, so that a strong day is not wasted."""
    if budgeted:
        return max(1, round(capacity / habits.review_cost))
    return min(
        round(PORTION_OVER_CAPACITY * capacity), max(STARTING_CAPACITY, round(PORTION_OVER_BUSIEST * habits.busiest))
    )


def _catch_up_pace(habits: Habits, budgeted: bool) -> float:
    """Cards a day, absences included."""
    return fmean(
        min(_portion(habits, capacity, budgeted), capacity / habits.review_cost) * attendance
        for capacity, attendance in zip(habits.capacity, habits.attendance, strict=True)
    )
