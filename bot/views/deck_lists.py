"""One level of the tree of decks as text and buttons, for /decks and for choosing a deck."""

from collections.abc import Callable, Iterator, Sequence

from bot.content import paths
from bot.content.labels import shorten
from bot.content.text import Text, bold
from bot.language.translation import N_, _, ngettext, pgettext
from bot.model.cards import Deck
from bot.model.conversation import Button, Screen
from bot.model.decks import DECKS_A_PAGE, DeckOptions, Share
from bot.model.stats import DeckCount, DeckLevel
from bot.views.layout import ROW_WIDTH, Row, lines, paired, screen, ticked
from bot.views.wording import card_count

_FAR_PAGES = 10
_SHARES = {
    # Translators: under a deck's name: it gets more of the day's new cards than other decks.
    Share.MORE: N_("more new cards"),
    Share.FEWER: N_("fewer new cards"),
    Share.NONE: N_("no new cards"),
    # Translators: under a deck's name: its new cards come after those of all other decks.
    Share.LAST: N_("new cards last"),
}

Opening = Callable[[str, int, int], Button]  # from a label, a deck's id (0 for the top level) and a page
Choosing = Callable[[str, int], Button]  # from a label and a deck's id


def on_page(decks: Sequence[DeckCount], page: int) -> Sequence[DeckCount]:
    return decks[page * DECKS_A_PAGE :][:DECKS_A_PAGE]


def deck_label(deck: Deck) -> str:
    return shorten(paths.leaf(deck.name), ROW_WIDTH)


def entry(counted: DeckCount, name: str, home: str = "") -> Text:
    """Describe a deck under `name`: its marks, its counts, and any options that it has."""
    deck, marks = counted.deck, ""
    if deck.stopped:
        marks = " ⏸ " + pgettext("a deck is", "paused")
    return lines(
        bold(name) + marks + (" 📥" if deck.name == home else ""),
        " · ".join((card_count(counted.total), due_and_waiting(counted.due, counted.waiting))),
        " · ".join(_options(deck.options)),
    )


def due_and_waiting(due: int, waiting: int) -> str:
    # Translators: in a list of counts: cards that are to be reviewed today.
    to_review = ngettext("{n} due", "{n} due", due)
    # Translators: in a list of counts: new cards that have never been shown.
    return " · ".join((to_review, ngettext("{n} waiting", "{n} waiting", waiting)))


def listed(decks: Sequence[DeckCount], page: int, home: str = "") -> Text:
    return lines(*(entry(each, paths.leaf(each.deck.name), home) for each in on_page(decks, page)))


def page_line(decks: Sequence[DeckCount], page: int) -> str | None:
    pages = -(-len(decks) // DECKS_A_PAGE)
    return _("Page {page} of {pages}", page=page + 1, pages=pages) if pages > 1 else None


def page_steps() -> tuple[tuple[str, int], ...]:
    """List the labels of the buttons that turn pages, each with how far it goes."""
    return ("« 10", -_FAR_PAGES), (_("‹ Previous"), -1), (_("Next ›"), 1), ("10 »", _FAR_PAGES)


def deck_buttons(
    decks: Sequence[DeckCount], page: int, parent_id: int, opening: Opening, choosing: Choosing, ticked_name: str = ""
) -> list[Row]:
    """Lay out a page of decks and the ways to other pages. One with decks inside is opened, and any other chosen."""
    buttons = []
    for each in on_page(decks, page):
        label = ticked(deck_label(each.deck), each.deck.name == ticked_name)
        buttons.append(opening(f"{label} ›", each.deck.id, 0) if each.inner else choosing(label, each.deck.id))
    last = (len(decks) - 1) // DECKS_A_PAGE
    return [
        *paired(buttons),
        [opening(label, parent_id, page + step) for label, step in page_steps() if 0 <= page + step <= last],
    ]


def picker(question: str, level: DeckLevel, opening: Opening, choosing: Choosing, now_in: str, *more: Row) -> Screen:
    """Ask to which deck something is to move. `now_in` names its present deck, if it has only one."""
    here = level.counted
    return screen(
        # Translators: "it" is a card.
        lines(question, _("It is now in {deck}.", deck=now_in) if paths.parent(now_in) else None),
        entry(here, here.deck.name) if here else None,
        listed(level.children, level.page),
        page_line(level.children, level.page),
        buttons=[
            *deck_buttons(level.children, level.page, here.deck.id if here else 0, opening, choosing, now_in),
            (choosing(_("Move here"), here.deck.id), opening(pgettext("button", "‹ Up"), level.parent_id, 0))
            if here
            else None,
            *more,
        ],
    )


def _options(options: DeckOptions) -> Iterator[str]:
    if options.share in _SHARES:
        yield _(_SHARES[options.share])
    if most := options.most_a_day:
        # Translators: under a deck's name: its daily limit of new cards.
        yield ngettext("at most {n} new a day", "at most {n} new a day", most)
    if options.shuffled:
        yield pgettext("a deck's new cards are", "shuffled")
