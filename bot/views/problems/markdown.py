"""What goes wrong in Markdown notes and card files."""

from bot.language.translation import _, ngettext, npgettext, pgettext


def no_notes() -> str:
    return _("There are no Markdown notes (.md) in this folder.")


def too_much_text(limit: int) -> str:
    return _(
        "The text of the notes is larger than the limit of {megabytes} MB. Split it into smaller files.",
        megabytes=limit // 2**20,
    )


def too_large(limit: int) -> str:
    return _(
        "A file of notes is larger than the limit of {megabytes} MB. Split it into smaller files.",
        megabytes=limit // 2**20,
    )


def too_many_lines(most: int) -> str:
    return ngettext(
        "A file of notes has more than {n} line. Split it into smaller files.",
        "A file of notes has more than {n} lines. Split it into smaller files.",
        most,
    )


def no_headings() -> str:
    return pgettext("after a place in a file", "it has no ## headings, and each ## section makes a card")


def unmarked() -> str:
    # Translators: follows the names of files. If some notes mark their cards, the notes that do not are left out.
    return pgettext("after a place in a file", "left out, since only marked cards are read where notes have any")


def lost_picture() -> str:
    return pgettext(
        "after a place in a file", "a picture was left out: it must be readable, and in the same folder or zip file"
    )


def unknown_field(name: str) -> str:
    return pgettext(
        "after a place in a file", "cards have no “{name}” field, so it was left out, here and below", name=name
    )


def bad_priority(default: int) -> str:
    # Translators: P1, P2 and P3 are written so in the file.
    return pgettext("after a place in a file", "the priority is not P1, P2 or P3, so it is P{number}", number=default)


def bad_date() -> str:
    return pgettext("after a place in a file", "the date added is not of the form 2026-05-01, and was left out")


def damaged_comment() -> str:
    return pgettext("after a place in a file", "its recallbot comment is damaged, so only what is shown was taken")


def long_history(most: int) -> str:
    return npgettext(
        "after a place in a file", "its history has more than {n} review", "its history has more than {n} reviews", most
    )


def bad_history() -> str:
    # Translators: "2026-05-02 Good" is written so in the file, and must stay in English.
    return pgettext(
        "after a place in a file", "part of its history is not of the form 2026-05-02 Good, and was left out"
    )
