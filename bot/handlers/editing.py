"""Editing a saved card."""

from dataclasses import replace

from bot.actions import editing, note_fields, tags
from bot.content import kinds, revising
from bot.content.labels import shorten
from bot.content.notes import MAX_NAME_LENGTH, Content, Kind, Side
from bot.content.text import Text
from bot.errors import UserError
from bot.handlers import cards as menu
from bot.handlers.decks import deck_name, named_or_new
from bot.model.cards import FIRST_NOTE_FIELD, Card, Field
from bot.model.conversation import Asked, Reply, Screen
from bot.model.incoming import Message
from bot.model.jobs import EditField
from bot.parsing import cards as typed
from bot.store import cards, pending
from bot.store.tx import Tx
from bot.views import adding as adding_views
from bot.views import card_changes
from bot.views import cards as views
from bot.views import editing as field_views
from bot.views.layout import ask

_CLEARS = ("-", "–", "—")
_SIDES = (0, Field.QUESTION, Field.ANSWER, Field.MORE_ANSWER)  # 0 is the whole card


def editor(tx: Tx, card_id: int, origin: int, page: int = 0) -> Screen:
    card = editing.require(tx, card_id)
    could_become = list(editing.other_kinds(tx, card))
    if not note_fields.are_editable(tx, card.content):
        return views.editor(card, origin, could_become)
    other_buttons = views.editor_buttons(card, origin, could_become, with_tags=True)
    return field_views.editor(card, origin, page, len(cards.siblings(tx, card.note_id)), other_buttons)


def ask_field(tx: Tx, card_id: int, origin: int, field: int) -> Screen:
    card = editing.require(tx, card_id)
    if (index := abs(field) - FIRST_NOTE_FIELD) >= 0:
        if index < len(card.content.fields):
            return (field_views.ask_field if field > 0 else field_views.ask_more)(card, origin, index)
    elif not _is_rendered(tx, card, field):
        return views.ask_field(card, origin, Field(field))
    return editor(tx, card_id, origin)  # the button is older than the note's present fields


def field_typed(tx: Tx, message: Message, card_id: int, origin: int, field: int) -> Screen | Reply:
    card = editing.require(tx, card_id)
    if (index := abs(field) - FIRST_NOTE_FIELD) >= 0:
        sent = Side(message.text.strip(), message.media)
        clears = sent.text.plain in _CLEARS and not sent.media
        edit = EditField(card_id, origin, index, sent, "extend" if field < 0 else "clear" if clears else "overwrite")
        return _field_changed(tx, edit, message)
    if _is_rendered(tx, card, field):
        raise UserError(field_views.pick_a_field())
    if field == Field.NEW_DECK:
        return menu.move(tx, card_id, origin, named_or_new(tx, deck_name(message)))
    if field == Field.TAGS:
        editing.set_tags(tx, card, tags.typed(tx, _words(message).plain))
    elif field:
        card = editing.set_content(tx, card, _edited(card, Field(field), message))
    else:
        again = typed.parse_whole_card(message.text, tags.finder(tx))
        answer = again.content.back
        content = replace(card.content, truth=again.content.truth) if kinds.of(again.content).judged else card.content
        question = Side(again.content.front.text, message.media)
        card = editing.set_content(tx, card, typed.revised(content, card.ordinal, question, answer))
        editing.set_tags(tx, card, again.tags or card.tags)
    if message.was_cut or message.album:
        shown = menu.show_menu(tx, editing.require(tx, card.id), origin, card_changes.saved())
        return replace(shown, prompt=ask(Asked.REST, card.id, origin, field or Field.ANSWER))
    return menu.done(tx, card, origin, card_changes.saved(), typed=True)


