"""Saving a new note."""

from collections.abc import Sized

from bot.content import cloze, kinds, words
from bot.content.drafts import Draft
from bot.content.notes import MAX_SIDE_LENGTH, MAX_TAGS, Content, Source
from bot.errors import UserError, because
from bot.language import vocabulary
from bot.language.translation import languages
from bot.model.cards import Card
from bot.store import card_messages, cards, decks, insertion, notes
from bot.store.tx import Tx, one_read

PASSES_A_DAY = 5


def home_deck(tx: Tx) -> str:
    """Name the deck where new cards go."""
    deck = decks.find(tx, tx.user.deck_id)
    if deck:
        return deck.name
    # The default deck keeps the name that it was made with, whatever language is spoken later.
    # Their own language comes first, since an import may bring someone else's default deck.
    made = (name for name in map(_default_deck, (tx.language, *languages())) if decks.named(tx, name) is not None)
    return next(made, None) or _default_deck(tx.language)


def _default_deck(language: str) -> str:
    return str(vocabulary.load(language)["decks"]["default"])


def check_size(content: Content) -> None:
    check_length(max(len(content.interrogate), len(content.cue), *(len(side.text) for side in content.sides)))


def check_length(longest: int) -> None:
    if longest > MAX_SIDE_LENGTH:
        raise UserError(because("adding.side_too_long", length=longest, most=MAX_SIDE_LENGTH))


def check_gaps(content: Content, before: Content | None = None) -> None:
    """Refuse a gap with no answer, unless the note had it `before`, as it may where a gap hides a picture."""
    had = cloze.empty_gaps(kinds.gapped_text(before)) if before else []
    for number in cloze.empty_gaps(kinds.gapped_text(content)):
        if number not in had:
            raise UserError(because("adding.empty_gap", number=number))


def check_tags(tags: Sized, had: Sized = ()) -> None:
    """Refuse too many tags, except on a note that `had` as many before there was a limit."""
    if len(tags) > max(MAX_TAGS, len(had)):
        raise UserError(because("adding.too_many_tags", total=len(tags), most=MAX_TAGS))


@one_read
def duplicate_of(tx: Tx, content: Content) -> Card | None:
    for gist in notes.nearest_gists(tx, words.question_gist(content), least_score=60, limit=20):
        for card in cards.find_all(tx, notes.cards_with_gist(tx, gist)):
            if words.duplicates(content, card.content):
                return card
    return None


def save(tx: Tx, draft: Draft) -> Card:
    """Save the note and return its first card."""
    check_size(draft.content)
    check_gaps(draft.content)
    first = insertion.insert_notes(tx, [insertion.new_note(draft, draft.deck or home_deck(tx))])
    if draft.source is not Source.IMPORTED and cards.passes_given(tx) < PASSES_A_DAY:
        cards.update(tx, first, pass_day=tx.today)
    card = cards.find_all(tx, [first])[0]
    for typed in draft.typed:
        card_messages.remember(tx, card.note_id, typed)
    return card
