"""Why a whole file is refused."""

from bot.errors import Reason
from bot.language.translation import N_, _, ngettext

_MEDIA = {
    "image": N_("This is a picture, not a file of cards."),
    "audio": N_("This is a sound, not a file of cards."),
    "video": N_("This is a video, not a file of cards."),
}


def unreadable(name: str, fault: str) -> str:
    # Translators: {fault} is the operating system's own message.
    return _("Cannot read {name}: {fault}.", name=name, fault=fault)


def empty() -> str:
    return _("The file is empty.")


def no_cards(problems: Reason | str) -> str:
    return _("There are no cards in this file. Each needs a question and an answer.") + str(problems)


def too_large(limit: int, subject: str = "") -> str:
    # English: only released callers of `require_size` give a subject, and they give it in English.
    if subject:
        return f"{subject} is larger than the limit of {limit // 2**20:,} MB. Split it into smaller files."
    return _(
        "The file is larger than the limit of {megabytes} MB. Split it into smaller files.", megabytes=limit // 2**20
    )


def too_many_cards(most: int) -> str:
    return ngettext(
        "The file holds more than {n} card. Split it into smaller files.",
        "The file holds more than {n} cards. Split it into smaller files.",
        most,
    )


def too_many_lines(most: int) -> str:
    return ngettext(
        "The file has more than {n} line. Split it into smaller files.",
        "The file has more than {n} lines. Split it into smaller files.",
        most,
    )


def long_line(line: int, most: int) -> str:
    return ngettext(
        "Line {line} is longer than {n} character.", "Line {line} is longer than {n} characters.", most, line=str(line)
    )


def not_text() -> str:
    return _("The file is damaged: part of it is not text. Save it again as UTF-8.")


def not_as_named(ending: str) -> str:
    # Translators: {ending} is that of the file's name, such as .xlsx.
    return _("The file is damaged, or is not really a {ending} file. Save or export it again.", ending=ending)


def review_log() -> str:
    return _("This is a review log. It has ratings but no questions or answers, so it makes no cards.")


def document() -> str:
    return _with_formats(_("This is a document or a presentation, not a file of cards."))


def web_page() -> str:
    return _with_formats(_("This is a web page or a document (HTML, XML, RTF or PDF), not a file of cards."))


def binary(mime_type: str) -> str:
    family, _slash, kind = mime_type.partition("/")
    if family == "application" and kind != "octet-stream":
        # Translators: {kind} is a format, such as PDF.
        return _with_formats(_("This is a {kind} file, not a file of cards.", kind=kind.removeprefix("x-").upper()))
    if family in _MEDIA:
        return _with_formats(_(_MEDIA[family]))
    return _with_formats(_("This is damaged or unknown binary data, not a file of cards."))


def _with_formats(refusal: str) -> str:
    return refusal + " " + _("I can read Anki packages, CSV, TSV, spreadsheets, text lists, Markdown and JSON.")
