"""/tags, and the tags of one card."""

from dataclasses import replace

from bot.actions import editing, tags
from bot.actions.finding import tag_scope
from bot.actions.naming import MOST_OFFERED, meanings
from bot.content import tags as names
from bot.content.notes import MAX_NAME_LENGTH
from bot.errors import UserError
from bot.handlers import bulk, room
from bot.model.bulk import Action, Request
from bot.model.conversation import Reply, Screen, Verb
from bot.model.incoming import Message
from bot.store import pending, selections, usage
from bot.store import tags as stored
from bot.store.tx import Tx
from bot.views import naming as naming_views
from bot.views import tags as views
from bot.views.bulk_questions import tag_gone


def command(tx: Tx, message: Message) -> Screen:
    typed = message.text.plain.strip()
    found = meanings(tx, f"#{typed.removeprefix('#')}") if typed else []
    if typed and not found:
        raise UserError(views.unknown(typed))
    choices = [(scope.name, names.number(scope.tags[0])) for scope in found[:MOST_OFFERED]]
    if len(choices) > 1:
        return naming_views.which(typed, choices, len(found) > len(choices), Verb.TAGS)
    return show(tx, choices[0][1] if choices else 0)


def show(tx: Tx, number: int, page: int = 0) -> Screen:
    level = tags.level(tx, number, page)
    if level is None:
        raise pending.Settled(tag_gone())
    scope_id = pending.put(tx, replace(tag_scope(level.name), name=f"#{level.name}")) if level.name else 0
    return views.level(level, scope_id)


def ask(tx: Tx, number: int, action: int) -> Screen:
    name = _named(tx, number)
    cards, has_children = stored.count_cards(tx, name.casefold()), tags.longest_below(tx, name) > 0
    return (views.ask_name if action == Action.RENAME_TAG else views.confirm_removal)(name, cards, has_children)


def remove(tx: Tx, number: int) -> Screen | Reply:
    return _change(tx, Request(Action.REMOVE_TAG, tags=(_named(tx, number),), everywhere=True))


def name_typed(tx: Tx, message: Message, number: int) -> Screen | Reply:
    old, typed = _named(tx, number), bulk.tags_in(tx, message)
    if len(typed) > 1:
        raise UserError(views.not_one_word())
    if not (new := names.renamed(old, typed[0])):
        raise UserError(views.not_one_word())
    if len(new) > len(old) and len(new) + tags.longest_below(tx, old) > MAX_NAME_LENGTH:
        raise UserError(views.too_long(MAX_NAME_LENGTH))
    if len(new) > len(old):
        room.take(tx, (usage.of_tags([new]) - usage.of_tags([old])) * stored.count_cards(tx, old.casefold()))
    return _change(tx, Request(Action.RENAME_TAG, tags=(old,), name=new, everywhere=True))


def of_card(tx: Tx, card_id: int, origin: int, page: int = 0) -> Screen:
    return views.of_card(editing.require(tx, card_id), origin, page)


def remove_from_card(tx: Tx, card_id: int, origin: int, page: int, number: int) -> Screen:
    card = editing.require(tx, card_id)
    gone = next((tag for tag in card.tags if names.number(tag) == number), None)
    editing.set_tags(tx, card, tuple(tag for tag in card.tags if tag != gone))
    return views.of_card(editing.require(tx, card_id), origin, page, removed=gone or "")


def typed_for_card(tx: Tx, message: Message, card_id: int, origin: int) -> Screen:
    card, added = editing.require(tx, card_id), bulk.tags_in(tx, message)
    room.take(tx, usage.of_tags(added))
    editing.set_tags(tx, card, tuple(names.distinct((*card.tags, *added))))
    return views.of_card(editing.require(tx, card_id), origin, len(card.tags) + len(added))


def _named(tx: Tx, number: int) -> str:
    name = tags.numbered(tx, number)
    if name is None:
        raise pending.Settled(tag_gone())
    return name


def _change(tx: Tx, request: Request) -> Screen | Reply:
    scope = tag_scope(request.tags[0])
    parts = selections.parts_of(tx, scope)
    return bulk.start(tx, selections.create(tx, scope.name, pending.put(tx, scope), parts), request)
