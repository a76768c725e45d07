"""Why a card from Anki is skipped. Each is a line of an import's report, and has no full stop."""

from bot.errors import Reason
from bot.language.translation import _, ngettext


def no_note() -> str:
    # Translators: why some cards were skipped. In Anki, a note holds the text from which cards are made.
    return _("Cards whose note is missing")


def odd_number() -> str:
    # Translators: why a card was skipped. The cards that are made from one Anki note are numbered.
    return _("Its number within the note is repeated or impossible")


def no_note_type() -> str:
    # Translators: why a card was skipped. "Note type" is Anki's term for the layout of a note's fields and cards.
    return _("Anki cannot show it: its note type is missing")


def damaged_note_type() -> str:
    # Translators: why a card was skipped.
    return _("Anki cannot show it: its note type is damaged")


def no_template() -> str:
    # Translators: why a card was skipped.
    return _("Anki cannot show it: its template is missing")


def faulty_template(tag: str) -> str:
    # Translators: why a card was skipped. {tag} quotes a piece of its template.
    return _("Anki cannot show it: its template has a mistake at {tag}", tag=tag)


def not_drawn() -> str:
    # Translators: why a card was skipped.
    return _("Anki cannot show it: the card or its template is damaged")


def no_gap() -> str:
    # Translators: why a card was skipped. A gap is the hidden part of a fill-in-the-gap card.
    return _("Anki cannot show it: the gap that it asks about is not in its text")


def blank_in_anki() -> str:
    # Translators: why a card was skipped.
    return _("Anki cannot show it: its question is blank")


def blank_question() -> str:
    # Translators: why a card was skipped.
    return _("Its question is blank")


def too_long(most: int) -> str:
    # Translators: why a card was skipped. Its sides are its question and its answer.
    return ngettext("A side is longer than {n} character", "A side is longer than {n} characters", most)


def too_intricate() -> str:
    # Translators: why a card was skipped.
    return _("Its formatting is too intricate to tell what it hides")


def unreadable_masks() -> str:
    # Translators: why a card was skipped.
    return _("The shapes that cover parts of its picture cannot be read")


def nothing_to_mask(loss: Reason) -> str:
    # Translators: why a card was skipped. {loss} is a whole sentence, such as "map.png is not in the package".
    return _("It cannot be asked without its picture. {loss}", loss=loss)


def scripted_masks() -> str:
    # Translators: why a card was skipped. A script is a program inside an Anki card, which the bot does not run.
    return _("A script draws it, and without the script its picture shows the answer")


def scripted_question() -> str:
    # Translators: why a card was skipped. A script is a program inside an Anki card, which the bot does not run.
    return _("A script draws it, and its fields do not tell which is the question")


def scripted_answer() -> str:
    # Translators: why a card was skipped.
    return _("A script draws it, and its fields do not tell which is the answer")


def scripted_gap() -> str:
    # Translators: why a card was skipped.
    return _("A script draws it, and its fields do not tell what it asks")


def scripted_options() -> str:
    # Translators: why a multiple-choice card was skipped.
    return _("A script draws it, and its fields do not tell which option is right")


def encrypted() -> str:
    # Translators: why a card was skipped.
    return _("A script draws it, from fields that are encrypted")
