"""Doing what a request in everyday words says."""

import re
from dataclasses import replace
from functools import partial

from bot.actions.naming import meanings
from bot.content.text import Text
from bot.language import spelling
from bot.language.translation import spoken
from bot.model.conversation import Asked
from bot.model.incoming import Message
from bot.parsing import requests
from bot.parsing.requests import Request, Wanted, parse_request
from bot.parsing.times import parse_clock, parse_day
from bot.parsing.zones import find_zone
from bot.store.tx import Tx, one_read

_QUOTES = "\"'“”‘’«»"
# Telegram's own commands are in ASCII. A path or a pronunciation has a second slash, and so is none of these.
_SLASHED_WORD = re.compile(r"/([^\W\d_]{2,64})[.!?]?(?!\S)(?!.*\S/(?!\w))")


def after_a_slash(tx: Tx, message: Message) -> Message:
    """Read a slash and a word of the user's language as the command that it means, or else as an unknown one."""
    if message.command is None:
        match = None if message.forwarded else _SLASHED_WORD.match(message.text.masked())
        if match is None:
            return message
        message = replace(message, command=match[1].lower(), text=message.text[match.end() :].strip())
    word = message.command or ""
    if command := requests.command_named(word):
        return replace(message, command=command)
    return as_command(tx, replace(message, text=Text(f"{word} ") + message.text)) or message


def as_command(tx: Tx, message: Message) -> Message | None:
    """Return the command that the message asks for in words, if it does. Someone else's words never command."""
    text = message.text.strip()
    request = None if message.forwarded or message.media else request_in(tx, text.plain)
    if request is None or (request.is_bare and tx.user.prompt and tx.user.prompt.asked in (Asked.REVIEW, Asked.DRILL)):
        return None
    subject = text[slice(*request.subject)]
    if request.wanted is Wanted.ADD:
        return replace(message, command=request.wanted, text=_card(request, subject, text))
    if request.wanted in (Wanted.REMIND, Wanted.PAUSE):
        when = parse_clock(subject.plain) if request.wanted is Wanted.REMIND else parse_day(subject.plain, tx.today)
        return None if when is None else replace(message, command=request.wanted, text=subject)
    name = _name(tx, subject.plain) if subject and request.wanted is not Wanted.FIND else None
    if not (request.certain or name):
        return None
    minutes = f"{request.minutes}m" if request.minutes else ""
    argument = " ".join(filter(None, (name or subject.plain.strip(_QUOTES), request.day, minutes)))
    return replace(message, command=request.wanted, text=Text(argument))


def request_in(tx: Tx, text: str) -> Request | None:
    """Parse a request. A language's patterns are first compiled off the shared thread, since that is slow."""
    if not requests.is_prepared():
        _prepare(tx)
    return parse_request(text)


@partial(one_read, always_slow=True)
def zone_in(tx: Tx, text: str) -> str | None:
    """Find a time zone off the shared thread, since loading a language's names of places is slow."""
    return find_zone(text, tx.now)


@partial(one_read, always_slow=True)
def _prepare(tx: Tx) -> None:
    requests.prepare()


def _name(tx: Tx, subject: str) -> str | None:
    """Return what to tell a command for the deck or tag that the subject names, perhaps with other endings."""
    if meanings(tx, subject, whole=True):
        return subject.strip(_QUOTES)
    if not spelling.inflects(spoken()):
        return None
    stems = spelling.stems(subject, spoken())
    holding = meanings(tx, "#" * subject.startswith("#") + " ".join(stems))
    names = [scope.name for scope in holding if set(stems) <= set(spelling.stems(scope.name, spoken()))]
    return " ".join(stems) if len(names) > 1 else next(iter(names), None)


def _card(request: Request, subject: Text, whole: Text) -> Text:
    if subject and request.subject[1] == len(whole) and subject.plain.endswith((".", "!")) and "|" not in subject.plain:
        subject = subject[:-1]
    return (
        subject[1:-1] if len(subject) > 2 and subject.plain[0] in _QUOTES and subject.plain[-1] in _QUOTES else subject
    )
