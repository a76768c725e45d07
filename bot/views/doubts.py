"""Saying why a file was probably read wrongly."""

from collections.abc import Sequence
from dataclasses import replace

from bot.content.choices import Column, Doubt, Sign
from bot.content.labels import shorten
from bot.content.text import bold
from bot.language.translation import N_, _, ngettext, pgettext
from bot.model.conversation import Screen, Verb
from bot.model.imports import Report
from bot.model.pending import SentFile
from bot.views.columns import placed
from bot.views.files import problems, samples
from bot.views.layout import button, lines, screen

_CAUSES = {
    Sign.REPEATS: N_("Too many cards only repeat another one: {part} of {whole}."),
    # Translators: {part} counts the different questions, and {whole} the cards.
    Sign.FEW_QUESTIONS: N_("The cards have too few different questions: {part} among {whole}."),
    Sign.GIANT_CARD: N_("One giant card holds too many of the file's lines: {part} of {whole}."),
    Sign.SKIPPED: N_("Too many rows make no card: {part} of {whole}."),
    Sign.UNUSED: N_("Most of the file is unused. Characters that are on a card: {part} of {whole}."),
    Sign.INDEX: N_(
        "This looks like words listed under their first letters. Cards that ask a letter: {part} of {whole}."
    ),
    Sign.MARKUP: N_("This looks like a web page. Lines of HTML, which would be on the cards: {part} of {whole}."),
}
_COLUMNS_LISTED = 30
_PROBLEMS_SHOWN = 3


def cause(doubt: Doubt) -> str:
    if not doubt.sheet:
        return _sign(doubt)
    return _("The trouble is in the sheet “{sheet}”.", sheet=shorten(doubt.sheet, 40)) + " " + _sign(doubt)


def _sign(doubt: Doubt) -> str:
    if doubt.sign is Sign.FEW_ANSWERS:
        return ngettext("All {n} card has the same answer.", "All {n} cards have the same answer.", doubt.whole)
    if doubt.sign is Sign.NO_SIDES:
        return ngettext(
            "I cannot tell which of the {n} column holds the question and the answer.",
            "I cannot tell which of the {n} columns hold the question and the answer.",
            doubt.whole,
        )
    if doubt.sign is Sign.UNMARKED:
        return ngettext(
            "The {n} line has no separator, so I can only guess that questions and answers take turns.",
            "The {n} lines have no separator, so I can only guess that questions and answers take turns.",
            doubt.whole,
        )
    return _(_CAUSES[doubt.sign], part=doubt.part, whole=doubt.whole)


def asking(doubt: Doubt, report: Report, pending_id: int, file: SentFile) -> Screen:
    """Show the problem in the chat, with the ways to settle it."""
    swap = None
    if file.columns and len(file.table) == 2 and doubt.sign is Sign.FEW_QUESTIONS:
        question, answer, header = file.columns
        swap = button(_("Swap the sides"), Verb.SET_COLUMNS, pending_id, answer, question, header)
    return screen(
        lines(bold(_("⚠️ I am not sure how to read this file")), cause(doubt)),
        lines(_("These would be its first cards:"), samples(report)),
        placed(file.table),
        problems(report, _PROBLEMS_SHOWN, 0) if doubt.sign is Sign.SKIPPED else None,
        _("Nothing is imported yet. How should I read it?"),
        buttons=[
            swap,
            button(_("Change columns"), Verb.COLUMNS, pending_id) if file.columns else None,
            button(_("Change separator"), Verb.ASK_SEPARATOR, pending_id) if file.is_text else None,
            (
                button(_("Use it anyway"), Verb.USE_ANYWAY, pending_id),
                button(pgettext("button", "Cancel"), Verb.DROP, pending_id),
            ),
        ],
    )


def above_list(doubt: Doubt, preview: Screen) -> Screen:
    """Put the problem above a pasted list's preview. Its sender can simply type it another way."""
    advice = _("If it is read wrongly, send it again with a card on each line, like this: question | answer")
    warning = lines(bold(_("⚠️ I am not sure how to read this list")), cause(doubt), advice)
    return replace(preview, text=warning + "\n\n" + preview.text)


# English: only the command line prints it.
def refusal(doubt: Doubt, table: Sequence[Column], is_text: bool) -> str:
    """Word the command line's refusal, which names the cause and the options that settle it."""
    listed = [f"  {column.number}: {shorten(column.name or column.example, 40)}" for column in table[:_COLUMNS_LISTED]]
    return lines(
        f"Nothing was imported, because the file does not read convincingly. {cause(doubt)}",
        *(("Its columns are:", *listed) if listed else ()),
        "--columns 1,2 names the question's column and the answer's, by number or by name." if table else None,
        "--separator ';' says what stands between the sides." if is_text else None,
        "--anyway imports the file as it was read.",
    ).plain
