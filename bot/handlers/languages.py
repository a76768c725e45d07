"""The Languages button on a deck's screen."""

from bot.actions import adding, deck_tree, decks
from bot.errors import UserError
from bot.model.conversation import Screen
from bot.model.incoming import Message
from bot.parsing import languages as parsing
from bot.store.tx import Tx
from bot.views import card_changes
from bot.views import decks as deck_views
from bot.views import languages as views


def ask(tx: Tx, deck_id: int) -> Screen:
    deck = decks.require(tx, deck_id)
    return views.ask_languages(deck, deck_tree.above(tx, deck.name))


def typed(tx: Tx, message: Message, deck_id: int) -> Screen:
    try:
        chosen = parsing.read(message.text.plain)
    except parsing.NotLanguages as error:
        raise UserError(views.not_languages(error.unknown, error.nearest)) from error
    own = deck_tree.own_counts(tx)  # after the change, this could not leave the shared thread
    decks.set_options(tx, deck_id, languages=chosen)
    return deck_views.level(deck_tree.level(tx, deck_id, own=own), adding.home_deck(tx), card_changes.saved())
