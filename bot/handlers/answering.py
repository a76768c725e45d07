"""Answering a card, by tap or in words. `asked` says whether a review or a drill is asking it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from bot.actions import answering, review
from bot.actions.answering import Round, State, Unclear
from bot.handlers import drill as drill_handlers
from bot.handlers import prompts, requests, room, settings, sight
from bot.handlers import review as review_handlers
from bot.language import labels
from bot.model.conversation import Asked, Reply, Screen
from bot.model.incoming import Message
from bot.model.session import Session, Step, Summary, Turn
from bot.store import drills, queue
from bot.store.tx import Tx
from bot.views import checks, delivery, general
from bot.views.review import left_the_round, unsure_rating, wrap_up_label
from srs.model import Rating

_UNCLEAR = {Unclear.NO_RATING: unsure_rating, Unclear.ANSWER_OR_RATING: checks.answer_or_rating}


def reveal(asked: Asked, tx: Tx, round_id: int, turn: int) -> Screen | Reply:
    return _at_turn(asked, tx, round_id, turn, lambda round: answering.reveal(tx, round))


def rate(asked: Asked, tx: Tx, round_id: int, turn: int, rating: int) -> Screen | Reply:
    return _at_turn(asked, tx, round_id, turn, lambda round: answering.rate(tx, round, Rating(rating)))


def judge(asked: Asked, tx: Tx, round_id: int, turn: int, guess: int) -> Screen | Reply:
    return _at_turn(asked, tx, round_id, turn, lambda round: answering.judge(tx, round, bool(guess)))


def unshowable(asked: Asked, tx: Tx, round_id: int, turn: int) -> Screen | Reply:
    return _at_turn(asked, tx, round_id, turn, lambda round: answering.skip_unshowable(tx, round))


def accept(tx: Tx, round_id: int, turn: int, in_drill: int, accepted: int) -> Screen | Reply:
    """Accept the attempt on show, or else forget all that were accepted for its card."""

    def move(round: Round) -> State:
        return answering.accept(tx, round, partial(room.take, tx)) if accepted else answering.forget_accepted(tx, round)

    return _at_turn(Asked.DRILL if in_drill else Asked.REVIEW, tx, round_id, turn, move)


def auto_rate(tx: Tx, round_id: int, turn: int, in_drill: int) -> Screen | Reply:
    """Take the offer of Auto-rate. An old button turns the setting on too, but rates nothing."""
    answering.take_auto_rate(tx)
    if in_drill and drills.current(tx) is None:
        return settings.overview(tx)
    asked = Asked.DRILL if in_drill else Asked.REVIEW
    return _at_turn(asked, tx, round_id, turn, partial(answering.auto_rate, tx), checks.auto_rate_on())


def typed(asked: Asked, tx: Tx, message: Message) -> Screen | Reply | None:
    round = review.unfinished(tx) if asked == Asked.REVIEW else drills.current(tx)
    text = message.text.plain.strip()
    if round is None:
        return None
    if message.continues:
        return _show(tx, answering.redraw(tx, round))
    if answering.is_told_to_stop(tx, round, text):
        prompts.note_stop(tx)
        return general.cancelled(asked)
    if pressed := _button_named(tx, round, text):
        return _show(tx, pressed)
    # One message can now rate a card, so one that was sent twice must not answer the next card too.
    if answering.would_auto_rate(tx, round) and not sight.certainly_saw(tx.user.prompt, message):
        return _show(tx, answering.redraw(tx, round), delivery.unseen())
    state = answering.typed(tx, round, text)
    if state is Unclear.NO_RATING and requests.as_command(tx, message):
        return None
    if isinstance(state, Unclear):
        return _show(tx, answering.redraw(tx, round), _UNCLEAR[state]())
    return _show_move(tx, round, state)


def _button_named(tx: Tx, round: Round, text: str) -> State | None:
    wrap_up, was_right, auto = wrap_up_label(), checks.i_was_right_label(), checks.auto_rate_label()
    label = labels.named(text, (wrap_up, was_right, auto))
    if label == wrap_up and isinstance(round, Session) and queue.repeats(tx):
        return review.wrap_up(tx, round)
    if label == was_right and answering.can_accept(tx, round):
        return answering.accept(tx, round, partial(room.take, tx))
    if label == auto and round.step is Step.ANSWER:
        answering.take_auto_rate(tx)
        return answering.auto_rate(tx, round)
    return None


def _at_turn(
    asked: Asked, tx: Tx, round_id: int, turn: int, move: Callable[[Round], State], note: str = ""
) -> Screen | Reply:
    """Make the move if the button is of the present turn. A stale one only redraws."""
    if asked == Asked.REVIEW:
        session = review.at_turn(tx, round_id, turn)
        return _show_move(tx, session, move(session), note) if session else _show(tx, review.redraw(tx), note)
    drill = drill_handlers.current(tx)
    return _show(tx, move(drill) if (drill.id, drill.turn) == (round_id, turn) else answering.redraw(tx, drill), note)


def _show_move(tx: Tx, before: Round, state: State, note: str = "") -> Screen | Reply:
    """Say so if the card had left the round, where the previous card's rating would seem to be this one's."""
    if isinstance(before, Session) and isinstance(state, Turn | Summary) and before.current is not None:
        after = state.session
        is_unchanged = (after.id, after.last, after.unshowable) == (before.id, before.last, before.unshowable)
        if is_unchanged and before.current not in after.cards:
            return _show(tx, replace(state, session=replace(after, last=None)), note or left_the_round())
    return _show(tx, state, note)


def _show(tx: Tx, state: State, note: str = "") -> Screen | Reply:
    if isinstance(state, Turn | Summary):
        return review_handlers.show(state, note)
    return drill_handlers.show(tx, state, note)
