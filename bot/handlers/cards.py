"""Everything on a card's menu."""

from dataclasses import replace

from bot.actions import deck_tree, drilling, editing, review
from bot.errors import UserError, because
from bot.handlers import drill as drill_handlers
from bot.handlers import review as review_handlers
from bot.handlers import searching
from bot.model.cards import FROM_DRILL, FROM_NOWHERE, FROM_REVIEW, Card, Scope
from bot.model.conversation import Reply, Screen
from bot.model.session import Step
from bot.store import cards, decks, drills, notes, pending, reviews
from bot.store.tx import Tx
from bot.views import card_changes
from bot.views import cards as views
from bot.views.layout import screen


def menu(tx: Tx, card_id: int, origin: int) -> Screen:
    return show_menu(tx, editing.require(tx, card_id), origin)


def show_menu(tx: Tx, card: Card, origin: int, note: str = "") -> Screen:
    return views.menu(card, origin, tx.today, _is_being_asked(tx, card, origin), note)


def _is_being_asked(tx: Tx, card: Card, origin: int) -> bool:
    if origin == FROM_DRILL:
        drill = drills.current(tx)
        return drill is not None and drill.queue[0].card == card.id and not drill.revealed
    session = review.unfinished(tx) if origin == FROM_REVIEW else None
    return session is not None and session.current == card.id and session.step in (Step.QUESTION, Step.REWRITE)


def back(tx: Tx, origin: int) -> Screen | Reply:
    if origin == FROM_REVIEW:
        return review_handlers.resume(tx)
    if origin == FROM_DRILL:
        return drill_handlers.resume(tx)
    return screen(card_changes.kept()) if origin == FROM_NOWHERE else searching.results(tx, origin, 0)


def done(tx: Tx, card: Card, origin: int, note: str, typed: bool = False) -> Reply:
    """Go straight back to the review or drill, or else to the menu. Only a tap can be answered with a toast."""
    if resumed := _round_resumed(tx, origin, note if typed else ""):
        return replace(resumed, toast=note)
    return Reply((show_menu(tx, editing.require(tx, card.id), origin, note),))


def _round_resumed(tx: Tx, origin: int, note: str = "") -> Reply | None:
    if origin == FROM_REVIEW:
        return Reply((review_handlers.show(review.resume(tx), note),))
    drill = drills.current(tx) if origin == FROM_DRILL else None
    return drill_handlers.show(tx, drilling.settle(tx, drill), note) if drill else None


def set_flag(tx: Tx, card_id: int, origin: int, flag: int) -> Reply:
    card = editing.require(tx, card_id)
    cards.update(tx, card_id, flag=flag)
    return done(tx, card, origin, card_changes.flagged(flag))


def preview(tx: Tx, card_id: int, origin: int) -> Screen:
    return views.preview(editing.require(tx, card_id))


def history(tx: Tx, card_id: int, origin: int) -> Screen:
    return views.history(editing.require(tx, card_id), origin, reviews.of_card(tx, card_id), tx.today)


def set_priority(tx: Tx, card_id: int, origin: int, priority: int) -> Screen:
    card = editing.update_note_cards(tx, editing.require(tx, card_id), priority=priority)
    return show_menu(tx, card, origin, card_changes.priority_set())


def choose_deck(tx: Tx, card_id: int, origin: int, page: int, deck_id: int = 0) -> Screen:
    card = editing.require(tx, card_id)
    return views.move(card, origin, deck_tree.level(tx, deck_id, page))


def move(tx: Tx, card_id: int, origin: int, deck_id: int) -> Reply:
    deck = decks.find(tx, deck_id)
    if deck is None:
        raise UserError(because("editing.deck_deleted"))
    card = editing.update_note_cards(tx, editing.require(tx, card_id), deck_id=deck.id)
    return done(tx, card, origin, card_changes.moved(deck.name))


def skip(tx: Tx, card_id: int, origin: int) -> Reply:
    card = editing.require(tx, card_id)
    editing.skip_today(tx, card)
    if origin == FROM_DRILL:
        drilling.leave_out(tx, card_id)
    return done(tx, card, origin, card_changes.skipped())


def suspend(tx: Tx, card_id: int, origin: int, suspended: int) -> Reply:
    card = editing.require(tx, card_id)
    cards.update(tx, card_id, suspended=bool(suspended))
    return done(tx, card, origin, card_changes.suspended() if suspended else card_changes.unsuspended())


def ask_reset(tx: Tx, card_id: int, origin: int) -> Screen:
    return views.confirm_reset(editing.require(tx, card_id), origin)


def reset(tx: Tx, card_id: int, origin: int, reviews_then: int) -> Screen | Reply:
    card = editing.require(tx, card_id)
    if card.state.reviews > reviews_then:  # an old button must not wipe progress made since
        return views.confirm_reset(card, origin)
    editing.reset(tx, card)
    return done(tx, card, origin, card_changes.reset())


def ask_delete(tx: Tx, card_id: int, origin: int) -> Screen:
    card = editing.require(tx, card_id)
    return views.confirm_delete(card, origin, len(cards.siblings(tx, card.note_id)) - 1)


def delete(tx: Tx, card_id: int, origin: int) -> Reply:
    note_id = editing.require(tx, card_id).note_id
    # The search comes before the deletion, after which it could not leave the shared thread.
    found = searching.results(tx, origin, 0, without_note=note_id) if pending.find(tx, Scope, origin) else None
    notes.delete(tx, note_id)
    note = card_changes.deleted()
    return replace(_round_resumed(tx, origin) or Reply((found or screen(note),)), toast=note)
