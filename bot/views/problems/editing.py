"""Why a card cannot be changed."""

from bot.language.translation import _, pgettext
from bot.views.card_words import worded


def card_deleted() -> str:
    return _("That card has been deleted.")


def deck_deleted() -> str:
    return _("That deck has been deleted.")


def field_gone() -> str:
    # Translators: Edit is a button.
    return _("This card no longer has that field. Open Edit again.")


def nothing_hidden() -> str:
    words = pgettext("in a gap", "like this")
    # Translators: a spoiler is Telegram's formatting for hidden text. {example} is {{c1::like this}}.
    return _("A fill-in-the-gap card needs something hidden: a spoiler, or {example}.", example=f"{{{{c1::{words}}}}}")


def no_card_left() -> str:
    # Translators: Delete is a button.
    return _("That would leave no card. Use Delete instead.")


def empty_question() -> str:
    return _("That would leave the question empty, so nothing was changed.")


def empty_answer() -> str:
    return _("That would leave the answer empty, so nothing was changed.")


def studied_gap(card: str) -> str:
    return _("That would remove “{card}”, which you have studied. Keep its gap, or reset it first.", card=worded(card))


def studied_card(card: str) -> str:
    return _("That would remove “{card}”, which you have studied. Reset it first.", card=worded(card))
