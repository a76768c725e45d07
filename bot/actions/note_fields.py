"""Changing one of a note's fields, and with it all of the note's cards."""

from dataclasses import dataclass, replace
from pathlib import Path

from bot.actions import editing
from bot.actions.adding import check_length
from bot.content import fields, kinds, revising
from bot.content.note_types import NoteType
from bot.content.notes import Content, Kind, Side
from bot.errors import UserError, because
from bot.model.cards import Card
from bot.model.jobs import EditField
from bot.parsing.cards import take_verdict
from bot.store import cards, note_types
from bot.store.tx import Tx

_GONE = because("editing.field_gone")


@dataclass(frozen=True, slots=True)
class AnkiEdit:
    """All that it takes to make an Anki note's cards again. It can be sent to a worker."""

    card: Card
    index: int
    value: Side
    note_type: NoteType
    ordinals: tuple[int, ...]


def are_editable(tx: Tx, content: Content) -> bool:
    """Whether a note is edited by its fields. One that came here without its note type is edited by its sides."""
    return bool(content.fields) and (content.anki is None or note_types.exists(tx, content.anki.note_type))


def change(tx: Tx, edit: EditField) -> Card | None:
    """Change the field and return the card. For an Anki note only check the change, since rendering it is a job."""
    card = editing.require(tx, edit.card_id)
    value = _value(card, edit)
    if not fields.are_placed(card.content):
        return None
    return editing.set_content(tx, card, revising.with_field(card.content, edit.index, value))


def anki_edit(tx: Tx, edit: EditField) -> AnkiEdit:
    card = editing.require(tx, edit.card_id)
    note_type = card.content.anki and note_types.find(tx, card.content.anki.note_type)
    if not note_type:
        raise UserError(_GONE)
    return AnkiEdit(card, edit.index, _value(card, edit), note_type, tuple(cards.siblings(tx, card.note_id)))


def redrawn_quickly(work: AnkiEdit) -> Content | None:
    """Make the note's cards without Anki's library, or return None if its note type is too elaborate for that."""
    from bot.formats.anki import editing as anki  # its parsers take memory that most users never need

    return anki.redrawn_quickly(anki.edited(work.card.content, work.index, work.value), work.note_type, work.ordinals)


def redrawn(work: AnkiEdit, media: Path) -> Content:
    """Make the note's cards with Anki's own library, which is for a worker."""
    from bot.formats.anki import editing as anki

    changed = anki.edited(work.card.content, work.index, work.value)
    return anki.redrawn(changed, work.note_type, work.ordinals, media, work.card.tags, work.card.deck)


def save(tx: Tx, card: Card, made: Content) -> Card:
    """Store an Anki note whose cards were made again, as the kind of note that the user had made it here."""
    old = card.content
    if made.anki and made.fields != old.fields:
        made = replace(made, anki=replace(made.anki, edited_at=int(tx.now)))
    if made.kind is Kind.BASIC and not made.faces:
        if kinds.of(old).reverse:
            made = replace(made, kind=old.kind)
        elif kinds.of(old).judged and (verdict := take_verdict(made.back)):
            made = replace(made, kind=old.kind, truth=verdict[0], back=verdict[1])
    return editing.set_content(tx, card, made)


def _value(card: Card, edit: EditField) -> Side:
    if edit.index >= len(card.content.fields):
        raise UserError(_GONE)
    old = card.content.fields[edit.index].value
    value = {
        "overwrite": revising.overwritten(old, edit.sent),
        "extend": revising.extended(old, edit.sent),
        "clear": Side(),
        "unattach": Side(old.text),
    }[edit.how]
    check_length(len(value.text))
    return value
