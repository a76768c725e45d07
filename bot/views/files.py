"""Importing, exporting and erasing."""

from bot.content.labels import shorten
from bot.content.text import Text, bold, code, italic
from bot.model.conversation import Button, Screen, Upload, Verb
from bot.model.imports import Report
from bot.model.pending import SentFile
from bot.views.layout import button, grid, lines, screen, ticked
from bot.views.wording import count

# In the order of the buttons' numbers.
EXPORTS = {
    "json": "JSON",
    "zip": "JSON with media (zip)",
    "apkg": "Anki (.apkg)",
    "md": "Markdown",
    "csv": "CSV",
    "log": "Review log",
}
_PROBLEMS_SHOWN = 10
_COLUMNS_SHOWN = 12


def preview(report: Report, pending_id: int, has_columns: bool = False) -> Screen:
    changes = report.added or report.updated
    found = report.added + report.updated + report.unchanged
    return screen(
        lines(bold(f"{report.format}: {count(found, 'card')}"), _counts(report, "new", "to update")),
        lines(*(Text("• ") + bold(question) + f" → {answer}" for question, answer in report.samples)),
        lines(_decks(report), f"With {count(report.reviews, 'past review')}." if report.reviews else None),
        problems(report, _PROBLEMS_SHOWN),
        None if changes else "There is nothing new in it.",
        buttons=[
            (button("Import", Verb.IMPORT, pending_id, colour="primary"), button("Cancel", Verb.DROP, pending_id)),
            button("Change columns", Verb.COLUMNS, pending_id) if has_columns else None,
        ],
    )


def summary(report: Report, most_problems: int = _PROBLEMS_SHOWN) -> Text:
    waiting = f"{count(report.unseen, 'unseen card')} will join your reviews at your pace." if report.unseen else None
    history = f"{count(report.reviews, 'past review')} came along." if report.reviews else None
    heading = bold(f"Imported: {_counts(report, 'added', 'updated')}")
    return lines(heading, _decks(report), history, waiting, problems(report, most_problems))


def imported(report: Report) -> Screen:
    changed = report.import_id and (report.added or report.updated)
    choices = (
        button("Start review", Verb.REVIEW, colour="primary"),
        button("Undo", Verb.ASK_UNDO_IMPORT, report.import_id or 0),
    )
    return screen(summary(report, 30), buttons=[choices] if changed else [])


def problems(report: Report, most: int) -> Text:
    rows = (shorten(": ".join(filter(None, (each.origin, each.reason))), 110) for each in report.problems[:most])
    more = report.problem_count - min(most, len(report.problems))
    return lines(*(f"⚠️ {row}" for row in rows), f"…and {more:,} more" if more else None)


def columns(file: SentFile, pending_id: int) -> Screen:
    question, answer, header = file.columns or (0, 1, False)
    labels = [
        shorten(label, 14) or f"column {number + 1}" for number, label in enumerate(file.column_labels[:_COLUMNS_SHOWN])
    ]

    def choose(label: str, chosen: bool, *choice: int) -> Button:
        return button(ticked(label, chosen), Verb.SET_COLUMNS, pending_id, *choice)

    # Choosing the other side's column swaps the two.
    pairs = [
        (
            choose(f"Q: {label}", number == question, number, question if number == answer else answer, header),
            choose(f"A: {label}", number == answer, answer if number == question else question, number, header),
        )
        for number, label in enumerate(labels)
    ]
    first_row = (
        choose("First row is a header", header, question, answer, True),
        choose("First row is a card", not header, question, answer, False),
    )
    return screen(
        "Which column is the question, and which the answer?",
        buttons=[*pairs, *first_row, button("Cancel", Verb.DROP, pending_id)],
    )


def working(doing: str, done: int = 0, total: int = 0, fresh: bool = False) -> Screen:
    filled = 10 * done // total if total else 0
    return screen(
        lines(italic(f"{doing}…"), f"{'▰' * filled}{'▱' * (10 - filled)} {done / total:.0%}" if total else None),
        fresh=fresh,
    )


def too_big(user_id: int) -> Screen:
    return screen(
        "That file is over 20 MB, which is the most that Telegram lets a bot download. "
        "Import it from the command line on the server:",
        code(f"recallbot import --user {user_id} FILE"),
    )


def confirm_undo(report: Report, reviews_since: int) -> Screen:
    import_id = report.import_id or 0
    return screen(
        f"Undo this import? That removes {count(report.added, 'card')}, which you have since reviewed "
        f"{count(reviews_since, 'time')}.",
        buttons=[(button("Undo", Verb.UNDO_IMPORT, import_id, colour="danger"), button("Cancel", Verb.DROP, 0))],
        fresh=True,
    )


def undone(report: Report) -> Screen:
    restored = f" and {report.updated:,} put back as before" if report.updated else ""
    return screen(f"Import undone: {count(report.added, 'card')} removed{restored}.")


def exports() -> Screen:
    return screen(
        lines(bold("Export"), "JSON holds everything and imports back exactly. The zip adds pictures and sound."),
        buttons=grid([button(name, Verb.EXPORT, number) for number, name in enumerate(EXPORTS.values())], 2),
    )


def exported(file: Upload, cards: int) -> Screen:
    return Screen(Text(f"Your export: {count(cards, 'card')}."), media=(file,))


def export_too_big(size: int, user_id: int, ending: str) -> Screen:
    return screen(
        f"That export is {size / 1e6:.0f} MB, and Telegram lets a bot send 50 MB. Take it from the server instead:",
        code(f"recallbot export --user {user_id} recallbot{ending}"),
    )


def confirm_erase(pending_id: int, cards: int) -> Screen:
    return screen(
        bold("Erase all of your data?"),
        f"That is {count(cards, 'card')} with their history and media, and your settings. It cannot be undone, "
        "so take an export first.",
        buttons=[
            button("Export first", Verb.EXPORT, list(EXPORTS).index("zip")),
            (
                button("Erase everything", Verb.ERASE, pending_id, colour="danger"),
                button("Cancel", Verb.DROP, pending_id),
            ),
        ],
    )


def erased(backups_kept: int) -> Screen:
    backups = f" The server's daily backups lose it within {count(backups_kept, 'day')}." if backups_kept else ""
    return screen(f"All of your data has been erased.{backups} Send /start to begin again.")


def _counts(report: Report, added: str, updated: str) -> str:
    parts = ((report.updated, updated), (report.unchanged, "already there"), (report.skipped, "skipped"))
    return ", ".join((f"{report.added:,} {added}", *(f"{number:,} {what}" for number, what in parts if number)))


def _decks(report: Report) -> str | None:
    names = ", ".join(shorten(name, 40) for name in report.decks[:5]) + (", …" if len(report.decks) > 5 else "")
    return f"{'Deck' if len(report.decks) == 1 else 'Decks'}: {names}" if report.decks else None
