"""/language, and the one offer of their own language to someone who began in English."""

from bot.actions import preferences, review
from bot.language import codes
from bot.language.translation import ENGLISH, languages, speak, speaking, spoken, supported
from bot.language.vocabulary import folded
from bot.model.conversation import Asked, Prompt, Reply, Screen, Verb
from bot.model.incoming import Message, Tap
from bot.model.session import GOING_ON_SECONDS
from bot.store import drills
from bot.store.pending import Settled
from bot.store.tx import Tx
from bot.views import general
from bot.views import language as views

# Their buttons lead to other screens and decide nothing.
_ASKING_NOTHING = ("start", "help", "stats", "due", "decks", "settings")


def command(tx: Tx, message: Message) -> Screen:
    text = message.text.plain.strip()
    if text and (language := codes.named(text)):
        return _switch(tx, language)
    if tx.preferences.language is None:  # they have seen the choice, so it needs no offer
        preferences.change(tx, language=ENGLISH)
    return views.chooser(note=views.unknown(text) if text else "")


def chooser(tx: Tx, page: int) -> Screen:
    return views.chooser(page)


def choose(tx: Tx, number: int) -> Screen:
    language = codes.from_number(number)
    if language is None:
        raise Settled(general.dead_button())
    return _switch(tx, language)


def button_meant(prompt: Prompt, message: Message) -> str | None:
    """Where a language can be chosen, any language's own name chooses it, even one that is on no button."""
    if message.command is not None or message.forwarded:
        return None
    if not any(data.startswith(f"{Verb.SET_LANGUAGE}:") for data in prompt.buttons.values()):
        return None
    said = folded(message.text.plain).strip(" .!")
    return next((views.choice(each).data for each in languages() if folded(codes.own_name(each)) == said), None)


def offer(tx: Tx, event: Message | Tap, reply: Reply) -> tuple[Screen, ...]:
    """Return the offer that is to follow the reply, if this is the moment for it, and record that it was made."""
    theirs = supported(event.app_language) if tx.preferences.language is None else None
    if theirs is None or theirs == ENGLISH or _asks_something(event, reply) or _is_in_a_round(tx):
        return ()
    preferences.change(tx, language=ENGLISH)
    with speaking(theirs):
        return (views.offer(),)


def _switch(tx: Tx, language: str) -> Screen:
    previous = spoken()
    preferences.change(tx, language=language)
    speak(language)
    return views.chosen(previous)


def _asks_something(event: Message | Tap, reply: Reply) -> bool:
    last = reply.screens[-1]
    if reply.job:
        return True
    if last.prompt:
        return last.prompt.asked is not Asked.REST or (isinstance(event, Message) and _may_go_on(event))
    only_shows = isinstance(event, Message) and event.command in _ASKING_NOTHING
    return bool(last.keyboard) and not (only_shows or last.live)  # a live screen with no prompt ends a round


def _may_go_on(message: Message) -> bool:
    return message.was_cut or bool(message.album)


def _is_in_a_round(tx: Tx) -> bool:
    rounds = (review.unfinished(tx), drills.current(tx))
    return any(each and abs(tx.now - each.shown_at) < GOING_ON_SECONDS for each in rounds)
