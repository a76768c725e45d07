"""What the introduction has left to ask, and what comes of its answers."""

from bot.actions import decks, preferences
from bot.content.languages import base
from bot.model.welcome import Question, Subject
from bot.store import decks as stored_decks
from bot.store import notes, users
from bot.store.tx import Tx


def next_question(tx: Tx, after: int = 0) -> Question | None:
    """Return the first later question that has no answer. Cards of any kind answer what someone is learning."""
    answered = {
        Question.ZONE: tx.preferences.zone,
        Question.MINUTES: tx.user.asked_minutes or tx.preferences.minutes,
        Question.SUBJECT: tx.user.deck_id or notes.exist(tx),
    }
    return next((question for question in Question if question > after and not answered[question]), None)


def give_minutes(tx: Tx, minutes: int | None) -> None:
    """Set the minutes a day. No limit is an answer too, so no review asks again."""
    preferences.change(tx, minutes=minutes)
    users.update(tx, asked_minutes=True)


def take_up(tx: Tx, subject: Subject) -> None:
    """Make a deck for the subject, where new cards then go. A language's answers are taken to be in the user's own."""
    deck_id = stored_decks.ensure(tx, decks.checked_name(subject.name))
    decks.make_home(tx, deck_id)
    if subject.language:
        own = "" if base(subject.language) == tx.language else tx.language
        decks.set_options(tx, deck_id, languages=(subject.language, own))
