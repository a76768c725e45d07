"""A deck's share of the new cards, its daily limit, and their order."""

from collections.abc import Sequence

from bot.content import paths
from bot.content.text import bold, italic
from bot.language.translation import N_, _, ngettext, npgettext, pgettext
from bot.model.cards import Deck
from bot.model.conversation import Asked, Button, Screen, Verb
from bot.model.decks import MOST_NEW_A_DAY, Option, Share
from bot.views.layout import ask, button, lines, screen, ticked

NO_LIMIT = -1
_LIMITS = (3, 5, 10, 20)
_AT_THE_TOP = {
    # Translators: in these five, "it" is a deck.
    Share.NORMAL: N_("It takes turns with your other decks for the day's new cards."),
    Share.MORE: N_("It gets twice as many of the day's new cards as a normal deck."),
    Share.FEWER: N_("It gets half as many of the day's new cards as a normal deck."),
    Share.NONE: N_("It gives no new cards. Those that you have begun are still reviewed."),
    Share.LAST: N_("It gives new cards only when no other deck has any to give."),
}
_INSIDE = {
    Share.NORMAL: N_("Its new cards come in their turn within {deck}."),
    Share.MORE: N_("Its new cards come before the rest of {deck}."),
    Share.FEWER: N_("Its new cards come after the rest of {deck}."),
}


def options(deck: Deck, above: Sequence[Deck], saved: bool = False) -> Screen:
    chosen = deck.options

    def choice(label: str, option: Option, value: int, current: bool) -> Button:
        return button(ticked(label, current), Verb.SET_DECK_OPTION, deck.id, option, value)

    limits = [
        # Translators: a button: so many new cards a day.
        choice(npgettext("new cards", "{n} a day", "{n} a day", limit), Option.LIMIT, limit, limit == chosen.limit)
        for limit in _LIMITS
    ]
    return screen(
        italic(_("Saved.")) if saved else None,
        bold(_("New cards from {deck}", deck=deck.name)),
        lines(_share(deck), *(() if chosen.share is Share.NONE else (_limit(deck), _order(deck, above)))),
        lines(*map(_inherited, above)),
        _("The day's total stays as it is. Tap a choice, or send a number as the daily limit."),
        buttons=[
            *(
                [
                    choice(label, Option.SHARE, list(Share).index(each), each is chosen.share)
                    for each, label in row.items()
                ]
                for row in _share_rows()
            ),
            (choice(_("No limit"), Option.LIMIT, NO_LIMIT, chosen.limit is None), *limits[:2]),
            limits[2:],
            (
                choice(pgettext("button: order of new cards", "In order"), Option.SHUFFLED, False, not chosen.shuffled),
                choice(pgettext("button: order of new cards", "Shuffled"), Option.SHUFFLED, True, chosen.shuffled),
            ),
            button(_("‹ Back"), Verb.DECK, deck.id),
        ],
        asks=ask(Asked.DECK_LIMIT, deck.id),
    )


def bad_limit() -> str:
    # Translators: "No limit" is a button.
    return _("Send a whole number from 0 to {most}, or tap No limit.", most=MOST_NEW_A_DAY)


def _share_rows() -> tuple[dict[Share, str], ...]:
    return (
        {
            Share.FEWER: pgettext("button: how many new cards", "Fewer"),
            Share.NORMAL: pgettext("button: how many new cards", "Normal"),
            Share.MORE: pgettext("button: how many new cards", "More"),
        },
        {
            Share.NONE: pgettext("button: how many new cards", "None"),
            # Translators: this deck gives new cards only after all other decks.
            Share.LAST: pgettext("button: how many new cards", "After all others"),
        },
    )


def _share(deck: Deck) -> str:
    share = deck.options.share
    if paths.parent(deck.name) and share in _INSIDE:
        return _(_INSIDE[share], deck=paths.top(deck.name))
    return _(_AT_THE_TOP[share])


def _limit(deck: Deck) -> str:
    if limit := deck.options.limit:
        # Translators: "it" is a deck, and the number counts new cards.
        return ngettext("It gives at most {n} a day.", "It gives at most {n} a day.", limit)
    # Translators: "it" is a deck.
    return _("It has no daily limit of its own.")


def _order(deck: Deck, above: Sequence[Deck]) -> str:
    if shuffling := next((each for each in above if each.options.shuffled), None):
        # Translators: "they" are a deck's new cards.
        return _("They come shuffled, like all those of {deck}.", deck=shuffling.name)
    # Translators: "they" are a deck's new cards.
    return _("They come shuffled.") if deck.options.shuffled else _("They come in the order in which they were added.")


def _inherited(above: Deck) -> str | None:
    most = above.options.most_a_day
    if most is None:
        return None
    if not most:
        return _("{deck} gives no new cards, and that holds here too.", deck=above.name)
    # Translators: the number counts new cards.
    return ngettext(
        "{deck} gives at most {n} a day in all, and that holds here too.",
        "{deck} gives at most {n} a day in all, and that holds here too.",
        most,
        deck=above.name,
    )
