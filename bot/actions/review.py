"""A review session's moves. Each returns the state to show; a stale one changes nothing."""

from dataclasses import replace

from bot.actions import dealing, planning, preferences, rating, rounds
from bot.model.cards import Card, Scope
from bot.model.session import Mode, Session, Step, Summary, Turn, Wish
from bot.parsing.word_cards import is_one_word
from bot.store import cards, queue, reviews, sessions, siblings
from bot.store.tx import Tx
from srs.model import Rating

_DEEP_STEPS = {Step.QUESTION: Step.INTERROGATE, Step.INTERROGATE: Step.REWRITE, Step.REWRITE: Step.ANSWER}


def begin(tx: Tx, wish: Wish) -> Turn | Summary:
    """Deal a round. If today's unfinished round is the one wished for, pick that up and top it up."""
    planning.todays_plan(tx)
    session = sessions.current(tx)
    if not session or session.day != tx.today:
        session = sessions.create(tx, Session(wish, tx.today, rating.current_load(tx)))
    elif session.wish != wish or session.current is None:
        session = sessions.create(tx, Session(wish, tx.today, session.load))
    answered = {answer.card for answer in reviews.in_session(tx, session.id)}
    started = bool(answered) or session.step is not Step.QUESTION
    kept = [card for card in session.cards if card in answered or (started and card == session.current)]
    notes = {siblings.slot(tx, card) for card in cards.find_all(tx, kept)}
    dealt = dealing.deal(tx, wish, dealing.round_size(tx, wish) - len(kept), notes)
    session = replace(session, cards=(*kept, *dealt), wrapped_up=False)
    if not started and dealt and dealt[0] != session.current:
        session = rounds.turn_to(tx, session, dealt[0])
    return _carry_on(tx, session)


def resume(tx: Tx) -> Turn | Summary:
    session = sessions.current(tx)
    if session and session.current and session.day == tx.today:
        return _carry_on(tx, session)
    return begin(tx, _again(session))


def redraw(tx: Tx) -> Turn | Summary:
    session = sessions.current(tx)
    if session is None or abs(session.day - tx.today) > 1:
        return begin(tx, _again(session))
    return rounds.settle(tx, session)


def unfinished(tx: Tx) -> Session | None:
    session = sessions.current(tx)
    return session if session and session.current else None


def at_turn(tx: Tx, session_id: int, turn: int) -> Session | None:
    """Return the current session, or None if a button of that turn is stale."""
    session = sessions.current(tx)
    return session if session and (session.id, session.turn) == (session_id, turn) else None


def advance(tx: Tx, session: Session, step: Step, attempt: str = "") -> Turn | Summary:
    """Move on from `step`: to the answer, or to the next stage of a deep review."""
    card = rounds.card_on_show(tx, session)
    if card is None or session.step is not step or step not in _DEEP_STEPS:
        return redraw(tx)
    deep = session.wish.mode is Mode.DEEP and not card.schedule.recheck and not reviews.in_session(tx, session.id)
    # A word has no reasons to probe and nothing to rewrite, unless its author has given it a follow-up.
    deep = deep and (bool(card.content.interrogate) or not is_one_word(card))
    session = replace(session, step=_DEEP_STEPS[step] if deep else Step.ANSWER, attempt=attempt)
    if session.step is Step.REWRITE:
        session = replace(session, rewrite_started=tx.now)
    elif step is Step.REWRITE:
        session = replace(session, rewrite_seconds=max(0, round(tx.now - session.rewrite_started)))
    return rounds.settle(tx, session, card)


def record(
    tx: Tx, session: Session, card: Card, given: Rating, judged: bool = False, checked: bool = False
) -> Turn | Summary:
    """Rate the card on show and move on, unless it has just become a leech."""
    rated, _ = rating.apply(tx, card, given, session)
    ahead = (rated.after.due or tx.today) - session.day
    load = tuple(count + (offset == ahead) for offset, count in enumerate(session.load))
    session = replace(
        session, load=load, last=replace(rated, judged=judged, checked=checked), undone=None, unshowable=()
    )
    if rated.leech:
        return rounds.settle(tx, replace(rounds.turn_to(tx, session, card.id), step=Step.LEECH))
    return rounds.settle(tx, rounds.turn_to_next(tx, session))


def wrap_up(tx: Tx, session: Session) -> Turn | Summary:
    """Leave in the round only today's pending repeats, and a card whose answer is already showing."""
    repeats = queue.repeats(tx)
    kept = {answer.card for answer in reviews.in_session(tx, session.id)}.union(repeats)
    dealt = [
        card
        for card in session.cards
        if card in kept or (card == session.current and session.step is not Step.QUESTION)
    ]
    return _carry_on(tx, replace(session, cards=tuple(dict.fromkeys([*dealt, *repeats])), wrapped_up=True))


def take_offer(tx: Tx) -> Turn | Summary:
    """Deal the new cards that the summary offered. An old offer gives way to whatever today's plan still holds."""
    session, day = sessions.current(tx), planning.standing(tx)
    if day.left > day.repeats or day.due > day.repeats:
        return resume(tx)
    if session and session.current and session.day == tx.today and session.wish.mode is Mode.OFFER:
        return _carry_on(tx, session)
    return begin(tx, Wish(session.wish.scope if session else planning.EVERYTHING, Mode.OFFER))


def ahead(tx: Tx, scope: Scope) -> Turn | Summary:
    """Deal cards that are not due yet. An old button gives way to cards that have fallen due since."""
    here = planning.standing(tx, scope)
    return begin(tx, Wish(scope, Mode.PLAN if max(here.left, here.due) > here.repeats else Mode.AHEAD))


def give_minutes(tx: Tx, minutes: int | None) -> Turn | Summary:
    """Answer the summary's question about minutes a day, and show the day as it then stands."""
    preferences.change(tx, minutes=minutes)
    if session := sessions.current(tx):
        sessions.save(tx, replace(session, long_day_seconds=None))
    return redraw(tx)


def undo(tx: Tx, review: reviews.Undoable) -> Turn | Summary | None:
    """Take the rating back and show its question again. Return None for a review done elsewhere, with no round."""
    rating.take_back(tx, review)
    session = sessions.find(tx, review.session_id)
    if session is None:
        return None
    dealt = session.cards if review.card_id in session.cards else (*session.cards, review.card_id)
    session = rounds.turn_to(tx, replace(session, cards=dealt), review.card_id)
    return rounds.settle(tx, replace(session, last=None, undone=review.rating))


def skip_unshowable(tx: Tx, session: Session) -> Turn | Summary:
    if card := cards.find(tx, session.current):
        session = rounds.pass_over(tx, session, card)
    # The explanation of the previous card may be what could not be shown.
    return rounds.settle(tx, replace(session, last=None))


def _carry_on(tx: Tx, session: Session) -> Turn | Summary:
    if session.step is Step.LEECH or session.current not in session.cards:
        session = rounds.turn_to_next(tx, session)
    return rounds.settle(tx, replace(session, shown_at=tx.now, undone=None))


def _again(session: Session | None) -> Wish:
    """Wish for another round of the same part of the collection."""
    if session is None:
        return Wish()
    return session.wish if session.wish.mode in (Mode.PLAN, Mode.DEEP) else Wish(session.wish.scope)
