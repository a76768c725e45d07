"""Why an Anki package cannot be read at all."""

from bot.errors import Reason
from bot.language.translation import _, ngettext


def not_installed() -> str:
    # English: it is a command for the shell.
    command = "pip install '.[anki]'"
    # Translators: "anki" in lower case names an optional part of the program, and stays as it is.
    return _(
        "Anki packages need the anki extra, which is not installed. "
        "Whoever runs this bot can add it with {command} in the recallbot checkout.",
        command=command,
    )


def damaged(fault: Reason | str) -> str:
    if isinstance(fault, str):
        # English: only callers of the released `package.damaged` give words, and theirs are English.
        return f"This Anki package is damaged: {fault}. Export it from Anki again."
    # Translators: follows a sentence that says that an Anki package, which is a file, is damaged.
    advice = _("Export it from Anki again.")
    return f"{fault} {advice}"


def empty() -> str:
    return _("This Anki package is damaged: it is empty.")


def no_collection() -> str:
    # Translators: a package's collection is the database inside it, which holds its cards.
    return _("This Anki package is damaged: it holds no collection.")


def not_a_database() -> str:
    return _("This Anki package is damaged: its collection is not a database.")


def unreadable_collection() -> str:
    return _("This Anki package is damaged: its collection cannot be read.")


def unreadable_media_list() -> str:
    return _("This Anki package is damaged: its list of media files cannot be read.")


def cannot_unpack() -> str:
    return _("This Anki package cannot be read: its collection is damaged.")


def too_big(excess: Reason | str) -> str:
    if isinstance(excess, str):
        # English: only callers of the released `package.too_big` give words, and theirs are English.
        return f"This Anki package is too big: {excess}. Export it from Anki a deck at a time."
    # Translators: follows a sentence that says that an Anki package, which is a file, is too big.
    advice = _("Export it from Anki a deck at a time.")
    return f"{excess} {advice}"


def large_collection(megabytes: int) -> str:
    return _("This Anki package is too big: its collection is larger than {megabytes} MB.", megabytes=megabytes)


def large_note(megabytes: int) -> str:
    return _("This Anki package is too big: one of its notes is larger than {megabytes} MB.", megabytes=megabytes)


def large_unpacked(gigabytes: int) -> str:
    return _("This Anki package is too big: it unpacks to more than {gigabytes} GB.", gigabytes=gigabytes)


def much_text(megabytes: int) -> str:
    return _("This Anki package is too big: its cards hold more than {megabytes} MB of text.", megabytes=megabytes)


def many_files(most: int) -> str:
    return ngettext(
        "This Anki package is too big: it lists more than {n} file.",
        "This Anki package is too big: it lists more than {n} files.",
        most,
    )


def many_cards(most: int) -> str:
    return ngettext(
        "This Anki package is too big: it holds more than {n} card.",
        "This Anki package is too big: it holds more than {n} cards.",
        most,
    )


def many_notes(most: int) -> str:
    return ngettext(
        "This Anki package is too big: it holds more than {n} note.",
        "This Anki package is too big: it holds more than {n} notes.",
        most,
    )


def many_reviews(most: int) -> str:
    return ngettext(
        "This Anki package is too big: it holds more than {n} review.",
        "This Anki package is too big: it holds more than {n} reviews.",
        most,
    )
