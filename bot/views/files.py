"""Importing."""

from contextlib import suppress

from bot.content.drafts import Problem
from bot.content.labels import shorten
from bot.content.text import Text, bold, code
from bot.language.translation import _, ngettext, npgettext, pgettext
from bot.model.conversation import Screen, Verb
from bot.model.imports import Report
from bot.model.pending import SentFile
from bot.views import languages, merging
from bot.views.card_words import worded
from bot.views.columns import placed
from bot.views.format_names import format_name
from bot.views.layout import button, lines, screen, ticked
from bot.views.problems import places

_PROBLEMS_SHOWN = 10
_LOSSES_SHOWN = 3


def nothing_to_export() -> str:
    return _("You have no cards to export yet. Make one with /add, or send me a file.")


def reading() -> str:
    return pgettext("work in progress", "Reading")


def importing() -> str:
    return pgettext("work in progress", "Importing")


def exporting() -> str:
    return pgettext("work in progress", "Exporting")


def preview(report: Report, pending_id: int, file: SentFile | None = None, reversible: bool = False) -> Screen:
    has_columns = file is not None and file.columns is not None
    both = file is not None and file.choices.both_directions
    declined = file is not None and file.choices.no_languages
    found = report.added + report.updated + report.unchanged
    # Translators: {format} is the kind of file, such as "Anki package".
    heading = ngettext("{format}: {n} card", "{format}: {n} cards", found, format=format_name(report.format))
    history = ngettext(
        "With their schedules and {n} past review.", "With their schedules and {n} past reviews.", report.reviews
    )
    return screen(
        lines(bold(heading), _planned_counts(report)),
        samples(report),
        merging.changes(report, examples=True),
        merging.rivals(report),
        placed(report.table),
        lines(
            _decks(report),
            None if declined else languages.of_import(report.languages),
            history if report.reviews else None,
        ),
        problems(report, _PROBLEMS_SHOWN),
        None if report.changes_cards or report.merged.counts else _("There is nothing new in it."),
        merging.offers(report, is_preview=True),
        buttons=[
            merging.rival_buttons(pending_id) if report.merged.rivals else None,
            (
                None
                if report.merged.rivals
                else button(pgettext("button", "Import"), Verb.IMPORT, pending_id, colour="primary"),
                button(pgettext("button", "Cancel"), Verb.DROP, pending_id),
            ),
            button(ticked(_("Both directions"), both), Verb.SET_DIRECTIONS, pending_id, not both)
            if both or reversible
            else None,
            button(
                ticked(pgettext("of a deck", "Languages"), not declined), Verb.IMPORT_LANGUAGES, pending_id, declined
            )
            if report.languages
            else None,
            button(_("Change columns"), Verb.COLUMNS, pending_id) if has_columns else None,
        ],
    )


def samples(report: Report) -> Text:
    return lines(*(Text("• ") + bold(worded(question)) + f" → {worded(answer)}" for question, answer in report.samples))


