"""Today's plan, and how much of it is left."""

from collections import Counter
from dataclasses import fields

from bot.model.cards import Scope
from bot.model.standing import Pause, Standing, Upcoming
from bot.store import plans, queue, reviews
from bot.store.tx import Tx
from srs.model import Day
from srs.pacing import HISTORY_DAYS, Offer, Overrides, PastDay, Plan, Workload, plan_day
from srs.spread import HORIZON

EVERYTHING = Scope()
LAST_DAY = 10**7
# Counts as ten timed answers, so that the first few real ones do not swing an estimate.
_ASSUMED_SECONDS, _ASSUMED_ANSWERS = 10, 10


def todays_plan(tx: Tx) -> Plan:
    """Made at the day's first need of it and then kept, so that the allowance does not wander."""
    if plan := plans.today(tx):
        return plan
    load = queue.load(tx, EVERYTHING, tx.today + HORIZON)
    workload = Workload(
        # A plan remade after a change of settings still describes the whole day.
        due=queue.count_due(tx, EVERYTHING).due + reviews.tally_today(tx).scheduled,
        waiting=queue.count_waiting(tx, EVERYTHING),
        upcoming=[load.get(tx.today + ahead, 0) for ahead in range(1, HORIZON + 1)],
    )
    first_day = min(reviews.first_day(tx) or tx.today, tx.today)
    plan = plan_day(tx.today, first_day, _history(tx), workload, _overrides(tx), plans.current_pause(tx) is not None)
    plans.save(tx, tx.today, plan)
    return plan


def standing(tx: Tx, scope: Scope = EVERYTHING) -> Standing:
    count = queue.count_due(tx, scope)
    portion = portion_left(tx)
    return Standing(
        plan=todays_plan(tx),
        due=count.due,
        overdue=count.overdue,
        waiting=queue.count_waiting(tx, scope),
        portion_left=count.due if portion is None else min(count.due, max(portion, count.repeats)),
        new_left=len(new_cards_left(tx, scope)),
        introduced=reviews.tally_today(tx).introduced,
        seconds_per_answer=seconds_per_answer(tx),
        pause=plans.current_pause(tx),
    )


def portion_left(tx: Tx) -> int | None:
    """None when today has room for every due card."""
    plan = todays_plan(tx)
    return max(0, plan.portion - reviews.tally_today(tx).scheduled) if plan.portion < plan.due else None


def new_cards_left(tx: Tx, scope: Scope) -> list[queue.Entry]:
    used = reviews.tally_today(tx).introduced - reviews.passes_used(tx)
    passes = [] if plans.current_pause(tx) else queue.with_pass(tx, scope)
    allowed = todays_plan(tx).allowance - max(used, 0)
    return passes + queue.waiting(tx, scope, allowed, without={entry.note for entry in passes})


def upcoming(tx: Tx, now: Standing, scope: Scope = EVERYTHING) -> Upcoming:
    days: Counter[int] = Counter()
    for day, count in queue.load(tx, scope, LAST_DAY).items():
        days[max(day - tx.today, 1)] += count
    # What stays folded into tomorrow was held back today: siblings and skipped cards.
    days[1] -= now.due
    return Upcoming(dict(+days))


def seconds_per_answer(tx: Tx) -> float:
    answers, seconds = reviews.answer_times(tx, sample=300)
    assumed = max(0, _ASSUMED_ANSWERS - answers)
    return max(1.0, (seconds + assumed * _ASSUMED_SECONDS) / (answers + assumed))


def pause(tx: Tx, return_day: Day | None) -> Pause:
    """Returning today ends the pause."""
    current = plans.current_pause(tx)
    changed = Pause(current.first_day if current else tx.today, return_day)
    plans.save_pause(tx, changed)
    plans.discard_today(tx)
    return changed


def _history(tx: Tx) -> list[PastDay]:
    first = tx.today - HISTORY_DAYS
    tallies, offers, pauses = reviews.tallies(tx, first, tx.today - 1), plans.since(tx, first), plans.pauses(tx)
    history = []
    for day in range(first, tx.today):
        tally = tallies.get(day, reviews.DayTally())
        offer = _offer(*offers[day]) if day in offers else None
        paused = any(each.covers(day) for each in pauses)
        if tally.answers or offer or paused:
            history.append(PastDay(day, tally.answers, tally.introduced, offer, paused))
    return history


def _offer(plan: Plan, finished: bool) -> Offer:
    shared = {field.name: getattr(plan, field.name) for field in fields(Offer) if field.name != "finished"}
    return Offer(**shared, finished=finished)


def _overrides(tx: Tx) -> Overrides:
    wanted = tx.preferences
    return Overrides(
        fixed=wanted.fixed,
        ceiling=wanted.ceiling,
        budget=max(1, round(wanted.minutes * 60 / seconds_per_answer(tx))) if wanted.minutes else None,
        retention=wanted.retention / 100 if wanted.retention else None,
    )
