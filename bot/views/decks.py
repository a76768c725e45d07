"""/decks."""

from collections.abc import Sequence

from bot.content import paths
from bot.content.labels import shorten
from bot.content.text import bold, code, italic
from bot.language.translation import _, ngettext, pgettext
from bot.model.cards import Deck
from bot.model.conversation import Asked, Button, Screen, Verb
from bot.model.stats import DeckCount, DeckLevel
from bot.views import deck_lists, languages
from bot.views.layout import Row, ask, button, lines, screen

_MANY_DECKS = 24


def level(shown: DeckLevel, home: str, note: str = "") -> Screen:
    if shown.counted is None:
        return deck_list(shown.children, home, shown.page, note)
    return deck(shown.counted, home, shown, note)


def deck_list(decks: Sequence[DeckCount], home: str, page: int, note: str = "") -> Screen:
    """Show the top-level decks."""
    many = sum(1 + each.inner for each in decks) > _MANY_DECKS
    return screen(
        italic(note),
        deck_lists.listed(decks, page, home) or _("No decks yet."),
        deck_lists.page_line(decks, page),
        lines(
            _("New cards go to {deck}.", deck=home),
            _("/decks with a part of a name goes straight to that deck.") if many else None,
        ),
        buttons=[*_children(decks, page, 0), button(_("New deck"), Verb.NAME_DECK, 0)],
    )


def deck(counted: DeckCount, home: str, around: DeckLevel | None = None, note: str = "") -> Screen:
    """Show one deck, a page of those inside it, and on the first page what can be done to it."""
    around = around or DeckLevel(counted)
    this, children, page = counted.deck, around.children, around.page
    pausing = next((each for each in around.above if each.paused), None)
    return screen(
        italic(note),
        deck_lists.entry(counted, this.name, home),
        languages.of_deck(this, around.above),
        _why_paused(counted, pausing),
        deck_lists.listed(children, page, home),
        deck_lists.page_line(children, page),
        buttons=[
            *_children(children, page, this.id),
            *(() if page else _actions(counted, pausing)),
            (
                _opening(_("‹ Back"), around.parent_id, 0),
                button(_("Put new cards here"), Verb.USE_DECK, this.id) if this.name != home and not page else None,
            ),
        ],
    )


def ask_name(deck_id: int, name: str = "") -> Screen:
    request = _("Send the deck's new name.") if deck_id else _("Send a name for the new deck. New cards will go there.")
    if not deck_id:
        # Translators: keep the :: between the two names, which may be translated.
        hint = _("A name such as Spanish::Verbs puts it inside another deck.")
    elif parent := paths.parent(name):
        # Translators: keep each ::. "Other" and "Name" stand for any decks' names.
        hint = _(
            "It stays inside {deck}. To move it, send a whole name such as Other::Name, or ::Name for the top.",
            deck=parent,
        )
    else:
        # Translators: keep the ::. "Other" and "Name" stand for any decks' names.
        hint = _("A name such as Other::Name moves it inside another deck.")
    return screen(
        code(name) if name else None,
        lines(bold(request), hint),
        buttons=[_opening(pgettext("button", "Cancel"), deck_id, 0)],
        asks=ask(Asked.DECK_NAME, deck_id),
    )


def confirm_delete(counted: DeckCount) -> Screen:
    deck_id = counted.deck.id
    return screen(
        " ".join((_deletion(counted), _("This cannot be undone. /export keeps a copy."))),
        buttons=[
            (
                button(pgettext("button", "Delete"), Verb.DELETE_DECK, deck_id, counted.total, colour="danger"),
                button(pgettext("button", "Cancel"), Verb.DECK, deck_id),
            )
        ],
    )


def unknown(typed: str) -> str:
    return _("You have no deck called “{name}”. Plain /decks lists them.", name=shorten(typed, 60))


def deleting() -> str:
    return pgettext("work in progress", "Deleting")


def deleted() -> str:
    return _("Deck deleted.")


def _deletion(counted: DeckCount) -> str:
    name, cards = counted.deck.name, counted.total
    if not counted.inner:
        return ngettext("Delete {deck} and its {n} card?", "Delete {deck} and its {n} cards?", cards, deck=name)
    question = ngettext(
        "Delete {deck} and the {n} deck inside it?",
        "Delete {deck} and the {n} decks inside it?",
        counted.inner,
        deck=name,
    )
    return " ".join((question, ngettext("Together they hold {n} card.", "Together they hold {n} cards.", cards)))


def _actions(counted: DeckCount, pausing: Deck | None) -> list[Row]:
    this = counted.deck
    as_scope = -this.id  # see bot.handlers.naming.chosen
    resume_above = pausing and button(
        # Translators: a button that ends the pause of the deck around this one.
        _("Resume {deck}", deck=shorten(paths.leaf(pausing.name), 28)),
        Verb.PAUSE_DECK,
        pausing.id,
        False,
    )
    switch = pgettext("button: a deck", "Resume") if this.paused else pgettext("button: a deck", "Pause")
    start = button(_("Start review"), Verb.REVIEW_DECK, this.id, colour="primary")
    return [
        resume_above or (start if counted.total and not this.paused else None),
        (
            button(pgettext("button: of a deck", "New cards"), Verb.DECK_OPTIONS, this.id),
            button(pgettext("button", "Stats"), Verb.STATS, as_scope) if counted.total else None,
            button(pgettext("button", "Export"), Verb.EXPORT_SCOPE, as_scope) if counted.total else None,
        ),
        (
            button(pgettext("button", "Languages"), Verb.DECK_LANGUAGES, this.id),
            button(pgettext("button", "Share"), Verb.SHARE, this.id) if counted.total else None,
        ),
        # Translators: a button that has each card asked from its answer as well.
        button(_("Both directions"), Verb.DECK_DIRECTIONS, this.id, True) if counted.total else None,
        (
            button(pgettext("button", "Rename"), Verb.NAME_DECK, this.id),
            button(switch, Verb.PAUSE_DECK, this.id, not this.paused) if not pausing else None,
            button(pgettext("button", "Delete"), Verb.ASK_DELETE_DECK, this.id),
        ),
    ]


def _why_paused(counted: DeckCount, pausing: Deck | None) -> str | None:
    if pausing:
        return _("It is paused because {deck} is.", deck=pausing.name)
    if not counted.deck.paused:
        return None
    if counted.inner:
        return _(
            "While it is paused its cards, and those of the decks inside it, are neither shown nor counted as due."
        )
    return _("While it is paused its cards are neither shown nor counted as due.")


def _children(decks: Sequence[DeckCount], page: int, parent_id: int) -> list[Row]:
    return deck_lists.deck_buttons(decks, page, parent_id, _opening, lambda label, deck_id: _opening(label, deck_id, 0))


def _opening(label: str, deck_id: int, page: int) -> Button:
    return button(label, Verb.DECK, deck_id, page) if deck_id else button(label, Verb.DECKS, page)
