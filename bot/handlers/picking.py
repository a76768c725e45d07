"""A paragraph's harder words or its facts, to tick."""

from dataclasses import replace

from bot.actions import adding, picking
from bot.actions.preferences import model_calls_left, spend_model_call
from bot.content.drafts import Draft
from bot.content.notes import Content, Side, Source
from bot.content.text import Text, join
from bot.errors import UserError
from bot.handlers import room, words
from bot.model.conversation import Reply, Screen
from bot.model.jobs import DraftCards
from bot.model.pending import Paragraph, Words
from bot.store import pending, usage
from bot.store.tx import Tx
from bot.views import adding as adding_views
from bot.views import picking as views


def offer(tx: Tx, text: Text, why: str = "", tags: tuple[str, ...] = (), facts_first: bool = False) -> Screen:
    found = replace(picking.paragraph(tx, text, tags), by_model=bool(model_calls_left(tx)) and not why)
    found = replace(found, shows_words=False) if facts_first else found
    if not found.choices:
        return views.nothing_new(why)
    return views.choices(found, pending.put(tx, found), why)


def tick(tx: Tx, pending_id: int, of_words: int, number: int, ticked: int) -> Screen:
    """Tick or untick one choice. A button from before a switch between words and facts only redraws."""
    found = pending.get(tx, Paragraph, pending_id)
    if found.shows_words == bool(of_words) and 0 <= number < len(found.choices):
        found = replace(found, ticked=tuple(sorted(set(found.ticked) - {number} | ({number} if ticked else set()))))
        pending.change(tx, pending_id, found)
    return views.choices(found, pending_id)


def switch(tx: Tx, pending_id: int, to_words: int) -> Screen:
    found = pending.get(tx, Paragraph, pending_id)
    if found.shows_words != bool(to_words):
        found = replace(found, shows_words=bool(to_words), ticked=())
        pending.change(tx, pending_id, found)
    return views.choices(found, pending_id)


def make(tx: Tx, pending_id: int) -> Screen | Reply:
    found = pending.take(tx, Paragraph, pending_id)
    chosen = [found.choices[number] for number in found.ticked]
    if not chosen:
        raise UserError(views.none_ticked())
    if found.shows_words:
        return words.begin(tx, Words(tuple(map(picking.as_word, chosen)), found.tags))
    if found.by_model and spend_model_call(tx):
        topic = Draft(
            Content(Side(join([each.sentence for each in chosen], "\n"))), tags=found.tags, source=Source.HAND
        )
        return Reply((adding_views.drafting(),), job=DraftCards(pending.put(tx, topic), facts=len(chosen)))
    drafts = [picking.as_cloze(each, found.tags) for each in chosen]
    new = [draft for draft in drafts if not adding.duplicate_of(tx, draft.content)]
    room.take(tx, usage.of_drafts(new))
    return views.saved([adding.save(tx, draft) for draft in new], len(drafts) - len(new))