def summary(report: Report, most_problems: int) -> Text:
    waiting = ngettext(
        "{n} unseen card will join your reviews at your pace.",
        "{n} unseen cards will join your reviews at your pace.",
        report.unseen,
    )
    history = ngettext("{n} past review came along.", "{n} past reviews came along.", report.reviews)
    return lines(
        # Translators: {counts} is a list such as "3 added, 1 skipped".
        bold(_("Imported: {counts}", counts=_final_counts(report))),
        _decks(report),
        languages.of_import(report.languages),
        history if report.reviews else None,
        merging.changes(report),
        _("The file's /settings replaced those that you had not chosen.") if report.settings else None,
        waiting if report.unseen else None,
        problems(report, most_problems, most_problems // 5 + 1),
        merging.offers(report),
    )


def imported(report: Report) -> Screen:
    changed = report.import_id and (report.changes_cards or report.settings or report.taken)
    choices = (
        button(_("Start review"), Verb.REVIEW, colour="primary"),
        button(pgettext("button", "Undo"), Verb.ASK_UNDO_IMPORT, report.import_id or 0),
    )
    return screen(summary(report, 20), buttons=[choices if changed else None, *merging.offer_buttons(report)])


def problems(report: Report, most: int, most_losses: int = _LOSSES_SHOWN) -> Text:
    """Skipped cards matter more than, say, 200 pictures that are on the web."""
    skipped = [each for each in report.problems if each.skipped_cards][:most]
    shown = skipped + [each for each in report.problems if not each.skipped_cards][:most_losses]
    more = report.problem_count - len(shown)
    rows = (f"⚠️ {places.at(each.origin, _reason(each))}" for each in shown)
    return lines(*rows, npgettext("problems", "…and {n} more", "…and {n} more", more) if more else None)


def _reason(problem: Problem) -> str:
    """Word a problem, without its middle if it is long. A stored one may have no cause, or one that is gone."""
    words = problem.reason
    with suppress(ImportError, AttributeError, TypeError):
        words = str(problem.cause or words)
    head, tail = (40, 55) if words == problem.reason else (65, 90)  # a translation needs more room
    return words if len(words) <= head + tail + 5 else f"{words[:head]}…{words[-tail:]}"


def too_big(user_id: int) -> Screen:
    command = f"recallbot import --user {user_id} FILE"  # English: it is typed on the command line.
    return screen(
        _(
            "That file is over 20 MB, which is the most that Telegram lets a bot download. "
            "Import it from the command line on the server:"
        ),
        code(command),
    )


def confirm_undo(report: Report, reviews_since: int) -> Screen:
    import_id = report.import_id or 0
    question = [_("Undo this import?")]
    if report.added:
        question.append(
            ngettext(
                "That removes {n} card, with any changes made since.",
                "That removes {n} cards, with any changes made since.",
                report.added,
            )
        )
    if report.added and reviews_since:
        question.append(ngettext("It also removes {n} review.", "It also removes {n} reviews.", reviews_since))
    return screen(
        " ".join(question),
        merging.undo_warning() if report.merged.counts or report.taken else None,
        buttons=[
            (
                button(pgettext("button", "Undo"), Verb.UNDO_IMPORT, import_id, colour="danger"),
                button(pgettext("button", "Cancel"), Verb.DROP, 0),
            )
        ],
        fresh=True,
    )


def undone(report: Report) -> Screen:
    removed = ngettext("Import undone: {n} card removed.", "Import undone: {n} cards removed.", report.added)
    restored = ngettext("{n} card was put back as before.", "{n} cards were put back as before.", report.updated)
    return screen(
        f"{removed} {restored}" if report.updated else removed,
        _("The /settings that came with the file are back as they were.") if report.settings else None,
    )


def _planned_counts(report: Report) -> str:
    added = npgettext("cards of an import", "{n} to add", "{n} to add", report.added)
    return _counts(report, added, npgettext("cards of an import", "{n} to update", "{n} to update", report.updated))


def _final_counts(report: Report) -> str:
    added = npgettext("cards of an import", "{n} added", "{n} added", report.added)
    return _counts(report, added, npgettext("cards of an import", "{n} updated", "{n} updated", report.updated))


def _counts(report: Report, added: str, updated: str) -> str:
    same, repeats, skipped = report.unchanged, report.repeats, report.skipped
    others = (
        (report.updated, updated),
        (same, npgettext("cards of an import", "{n} already there", "{n} already there", same)),
        (repeats, npgettext("cards of an import", "{n} repeated in the file", "{n} repeated in the file", repeats)),
        (skipped, npgettext("cards of an import", "{n} skipped", "{n} skipped", skipped)),
    )
    return ", ".join((added, *(words for cards, words in others if cards)))


def _decks(report: Report) -> str | None:
    names = ", ".join(shorten(name, 40) for name in report.decks[:5]) + (", …" if len(report.decks) > 5 else "")
    if len(report.decks) == 1:
        return _("Deck: {deck}", deck=names)
    return _("Decks: {decks}", decks=names) if report.decks else None
