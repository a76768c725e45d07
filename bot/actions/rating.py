"""Applying one rating to one card, and taking it back."""

from dataclasses import replace
from functools import lru_cache

from bot.actions import planning
from bot.content.drafts import PastReview
from bot.model.cards import Card, Schedule, Scope
from bot.model.session import RECHECK_HOURS, Mode, Rated, Session
from bot.store import cards, plans, queue, reviews
from bot.store.tx import Tx
from srs import scheduler
from srs.days import study_day
from srs.model import Day, Rating
from srs.spread import HORIZON, Calendar

# Showing an answer works out its four outcomes, and the rating that follows needs one of them.
_outcomes = lru_cache(maxsize=256)(scheduler.outcomes)


def current_load(tx: Tx) -> tuple[int, ...]:
    load = queue.load(tx, Scope(), tx.today + HORIZON)
    return tuple(load.get(tx.today + ahead, 0) for ahead in range(HORIZON + 1))


def outcomes(tx: Tx, card: Card, session: Session | None) -> dict[Rating, Schedule]:
    plan = planning.todays_plan(tx)
    first_day: Day = reviews.first_day(tx) or tx.today
    rules = scheduler.Rules(
        algorithm=tx.preferences.algorithm,
        retention=plan.retention,
        max_interval=tx.preferences.max_interval,
        weights=tx.weights,
        first_week=tx.today - first_day < scheduler.FIRST_WEEK,
        price=plan.price,
    )
    start, load = (session.day, session.load) if session else (tx.today, current_load(tx))
    states = _outcomes(card.state, tx.today, rules, card.id, Calendar(start, load, plan.week))
    if not session or session.wish.mode is not Mode.DEEP or card.schedule.recheck:
        return {rating: Schedule(state) for rating, state in states.items()}
    recheck_at = tx.now + RECHECK_HOURS * 3600
    recheck_day = study_day(recheck_at, tx.zone)
    return {
        rating: Schedule(state) if state.repeats else Schedule(replace(state, due=recheck_day), recheck_at, True)
        for rating, state in states.items()
    }


def apply(tx: Tx, card: Card, rating: Rating, session: Session | None) -> tuple[Rated, int]:
    """Log the rating and reschedule the card. Return what happened, and the review's id."""
    after = outcomes(tx, card, session)[rating]
    milliseconds = round((tx.now - session.shown_at) * 1000) if session and tx.now >= session.shown_at else None
    interval = (after.state.due or tx.today) - tx.today
    review = PastReview(tx.now, tx.today, rating, card.state.phase, interval, milliseconds)
    review_id = reviews.append(tx, card.id, review, card.schedule, session.id if session else None)
    cards.set_schedule(tx, card.id, after)
    algorithm, figures = tx.preferences.algorithm, tx.preferences.memory_figures
    return Rated(card.id, rating, card.state, after.state, algorithm, after.recheck, shows_figures=figures), review_id


def take_back(tx: Tx, review: reviews.Undoable) -> None:
    cards.set_schedule(tx, review.card_id, review.before)
    reviews.remove(tx, review.id)
    plans.set_finished(tx, False)
