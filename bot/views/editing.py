"""The editor of a note that has fields."""

from collections.abc import Sequence

from bot.content.labels import shorten
from bot.content.notes import Content
from bot.content.text import bold, italic
from bot.language.translation import _, pgettext
from bot.model.cards import FIRST_NOTE_FIELD, Card
from bot.model.conversation import Asked, Screen, Verb
from bot.model.jobs import EditField
from bot.views.card_summary import excerpt
from bot.views.card_words import field_names
from bot.views.layout import Row, ask, button, grid, lines, pager, screen
from bot.views.wording import with_colon

FIELDS_A_PAGE = 10
_PAGE_LENGTH = 1200  # characters, shared among the fields that are filled


def editor(card: Card, origin: int, page: int, siblings: int, other_buttons: Sequence[Row]) -> Screen:
    fields = card.content.fields
    page = min(max(page, 0), (len(fields) - 1) // FIELDS_A_PAGE)
    shown = range(len(fields))[page * FIELDS_A_PAGE :][:FIELDS_A_PAGE]
    length = _PAGE_LENGTH // max(2, sum(bool(fields[index].value) for index in shown))
    values = [
        bold(f"{with_colon(_name(card.content, index, 60))} ")
        + (excerpt(fields[index].value, length) or italic(pgettext("a field is", "empty")))
        for index in shown
    ]
    choices = [
        button(_name(card.content, index, 18), Verb.EDIT_FIELD, card.id, origin, FIRST_NOTE_FIELD + index)
        for index in shown
    ]
    return screen(
        lines(*values),
        _("Pick a field to change. Every card made from these fields follows, and keeps its progress.")
        if siblings > 1
        else _("Pick a field to change. The card keeps its progress."),
        buttons=[
            *grid(choices, 2),
            pager(page, len(fields), FIELDS_A_PAGE, Verb.EDIT, card.id, origin),
            *other_buttons,
        ],
        asks=ask(Asked.FIELD, card.id, origin, 0),
    )


def ask_field(card: Card, origin: int, index: int) -> Screen:
    value, field = card.content.fields[index].value, FIRST_NOTE_FIELD + index
    name = _name(card.content, index, 60)
    return screen(
        excerpt(value, 3000),
        bold(_("Send the new “{field}”: text, a photo or a recording.", field=name)),
        _("Send - to clear it.") if value else None,
        buttons=[
            (
                button(_("Add to it"), Verb.EDIT_FIELD, card.id, origin, -field) if value else None,
                button(_("Remove media"), Verb.REMOVE_MEDIA, card.id, origin, field) if value.media else None,
            ),
            button(pgettext("button", "Cancel"), Verb.EDIT, card.id, origin, index // FIELDS_A_PAGE),
        ],
        asks=ask(Asked.FIELD, card.id, origin, field),
    )


def ask_more(card: Card, origin: int, index: int) -> Screen:
    return screen(
        excerpt(card.content.fields[index].value, 3000),
        bold(_("Send what to add to the end of “{field}”.", field=_name(card.content, index, 60))),
        buttons=[button(pgettext("button", "Cancel"), Verb.EDIT, card.id, origin, index // FIELDS_A_PAGE)],
        asks=ask(Asked.FIELD, card.id, origin, -FIRST_NOTE_FIELD - index),
    )


def saving() -> Screen:
    return screen(italic(_("Saving…")))


def saving_step() -> str:
    """Name the work above a progress bar."""
    return pgettext("work in progress", "Saving")


def text_only() -> str:
    return _("That part takes text only.")


def pick_a_field() -> str:
    return _("This card is made from fields. Tap the one to change, and then send its new text.")


def empty_side() -> str:
    return _("That would leave the side empty. Send some text for it first.")


def kept_changing() -> str:
    return _("The card changed while I was saving that. Please send it again.")


def refused(reason: str, edit: EditField) -> Screen:
    """Say why a change was not saved, and leave the field open for another try."""
    field = (FIRST_NOTE_FIELD + edit.index) * (-1 if edit.how == "extend" else 1)
    return screen(
        reason,
        buttons=[button(pgettext("button", "Cancel"), Verb.EDIT, edit.card_id, edit.origin)],
        asks=ask(Asked.FIELD, edit.card_id, edit.origin, field),
    )


def _name(content: Content, index: int, length: int) -> str:
    return shorten(field_names(content)[index], length) or _("Field {number}", number=index + 1)
