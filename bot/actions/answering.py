"""Answering the card that a review or a drill asks. A move that comes at the wrong step changes nothing."""

from collections.abc import Callable
from enum import Enum, auto

from rapidfuzz import fuzz, utils

from bot.actions import checking, drilling, preferences, review, rounds
from bot.content import kinds
from bot.language import vocabulary
from bot.model.cards import Card
from bot.model.drill import Drill, DrillEnd, DrillTurn
from bot.model.session import Mode, Session, Step, Summary, Turn
from bot.parsing.ratings import understand, understand_truth
from bot.store import attempts, cards
from bot.store.tx import Tx
from srs.model import Rating

_RESEMBLES = 60
_SHORT_ANSWER_WORDS = 6

Round = Session | Drill
State = Turn | Summary | DrillTurn | DrillEnd


class Unclear(Enum):
    """Why words that came after the answer rated nothing."""

    NO_RATING = auto()
    ANSWER_OR_RATING = auto()


def card_on_show(tx: Tx, round: Round) -> Card | None:
    return rounds.card_on_show(tx, round) if isinstance(round, Session) else cards.find(tx, round.queue[0].card)


def redraw(tx: Tx, round: Round) -> State:
    return review.redraw(tx) if isinstance(round, Session) else drilling.settle(tx, round)


def reveal(tx: Tx, round: Round) -> State:
    return _advance(tx, round, "") if round.step is Step.QUESTION else redraw(tx, round)


def rate(tx: Tx, round: Round, given: Rating) -> State:
    card = card_on_show(tx, round)
    return _record(tx, round, card, given) if card and round.step is Step.ANSWER else redraw(tx, round)


def judge(tx: Tx, round: Round, guess: bool) -> State:
    """Rate a true/false card by the learner's guess."""
    card = card_on_show(tx, round)
    if card is None or not kinds.of(card.content).judged or round.step is not Step.QUESTION:
        return redraw(tx, round)
    return _record(tx, round, card, Rating.GOOD if guess == card.content.truth else Rating.AGAIN, judged=True)


def typed(tx: Tx, round: Round, text: str) -> State | Unclear:
    """Take words as an attempt until the answer shows, even if they are "good" or "3", and then as a rating."""
    card = card_on_show(tx, round)
    if card is None:
        return redraw(tx, round)
    if round.step is Step.ANSWER:
        return _rate_in_words(tx, round, card, text)
    if kinds.of(card.content).judged and (guess := understand_truth(text)) is not None:
        return judge(tx, round, guess)
    if vocabulary.means(text, "show_answer") and not checking.is_right(tx, card, text):
        return _advance(tx, round, "")
    verdict_decides = tx.preferences.auto_rate or tx.user.right_answers <= checking.OFFER_AFTER
    if verdict_decides and round.step is Step.QUESTION and not _is_deep(round) and checking.is_right(tx, card, text):
        checking.count_right_answer(tx)
        if tx.preferences.auto_rate:
            return _record(tx, round, card, Rating.GOOD, checked=True)
    return _advance(tx, round, text)


def is_told_to_stop(tx: Tx, round: Round, text: str) -> bool:
    """Whether the words are such as "stop", and can be neither the card's answer nor its rating."""
    if not _says_stop(text) or (round.step is Step.ANSWER and understand(text) is not None):
        return False
    card = card_on_show(tx, round)
    if card is None:
        return True
    # A card about stopping may be answered with a synonym.
    is_about_stopping = _says_stop(card.expected) or _says_stop(card.face.question.text.plain)
    said, expected = (utils.default_process(vocabulary.folded(each)) for each in (text, card.expected))
    is_in_answer = len(expected.split()) <= _SHORT_ANSWER_WORDS and f" {said} " in f" {expected} "
    return not (is_about_stopping or is_in_answer or checking.is_right(tx, card, text))


def resembles_answer(card: Card, text: str) -> bool:
    """Whether lines that read as a list of cards are more likely an attempt at this card, which asks for a list."""
    expected = card.expected
    if len(text) > 3 * len(expected):
        return False
    return fuzz.token_set_ratio(text, expected, processor=utils.default_process) >= _RESEMBLES


def would_auto_rate(tx: Tx, round: Round) -> bool:
    """Whether a right attempt would now rate the card."""
    return tx.preferences.auto_rate and round.step is Step.QUESTION and not _is_deep(round)


def can_accept(tx: Tx, round: Round) -> bool:
    card = card_on_show(tx, round) if round.step is Step.ANSWER else None
    return card is not None and checking.can_accept(checking.check(tx, card, round.attempt), round.attempt)


def accept(tx: Tx, round: Round, take_room: Callable[[int], None]) -> State:
    """Remember the attempt as a right answer to its card."""
    card = card_on_show(tx, round)
    if card is None or not can_accept(tx, round):
        return redraw(tx, round)
    column = attempts.accepted_column(checking.with_accepted(card, round.attempt))
    take_room(max(0, len(column.encode()) - len(attempts.accepted_column(card.accepted).encode())))
    cards.update(tx, card.id, accepted=column)
    if not _is_deep(round):
        checking.count_right_answer(tx)
    return auto_rate(tx, round) if tx.preferences.auto_rate else redraw(tx, round)


def forget_accepted(tx: Tx, round: Round) -> State:
    if card := card_on_show(tx, round):
        cards.update(tx, card.id, accepted="")
    return redraw(tx, round)


def take_auto_rate(tx: Tx) -> None:
    """Turn Auto-rate on, and count its offer as made."""
    preferences.change(tx, auto_rate=True)
    checking.count_right_answer(tx)


def auto_rate(tx: Tx, round: Round) -> State:
    """Rate the card Good if the attempt on show is right."""
    card = card_on_show(tx, round) if round.step is Step.ANSWER and not _is_deep(round) else None
    if card and checking.is_right(tx, card, round.attempt):
        return _record(tx, round, card, Rating.GOOD, checked=True)
    return redraw(tx, round)


def skip_unshowable(tx: Tx, round: Round) -> State:
    return review.skip_unshowable(tx, round) if isinstance(round, Session) else drilling.skip_unshowable(tx, round)


def _rate_in_words(tx: Tx, round: Round, card: Card, text: str) -> State | Unclear:
    given = understand(text)
    if given is None:
        return Unclear.NO_RATING
    # After a miss, people type the answer to fix it in mind. "easy" must not then send the card far away.
    missed = given > Rating.AGAIN and round.attempt and not checking.is_right(tx, card, round.attempt)
    if missed and checking.is_right(tx, card, text):
        return Unclear.ANSWER_OR_RATING
    return _record(tx, round, card, given)


def _says_stop(text: str) -> bool:
    return vocabulary.means(text, "stop") or vocabulary.means(text, "cancel")


def _is_deep(round: Round) -> bool:
    return isinstance(round, Session) and round.wish.mode is Mode.DEEP


def _advance(tx: Tx, round: Round, attempt: str) -> State:
    if isinstance(round, Session):
        return review.advance(tx, round, round.step, attempt)
    return drilling.reveal(tx, round, attempt)


def _record(tx: Tx, round: Round, card: Card, given: Rating, judged: bool = False, checked: bool = False) -> State:
    if isinstance(round, Session):
        return review.record(tx, round, card, given, judged, checked)
    return drilling.rate(tx, round, given, judged, checked)
