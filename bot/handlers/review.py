"""Starting, steering and undoing a review. Its cards are answered in bot.handlers.answering."""

from bot.actions import review
from bot.actions.naming import meanings
from bot.errors import UserError
from bot.handlers import drill as drill_handlers
from bot.handlers import naming, settings
from bot.language import vocabulary
from bot.model.cards import Scope
from bot.model.conversation import Asked, Reply, Screen, Verb
from bot.model.incoming import Message
from bot.model.session import Mode, Step, Summary, Turn, Wish
from bot.parsing.queries import take_minutes
from bot.store import cards, drills, queue, reviews, sessions
from bot.store.pending import Settled
from bot.store.tx import Tx
from bot.views import drill as drill_views
from bot.views import outside as outside_views
from bot.views import review as views
from bot.views.summary import minutes_saved, summary


def show(state: Turn | Summary, note: str = "") -> Screen:
    return views.turn(state, note) if isinstance(state, Turn) else summary(state, note)


def command(tx: Tx, message: Message) -> Screen:
    name, deep, minutes = _understood(tx, " ".join(message.text.plain.split()))
    if name.isdigit() and not meanings(tx, name):
        raise UserError(views.minutes_need_a_unit(name))
    found = naming.scope_or_question(tx, name, Verb.REVIEW_SCOPE, deep, minutes)
    return _begin(tx, found, deep, minutes) if isinstance(found, Scope) else found


def start(tx: Tx) -> Screen:
    return show(review.begin(tx, Wish()))


def start_deck(tx: Tx, deck_id: int) -> Screen:
    return start_scope(tx, -deck_id)


def start_scope(tx: Tx, scope_id: int, deep: int = 0, minutes: int = 0) -> Screen:
    return _begin(tx, naming.chosen(tx, scope_id), bool(deep), minutes)


def resume(tx: Tx) -> Screen:
    return show(review.resume(tx))


def catch_up(tx: Tx) -> Screen:
    scope = _last_scope(tx)
    return show(review.begin(tx, Wish(scope if queue.count_due(tx, scope).due else Scope(), Mode.CATCH_UP)))


def learn_more(tx: Tx) -> Screen:
    return show(review.begin(tx, Wish(_last_scope(tx), Mode.LEARN_MORE)))


def take_offer(tx: Tx) -> Screen:
    return show(review.take_offer(tx))


def ahead(tx: Tx) -> Screen:
    return show(review.ahead(tx, _last_scope(tx)))


def wrap_up(tx: Tx, session_id: int, turn: int) -> Screen:
    session = review.at_turn(tx, session_id, turn)
    return show(review.wrap_up(tx, session) if session else review.redraw(tx))


def give_minutes(tx: Tx, number: int) -> Screen:
    minutes = settings.minutes_chosen(number)
    return show(review.give_minutes(tx, minutes), minutes_saved(minutes))


def minutes_typed(tx: Tx, message: Message) -> Screen | None:
    number = settings.minutes_in(message.text.plain)
    return None if number is None else give_minutes(tx, number)


def deep_step(tx: Tx, session_id: int, turn: int, rewritten: int) -> Screen:
    session = review.at_turn(tx, session_id, turn)
    step = Step.REWRITE if rewritten else Step.INTERROGATE
    return show(review.advance(tx, session, step) if session else review.redraw(tx))


def undo_tapped(tx: Tx, session_id: int, turn: int) -> Screen:
    if review.at_turn(tx, session_id, turn) is None:
        return show(review.redraw(tx))
    # The button speaks for its own round, whatever was recorded with /rate since.
    answers = reviews.in_session(tx, session_id)
    card_id = next((answer.card for answer in reversed(answers) if answer.card > 0), 0)
    latest = reviews.latest_undoable(tx, card_id)
    if latest is None or latest.session_id != session_id:
        raise Settled(views.cannot_undo())
    return _undo(tx, latest)


def undo_command(tx: Tx, message: Message) -> Screen | Reply:
    if tx.user.prompt and tx.user.prompt.asked is Asked.DRILL:
        if (drill := drills.current(tx)) and drill.auto_rated:
            return drill_handlers.undo(tx, drill.id, drill.turn)
        raise UserError(drill_views.nothing_to_undo())
    latest = reviews.latest_undoable(tx)
    if latest is None:
        raise UserError(views.nothing_to_undo())
    return _undo(tx, latest)


def _understood(tx: Tx, typed: str) -> tuple[str, bool, int]:
    """Split what follows /review into a name, whether the review is deep, and its minutes or 0."""
    name, minutes = take_minutes(typed)
    first, _, rest = name.partition(" ")
    deep = vocabulary.means(first, "deep")
    # A deck may be called "Deep Learning" or "5 min drills".
    if (deep or minutes) and not vocabulary.means(typed, "deep") and meanings(tx, typed, whole=True, with_tags=False):
        return typed, False, 0
    return rest if deep else name, deep, minutes or 0


def _begin(tx: Tx, scope: Scope, deep: bool, minutes: int) -> Screen:
    return show(review.begin(tx, Wish(scope, Mode.DEEP if deep else Mode.PLAN, 60 * minutes or None)))


def _undo(tx: Tx, latest: reviews.Undoable) -> Screen:
    state = review.undo(tx, latest)
    return show(state) if state else outside_views.undone(cards.find_all(tx, [latest.card_id])[0], latest.rating)


def _last_scope(tx: Tx) -> Scope:
    session = sessions.current(tx)
    return session.wish.scope if session else Scope()
