"""Making cards of words: a language model drafts them, or else the user gives each meaning."""

from dataclasses import replace

from bot.actions import adding, languages
from bot.actions.preferences import spend_model_call
from bot.checking.rules import gives_up
from bot.content import vocabulary_cards
from bot.content.drafts import Draft, Part
from bot.content.notes import DEFAULT_PRIORITY, Content, Side, Source
from bot.handlers import adding as adding_handlers
from bot.language.vocabulary import means
from bot.model.conversation import Reply, Screen
from bot.model.incoming import Message
from bot.model.jobs import DraftCards, DraftWords
from bot.model.pending import Way, Word, Words
from bot.parsing import cards as card_syntax
from bot.parsing import message_parts
from bot.parsing.replies import may_be_no_answer
from bot.parsing.requests import parse_small_talk
from bot.store import pending
from bot.store.tx import Tx
from bot.views import adding as adding_views
from bot.views import words as views


def sent(tx: Tx, message: Message, session_waits: bool = False) -> Screen | Reply:
    """Answer a word that came by itself."""
    return unless_known(tx, replace(typed_in(message), session_waits=session_waits))


def unless_known(tx: Tx, words: Words) -> Screen | Reply:
    if twin := adding.duplicate_of(tx, Content(Side(words.words[0].term))):
        return views.known(twin, pending.put(tx, words), tx.today)
    return begin(tx, words)


def typed_in(message: Message) -> Words:
    term, labels = card_syntax.take_labels(message.text.strip())
    word = Word(term, typed=message_parts.of(message, Part.QUESTION))
    return Words((word,), labels.tags, labels.priority or DEFAULT_PRIORITY)


def go_on(tx: Tx, pending_id: int, way: int) -> Screen | Reply:
    if way == Way.AS_TOPIC:
        return _as_topic(tx, pending_id)
    return ask(tx, pending_id) if way == Way.BY_HAND else begin(tx, pending.take(tx, Words, pending_id))


def begin(tx: Tx, words: Words) -> Screen | Reply:
    pending_id, has_languages = pending.put(tx, words), bool(languages.for_new_words(tx))
    if has_languages and spend_model_call(tx):
        return Reply((adding_views.drafting(),), job=DraftWords(pending_id))
    return ask(tx, pending_id, views.model_cap() if has_languages and tx.host.model_calls_a_day else "")


def ask(tx: Tx, pending_id: int, why: str = "") -> Screen:
    can_draft = bool(tx.host.model_calls_a_day) and not why
    has_languages = bool(languages.for_new_words(tx))
    return views.ask_meaning(pending.get(tx, Words, pending_id), pending_id, why, can_draft and not has_languages)


def _as_topic(tx: Tx, pending_id: int) -> Screen | Reply:
    """Have the model draft a card about the first word, as it would for /add."""
    words = pending.get(tx, Words, pending_id)
    if not spend_model_call(tx):
        return ask(tx, pending_id, views.model_cap())
    pending.drop(tx, pending_id)
    first = words.words[0]
    topic = Draft(Content(Side(first.term)), tags=words.tags, priority=words.priority, source=Source.HAND)
    return Reply((adding_views.drafting(),), job=DraftCards(pending.put(tx, topic), first.example.plain))


def meaning_typed(tx: Tx, message: Message, pending_id: int) -> Reply:
    words = pending.take(tx, Words, pending_id)
    said = message.text.plain.strip()
    # "thanks" and "no idea" are meanings of some words, but more often they are said to the bot.
    is_doubtful = message.forwarded or bool(parse_small_talk(said)) or gives_up(said) or means(said, "cancel")
    is_doubtful = is_doubtful or may_be_no_answer(message.text, words.words[0].term.plain)
    return Reply((with_meaning(tx, words, message, is_doubtful and not message.media), *_next(tx, words)))


def with_meaning(tx: Tx, words: Words, message: Message, ask_first: bool = False) -> Screen:
    """Save the first word with the message as its meaning, or with `ask_first` offer to."""
    word, (meaning, labels) = words.words[0], card_syntax.take_labels(message.text.strip())
    draft = Draft(
        vocabulary_cards.content(Side(word.term), Side(meaning, message.media), word.example),
        deck=found.deck if (found := languages.for_new_words(tx)) else "",
        tags=tuple(dict.fromkeys((*words.tags, *labels.tags))),
        priority=labels.priority or words.priority,
        source=Source.HAND,
        typed=(word.typed,) if word.typed else (),
    )
    adding.check_tags(draft.tags)
    draft = message_parts.noted(draft, message, Part.ANSWER)
    return adding_handlers.offer(tx, draft) if ask_first else adding_handlers.save(tx, draft)


def skip(tx: Tx, pending_id: int) -> Screen:
    return next(iter(_next(tx, pending.take(tx, Words, pending_id))), adding_views.cancelled())


def _next(tx: Tx, words: Words) -> tuple[Screen, ...]:
    rest = replace(words, words=words.words[1:])
    return (views.ask_meaning(rest, pending.put(tx, rest)),) if rest.words else ()
