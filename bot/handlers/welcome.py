"""/start, and the answers to its questions. None of them stands in the way of a card, a file or a command."""

from bot.actions import adding, languages, welcome
from bot.content.text import Text
from bot.handlers import adding as adding_handlers
from bot.handlers import prompts, requests, review, room, settings, sharing
from bot.language.vocabulary import means
from bot.model.conversation import Reply, Screen
from bot.model.incoming import Message
from bot.model.pending import Suggestion
from bot.model.welcome import Question
from bot.parsing.cards import has_separator
from bot.parsing.one_line import parse_line
from bot.parsing.requests import Talk, parse_foreign_talk, parse_small_talk
from bot.parsing.subjects import announces_a_subject, parse_subject
from bot.store import notes, pending, shares, usage
from bot.store.tx import Tx
from bot.views import general
from bot.views import welcome as views

_LONGEST_MISS = 3  # words; more than that is no attempt at a place or a number


def command(tx: Tx, message: Message) -> Screen | Reply:
    if message.text.plain.strip().startswith(shares.PREFIX):
        return sharing.start(tx, message)
    asked = welcome.next_question(tx)
    if asked in (Question.ZONE, Question.MINUTES):
        return views.question(asked, views.introduction(), views.add_sample())
    return _go_on(tx, views.introduction())


def greeted(tx: Tx) -> Screen | None:
    """Begin the introduction for someone who says hello before anything else."""
    if tx.user.prompt or tx.preferences.zone or tx.user.asked_minutes or tx.user.deck_id or notes.exist(tx):
        return None
    return views.question(Question.ZONE, views.greeting(), views.add_sample())


def skip(tx: Tx, question: int) -> Screen:
    assumes_zone = question == Question.ZONE and not tx.preferences.zone
    return _go_on(tx, views.zone_skipped(tx.zone_name).text if assumes_zone else "", question)


def give_minutes(tx: Tx, number: int) -> Screen:
    minutes = settings.minutes_chosen(number)
    welcome.give_minutes(tx, minutes)
    return _go_on(tx, views.minutes_given(minutes), Question.MINUTES)


def try_sample(tx: Tx) -> Screen:
    adding_handlers.add_sample(tx)
    return review.start(tx)


def typed(tx: Tx, message: Message, question: int = 0) -> Screen | None:
    """Take the answer to a question. Without one, as under the sample deck, only a zone or a skip is expected."""
    text = message.text.plain.strip()
    if message.forwarded or message.media or (not question and tx.preferences.zone):
        return None
    asked = Question(question or Question.ZONE)
    if means(text, "skip") or means(text, "unsure"):
        return skip(tx, question) if question else views.zone_skipped(tx.zone_name)
    talk = parse_small_talk(text) or parse_foreign_talk(text)
    if talk is Talk.GREETING:
        return views.question(asked, views.hello())
    if asked is Question.ZONE and requests.zone_in(tx, text):
        zone_set = settings.timezone(tx, message)
        return _go_on(tx, zone_set.text, asked) if question else zone_set
    if asked is Question.MINUTES and (number := settings.minutes_in(text)) is not None:
        return give_minutes(tx, number)
    if not question and talk:
        return None
    if talk is Talk.REMARK or means(text, "yes"):
        return views.question(asked, "")
    if talk or _is_something_else(tx, message):
        return None
    is_early_subject = question and announces_a_subject(text) and not (tx.user.deck_id or notes.exist(tx))
    if asked is Question.SUBJECT or is_early_subject:
        return _subject_typed(tx, text, asked)
    if not question or len(text.split()) > _LONGEST_MISS:
        return None
    suggestion_id = pending.put(tx, Suggestion(message.side)) if any(map(str.isalpha, text)) else 0
    return views.question(asked, views.no_answer(asked, text), general.make_a_card(suggestion_id))


def _is_something_else(tx: Tx, message: Message) -> bool:
    line = parse_line(message.text)
    is_card = has_separator(message.text) or "{{c" in message.text.plain or bool(line and line.is_plain)
    return is_card or requests.as_command(tx, message) is not None


def _subject_typed(tx: Tx, text: str, asked: Question) -> Screen | None:
    # Any words would pass for a subject, and hours later they are more likely ones to learn.
    is_late = tx.user.prompt is not None and tx.now - tx.user.prompt.at > prompts.IDLE_SECONDS
    if is_late or (subject := parse_subject(text)) is None:
        return None
    room.take(tx, usage.of_decks(1))
    welcome.take_up(tx, subject)
    return _go_on(tx, "", asked)


def _go_on(tx: Tx, lead: Text | str, after: int = 0) -> Screen:
    if asked := welcome.next_question(tx, after):
        return views.question(asked, lead)
    deck = adding.home_deck(tx) if tx.user.deck_id else ""
    return views.first_steps(lead, deck, bool(deck and languages.of_deck(tx, deck)[0]), notes.exist(tx))
