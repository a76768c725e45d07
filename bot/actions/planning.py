"""Today's plan, and how much of it is left."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from bot.actions import exam_planning, past_days
from bot.model.cards import Scope
from bot.model.exams import NEWS_DAYS, ExamNews, Picked
from bot.model.standing import Pause, Standing, Upcoming
from bot.store import deck_limits, exam_cards, exams, plans, queue, reviews
from bot.store.tx import Tx, one_read
from srs import targets
from srs.model import Algorithm, Day
from srs.pacing import Overrides, Plan, Workload, plan_day
from srs.spread import HORIZON

EVERYTHING = Scope()
LAST_DAY = 10**7
# Counts as ten timed answers, so that the first few real ones do not swing an estimate.
_ASSUMED_SECONDS, _ASSUMED_ANSWERS = 10, 10


def todays_plan(tx: Tx) -> Plan:
    """Return the day's plan. It is made when first needed and then kept, so that the allowance does not wander."""
    if plan := plans.today(tx):
        return plan
    plan = _make_plan(tx)
    if plan.price:
        _solve_targets(tx, plan.price)
    if every := exams.every(tx):
        plan = exam_planning.start_day(tx, every, plan, seconds_per_answer(tx))
    plans.discard_future(tx)
    plans.save(tx, tx.today, plan)
    return plan


def retention_price(tx: Tx) -> float | None:
    """Return the price that sets each card's target today, without storing a plan."""
    plan = plans.today(tx)
    return (plan if plan and plan.price else _make_plan(tx)).price


def ordinary(tx: Tx, scope: Scope) -> Scope:
    """Narrow a scope to the cards that the usual queue serves, which those of an exam are not."""
    return replace(scope, outside_exams=True) if exams.any_unsettled(tx) else scope


@partial(one_read, always_slow=True)
def _make_plan(tx: Tx) -> Plan:
    """Plan the day as it stood before its first rating, so that planning it again in the evening changes nothing."""
    scope = ordinary(tx, EVERYTHING)
    count, load = queue.count_due(tx, scope), queue.load(tx, scope, tx.today + HORIZON, before_today=True)
    within_reach = queue.count_waiting(tx, scope) - deck_limits.kept_back(tx, scope)
    for_exams = _done_for_exams(tx)
    workload = Workload(
        due=count.due - count.repeats + reviews.due_cards_done_today(tx) - for_exams.seen,
        waiting=within_reach + reviews.tally_today(tx).introduced - for_exams.new,
        upcoming=[load.get(tx.today + ahead, 0) for ahead in range(1, HORIZON + 1)],
        held=count.held,
    )
    first_day = min(reviews.first_day(tx) or tx.today, tx.today)
    return plan_day(
        tx.today, first_day, past_days.history(tx), workload, _overrides(tx), plans.current_pause(tx) is not None
    )


@partial(one_read, always_slow=True)
def _solve_targets(tx: Tx, price: float) -> None:
    """Do this before any tap needs it. It reads no table, so it leaves the shared thread even when planning cannot."""
    targets.best_percents(price, tx.weights)


def note_progress(tx: Tx, day: Standing) -> None:
    """Mark the day's plan as finished if nothing but repeats is left of it. Only Undo takes the mark away."""
    if day.left <= day.repeats:
        plans.set_finished(tx, True)


def standing(tx: Tx, scope: Scope = EVERYTHING) -> Standing:
    """Count what is left of the day. The exam cards in its plan count as due or new, whatever their own dates."""
    plan, new, usual = todays_plan(tx), new_cards_left(tx, scope), ordinary(tx, scope)
    count = queue.count_due(tx, usual, giving_way(new))
    portion = portion_left(tx)
    picked = exam_cards.count_picked(tx, scope) if plan.exams else Picked()
    return Standing(
        plan=plan,
        due=count.due + picked.seen,
        overdue=count.overdue,
        waiting=queue.count_waiting(tx, scope),
        portion_left=picked.seen + (count.due if portion is None else min(count.due, max(portion, count.repeats))),
        new_left=len(new) + picked.new,
        introduced=reviews.tally_today(tx).introduced,
        seconds_per_answer=seconds_per_answer(tx),
        pause=plans.current_pause(tx),
        repeats=count.repeats,
        held=count.held,
        kept_back=deck_limits.kept_back(tx, usual),
        picked=picked,
        exams=_exam_news(tx, plan),
    )


