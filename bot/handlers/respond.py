"""From one event to one reply, inside one transaction."""

import re
from dataclasses import replace
from difflib import get_close_matches

from bot.actions import digests
from bot.errors import UserError
from bot.handlers import files, unasked
from bot.handlers.routes import ANSWERS, COMMANDS, TAPS
from bot.model.conversation import Asked, Prompt, Reply, Screen, Verb
from bot.model.incoming import Event, Membership, Message, Tap
from bot.store import users
from bot.store.pending import Settled
from bot.store.tx import Tx
from bot.views import general

IDLE_SECONDS = 30 * 60
# A late answer to these overwrites nothing.
_PATIENT = (Asked.QUESTION, Asked.ANSWER, Asked.WELCOME)
_PATIENT_SECONDS = 86400
_PASTE_SECONDS = 3
_BUTTON_DATA = re.compile(r"([a-z]+)((?::-?[0-9]{1,15})*)")


def respond(tx: Tx, event: Event) -> Reply:
    if isinstance(event, Membership):
        (digests.stop if event.blocked else digests.note_activity)(tx)
        return Reply()
    digests.note_activity(tx)
    try:
        with tx.attempt():
            result = _tapped(tx, event) if isinstance(event, Tap) else _written(tx, event)
    except UserError as mistake:
        if isinstance(event, Tap):
            return Reply(toast=str(mistake))
        # A wrong answer leaves the question open, for another try.
        if event.command is not None or isinstance(mistake, Settled):
            users.update(tx, prompt=None)
        return Reply((general.mistake(str(mistake)),))
    reply = result if isinstance(result, Reply) else Reply((result,))
    listen(tx, reply.screens[-1].prompt, event if isinstance(event, Message) else None)
    return reply


def listen(tx: Tx, prompt: Prompt | None, after: Message | None = None) -> None:
    """Text answers the latest thing that the bot asked."""
    if prompt:
        cut_at = after.sent_at if after and after.was_cut else None
        prompt = replace(prompt, at=tx.now, album=after.album if after else "", cut_at=cut_at)
    users.update(tx, prompt=prompt)


def open_prompt(tx: Tx) -> Prompt | None:
    prompt = tx.user.prompt
    if prompt and tx.now - prompt.at < (_PATIENT_SECONDS if prompt.asked in _PATIENT else IDLE_SECONDS):
        return prompt
    return None


def is_free(tx: Tx) -> bool:
    """Whether a new question can be asked without taking the answer that another one is waiting for."""
    prompt = open_prompt(tx)
    return prompt is None or prompt.asked in (Asked.REST, Asked.DRAFT_REST, Asked.WELCOME)


def _tapped(tx: Tx, tap: Tap) -> Screen | Reply:
    match = _BUTTON_DATA.fullmatch(tap.data)
    if not match or match[1] not in TAPS:
        raise Settled("That button no longer works.")
    return TAPS[Verb(match[1])](tx, *map(int, match[2].split(":")[1:]))


def _written(tx: Tx, message: Message) -> Screen | Reply:
    file = message.file
    if file and not file.playable:
        return files.received(tx, file)
    if file and not message.media:
        raise UserError(general.media_not_fetched(file.too_big))
    if message.command is not None:
        if command := COMMANDS.get(message.command):
            return command.handler(tx, message)
        return general.unknown_command(message.command, next(iter(get_close_matches(message.command, COMMANDS)), None))
    prompt = open_prompt(tx)
    if not message.side:
        raise UserError(general.UNREADABLE)
    if prompt:
        same_paste = prompt.cut_at is not None and message.sent_at - prompt.cut_at <= _PASTE_SECONDS
        message = replace(message, continues=same_paste or bool(message.album and message.album == prompt.album))
        if result := ANSWERS[prompt.asked](tx, message, *prompt.args):
            return result
    return unasked.respond(tx, message)
