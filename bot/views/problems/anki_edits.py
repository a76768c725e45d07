"""Why a change to a field of an Anki note is refused."""

from bot.errors import Reason
from bot.language.translation import _, pgettext


def unfit_fields() -> str:
    return _("This note's fields no longer fit its note type. Import it from Anki again.")


def spoils_card(fault: Reason) -> str:
    # Translators: {fault} is a whole sentence about the card, such as "Its question is blank".
    return _("That change was not saved, because it would spoil a card. {fault}.", fault=fault)


def nothing_hidden() -> str:
    example = _gap(1, pgettext("example inside a gap", "like this"))
    # Translators: a spoiler is Telegram's formatting for hidden text. {example} shows how a gap is typed.
    return _("A fill-in-the-gap card needs something hidden: a spoiler, or {example}.", example=example)


def empty_gap(gap: int) -> str:
    example = _gap(gap, pgettext("example inside a gap", "answer"))
    # Translators: {gap} is the gap's name, such as c2. {example} shows how it is typed.
    return _("Gap {gap} has no answer in it. Write it as {example}.", gap=f"c{gap}", example=example)


def file_in_gap() -> str:
    return _("A gap of this field hides a picture or a sound, which an edit here would give away.")


def _gap(number: int, words: str) -> str:
    return f"{{{{c{number}::{words}}}}}"
