"""/drill and /levels."""

from dataclasses import replace

from bot.actions import drilling, finding, levels
from bot.content.notes import Kind
from bot.errors import UserError
from bot.handlers.cards import search_scope
from bot.model.conversation import Reply, Screen
from bot.model.drill import Drill, DrillEnd, DrillTurn
from bot.model.incoming import Message
from bot.model.pending import Topics
from bot.store import cards, drills, pending
from bot.store.tx import Tx
from bot.views import drill as views
from bot.views.review import UNSURE_RATING
from srs.model import Rating
from srs.ratings import understand, understand_truth

_PROPOSED = 4


def show(tx: Tx, state: DrillTurn | DrillEnd, note: str = "") -> Reply:
    if isinstance(state, DrillEnd):
        return Reply((views.end(state),))
    job = drilling.question_wanted(tx, state)
    return Reply((views.turn(state, thinking=job is not None, note=note),), job=job)


def command(tx: Tx, message: Message) -> Screen | Reply:
    name = " ".join(message.text.plain.split())
    if name:
        return show(tx, drilling.begin(tx, finding.topic_named(tx, name) or search_scope(tx, name)))
    if drills.current(tx):
        return resume(tx)
    topics = sorted(levels.topics(tx), key=lambda topic: (topic.score, -topic.cards))
    if not topics:
        raise UserError(views.NO_TOPICS)
    pending_id = pending.put(tx, Topics(tuple(topic.scope for topic in topics[: drilling.PLACEMENT_TOPICS])))
    return views.proposal(topics[:_PROPOSED], pending_id, placement=not any(topic.assessed for topic in topics))


def start(tx: Tx, pending_id: int, number: int) -> Reply:
    return show(tx, drilling.begin(tx, pending.get(tx, Topics, pending_id).scopes[number]))


def placement(tx: Tx, pending_id: int) -> Reply:
    return show(tx, drilling.begin_placement(tx, pending.get(tx, Topics, pending_id).scopes))


def resume(tx: Tx) -> Reply:
    return show(tx, drilling.settle(tx, _current(tx)))


def reveal(tx: Tx, drill_id: int, turn: int) -> Reply:
    drill = _at_turn(tx, drill_id, turn)
    return show(tx, drilling.reveal(tx, drill)) if drill else resume(tx)


def rate(tx: Tx, drill_id: int, turn: int, rating: int) -> Reply:
    drill = _at_turn(tx, drill_id, turn)
    return show(tx, drilling.rate(tx, drill, Rating(rating))) if drill else resume(tx)


def judge(tx: Tx, drill_id: int, turn: int, guess: int) -> Reply:
    drill = _at_turn(tx, drill_id, turn)
    return show(tx, drilling.judge(tx, drill, bool(guess))) if drill else resume(tx)


def unshowable(tx: Tx, drill_id: int, turn: int) -> Reply:
    drill = _at_turn(tx, drill_id, turn)
    return show(tx, drilling.skip_unshowable(tx, drill)) if drill else resume(tx)


def stop(tx: Tx, drill_id: int) -> Reply:
    drill = _current(tx)
    return show(tx, drilling.end(tx, replace(drill, judged=None))) if drill.id == drill_id else resume(tx)


def typed(tx: Tx, message: Message) -> Reply | None:
    drill, text = drills.current(tx), message.text.plain.strip()
    if drill is None:
        return None
    if message.continues:
        return resume(tx)
    if drill.revealed:
        rating = understand(text)
        return (
            show(tx, drilling.rate(tx, drill, rating))
            if rating
            else show(tx, drilling.settle(tx, drill), UNSURE_RATING)
        )
    card = cards.find(tx, drill.queue[0].card)
    if card and card.content.kind is Kind.TRUE_FALSE and (guess := understand_truth(text)) is not None:
        return show(tx, drilling.judge(tx, drill, guess))
    return show(tx, drilling.reveal(tx, drill, text))


def levels_command(tx: Tx, message: Message) -> Screen:
    return levels_page(tx, 0)


def levels_page(tx: Tx, page: int) -> Screen:
    topics = levels.topics(tx)
    if not topics:
        raise UserError(views.NO_TOPICS)
    shown = topics[page * views.TOPICS_A_PAGE :][: views.TOPICS_A_PAGE]
    return views.levels([levels.with_examples(tx, topic) for topic in shown], page, len(topics))


def _current(tx: Tx) -> Drill:
    drill = drills.current(tx)
    if drill is None:
        raise pending.Settled("That drill is over. /drill starts another.")
    return drill


def _at_turn(tx: Tx, drill_id: int, turn: int) -> Drill | None:
    drill = _current(tx)
    return drill if (drill.id, drill.turn) == (drill_id, turn) else None