def giving_way(new: Iterable[queue.Entry]) -> set[int]:
    """Return the notes whose due cards wait a day, because one of these new cards has its turn."""
    return {entry.note for entry in new if entry.takes_a_turn}


def portion_left(tx: Tx) -> int | None:
    """Return how many more due cards belong to today's plan, or None if all of them do."""
    plan = todays_plan(tx)
    if plan.portion >= plan.due:
        return None
    return max(0, plan.portion - reviews.tally_today(tx).scheduled + _done_for_exams(tx).scheduled)


def new_cards_left(tx: Tx, scope: Scope) -> list[queue.Entry]:
    """List the new cards that are still part of today's plan, other than those picked for an exam."""
    allowed = todays_plan(tx).allowance - _allowance_used(tx)
    passes = [] if plans.current_pause(tx) else queue.with_pass(tx, scope)
    if (scope := ordinary(tx, scope)).outside_exams:
        passes = [entry for entry in passes if not exam_cards.is_picked(tx, entry.card, planned=True)]
    return passes + queue.waiting(tx, scope, allowed, without={entry.note for entry in passes})


def on_offer(tx: Tx, scope: Scope) -> list[queue.Entry]:
    """List the new cards that the coming weeks can still bear: those in `scope`, or any if it has none waiting."""
    plan = todays_plan(tx)
    room = plan.allowance + plan.extra - _allowance_used(tx)
    return queue.waiting(tx, ordinary(tx, scope), room) or queue.waiting(tx, ordinary(tx, EVERYTHING), room)


def _allowance_used(tx: Tx) -> int:
    return max(0, reviews.tally_today(tx).introduced - reviews.passes_used(tx) - _done_for_exams(tx).new)


def upcoming(tx: Tx, now: Standing, scope: Scope = EVERYTHING) -> Upcoming:
    days: Counter[int] = Counter()
    for day, count in queue.load(tx, ordinary(tx, scope), LAST_DAY).items():
        days[max(day - tx.today, 1)] += count
    # What stays folded into tomorrow was held back today: siblings and skipped cards.
    days[1] -= now.due - now.picked.seen
    return Upcoming(dict(+days))


def has_own_targets(tx: Tx) -> bool:
    """Tell whether each card is reviewed at a recall of its own, as under FSRS with "auto" retention."""
    return tx.preferences.retention is None and tx.preferences.algorithm is Algorithm.FSRS


def seconds_per_answer(tx: Tx) -> float:
    answers, seconds = reviews.answer_times(tx, sample=300)
    assumed = max(0, _ASSUMED_ANSWERS - answers)
    return max(1.0, (seconds + assumed * _ASSUMED_SECONDS) / (answers + assumed))


def pause(tx: Tx, return_day: Day | None) -> Pause:
    """Start a pause, or move the end of the present one. A `return_day` of today ends it."""
    current = plans.current_pause(tx)
    changed = Pause(current.first_day if current else tx.today, return_day)
    plans.save_pause(tx, changed)
    plans.discard_today(tx)
    return changed


def _done_for_exams(tx: Tx) -> exam_cards.Done:
    return exam_cards.done_today(tx) if exams.any_unsettled(tx) else exam_cards.Done()


def _exam_news(tx: Tx, plan: Plan) -> tuple[ExamNews, ...]:
    outlooks = {outlook.id: outlook for outlook in plan.exams.outlooks} if plan.exams else {}
    recent = (exam for exam in exams.every(tx) if not exam.removed and exam.day >= tx.today - NEWS_DAYS)
    return tuple(ExamNews(exam, exam.day - tx.today, outlooks.get(exam.id)) for exam in recent)


def _overrides(tx: Tx) -> Overrides:
    wanted = tx.preferences
    return Overrides(
        fixed=wanted.fixed,
        ceiling=wanted.ceiling,
        budget=max(1, round(wanted.minutes * 60 / seconds_per_answer(tx))) if wanted.minutes else None,
        retention=wanted.retention / 100 if wanted.retention else None,
    )
