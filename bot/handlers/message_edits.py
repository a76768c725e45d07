"""Editing the message that made a card edits the card."""

from dataclasses import replace

from bot.actions import editing
from bot.content.drafts import Draft, Typed
from bot.errors import UserError
from bot.handlers import adding as adding_handlers
from bot.handlers import prompts, words
from bot.model.cards import Card
from bot.model.conversation import Asked, Reply, Screen
from bot.model.incoming import Message
from bot.model.pending import Words
from bot.parsing import cards as card_syntax
from bot.parsing import message_parts
from bot.store import card_messages, cards, pending
from bot.store.tx import Tx
from bot.views import adding as views


def respond(tx: Tx, message: Message) -> Reply:
    """Follow the edit. Any other is ignored, so that it can never rate, answer or command a second time."""
    try:
        with tx.attempt():
            shown, takes_over = _follow(tx, message)
    except UserError as mistake:
        return Reply((views.edit_refused(str(mistake)),))
    if shown and (takes_over or prompts.is_free(tx)):
        prompts.listen(tx, shown)
    return Reply((shown,) if shown else ())


def _follow(tx: Tx, message: Message) -> tuple[Screen | None, bool]:
    """Return what to show, and whether it replaces the question that is open."""
    if saved := card_messages.note_of(tx, message.id, int(message.sent_at)):
        note_id, before = saved
        found = cards.find_all(tx, sorted(cards.siblings(tx, note_id).values())[:1])
        return (_edit_card(tx, found[0], before, message) if found and _differs(before, message) else None), False
    if unsaved := card_messages.draft_of(tx, message.id, int(message.sent_at)):
        pending_id, draft, before = unsaved
        prompt = prompts.still_open(tx)
        is_asked_about = prompt is not None and prompt.asked is Asked.ANSWER and prompt.args == (pending_id,)
        if _differs(before, message):
            pending.drop(tx, pending_id)
            return _edit_draft(tx, draft, before, message, is_asked_about or prompts.is_free(tx)), is_asked_about
    return _edit_word(tx, message), True


def _edit_word(tx: Tx, message: Message) -> Screen | None:
    """Ask again for the meaning of a word that has been corrected."""
    prompt = prompts.still_open(tx)
    asked = pending.find(tx, Words, prompt.args[0]) if prompt and prompt.asked is Asked.MEANING else None
    before = asked.words[0].typed if asked else None
    if not (prompt and asked and before and before.message_id == message.id and _differs(before, message)):
        return None
    pending.drop(tx, prompt.args[0])
    return words.ask(tx, pending.put(tx, words.typed_in(message)))


def _differs(before: Typed, message: Message) -> bool:
    """Telegram also reports edits that change no word."""
    now = message_parts.of(message, before.part)
    if not (before.sums and now.sums):
        raise UserError(views.too_long_to_follow())
    return now != before


def _edit_card(tx: Tx, card: Card, before: Typed, message: Message) -> Screen:
    edited = message_parts.reapplied(Draft(card.content, tags=card.tags, priority=card.priority), before, message)
    if not card_syntax.complete(edited.content):
        raise UserError(views.both_sides_needed())
    if edited.content != card.content:
        card = editing.set_content(tx, card, edited.content)
    if edited.tags != card.tags:
        editing.set_tags(tx, card, edited.tags)
    card_messages.remember(tx, card.note_id, message_parts.of(message, before.part))
    return views.followed_edit(editing.update_note_cards(tx, card, priority=edited.priority))


def _edit_draft(tx: Tx, draft: Draft, before: Typed, message: Message, may_ask: bool) -> Screen:
    others = tuple(each for each in draft.typed if each != before)
    draft = message_parts.noted(
        replace(message_parts.reapplied(draft, before, message), typed=others), message, before.part
    )
    if card_syntax.complete(draft.content):
        return adding_handlers.offer(tx, draft)
    if not draft.content.front:
        raise UserError(views.both_sides_needed())
    return views.ask_answer(draft.content.front, pending.put(tx, draft), busy=not may_ask)
