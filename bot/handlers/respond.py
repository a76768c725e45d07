"""From one event to one reply, inside one transaction."""

import re
from dataclasses import replace
from difflib import get_close_matches

from bot.actions import digests, review, section_questions
from bot.errors import UserError
from bot.handlers import files, language, message_edits, prompts, requests, settings, sight, unasked, unsaved
from bot.handlers.routes import ANSWERS, COMMANDS, TAPS
from bot.model.conversation import Asked, Prompt, Reply, Screen, Verb
from bot.model.incoming import Edit, Event, Membership, Message, Tap
from bot.store import drills
from bot.store.pending import Settled
from bot.store.tx import Tx
from bot.views import delivery, general
from bot.views.review import thinking

_SLASH_OPTIONAL = ("review", "stats", "help")
_LEAVING_A_ROUND = ("cancel", "pause", "deleteme")
_BUTTON_DATA = re.compile(r"([a-z]+)((?::-?[0-9]{1,15})*)")


def respond(tx: Tx, event: Event) -> Reply:
    if isinstance(event, Membership):
        (digests.stop if event.blocked else digests.note_activity)(tx)
        return Reply()
    if isinstance(event, Edit):
        return message_edits.respond(tx, event.message)
    digests.note_activity(tx)
    try:
        with tx.attempt():
            result = _tapped(tx, event) if isinstance(event, Tap) else _written(tx, event)
    except UserError as mistake:
        if isinstance(event, Tap):
            return Reply(toast=str(mistake))
        # A wrong answer leaves the question open, for another try.
        if event.command is not None or isinstance(mistake, Settled):
            prompts.close(tx)
        return Reply((general.mistake(str(mistake)),))
    reply = result if isinstance(result, Reply) else Reply((result,))
    if not reply.screens:  # it only plays a sound
        return reply
    *earlier, last = reply.screens
    if not reply.job and last.prompt and last.prompt.asked is Asked.REVIEW and (job := section_questions.wanted(tx)):
        reply = replace(reply, screens=(*earlier, thinking(last)), job=job)
    prompts.listen(tx, last, event if isinstance(event, Message) else None)
    offer = language.offer(tx, event, reply)
    return replace(reply, screens=(*reply.screens, *offer)) if offer else reply


def _tapped(tx: Tx, tap: Tap) -> Screen | Reply:
    match = _BUTTON_DATA.fullmatch(tap.data)
    if not match or match[1] not in TAPS:
        raise Settled(general.dead_button())
    return TAPS[Verb(match[1])](tx, *map(int, match[2].split(":")[1:]))


def _written(tx: Tx, message: Message) -> Screen | Reply:
    file = message.file
    if file and not file.playable:
        return files.received(tx, file)
    _require_media(message)
    if message.command not in COMMANDS:
        message = requests.after_a_slash(tx, message)
    if message.command == "add" and message.replied:
        _require_media(message.replied)
    prompt = prompts.still_open(tx, message)
    if prompt and (data := _button_meant(prompt, message)):
        return _tapped(tx, Tap(data))
    if prompt and prompts.cancels(prompt, message):
        return _commanded(tx, "cancel", message)
    if message.command is not None:
        return _commanded(tx, message.command, message)
    if not message.side:
        raise UserError(general.unreadable())
    is_answer = prompt and prompt.asked in ANSWERS and not _is_for_something_else(tx, prompt, message)
    if prompt and is_answer and (result := _answered(tx, prompt, message)):
        return result
    if (asked := requests.as_command(tx, message)) and asked.command:
        return _commanded(tx, asked.command, asked)
    if (word := message.text.plain.strip().lower()) in _SLASH_OPTIONAL:
        return _commanded(tx, word, Message())
    return unsaved.mentioned(tx, prompt, unasked.respond(tx, message))


def _button_meant(prompt: Prompt, message: Message) -> str | None:
    readers = (prompts.button_named, settings.button_meant, language.button_meant)
    return next(filter(None, (read(prompt, message) for read in readers)), None)


def _is_for_something_else(tx: Tx, prompt: Prompt, message: Message) -> bool:
    if prompts.continues(tx, prompt, message):
        return False
    if prompt.asked is Asked.WELCOME:
        return message.text.plain.strip().lower() in _SLASH_OPTIONAL
    # One word, such as "review", may well be the meaning that was asked for.
    if prompt.asked is Asked.MEANING and " " in message.text.plain.strip() and requests.as_command(tx, message):
        return True
    return unasked.is_new_material(tx, message, prompt.asked)


def _require_media(message: Message) -> None:
    if message.file and message.file.playable and not message.media:
        raise UserError(message.refusal or general.media_not_fetched(message.file.too_big))


def _answered(tx: Tx, prompt: Prompt, message: Message) -> Screen | Reply | None:
    unseen = not sight.may_answer(prompt, message)
    # A review or drill only redraws for a message that `continues`.
    message = replace(message, continues=unseen or prompts.continues(tx, prompt, message))
    result = ANSWERS[prompt.asked](tx, message, *prompt.args)
    if not (result and unseen):
        return result
    reply = result if isinstance(result, Reply) else Reply((result,))
    return replace(reply, screens=tuple(map(delivery.with_unseen_note, reply.screens)))


def _commanded(tx: Tx, name: str, message: Message) -> Screen | Reply:
    if name in _LEAVING_A_ROUND and (review.unfinished(tx) or drills.current(tx)):
        prompts.note_stop(tx)
    if command := COMMANDS.get(name):
        return command.handler(tx, message)
    return general.unknown_command(name, next(iter(get_close_matches(name, COMMANDS)), None))
