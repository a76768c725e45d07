"""Both directions, on a deck."""

from bot.actions import decks, directions
from bot.handlers import room
from bot.model.conversation import Reply
from bot.model.jobs import SetDirections
from bot.store.directions import counts
from bot.store.tx import Tx
from bot.views import directions as views
from bot.views.general import working

_CARD_BYTES = 250


def set_on_deck(tx: Tx, deck_id: int, both: int) -> Reply:
    deck = decks.require(tx, deck_id)
    reached = directions.reached(tx, deck)
    one_way, reverse = counts(tx, reached)
    if both:
        room.take(tx, one_way * _CARD_BYTES)
    return Reply((working(views.changing()),), job=SetDirections(deck_id, bool(both), reached, reverse))
