"""What each kind of note is called."""

from typing import NamedTuple

from bot.content.notes import Kind
from bot.language.translation import N_, _


class Wording(NamedTuple):
    name: str = ""  # among a card's facts
    change: str = ""  # on the editor's button that makes a note this kind


WORDING = {
    # Translators: a button. The card is then asked from question to answer only.
    Kind.BASIC: Wording(change=N_("Make it one-way")),
    # Translators: the card is also asked from answer to question. With a capital it is a button.
    Kind.BOTH: Wording(N_("both directions"), N_("Both directions")),
    # Translators: a kind of card: a text with some words hidden.
    Kind.CLOZE: Wording(N_("fill in the gap")),
    Kind.TRUE_FALSE: Wording(N_("true/false"), N_("Make it true/false")),
    Kind.SECTION: Wording(),
}


def kind_name(kind: Kind) -> str:
    """Name the kind, or return "" for one that needs no mention."""
    name = WORDING[kind].name
    return name and _(name)


def change_to(kind: Kind) -> str:
    return _(WORDING[kind].change)
