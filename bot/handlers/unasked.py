"""Messages that answer nothing the bot asked."""

from bot.actions import answering, languages, pasting, preferences, review, rounds, tags
from bot.content.drafts import Draft
from bot.content.notes import Content, Side, Source
from bot.formats.lists import is_unsplit_list
from bot.handlers import adding, files, making, outside, picking, prompts, welcome, words
from bot.handlers.welcome import typed as after_welcome  # noqa: F401 (its released name)
from bot.model.conversation import Asked, Reply, Screen
from bot.model.incoming import Message
from bot.model.pending import Suggestion, Word, Words
from bot.model.session import GOING_ON_SECONDS
from bot.parsing import cards as typed
from bot.parsing import message_parts, prose
from bot.parsing.one_line import parse_line
from bot.parsing.ratings import understand
from bot.parsing.reports import names_a_rating
from bot.parsing.requests import Talk, parse_foreign_talk, parse_small_talk
from bot.store import drills, notes, pending, users
from bot.store.tx import Tx
from bot.views import adding as adding_views
from bot.views import general
from bot.views.lists import cannot_split
from bot.views.review import offer_continue
from bot.views.words import may_be_a_card, small_talk

_PROSE_WORDS, _PROSE_CHARACTERS = 5, 12


def respond(tx: Tx, message: Message) -> Screen | Reply:
    text = message.text.strip()
    if cards := _cards_in(tx, message):
        return cards
    if recorded := outside.in_words(tx, message):
        return recorded
    if message.forwarded and (prose.is_paragraph(text, forwarded=True) or _is_reading_matter(tx, message)):
        return picking.offer(tx, text)
    talk, line = parse_small_talk(text.plain), parse_line(text, tags.finder(tx))
    if line and (line.is_plain or not talk):
        return making.offer_line(tx, line, message)
    if message.media and not _is_prose(message):
        draft = Draft(Content(Side(text, message.media)), source=Source.HAND)
        return adding_views.ask_answer(
            draft.content.front, pending.put(tx, draft), adding_views.make_a_card(), busy=True
        )
    if not (message.forwarded or message.media) and is_unsplit_list(text):
        return cannot_split()
    return _plain_words(tx, message, talk)


def is_new_material(tx: Tx, message: Message, asked: Asked) -> bool:
    """Whether a message plainly brings cards or reports a review, and so is no answer to what was `asked`."""
    if asked not in (Asked.MEANING, Asked.REVIEW, Asked.DRILL):
        return False
    # An attempt may be any sentence, so only the words "rated 3" make it a report.
    if (asked is Asked.MEANING or names_a_rating(message.text.plain)) and outside.report_in(tx, message.text.plain):
        return True
    if asked is Asked.MEANING:
        is_card = making.is_short_card(message.text) or pasting.read(tx, message.text, after_add=True)
        is_paragraph = message.forwarded and prose.is_paragraph(message.text, forwarded=True)
        return bool(is_card) or is_paragraph or _repeats_the_word(tx, message)
    if message.forwarded or "\n" not in message.text.plain.strip():
        return message.forwarded
    reading = pasting.read(tx, message.text.strip())
    round = review.unfinished(tx) if asked is Asked.REVIEW else drills.current(tx)
    card = answering.card_on_show(tx, round) if reading and round else None
    return reading is not None and not (card and answering.resembles_answer(card, message.text.plain))


def accept(tx: Tx, pending_id: int) -> Screen | Reply:
    side = pending.take(tx, Suggestion, pending_id).side
    if prose.is_phrase(side.text.plain) and not side.media:
        return words.unless_known(tx, Words((Word(side.text),)))
    if prose.is_paragraph(side.text) and not (side.media or preferences.model_calls_left(tx)):
        return picking.offer(tx, side.text)
    if tx.host.model_calls_a_day or side.text.plain.endswith("?"):
        return adding.from_topic(tx, Draft(Content(side), source=Source.SUGGESTED))
    draft = Draft(Content(Side(), side), source=Source.SUGGESTED)
    return adding_views.ask_question_for(side, pending.put(tx, draft))


