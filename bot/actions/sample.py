"""A small deck to try the bot on."""

from collections.abc import Sequence
from importlib import import_module

from bot.actions import adding
from bot.content import words
from bot.content.drafts import Draft
from bot.model.decks import DeckOptions, Share
from bot.store import cards, decks, notes
from bot.store.tx import Tx

Editions = Sequence[Sequence[Draft]]  # the same notes in each language, the learner's first


def missing(tx: Tx, editions: Editions) -> list[Draft]:
    """List the sample's notes that the user has in no language."""
    return [
        own
        for own, *others in zip(*editions, strict=True)
        if not any(notes.cards_with_gist(tx, words.question_gist(each.content)) for each in others)
        and adding.duplicate_of(tx, own.content) is None
    ]


def add(tx: Tx, editions: Editions = ()) -> int:
    """Add the missing notes, behind all of the user's own, and return how many cards the sample has."""
    # A caller from an earlier release gives none. The view is found by name, as it is for an error's words.
    editions = editions or import_module("bot.views.sample").editions()
    is_new = decks.named(tx, editions[0][0].deck) is None
    for draft in missing(tx, editions):
        card = adding.save(tx, draft)
        cards.update(tx, card.id, pass_day=None, by_hand=False)
        if is_new:
            decks.set_options(tx, card.deck_id, DeckOptions(Share.LAST))
    return len(editions[0])
