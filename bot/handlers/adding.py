"""/add, and the drafts that wait for Save."""

from dataclasses import replace
from itertools import takewhile

from bot.actions import adding, editing, pasting, sample, tags
from bot.actions.preferences import spend_model_call
from bot.checking.rules import gives_up
from bot.content import cloze, paths, revising, words
from bot.content.drafts import Draft, Part, TakenTag
from bot.content.notes import Content, Kind, Media, Side, Source
from bot.content.text import Text
from bot.errors import UserError
from bot.handlers import files, room
from bot.model.cards import FROM_NOWHERE, Card, Field
from bot.model.conversation import Reply, Screen
from bot.model.incoming import Message
from bot.model.jobs import DraftCards
from bot.model.pending import TakenTags
from bot.parsing import cards as typed
from bot.parsing import message_parts
from bot.parsing.replies import may_be_no_answer
from bot.store import cards, decks, notes, pending, usage
from bot.store.tx import Tx
from bot.views import adding as views
from bot.views import cards as card_views
from bot.views import sample as sample_views

_LONGEST_QUESTION_LINE = 200


def command(tx: Tx, message: Message) -> Screen | Reply:
    replied = message.replied or Message()
    text, media = message.text.strip(), (*message.media, *replied.media)
    if not text and replied.text:
        text, replied = replied.text.strip(), Message()
        if not typed.has_separator(text):
            return from_topic(tx, Draft(Content(Side(text, media)), source=Source.HAND))
    if not text and not media:
        return views.ask_question()
    if not media and (reading := pasting.read(tx, text, after_add=True)):
        return files.pasted(tx, reading)
    if _is_long_prose(text) and tx.host.model_calls_a_day:
        return from_topic(tx, Draft(Content(Side(text, media)), source=Source.HAND))

    draft = with_front_media(typed.parse_card(text, tags.finder(tx)), media)
    draft = draft if text != message.text.strip() else message_parts.noted(draft, message)
    adding.check_tags(draft.tags)
    if typed.complete(draft.content):
        return save(tx, draft, last_field=Field.QUESTION if media else Field.ANSWER)
    if not draft.content.front:
        raise UserError(views.empty_question())
    if typed.has_separator(text) or typed.is_statement(text) or not text:
        return views.ask_answer(draft.content.front, pending.put(tx, draft))
    return from_topic(tx, draft, replied.text.plain)


def from_topic(tx: Tx, draft: Draft, context: str = "") -> Screen | Reply:
    pending_id = pending.put(tx, draft)
    if spend_model_call(tx):
        return Reply((views.drafting(),), job=DraftCards(pending_id, context))
    return views.ask_answer(
        draft.content.front, pending_id, views.model_cap() if tx.host.model_calls_a_day else views.no_model()
    )


def offer(tx: Tx, draft: Draft, heading: str = "") -> Screen:
    adding.check_size(draft.content)
    adding.check_tags(draft.tags)
    return views.preview(draft, pending.put(tx, draft), adding.duplicate_of(tx, draft.content), tx.today, heading)


def question_typed(tx: Tx, message: Message, pending_id: int = 0) -> Screen:
    draft = pending.take(tx, Draft, pending_id) if pending_id else Draft(Content(Side()), source=Source.HAND)
    draft, question = _labelled(tx, draft, message, in_question=True)
    draft = replace(draft, content=typed.make_content(question, draft.content.back))
    if typed.complete(draft.content):
        return save(tx, draft, last_field=Field.QUESTION)
    return views.ask_answer(question, pending.put(tx, draft))


def answer_typed(tx: Tx, message: Message, pending_id: int) -> Screen:
    draft = pending.take(tx, Draft, pending_id)
    if message.continues:
        draft = _with(draft, front=revising.extended(draft.content.front, message.side))
        return views.ask_answer(draft.content.front, pending.put(tx, draft))
    draft, answer = _labelled(tx, draft, message)
    draft = replace(draft, content=typed.make_content(draft.content.front, answer, draft.content.kind))
    is_doubtful = gives_up(answer.text.plain) or may_be_no_answer(answer.text, draft.content.front.text.plain)
    takes_any_words = draft.content.kind is not Kind.TRUE_FALSE and not answer.media
    return offer(tx, draft) if is_doubtful and takes_any_words else save(tx, draft)


def ask_answer(tx: Tx, pending_id: int) -> Screen:
    return views.ask_answer(pending.get(tx, Draft, pending_id).content.front, pending_id)


def save_draft(tx: Tx, pending_id: int) -> Screen:
    return save(tx, pending.take(tx, Draft, pending_id))


def save_anyway(tx: Tx, pending_id: int) -> Screen:
    return save(tx, pending.take(tx, Draft, pending_id), checked=True)


def edit_draft(tx: Tx, pending_id: int, field: int) -> Screen:
    return views.edit_draft(pending.get(tx, Draft, pending_id), pending_id, field)


