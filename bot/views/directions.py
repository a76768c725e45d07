"""A deck's directions."""

from bot.content.text import bold
from bot.language.translation import _, pgettext
from bot.model.conversation import Screen, Verb
from bot.views.layout import button, lines, screen


def outcome(name: str, deck_id: int, both: bool, changed: int, reverse: int) -> Screen:
    """Report that `changed` reverse cards were added or removed, which leaves the deck with `reverse` of them."""
    offers_one = both and reverse > 0
    return screen(
        bold(name),
        lines(*(_added(changed, reverse) if both else _removed(changed, reverse))),
        # Translators: "One direction" is a button.
        _("One direction removes the reverse cards that you have not studied.") if offers_one else None,
        buttons=[
            button(_("One direction"), Verb.DECK_DIRECTIONS, deck_id, False) if offers_one else None,
            button(_("‹ Back"), Verb.DECK, deck_id),
        ],
    )


def changing() -> str:
    return pgettext("work in progress", "Changing the deck")


def _added(added: int, reverse: int) -> tuple[str, ...]:
    if added:
        return (
            _("Reverse cards added: {number}.", number=added),
            _("A reverse card shows you the answer and asks for the question."),
            _("They join your reviews at your pace, and your progress is kept."),
        )
    if reverse:
        # Translators: the cards of a deck.
        return (_("Its cards are already asked in both directions."),)
    return (
        # Translators: "it" is a deck.
        _("It has no cards that can be turned round."),
        _("Fill-in-the-gap cards and true/false statements have one direction."),
    )


def _removed(removed: int, kept: int) -> tuple[str, ...]:
    return (
        _("Reverse cards removed: {number}.", number=removed),
        _("Reverse cards that stay, since you have studied them: {number}.", number=kept) if kept else "",
    )
