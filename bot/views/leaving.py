"""/export and /deleteme."""

from bot.content.labels import shorten
from bot.content.text import bold, code
from bot.language.translation import N_, _, ngettext, pgettext
from bot.model.conversation import Screen, Upload, Verb
from bot.views.layout import button, grid, lines, screen

# In the order of the buttons' numbers.
EXPORTS = {
    "json": "JSON",
    "zip": N_("JSON with media (zip)"),
    "apkg": N_("Anki (.apkg)"),
    "md": N_("Markdown"),
    "csv": "CSV",
    # Translators: a button that exports a table of every rating that the learner has given.
    "log": N_("Review log"),
}

# Translators: the quoted words are a switch in Anki's import window. Use those of Anki in your language.
SCHEDULES_IN_ANKI = N_(
    "In Anki, switch on “Import any learning progress”. "
    "Anki does not take the schedule of a card that it already has, only your edits."
)


def exports(name: str = "", scope_id: int = 0, cards: int = 0) -> Screen:
    """Offer the formats, for the whole collection or for the part of it with that `name` and `scope_id`."""
    if scope_id:
        # Translators: a heading. {name} is a deck, a #tag or a search.
        heading = ngettext("Export {name}: {n} card", "Export {name}: {n} cards", cards, name=name)
        about = _(
            "JSON holds these cards with their history, and imports back exactly. The zip adds pictures and sound."
        )
    else:
        heading = pgettext("heading", "Export")
        about = _("JSON holds everything and imports back exactly. The zip adds pictures and sound.")
    choices = [button(_(label), Verb.EXPORT, place, scope_id) for place, label in enumerate(EXPORTS.values())]
    return screen(
        lines(bold(heading), about, _("CSV opens in a spreadsheet, and Markdown in a text editor.")),
        None if scope_id else _("/export with a deck or a tag takes only that."),
        buttons=grid(choices, 2),
    )


def exported(file: Upload, cards: int, name: str = "", is_for_anki: bool = False) -> Screen:
    if name:
        # Translators: {name} is a deck, a #tag or a search.
        summary = ngettext("Your export of {name}: {n} card.", "Your export of {name}: {n} cards.", cards, name=name)
    else:
        summary = ngettext("Your export: {n} card.", "Your export: {n} cards.", cards)
    return Screen(lines(summary, _(SCHEDULES_IN_ANKI) if is_for_anki else None), media=(file,))


def exported_part(file: Upload, cards: int, number: int, parts: int, is_for_anki: bool = False) -> Screen:
    summary = ngettext(
        "Part {part} of {parts}: {n} card.", "Part {part} of {parts}: {n} cards.", cards, part=number, parts=parts
    )
    # Translators: "it" is an export.
    about = _("It was too big for one file. Each part imports alone, in any order.") if number == 1 else None
    advice = _(SCHEDULES_IN_ANKI) if is_for_anki and number == 1 else None
    return Screen(lines(summary, about, advice), media=(file,))


def not_a_format_or_name(typed: str) -> str:
    # Translators: {formats} lists the words that /export takes, which are the same in every language.
    return _(
        "You have no deck or tag called “{name}”. The formats are {formats}. Plain /export has a button for each.",
        name=shorten(typed, 60),
        formats=", ".join(EXPORTS),
    )


def nothing_in(name: str) -> str:
    # Translators: {name} is a deck, a #tag or a search.
    return _("There is no card in {name} to export.", name=name)


def exporting() -> str:
    return pgettext("work in progress", "Exporting")


def already_exporting() -> str:
    return _("That export is on its way.")


def export_too_big(size: int, user_id: int, ending: str, cards_only: bool = False) -> Screen:
    megabytes = round(size / 1e6)
    if cards_only:
        return screen(
            _(
                "That deck is {size} MB, which is too much to send as files. Its link works all the same. "
                "For a file, share the decks inside it one at a time.",
                size=megabytes,
            )
        )
    # English: it is typed on the server's command line.
    command = f"recallbot export --user {user_id} recallbot{ending}"
    return screen(
        _(
            "That export is {size} MB, which is too much to send even in parts. "
            "Export one deck at a time, or take it from the server:",
            size=megabytes,
        ),
        code(command),
    )


def confirm_erase(pending_id: int, cards: int) -> Screen:
    return screen(
        bold(_("Erase all of your data?")),
        ngettext(
            "That is {n} card with its history and media, and your settings. It cannot be undone, "
            "so take an export first.",
            "That is {n} cards with their history and media, and your settings. It cannot be undone, "
            "so take an export first.",
            cards,
        ),
        buttons=[
            button(_("Export first"), Verb.EXPORT, list(EXPORTS).index("zip")),
            (
                button(_("Erase everything"), Verb.ERASE, pending_id, colour="danger"),
                button(pgettext("button", "Cancel"), Verb.DROP, pending_id),
            ),
        ],
    )


def erased(backups_kept: int) -> Screen:
    """Confirm the erasure. `backups_kept` is within how many days the backups lose the data, or 0 if none has it."""
    # Translators: "it" is the learner's erased data.
    backups = ngettext(
        "The server's daily backups lose it within {n} day.",
        "The server's daily backups lose it within {n} days.",
        backups_kept,
    )
    told = (_("All of your data has been erased."), backups if backups_kept else "", _("Send /start to begin again."))
    return screen(" ".join(filter(None, told)))


def erasing() -> str:
    return pgettext("work in progress", "Erasing")


def export_comes_first() -> str:
    return _("Your export is still on its way. Tap again once you have it.")
