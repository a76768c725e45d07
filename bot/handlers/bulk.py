"""Acting on all the cards that a search found."""

from bot.actions import bulk, deck_tree, finding, tags
from bot.actions.decks import require as require_deck
from bot.errors import UserError
from bot.handlers import room
from bot.handlers.decks import deck_name, named_or_new
from bot.model.bulk import Action, Change, Request, Selection, Stage, Tally
from bot.model.cards import Scope
from bot.model.conversation import Reply, Screen
from bot.model.incoming import Message
from bot.model.jobs import ChangeCards
from bot.parsing.times import parse_days
from bot.store import bulk as changes
from bot.store import bulk_cards, collection, journal, pending, selections, sessions, usage
from bot.store import tags as stored_tags
from bot.store.tx import Tx
from bot.views import bulk as views
from bot.views import bulk_outcomes as outcomes
from bot.views import bulk_questions as questions


def select(tx: Tx, search_id: int) -> Screen:
    """Select the cards of a stored search, or for minus a session's id those of the part that it reviewed."""
    session = sessions.find(tx, -search_id) if search_id < 0 else None
    scope = session.wish.scope if session else pending.get(tx, Scope, search_id)
    parts, tally = selections.parts_of(tx, scope), selections.tally(tx, scope)
    if not parts:
        raise pending.Settled(views.none_left())
    search_id = pending.put(tx, scope) if session else search_id
    return views.menu(selections.create(tx, scope.name or views.everything(), search_id, parts), tally)


def menu(tx: Tx, selection_id: int) -> Screen:
    selection = selections.get(tx, selection_id)
    return views.menu(selection, _tally(tx, selection), changes.find(tx, selection.latest_change), tx.today)


def ask(tx: Tx, selection_id: int, number: int, page: int = 0, deck_id: int = 0) -> Screen:
    """Ask for what an action needs: a tag, a deck, a day, a priority or a confirmation."""
    selection, action = selections.get(tx, selection_id), Action(number)
    tally = _tally(tx, selection)
    if not views.reach(action, tally):
        raise UserError(views.nothing_to_do(action, tally))
    if action is Action.MOVE:
        return questions.deck(selection, tally, deck_tree.level(tx, deck_id, page))
    if action is Action.REMOVE_TAG:
        found, total = stored_tags.commonest(tx, selections.scope_of(selection), page)
        if not found:
            raise UserError(questions.no_tags())
        return questions.tag_to_remove(selection, found, page, total)
    return questions.other(action, selection, tally, collection.latest_review(tx))


def tapped(tx: Tx, selection_id: int, latest_change: int, number: int, value: int = 0) -> Screen | Reply:
    selection, action = selections.get(tx, selection_id), Action(number)
    if selection.latest_change != latest_change:
        return outcome(tx, selection.latest_change)
    tally = _tally(tx, selection)
    if not views.reach(action, tally):
        raise UserError(views.nothing_to_do(action, tally))
    return start(tx, selection, _request(tx, action, value))


def typed(tx: Tx, message: Message, selection_id: int, number: int) -> Screen | Reply:
    selection, action, text = selections.get(tx, selection_id), Action(number), message.text.plain
    if action is Action.MOVE:
        name = deck_name(message)
        existing = finding.deck_named(tx, name, exactly=True)
        return start(tx, selection, _request(tx, action, named_or_new(tx, existing.name if existing else name)))
    if action is Action.SET_DUE:
        days = parse_days(text, tx.today)
        if days is None or days.start < tx.today:
            raise UserError(questions.how_to_date())
        request = Request(action, days.start, len(days), latest_review=collection.latest_review(tx))
        return start(tx, selection, request)
    names = tags_in(tx, message)
    if action is Action.ADD_TAG:
        room.take(tx, usage.of_tags(names) * _tally(tx, selection).cards)
    return start(tx, selection, Request(action, tags=names))


def tags_in(tx: Tx, message: Message) -> tuple[str, ...]:
    """Read the tags that a message lists, of which there must be one at least."""
    names = tags.typed(tx, message.text.plain)
    if not names or "|" in names:
        raise UserError(questions.how_to_tag())
    if cut := next(filter(questions.is_cut, names), None):
        raise UserError(questions.unclear_tag(cut))
    return names


def start(tx: Tx, selection: Selection, request: Request) -> Screen | Reply:
    return _busy(tx) or _carry_out(tx, bulk.begin(tx, selection.id, request))


def undo(tx: Tx, change_id: int, given_up: int = 0) -> Screen | Reply:
    """Undo a change, or else give up its Undo and with it the storage that a deletion still takes."""
    change = changes.find(tx, change_id)
    if change is None or change.stage is not Stage.DONE:
        return outcome(tx, change_id)
    return _busy(tx) or _carry_out(tx, (bulk.give_up_undo if given_up else bulk.begin_undo)(tx, change))


def outcome(tx: Tx, change_id: int) -> Screen | Reply:
    change = changes.find(tx, change_id)
    if change is None:
        raise pending.Settled(outcomes.expired())
    if change.stage in (Stage.APPLYING, Stage.UNDOING) and (resumed := _busy(tx)):
        return resumed
    quota = tx.host.quota_bytes
    return outcomes.outcome(change, tx.today, short_of_room=quota is not None and 2 * usage.recorded(tx) > quota)


def _busy(tx: Tx) -> Reply | None:
    """Refuse while another change is being made. One whose job has failed is taken up again."""
    change = changes.half_made(tx)
    if change and journal.has_job_of_kind(tx, ChangeCards):
        raise UserError(views.busy())
    return Reply((outcomes.progress(change),), job=ChangeCards(change.id)) if change else None


def _carry_out(tx: Tx, change: Change) -> Screen | Reply:
    """Finish a small change at once, and leave a larger one to a job."""
    if change.parts <= bulk.FEW_PARTS and not bulk.advance(tx):
        return outcome(tx, change.id)
    return Reply((outcomes.progress(change),), job=ChangeCards(change.id))


def _request(tx: Tx, action: Action, value: int) -> Request:
    """Work out what a button asks for. Its `value` is the choice that it stands for."""
    if action is Action.MOVE:
        return Request(action, value, name=require_deck(tx, value).name)
    if action is Action.LEARN_NEXT:
        return Request(action, bulk_cards.front_of_line(tx))
    if action is Action.RESET:
        return Request(action, latest_review=value)
    if action is Action.SET_DUE:
        first, last = questions.DAY_CHOICES[value]
        return Request(action, tx.today + first, last - first + 1, latest_review=collection.latest_review(tx))
    if action is Action.REMOVE_TAG:
        if (name := tags.numbered(tx, value)) is None:
            raise pending.Settled(questions.tag_gone())
        return Request(action, tags=(name,))
    return Request(action, value)


def _tally(tx: Tx, selection: Selection) -> Tally:
    return selections.tally(tx, selections.scope_of(selection))