def rest_arrived(tx: Tx, message: Message, card_id: int, origin: int, field: int) -> Screen | Reply | None:
    """Take a further part of the long paste or the album that made this side or field."""
    card = cards.find(tx, card_id)
    if card is None or not message.continues:
        return None
    if field >= FIRST_NOTE_FIELD:
        return _field_changed(tx, EditField(card_id, origin, field - FIRST_NOTE_FIELD, message.side, "extend"), message)
    text, labels = typed.take_labels(message.text, tags.finder(tx))
    old, more = revising.editable(card.content, card.ordinal), Side(text, message.media)
    if field == Field.QUESTION:
        content = revising.with_sides(card.content, card.ordinal, revising.extended(old.question, more), old.answer)
    else:
        content = revising.with_sides(card.content, card.ordinal, old.question, revising.extended(old.answer, more))
    editing.set_tags(tx, card, tuple(dict.fromkeys((*card.tags, *labels.tags))))
    card = editing.update_note_cards(
        tx, editing.set_content(tx, card, content), priority=labels.priority or card.priority
    )
    return adding_views.extended(card, origin, field)


def remove_media(tx: Tx, card_id: int, origin: int, field: int) -> Reply:
    card = editing.require(tx, card_id)
    if field >= FIRST_NOTE_FIELD:
        return _field_changed(tx, EditField(card_id, origin, field - FIRST_NOTE_FIELD, Side(), "unattach"))
    if _is_rendered(tx, card, field):
        raise UserError(field_views.pick_a_field())
    old = revising.editable(card.content, card.ordinal)
    sides = (Side(old.question.text), old.answer) if field == Field.QUESTION else (old.question, Side(old.answer.text))
    content = revising.with_sides(card.content, card.ordinal, *sides)
    if not typed.complete(content):
        raise UserError(field_views.empty_side())
    return menu.done(tx, editing.set_content(tx, card, content), origin, card_changes.media_removed())


def set_kind(tx: Tx, card_id: int, origin: int, kind: int) -> Reply:
    card = editing.require(tx, card_id)
    content = editing.other_kinds(tx, card).get(list(Kind)[kind])
    if content is None:
        raise pending.Settled
    return menu.done(tx, editing.set_content(tx, card, content), origin, card_changes.saved())


def _field_changed(tx: Tx, edit: EditField, message: Message | None = None) -> Reply:
    more_may_follow = message and (message.was_cut or message.album)
    rest = ask(Asked.REST, edit.card_id, edit.origin, FIRST_NOTE_FIELD + edit.index) if more_may_follow else None
    card = note_fields.change(tx, edit)
    if card is None:
        return Reply((replace(field_views.saving(), prompt=rest),), job=edit)
    if rest:
        return Reply((replace(menu.show_menu(tx, card, edit.origin, card_changes.saved()), prompt=rest),))
    return menu.done(
        tx, card, edit.origin, card_changes.saved() if message else card_changes.media_removed(), typed=bool(message)
    )


def _is_rendered(tx: Tx, card: Card, field: int) -> bool:
    """Whether the part is a side that a template makes, and so is not changed directly."""
    return field in _SIDES and card.content.anki is not None and note_fields.are_editable(tx, card.content)


def _edited(card: Card, field: Field, message: Message) -> Content:
    content, sent = card.content, Side(message.text.strip(), message.media)
    if field is Field.QUESTION:
        return typed.revised(content, card.ordinal, question=sent)
    if field is Field.ANSWER:
        return typed.revised(content, card.ordinal, answer=sent)
    if field is Field.MORE_ANSWER:
        old = revising.editable(content, card.ordinal)
        return revising.with_sides(content, card.ordinal, old.question, revising.extended(old.answer, sent))
    text = Text() if _words(message).plain in _CLEARS else _words(message)
    if field is Field.TITLE:
        return replace(content, title=shorten(text.plain, MAX_NAME_LENGTH))
    return replace(content, interrogate=text) if field is Field.INTERROGATE else replace(content, cue=text)


def _words(message: Message) -> Text:
    if not message.text.strip():
        raise UserError(field_views.text_only())
    return message.text.strip()