def decline(tx: Tx, pending_id: int) -> Screen:
    pending.take(tx, Suggestion, pending_id)
    preferences.change(tx, suggestions=False)
    return adding_views.declined()


def _plain_words(tx: Tx, message: Message, talk: Talk | None) -> Screen | Reply:
    """Answer a word, a sentence or small talk, none of which says what it is for."""
    side = Side(message.text.strip(), message.media)
    session, drill = review.unfinished(tx), drills.current(tx)
    session = session if session and rounds.card_on_show(tx, session) else None
    last_shown = max(session.shown_at if session else 0, drill.shown_at if drill else 0)
    in_drill, words_in_it = drill is not None and drill.shown_at == last_shown, any(map(str.isalpha, side.text.plain))
    is_rating = bool(last_shown) and understand(side.text.plain) is not None
    is_going_on = abs(tx.now - last_shown) <= GOING_ON_SECONDS and not prompts.has_stopped(tx)
    is_late_answer = not message.forwarded and (is_rating or is_going_on)

    if talk is Talk.GREETING and (introduction := welcome.greeted(tx)):
        return introduction
    if talk and not (talk is Talk.REMARK and last_shown):
        return small_talk(talk, notes.exist(tx))
    if not message.forwarded and not is_late_answer and (foreign := parse_foreign_talk(side.text.plain)):
        return small_talk(foreign, notes.exist(tx), pending.put(tx, Suggestion(side)))
    if not (is_late_answer or talk):
        if prose.is_phrase(typed.take_labels(side.text)[0].plain) and not side.media:
            return words.sent(tx, message, session is not None)
        if _is_prose(message) and tx.preferences.suggestions and tx.user.suggested_day != tx.today:
            users.update(tx, suggested_day=tx.today)
            return adding_views.suggestion(side, pending.put(tx, Suggestion(side)), session is not None)
    card_id = pending.put(tx, Suggestion(side)) if words_in_it and not talk else 0
    if last_shown and (is_late_answer or not card_id):
        return offer_continue(in_drill, card_id)
    if card_id and _is_prose(message) and tx.preferences.suggestions:
        return may_be_a_card(card_id, session is not None)
    return general.not_understood(card_id, session is not None)


def _cards_in(tx: Tx, message: Message) -> Screen | None:
    text = message.text.strip()
    if reading := pasting.read(tx, text):
        return files.pasted(tx, reading)
    draft = typed.parse_card(text, tags.finder(tx))
    is_card = typed.has_separator(text) or typed.is_labelled(text) or "{{c" in text.plain
    if not (is_card and typed.complete(draft.content)):
        return None
    if message.forwarded and not (typed.is_labelled(text) or making.is_short_card(text)):
        return None
    return adding.offer(tx, message_parts.noted(adding.with_front_media(draft, message.media), message))


def _is_reading_matter(tx: Tx, message: Message) -> bool:
    """Whether a language learner has sent a sentence with words to pick, and not a phrase or a card."""
    text = message.text.strip()
    line = parse_line(text)
    is_sentence = _is_prose(message) and not prose.is_phrase(text.plain) and not (line and line.is_plain)
    spoken = languages.for_new_words(tx) if is_sentence and not message.media else None
    return bool(spoken and prose.harder_words(text, spoken.question))


def _repeats_the_word(tx: Tx, message: Message) -> bool:
    """Whether the reply to "Wand" is a whole card, such as "die Wand — стена"."""
    line, prompt = parse_line(message.text.strip()), tx.user.prompt
    asked = pending.find(tx, Words, prompt.args[0]) if prompt and line and line.is_plain else None
    if not (line and asked and len(asked.words) == 1):
        return False
    return f" {asked.words[0].term.plain.casefold()} " in f" {line.draft.content.front.text.plain.casefold()} "


def _is_prose(message: Message) -> bool:
    text = message.text.plain
    # Japanese and Chinese have no spaces to count words by.
    ideographs = sum("\u3040" <= character <= "\u9fff" for character in text)
    return len(text.split()) >= (2 if message.forwarded else _PROSE_WORDS) or ideographs >= _PROSE_CHARACTERS
