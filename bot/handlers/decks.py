"""/decks."""

from bot.actions import adding, deck_tree, decks
from bot.errors import UserError
from bot.handlers import naming, room, settings
from bot.model.conversation import Reply, Screen, Verb
from bot.model.decks import MOST_NEW_A_DAY, Option, Share
from bot.model.incoming import Message
from bot.model.stats import DeckCount
from bot.store.decks import ensure, named
from bot.store.tx import Tx
from bot.views import deck_options as option_views
from bot.views import decks as views
from bot.views.general import working

_DECK_BYTES = 200


def command(tx: Tx, message: Message) -> Screen:
    typed = message.text.plain.strip()
    if not typed:
        return listing(tx, 0)
    found = naming.deck_or_question(tx, typed, Verb.DECK)
    return show(tx, found) if isinstance(found, int) else found


def listing(tx: Tx, page: int) -> Screen:
    return show(tx, 0, page)


def show(tx: Tx, deck_id: int, page: int = 0) -> Screen:
    return views.level(deck_tree.level(tx, deck_id, page), adding.home_deck(tx))


def use(tx: Tx, deck_id: int) -> Screen:
    decks.make_home(tx, deck_id)
    return show(tx, deck_id)


def pause(tx: Tx, deck_id: int, paused: int) -> Screen:
    decks.pause(tx, deck_id, bool(paused))
    return show(tx, deck_id)


def ask_name(tx: Tx, deck_id: int) -> Screen:
    return views.ask_name(deck_id, decks.require(tx, deck_id).name if deck_id else "")


def name_typed(tx: Tx, message: Message, deck_id: int) -> Screen:
    own = deck_tree.own_counts(tx)  # after the change, this could not leave the shared thread
    if deck_id:
        decks.rename(tx, deck_id, message.text.plain)
    else:
        deck_id = named_or_new(tx, deck_name(message))
        decks.make_home(tx, deck_id)
    return views.level(deck_tree.level(tx, deck_id, own=own), adding.home_deck(tx))


def ask_delete(tx: Tx, deck_id: int) -> Screen:
    return views.confirm_delete(_counted(tx, deck_id))


def delete(tx: Tx, deck_id: int, cards_then: int) -> Screen | Reply:
    counted = _counted(tx, deck_id)
    if counted.total > cards_then:  # the user agreed to fewer
        return views.confirm_delete(counted)
    return Reply((working(views.deleting()),), job=decks.delete(tx, deck_id))


def options(tx: Tx, deck_id: int, saved: bool = False) -> Screen:
    deck = decks.require(tx, deck_id)
    return option_views.options(deck, deck_tree.above(tx, deck.name), saved)


def set_option(tx: Tx, deck_id: int, option: int, value: int) -> Screen:
    if option == Option.SHARE:
        decks.set_options(tx, deck_id, share=list(Share)[value])
    elif option == Option.SHUFFLED:
        decks.set_options(tx, deck_id, shuffled=bool(value))
    elif value == option_views.NO_LIMIT or 0 <= value <= MOST_NEW_A_DAY:
        decks.set_limit(tx, deck_id, None if value == option_views.NO_LIMIT else value)
    else:
        raise UserError(option_views.bad_limit())
    return options(tx, deck_id, saved=True)


def limit_typed(tx: Tx, message: Message, deck_id: int) -> Screen | None:
    number = settings.number_in(message.text.plain)
    return None if number is None else set_option(tx, deck_id, Option.LIMIT, number)


def named_or_new(tx: Tx, name: str) -> int:
    """Return the id of the deck of that name, which is made if the quota allows."""
    if named(tx, name) is None:
        room.take(tx, _DECK_BYTES)
    return ensure(tx, name)


def deck_name(message: Message) -> str:
    return decks.checked_name(message.text.plain)


def _counted(tx: Tx, deck_id: int) -> DeckCount:
    return deck_tree.counted(tx, decks.require(tx, deck_id).name)
