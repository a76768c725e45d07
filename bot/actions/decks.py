"""Making, renaming, pausing and deleting decks. What is done to a deck reaches those inside it."""

from dataclasses import replace
from typing import Any

from bot.actions import adding
from bot.content import paths
from bot.content.notes import MAX_NAME_LENGTH
from bot.errors import UserError, because
from bot.model.cards import Deck
from bot.model.decks import Share
from bot.model.jobs import DeleteDeck
from bot.store import decks, exams, levels, plans, users
from bot.store.pending import Settled
from bot.store.tx import Tx


def require(tx: Tx, deck_id: int) -> Deck:
    deck = decks.find(tx, deck_id)
    if deck is None:
        raise Settled(because("decks.deleted"))
    return deck


def checked_name(typed: str, inside: str = "") -> str:
    """Return the whole name that typed text stands for. One with no :: in it belongs `inside` that deck."""
    name = paths.tidy(typed)
    whole = f"{inside}{paths.SEPARATOR}{name}" if inside and paths.SEPARATOR not in typed else name
    if not name or len(whole) > MAX_NAME_LENGTH or whole.startswith("#"):
        raise UserError(because("decks.bad_name", limit=MAX_NAME_LENGTH))
    return whole


def make_home(tx: Tx, deck_id: int) -> None:
    """Have new cards go to this deck."""
    users.update(tx, deck_id=require(tx, deck_id).id)


def pause(tx: Tx, deck_id: int, paused: bool) -> None:
    """Pause or resume a deck. One inside it that was paused by itself stays paused."""
    decks.set_paused(tx, require(tx, deck_id).id, paused)
    _replan_exams(tx)


def set_options(tx: Tx, deck_id: int, **changes: Any) -> None:
    deck = require(tx, deck_id)
    options = replace(deck.options, **changes)
    decks.set_options(tx, deck_id, options)
    if options.most_a_day != deck.options.most_a_day:
        plans.discard_today(tx)  # it records how many new cards were within reach


def set_limit(tx: Tx, deck_id: int, limit: int | None) -> None:
    """Set a deck's daily limit. 0 means that it gives no new cards, and any other number that it gives some."""
    share = require(tx, deck_id).options.share
    if limit == 0:
        set_options(tx, deck_id, share=Share.NONE)
    else:
        set_options(tx, deck_id, limit=limit, share=Share.NORMAL if limit and share is Share.NONE else share)


def rename(tx: Tx, deck_id: int, typed: str) -> None:
    """Rename a deck and those inside it. A name with :: in it is a whole path, and so can move them."""
    old, every = require(tx, deck_id).name, decks.every(tx)
    new = checked_name(typed, paths.parent(old))
    if new.casefold() != old.casefold():
        if any(paths.is_within(deck.name, new) for deck in every):
            raise UserError(because("decks.name_taken", name=new))
        if paths.is_within(new, old):
            raise UserError(because("decks.inside_itself"))
    depth, home = len(paths.ancestors(old)), adding.home_deck(tx)
    for deck in (deck for deck in every if paths.is_within(deck.name, old)):
        # The deck's name may spell its parent in another case, and so at another length.
        name = new + deck.name[len([*paths.ancestors(deck.name), deck.name][depth]) :]
        if len(name) > max(MAX_NAME_LENGTH, len(deck.name)):
            raise UserError(because("decks.inner_name_too_long", limit=MAX_NAME_LENGTH))
        if deck.name == home:
            users.update(tx, deck_id=deck.id)
        decks.rename(tx, deck.id, name)
        levels.rename(tx, deck.name, name)


def delete(tx: Tx, deck_id: int) -> DeleteDeck:
    """Take a deck and those inside it out of every list, and return the job that deletes their cards."""
    name = require(tx, deck_id).name
    doomed = [deck for deck in decks.every(tx) if paths.is_within(deck.name, name)]
    _replan_exams(tx)
    for deck in reversed(doomed):  # innermost first, so that a paused parent has none left to release
        decks.mark_deleting(tx, deck.id)
        levels.forget(tx, deck.name)
        if tx.user.deck_id == deck.id:
            users.update(tx, deck_id=None)
    inner = tuple(deck.id for deck in doomed if deck.id != deck_id)
    return DeleteDeck(deck_id, inner, decks.named(tx, paths.parent(name)) or 0)


def _replan_exams(tx: Tx) -> None:
    if exams.running(tx):
        plans.discard_today(tx)
