"""/drill and /levels. A drill's cards are answered in bot.handlers.answering."""

from dataclasses import replace

from bot.actions import drilling, levels
from bot.actions.naming import meanings
from bot.content import paths
from bot.errors import UserError
from bot.handlers import naming
from bot.handlers.searching import search_scope
from bot.model.cards import Scope
from bot.model.conversation import Reply, Screen, Verb
from bot.model.drill import Drill, DrillEnd, DrillTurn
from bot.model.incoming import Message
from bot.model.pending import Topics
from bot.store import drills, pending
from bot.store.tx import Tx
from bot.views import drill as views

_PROPOSED = 4


def show(tx: Tx, state: DrillTurn | DrillEnd, note: str = "") -> Reply:
    if isinstance(state, DrillEnd):
        scope = state.drill.scope
        return Reply((views.end(state, naming.remembered(tx, scope) if scope else None),))
    job = drilling.question_wanted(tx, state)
    return Reply((views.turn(state, thinking=job is not None, note=note),), job=job)


def command(tx: Tx, message: Message) -> Screen | Reply:
    name = " ".join(message.text.plain.split())
    if name:
        found = meanings(tx, name) or [search_scope(tx, name)]
        if len(found) > 1:
            return naming.which(tx, name, found, Verb.DRILL_SCOPE)
        return show(tx, drilling.begin(tx, found[0]))
    if drills.current(tx):
        return resume(tx)
    topics = sorted(levels.topics(tx), key=lambda topic: (topic.score, -topic.cards))
    if not topics:
        raise UserError(views.no_topics())
    pending_id = pending.put(tx, Topics(tuple(topic.scope for topic in topics[: drilling.PLACEMENT_TOPICS])))
    return views.proposal(topics[:_PROPOSED], pending_id, placement=not any(topic.assessed for topic in topics))


def start(tx: Tx, pending_id: int, number: int) -> Reply:
    return show(tx, drilling.begin(tx, pending.get(tx, Topics, pending_id).scopes[number]))


def start_scope(tx: Tx, scope_id: int) -> Reply:
    return show(tx, drilling.begin(tx, naming.chosen(tx, scope_id)))


def placement(tx: Tx, pending_id: int) -> Reply:
    return show(tx, drilling.begin_placement(tx, pending.get(tx, Topics, pending_id).scopes))


def resume(tx: Tx) -> Reply:
    return show(tx, drilling.settle(tx, current(tx)))


def undo(tx: Tx, drill_id: int, turn: int) -> Reply:
    drill = current(tx)
    return show(tx, drilling.undo(tx, drill)) if (drill.id, drill.turn) == (drill_id, turn) else resume(tx)


def stop(tx: Tx, drill_id: int) -> Reply:
    drill = current(tx)
    return (
        show(tx, drilling.end(tx, replace(drill, judged=None, auto_rated=None))) if drill.id == drill_id else resume(tx)
    )


def levels_command(tx: Tx, message: Message) -> Screen:
    return levels_page(tx, 0)


def levels_page(tx: Tx, page: int) -> Screen:
    topics = sorted(levels.topics(tx), key=lambda topic: _place_in_list(topic.scope))
    if not topics:
        raise UserError(views.no_topics())
    shown = topics[page * views.TOPICS_A_PAGE :][: views.TOPICS_A_PAGE]
    return views.levels([levels.with_examples(tx, topic) for topic in shown], page, len(topics))


def current(tx: Tx) -> Drill:
    drill = drills.current(tx)
    if drill is None:
        raise pending.Settled(views.over())
    return drill


def _place_in_list(topic: Scope) -> tuple[bool, str]:
    """Put decks before tags, each in the order of /decks."""
    return not topic.decks, paths.with_numbers_in_order(topic.name.casefold())
