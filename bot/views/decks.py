"""/decks."""

from collections.abc import Sequence

from bot.content.text import bold, italic
from bot.model.conversation import Asked, Screen, Verb
from bot.model.stats import DeckCount
from bot.views.cards import DECKS_A_PAGE, deck_label
from bot.views.layout import ask, button, grid, lines, pager, screen
from bot.views.wording import count


def deck_list(decks: Sequence[DeckCount], home: str, page: int, note: str = "") -> Screen:
    shown = decks[page * DECKS_A_PAGE :][:DECKS_A_PAGE]
    return screen(
        italic(note),
        lines(*(lines(bold(each.deck.name) + _marks(each, home), _counts(each)) for each in shown)) or "No decks yet.",
        f"New cards go to {home}.",
        buttons=[
            *grid([button(deck_label(each.deck), Verb.DECK, each.deck.id) for each in shown], 2),
            pager(page, len(decks), DECKS_A_PAGE, Verb.DECKS),
            button("New deck", Verb.NAME_DECK, 0),
        ],
    )


def deck(counted: DeckCount, home: str) -> Screen:
    deck_id, paused = counted.deck.id, counted.deck.paused
    return screen(
        lines(bold(counted.deck.name) + _marks(counted, home), _counts(counted)),
        "While it is paused its cards are neither shown nor counted as due." if paused else None,
        buttons=[
            button("Start review", Verb.REVIEW_DECK, deck_id, colour="primary")
            if counted.total and not paused
            else None,
            button("Put new cards here", Verb.USE_DECK, deck_id) if counted.deck.name != home else None,
            (
                button("Rename", Verb.NAME_DECK, deck_id),
                button("Resume" if paused else "Pause", Verb.PAUSE_DECK, deck_id, not paused),
                button("Delete", Verb.ASK_DELETE_DECK, deck_id),
            ),
            button("‹ Back", Verb.DECKS, 0),
        ],
    )


def ask_name(deck_id: int) -> Screen:
    return screen(
        bold("Send the deck's new name." if deck_id else "Send a name for the new deck. New cards will go there."),
        buttons=[button("Cancel", Verb.DECKS, 0)],
        asks=ask(Asked.DECK_NAME, deck_id),
    )


def confirm_delete(counted: DeckCount) -> Screen:
    deck_id = counted.deck.id
    return screen(
        f"Delete {counted.deck.name} and its {count(counted.total, 'card')}? "
        "This cannot be undone. /export keeps a copy.",
        buttons=[
            (
                button("Delete", Verb.DELETE_DECK, deck_id, counted.total, colour="danger"),
                button("Cancel", Verb.DECK, deck_id),
            )
        ],
    )


def _counts(counted: DeckCount) -> str:
    return f"{count(counted.total, 'card')} · {counted.due:,} due · {counted.waiting:,} waiting"


def _marks(counted: DeckCount, home: str) -> str:
    return (" ⏸ paused" if counted.deck.paused else "") + (" 📥" if counted.deck.name == home else "")
