"""Moving a session's cursor, and reading off what it shows."""

from collections import Counter
from dataclasses import replace

from bot.actions import checking, editing, planning, rating, speech
from bot.content.labels import label
from bot.model.cards import Card
from bot.model.checks import NO_FEEDBACK, Feedback
from bot.model.session import LEARN_MORE_CARDS, Mode, Session, Step, Summary, Turn
from bot.model.speech import Moment
from bot.model.standing import SetAside, Standing
from bot.store import cards, census, exam_cards, plans, queue, reviews, sessions, users
from bot.store.tx import Tx
from srs.queue import Answer, next_card

LONG_DAY_SECONDS = 600


def card_on_show(tx: Tx, session: Session) -> Card | None:
    card_id, early = session.current, session.wish.mode in (Mode.DEEP, Mode.AHEAD)
    if card_id is None or not (queue.still_to_ask(tx, card_id, early) or exam_cards.is_picked(tx, card_id)):
        return None
    return cards.find(tx, card_id)


def turn_to(tx: Tx, session: Session, card_id: int | None) -> Session:
    return replace(
        session,
        turn=session.turn + 1,
        current=card_id,
        step=Step.QUESTION,
        attempt="",
        shown_at=tx.now,
        rewrite_seconds=None,
    )


def turn_to_next(tx: Tx, session: Session) -> Session:
    answers = reviews.in_session(tx, session.id)
    if session.wish.seconds and reviews.seconds_in_session(tx, session.id) >= session.wish.seconds:
        asked = {answer.card for answer in answers}
        session = replace(session, cards=tuple(card for card in session.cards if card in asked))
    return turn_to(tx, session, next_card(session.cards, answers))


def pass_over(tx: Tx, session: Session, card: Card) -> Session:
    """Skip for today a card that cannot be shown."""
    editing.skip_today(tx, card)
    return replace(session, unshowable=(*session.unshowable, label(card.content, card.ordinal)))


def settle(tx: Tx, session: Session, on_show: Card | None = None) -> Turn | Summary:
    """Move past cards that are no longer to be asked, save the session, and return what it shows.

    A caller that has just read the card on show passes it, which spares reading it again.
    """
    while session.current is not None:
        card, on_show = on_show or card_on_show(tx, session), None
        if card and card.face.question:
            sessions.save(tx, session)
            return _turn(tx, session, card)
        if card:
            session = pass_over(tx, session, card)
        remaining = tuple(card_id for card_id in session.cards if card_id != session.current)
        session = turn_to_next(tx, replace(session, cards=remaining, undone=None))
    end = _summary(tx, session)
    sessions.save(tx, end.session)
    return end


def _turn(tx: Tx, session: Session, card: Card) -> Turn:
    answers = reviews.in_session(tx, session.id)
    outcomes = rating.outcomes(tx, card, session) if session.step is Step.ANSWER else {}
    moment = Moment(session.id, session.turn, in_drill=False)
    return Turn(
        session=session,
        today=tx.today,
        card=card,
        repeat=any(answer.card == card.id for answer in answers),
        can_undo=bool(answers),
        outcomes={given: schedule.state for given, schedule in outcomes.items()},
        previous=_judged_card(tx, session),
        can_wrap_up=_can_wrap_up(tx, session, answers),
        feedback=_feedback(tx, session, card),
        speech=None
        if session.step is Step.LEECH
        else speech.of_turn(tx, card, moment, session.step.shows_answer, not answers),
    )


def _feedback(tx: Tx, session: Session, card: Card) -> Feedback:
    if not session.step.shows_answer:
        return NO_FEEDBACK
    feedback = checking.feedback(tx, card, session.attempt, session.cards)
    if session.wish.mode is Mode.DEEP:
        return replace(feedback, offers_auto_rate=False, suggests=session.step is Step.ANSWER)
    return feedback


def _can_wrap_up(tx: Tx, session: Session, answers: list[Answer]) -> bool:
    ahead = set(session.cards) - {answer.card for answer in answers}
    if session.step is not Step.QUESTION:
        ahead -= {session.current}
    return bool(ahead and (repeats := queue.repeats(tx)) and ahead.difference(repeats))


def _summary(tx: Tx, session: Session) -> Summary:
    answers = reviews.in_session(tx, session.id)
    scope = session.wish.scope
    standing = planning.standing(tx, scope)
    day = standing if scope == planning.EVERYTHING else planning.standing(tx)
    planning.note_progress(tx, day)
    upcoming, to_learn = planning.upcoming(tx, standing, scope), len(queue.waiting(tx, scope, LEARN_MORE_CARDS))
    none_in_play = not (upcoming.days or standing.due or standing.waiting)
    set_aside = census.set_aside(tx, scope) if none_in_play else SetAside()
    return Summary(
        session=_with_minutes_question(tx, session, day) if answers else session,
        today=tx.today,
        ratings=Counter(answer.rating for answer in answers),
        cards=len({answer.card for answer in answers}),
        repeated=len({answer.card for answer in answers if answer.repeats}),
        standing=standing,
        upcoming=upcoming,
        can_learn_more=bool(to_learn),
        previous=_judged_card(tx, session),
        overall=None if day is standing else day,
        on_offer=0 if day.left or day.due else len(planning.on_offer(tx, scope)),
        to_learn=to_learn,
        set_aside=set_aside if set_aside.suspended or set_aside.paused else None,
        can_review_ahead=not (standing.left or standing.due or standing.picked.offered) and queue.any_ahead(tx, scope),
    )


def _with_minutes_question(tx: Tx, session: Session, day: Standing) -> Session:
    """Have the summary ask about minutes, once. It waits for a sitting's end, or for the next day if none comes."""
    if tx.user.asked_minutes or tx.preferences.minutes or day.plan.exams:
        return session
    if plans.intense_days(tx, tx.today - 7):  # an exam's days say nothing about the usual ones
        return session
    sitting_is_over = session.wrapped_up or not day.left
    seconds = reviews.longest_day(tx, tx.today - 7, tx.today if sitting_is_over else tx.today - 1)
    if seconds <= LONG_DAY_SECONDS:
        return session
    users.update(tx, asked_minutes=True)
    return replace(session, long_day_seconds=round(seconds))


def _judged_card(tx: Tx, session: Session) -> Card | None:
    last = session.last
    return cards.find(tx, last.card_id) if last and (last.judged or last.checked) else None
