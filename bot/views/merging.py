"""What an import changes in the cards that its user already has, and what it offers."""

from bot.content.labels import shorten
from bot.content.text import Text, bold, styled
from bot.language.translation import N_, _, npgettext, pgettext
from bot.model.conversation import Button, Verb
from bot.model.imports import Aspect, Offer, Report
from bot.views.card_words import worded
from bot.views.layout import button, lines
from bot.views.wording import percent, with_colon

# Each is true both before the import and after it.
_COUNTED = {
    Aspect.REVIEWS: N_("Reviews made elsewhere: {number}"),
    Aspect.SCHEDULE: N_("Cards with a newer schedule: {number}"),
    # Translators: a note is what one or several cards are made from, and its fields are its named parts.
    Aspect.TEXT: N_("Notes with changed content: {number}"),
    Aspect.FIELDS: N_("Notes that gain their fields: {number}"),
    Aspect.ORDER: N_("Notes whose cards changed places: {number}"),
    Aspect.SUSPENDED: N_("Cards suspended: {number}"),
    Aspect.RESUMED: N_("Cards no longer suspended: {number}"),
    Aspect.TAGS: N_("Notes with changed tags: {number}"),
    Aspect.FLAG: N_("Cards with a changed flag: {number}"),
    Aspect.DECK: N_("Cards moved to another deck: {number}"),
    Aspect.DECK_NAME: N_("Decks renamed: {number}"),
    Aspect.OVERRULED: N_("Notes that keep your edit instead: {number}"),
}


def undo_warning() -> str:
    return _("What it changed in your other cards is taken back. The ratings that you gave them here stay.")


def changes(report: Report, examples: bool = False) -> Text:
    """Count each kind of change. With `examples`, the first card of each kind stands under its count."""
    merged, rows = report.merged, list[Text | str]()
    for aspect, wording in _COUNTED.items():
        if number := merged.counts.get(aspect):
            rows.append(_(wording, number=number))
            rows += _examples(report, aspect) if examples else ()
    if merged.is_older:
        rows.append(
            _("This export is older than one that you imported before, so it changes none of the cards that you have.")
        )
    return lines(*rows)


def rivals(report: Report) -> Text | None:
    """Ask about cards that are either new or meant to replace others."""
    merged = report.merged
    if not merged.rivals:
        return None
    return lines(
        bold(_("Cards that you have in another form: {number}", number=merged.rivals)),
        *(
            f"• {old} / {new}" if question == new else f"• {with_colon(question)} {old} / {new}"
            for question, old, new in (map(worded, each) for each in merged.rival_examples)
        ),
        # Translators: "Keep both" and "Update" are the buttons below.
        _("Keep both adds them as new cards. Update replaces the ones that you have, which keep their progress."),
    )


def rival_buttons(pending_id: int) -> tuple[Button, Button]:
    return (
        button(_("Keep both"), Verb.IMPORT, pending_id, colour="primary"),
        button(pgettext("button", "Update"), Verb.IMPORT, pending_id, True),
    )


def offers(report: Report, is_preview: bool = False) -> Text:
    """Describe what is left for the user to decide after the import, or what they decided."""
    missing, rows = report.merged.counts.get(Aspect.MISSING), list[str]()
    if Offer.SUSPEND_MISSING in report.taken:
        rows.append(_("Cards suspended because they are missing from the file: {number}", number=missing))
    elif missing:
        rows.append(_("Cards missing from the file: {number}", number=missing))
        rows += (f"• {worded(name)}" for name in report.merged.missing)
        rows.append(
            _("None is deleted. You can suspend them after the import.") if is_preview else _("None was deleted.")
        )
    retention = percent((report.retention or 0) / 100)
    if Offer.RETENTION in report.taken:
        rows.append(_("Your retention is now {percent}.", percent=retention))
    elif report.retention:
        rows.append(
            _("The package's desired retention is {percent}. Yours changes only if you choose it.", percent=retention)
        )
        rows.append(_("Retention is how many of your cards you aim to remember when they come up."))
    return lines(*rows)


def offer_buttons(report: Report) -> list[Button]:
    missing, retention = report.merged.counts.get(Aspect.MISSING), report.retention
    labels = {
        # Translators: a button that suspends the cards that are missing from the file.
        Offer.SUSPEND_MISSING: missing and npgettext("button", "Suspend {n} missing", "Suspend {n} missing", missing),
        Offer.RETENTION: retention and _("Use {percent} retention", percent=percent(retention / 100)),
    }
    still_open = ((offer, label) for offer, label in labels.items() if offer not in report.taken)
    return [button(label, Verb.AFTER_IMPORT, report.import_id or 0, offer) for offer, label in still_open if label]


# English: only the command line prints it.
def flags_to_try(report: Report) -> Text:
    """Tell someone at the command line how to take what the chat offers with buttons."""
    merged = report.merged
    both = f"Cards added beside one that you have in another form: {merged.rivals:,}. With --update they replace it."
    missing = "Import the file with --suspend-missing to suspend the cards that are no longer in it."
    is_open = Aspect.MISSING in merged.counts and Offer.SUSPEND_MISSING not in report.taken
    return lines(both if merged.rivals else None, missing if is_open else None)


def _examples(report: Report, aspect: Aspect) -> list[Text | str]:
    if aspect is Aspect.TEXT or (aspect is Aspect.FIELDS and Aspect.TEXT not in report.merged.counts):
        return [_reworded(*map(worded, change)) for change in report.changes]
    if aspect is Aspect.DECK_NAME:
        return [f"• {shorten(old, 40)} → {shorten(new, 40)}" for old, new in report.merged.renames]
    return [f"• {worded(question)}" for kind, question in report.merged.examples if kind is aspect]


def _reworded(question: str, old: str, new: str) -> Text:
    return ("✏️ " if question == new else f"✏️ {with_colon(question)} ") + styled("strikethrough", old) + f" → {new}"