def draft_typed(tx: Tx, message: Message, pending_id: int, field: int) -> Screen:
    draft = pending.take(tx, Draft, pending_id)
    content = draft.content
    if field == Field.TAGS:
        return offer(tx, replace(draft, tags=tags.typed(tx, message.text.plain), taken=()))
    if field == Field.QUESTION:
        content = typed.revised(content, 0, question=message.side)
        if content.kind is Kind.CLOZE and not cloze.numbers(content.front.text):
            content = replace(content, kind=Kind.BASIC)
        if not typed.complete(content):
            return views.ask_answer(content.front, pending.put(tx, replace(draft, content=content)))
        return offer(tx, replace(draft, content=content))
    if field == Field.ANSWER:
        return offer(tx, replace(draft, content=typed.revised(content, 0, answer=message.side)))
    again = typed.parse_whole_card(message.text, tags.finder(tx))
    content = replace(
        again.content, front=revising.overwritten(content.front, Side(again.content.front.text, message.media))
    )
    return offer(tx, replace(draft, content=content, tags=again.tags or draft.tags, taken=again.taken))


def draft_rest_arrived(tx: Tx, message: Message, pending_id: int) -> Screen | None:
    if not message.continues:
        return None
    draft = pending.take(tx, Draft, pending_id)
    return offer(tx, _with(draft, back=revising.extended(draft.content.back, message.side)))


def drop(tx: Tx, pending_id: int) -> Screen:
    if pending_id and not pending.drop(tx, pending_id):
        raise pending.Settled
    return views.cancelled()


def undo(tx: Tx, card_id: int) -> Screen:
    card = editing.require(tx, card_id)
    siblings = cards.find_all(tx, cards.siblings(tx, card.note_id).values())
    if any(sibling.state.reviews for sibling in siblings):
        return card_views.confirm_delete(card, FROM_NOWHERE, len(siblings) - 1)
    notes.delete(tx, card.note_id)
    return views.removed(card)


def keep_as_text(tx: Tx, pending_id: int) -> Screen:
    """Put the first word that was taken for a tag back at the end of its side."""
    offered = pending.take(tx, TakenTags, pending_id)
    card, word = editing.require(tx, offered.card_id), offered.taken[0]
    meant = {tag.casefold() for tag in tags.typed(tx, word.typed)}
    old = revising.editable(card.content, card.ordinal)
    side = old.question if word.in_question else old.answer
    longer = Side((side.text + word.typed).strip(), side.media)
    sides = (longer, old.answer) if word.in_question else (old.question, longer)
    editing.set_tags(tx, card, tuple(tag for tag in card.tags if tag.casefold() not in meant))
    card = editing.set_content(tx, card, revising.with_sides(card.content, card.ordinal, *sides))
    return _confirmation(tx, card, Field.ANSWER, offered.taken[1:])


def add_sample(tx: Tx) -> Screen:
    editions = sample_views.editions()
    room.take(tx, usage.of_drafts(sample.missing(tx, editions)))
    return views.sample_added(sample.add(tx, editions))


def with_front_media(draft: Draft, media: tuple[Media, ...]) -> Draft:
    return _with(draft, front=Side(draft.content.front.text, media))


def save(tx: Tx, draft: Draft, checked: bool = False, last_field: Field = Field.ANSWER) -> Screen:
    return save_each(tx, [draft], checked, last_field)[0]


def save_each(tx: Tx, drafts: list[Draft], checked: bool = False, last_field: Field = Field.ANSWER) -> list[Screen]:
    """Save each draft, or ask about it if it repeats a card and the user has not `checked` that."""
    # Once a note is written, these searches could not leave the shared thread.
    twins = [None if checked else adding.duplicate_of(tx, draft.content) for draft in drafts]
    saved: list[Card] = []
    screens = []
    for draft, older_twin in zip(drafts, twins, strict=True):
        if twin := older_twin or next((card for card in saved if words.duplicates(draft.content, card.content)), None):
            screens.append(views.preview(draft, pending.put(tx, draft), twin, tx.today))
        else:
            room.take(tx, usage.of_drafts([draft]))
            saved.append(adding.save(tx, draft))
            screens.append(_confirmation(tx, saved[-1], last_field, draft.taken))
    return screens


def _confirmation(tx: Tx, card: Card, last_field: Field, taken: tuple[TakenTag, ...]) -> Screen:
    deck = decks.find(tx, card.deck_id)
    taken = tuple(takewhile(lambda word: paths.SEPARATOR not in word.typed, taken))  # a nested tag is surely one
    as_text = (taken[0].typed.strip(), pending.put(tx, TakenTags(card.id, taken))) if taken else None
    return views.saved(card, last_field if card.content.back else Field.QUESTION, bool(deck and deck.stopped), as_text)


def _labelled(tx: Tx, draft: Draft, message: Message, in_question: bool = False) -> tuple[Draft, Side]:
    text, labels = typed.take_labels(message.text.strip(), tags.finder(tx))
    draft = message_parts.noted(draft, message, Part.QUESTION if in_question else Part.ANSWER)
    names = tuple(dict.fromkeys((*draft.tags, *labels.tags)))
    adding.check_tags(names)
    taken = (*(TakenTag(word, in_question) for word in labels.taken), *draft.taken)
    return replace(draft, tags=names, priority=labels.priority or draft.priority, taken=taken), Side(
        text, message.media
    )


def _with(draft: Draft, front: Side | None = None, back: Side | None = None) -> Draft:
    content = draft.content
    return replace(draft, content=replace(content, front=front or content.front, back=back or content.back))


def _is_long_prose(text: Text) -> bool:
    """Whether the text is paragraphs to draft cards from, and not a question with its answer below."""
    first_line = text.masked().partition("\n")[0].rstrip()
    prose = len(first_line) > _LONGEST_QUESTION_LINE and not first_line.endswith("?") and "\0" not in first_line[-1:]
    return prose and not typed.has_separator(text) and not cloze.numbers(text)
