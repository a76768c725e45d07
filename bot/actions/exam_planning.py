"""Asking the exam planner. It needs numpy, which is imported only when someone has an exam.

Planning and forecasting read neither `exams` nor `plans`, so they leave the shared thread even after a change there.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING

from bot.actions import naming, past_days
from bot.model.cards import Scope
from bot.model.exams import Exam, Prospects
from bot.store import decks, exam_cards, exams, plans, queue, reviews
from bot.store.tx import Tx, one_read
from srs.exams import afterwards
from srs.exams.model import ExamCard, Picks, Target
from srs.exams.routine import Routine, learn_routine
from srs.habits import Habits, learn_habits
from srs.model import Day
from srs.pacing import Plan, Workload
from srs.spread import HORIZON

if TYPE_CHECKING:
    from srs.exams.outlook import Situation

_MOVED_AT_ONCE = 1500  # the rest of a larger exam's cards stay out of the queue until a later day moves them


@dataclass(frozen=True, slots=True)
class Preparation:
    """The running exams, and what is known of the learner's time."""

    exams: tuple[Exam, ...]
    habits: Habits
    routine: Routine
    seconds_per_answer: float


def start_day(tx: Tx, every: Sequence[Exam], ordinary: Plan, seconds_per_answer: float) -> Plan:
    """Add the running exams to the other cards' plan, and hand back the cards of exams that are over."""
    running = tuple(exam for exam in every if exam.is_running(tx.today))
    over = tuple(exam for exam in every if not (exam.is_running(tx.today) or exam.settled))
    plan, picks = _plan(tx, preparation(tx, running, seconds_per_answer), ordinary) if running else (ordinary, Picks())
    if over:
        moves, all_moved = _returns(tx, over)
        if moves:
            exam_cards.move(tx, moves)
        for exam in over:
            exams.save(tx, replace(exam, settled=all_moved))
    exam_cards.save_picks(tx, picks)
    exams.forget_old(tx)
    return plan


@partial(one_read, always_slow=True)
def preparation(tx: Tx, running: tuple[Exam, ...], seconds_per_answer: float) -> Preparation:
    habits, pause = learn_habits(past_days.history(tx), tx.today), plans.current_pause(tx)
    minutes = max(exam.minutes or 0 for exam in running) or tx.preferences.minutes or 0
    routine = learn_routine(
        habits,
        past_days.exam_days(tx, min(exam.first_day for exam in running)),
        budget=max(1, round(minutes * 60 / seconds_per_answer)) if minutes else None,
        told=minutes,
        away_until=(pause.return_day or tx.today + 1) if pause else 0,
    )
    return Preparation(running, habits, routine, seconds_per_answer)


def scope_of(tx: Tx, exam: Exam) -> Scope:
    if exam.deck_id is None:
        return Scope(exam.name, tags=(exam.name[1:],))
    return naming.deck_scope(exam.name, decks.every(tx))


@partial(one_read, always_slow=True)
def _plan(tx: Tx, prepared: Preparation, ordinary: Plan) -> tuple[Plan, Picks]:
    """Add the exams to the plan that the other cards would have by themselves."""
    from srs.exams.planner import plan_with_exams

    situation = read_situation(tx, prepared)
    return plan_with_exams(situation, ordinary, prepared.habits) if situation else (ordinary, Picks())


@partial(one_read, always_slow=True)
def prospects(tx: Tx, prepared: Preparation) -> Prospects:
    from srs.exams import advice

    situation = read_situation(tx, prepared)
    if situation is None:
        return Prospects()
    choices, reviews_give_way = advice.choices(situation, prepared.seconds_per_answer)
    return Prospects(tuple(choices), reviews_give_way)


@partial(one_read, always_slow=True)
def _returns(tx: Tx, over: tuple[Exam, ...]) -> tuple[list[tuple[int, Day]], bool]:
    """Choose new due days for the cards of exams that are over, where their own have passed or are crowded.

    Return the first of those moves, and whether they leave no card overdue.
    """
    until = tx.today + afterwards.LEVELLED_DAYS
    cards = sorted({card for exam in over for card in exam_cards.returning(tx, scope_of(tx, exam), until)})
    others = Counter(queue.load(tx, Scope(), tx.today + HORIZON)) - Counter(due for due, _ in cards)
    habits = learn_habits(past_days.history(tx), tx.today)
    days = afterwards.spread([due for due, _ in cards], others, habits, tx.today)
    moves = [(card_id, day) for (due, card_id), day in zip(cards, days, strict=True) if day != due]
    return moves[:_MOVED_AT_ONCE], sum(due <= tx.today for due, _ in cards) <= _MOVED_AT_ONCE


def read_situation(tx: Tx, prepared: Preparation) -> "Situation | None":
    """Return None if no running exam has a card that can be studied."""
    from srs.exams.memory import learn_memory
    from srs.exams.outlook import Situation
    from srs.exams.planner import other_reviews

    cards: dict[ExamCard, Day | None] = {}
    targets = []
    for exam in prepared.exams:
        if own := exam_cards.for_planning(tx, scope_of(tx, exam)):
            cards.update(own)
            targets.append(Target(exam.day, exam.goal / 100, [card.id for card, _ in own], exam.id))
    if not targets:
        return None
    load = Counter(queue.load(tx, Scope(), tx.today + HORIZON))
    load.subtract(due for due in cards.values() if due and due <= tx.today + HORIZON)
    due = sum(count for day, count in load.items() if day <= tx.today)
    others = Workload(due, upcoming=[load[tx.today + ahead] for ahead in range(1, HORIZON + 1)])
    return Situation(
        tx.today,
        sorted(cards, key=lambda card: (card.priority, card.id)),
        targets,
        prepared.routine,
        learn_memory(exam_cards.first_answers(tx), tx.weights),
        other_reviews(prepared.habits, others, targets[-1].day - tx.today),
        reviews.tally_today(tx).answers,
    )
