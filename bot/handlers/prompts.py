"""Text answers the latest thing that the bot asked."""

import re
from dataclasses import replace

from bot.handlers import sight
from bot.language import labels, vocabulary
from bot.model.conversation import Asked, Prompt, Screen, Verb
from bot.model.incoming import Message
from bot.store import users
from bot.store.tx import Tx

IDLE_SECONDS = 30 * 60
# A late answer to these overwrites nothing.
_PATIENT = (Asked.QUESTION, Asked.ANSWER, Asked.WELCOME)
_PATIENT_SECONDS = 86400
_PASTE_SECONDS = 3
_LATE_SECONDS, _CLOCK_SLACK = 60, 5
# These expect no words of the user's own, so a word that names a button is that button.
_UNDEMANDING = (
    Asked.BUTTON,
    Asked.REST,
    Asked.DRAFT_REST,
    Asked.LIST_REST,
    Asked.WELCOME,
    Asked.MINUTES,
    Asked.EXAM,
    Asked.DECK_LIMIT,
)
# Here "cancel" may be the card's answer or the word's meaning.
_OPEN_TO_ANY_WORD = (Asked.REVIEW, Asked.DRILL, Asked.MEANING)
_NOTHING_ASKED = (Asked.BUTTON, Asked.REST, Asked.LIST_REST, Asked.EXAM)
_AGREEING = (Verb.IMPORT, Verb.SAVE_DRAFT, Verb.SAVE_ANYWAY)
_UNDOING = (
    Verb.UNDO,
    Verb.DRILL_UNDO,
    Verb.UNRATE,
    Verb.UNDO_ADD,
    Verb.UNDO_MANY,
    Verb.ASK_UNDO_IMPORT,
    Verb.UNDO_IMPORT,
    Verb.RESTORE_DUE_DATES,
)
# With a second number, this verb gives the undo up for good.
_FREES_STORAGE = re.compile(rf"{Verb.UNDO_MANY}:\d+:1")


def listen(tx: Tx, screen: Screen, after: Message | None = None) -> None:
    stopped = has_stopped(tx)
    prompt = screen.prompt or (Prompt(Asked.BUTTON) if screen.keyboard or stopped else None)
    if prompt:
        typable = screen.keyboard if prompt.asked in (*_UNDEMANDING, Asked.MEANING) else ()
        late = after is not None and _is_late(tx, after)
        since = tx.user.prompt.shown_late_at if tx.user.prompt else None
        prompt = replace(
            sight.watched(prompt, screen, tx.user.prompt, after),
            at=after.sent_at if after and late else tx.now,
            shown_late_at=(since or tx.now) if late else None,
            buttons={labels.name(button.label): button.data for row in typable for button in row},
            album=after.album if after else "",
            cut_at=after.sent_at if after and after.was_cut else None,
            round_stopped=stopped and prompt.asked not in (Asked.REVIEW, Asked.DRILL),
        )
    users.update(tx, prompt=prompt)


def close(tx: Tx) -> None:
    """End the open question without asking another."""
    users.update(tx, prompt=Prompt(Asked.BUTTON, round_stopped=True) if has_stopped(tx) else None)


def note_stop(tx: Tx) -> None:
    """Record that the learner has left the review or drill, so that their next words are no late answer to it."""
    users.update(tx, prompt=replace(tx.user.prompt or Prompt(Asked.BUTTON), round_stopped=True))


def has_stopped(tx: Tx) -> bool:
    return tx.user.prompt is not None and tx.user.prompt.round_stopped


def latest(tx: Tx) -> Asked | None:
    """Return what was last asked, however long ago. A prompt that only remembers a stop asks nothing."""
    prompt = tx.user.prompt
    return prompt.asked if prompt and (prompt.asked is not Asked.BUTTON or prompt.buttons) else None


def still_open(tx: Tx, message: Message | None = None) -> Prompt | None:
    prompt, moment = tx.user.prompt, message.sent_at if message and _is_late(tx, message) else tx.now
    if prompt and abs(moment - prompt.at) < (_PATIENT_SECONDS if prompt.asked in _PATIENT else IDLE_SECONDS):
        return prompt
    return None


def is_free(tx: Tx) -> bool:
    """Whether a new question can be asked without taking the answer that another one is waiting for."""
    prompt = still_open(tx)
    return prompt is None or prompt.asked in _UNDEMANDING


def button_named(prompt: Prompt, message: Message) -> str | None:
    """/undo straight after a new card or an import means the Undo under it."""
    if message.command is not None:
        return _only(prompt, _UNDOING) if message.command == "undo" else None
    text = message.text.plain
    if not prompt.buttons:
        return None
    if (found := _labelled(prompt, text)) or prompt.asked is Asked.MEANING:  # "no" is the meaning of "nein"
        return found
    if vocabulary.means(text, "yes"):
        return _labelled(prompt, "yes") or _only(prompt, _AGREEING)
    if vocabulary.means(text, "save"):
        return _only(prompt, _AGREEING)
    if vocabulary.means(text, "no") and (found := _labelled(prompt, "no")):
        return found
    if vocabulary.means(text, "no") or vocabulary.means(text, "cancel"):
        return _labelled(prompt, "cancel") or _only(prompt, (Verb.DROP,))
    return _only(prompt, (Verb.TAKE_OFFER, Verb.LEARN_MORE)) if vocabulary.means(text, "learn_more") else None


def cancels(prompt: Prompt, message: Message) -> bool:
    """Whether the message is a word such as "cancel" that drops the open question, as /cancel does."""
    if prompt.asked in (*_OPEN_TO_ANY_WORD, *_NOTHING_ASKED) or message.command is not None:
        return False
    return not (message.forwarded or message.media) and vocabulary.means(message.text.plain, "cancel")


def continues(tx: Tx, prompt: Prompt, message: Message) -> bool:
    """Whether it belongs with the previous message, and so is no answer to the screen that came between them."""
    same_paste = prompt.cut_at is not None and message.sent_at - prompt.cut_at <= _PASTE_SECONDS
    return same_paste or bool(message.album and message.album == prompt.album)


def _is_late(tx: Tx, message: Message) -> bool:
    """It waited out downtime. A date from before the prompt says only that the two clocks disagree."""
    prompt = tx.user.prompt
    if prompt is None or message.sent_at >= (prompt.shown_late_at or tx.now):
        return False
    return prompt.at - _CLOCK_SLACK <= message.sent_at <= tx.now - _LATE_SECONDS


def _labelled(prompt: Prompt, text: str) -> str | None:
    name = labels.named(text, prompt.buttons)
    data = None if name is None else prompt.buttons[name]
    # A language may have one word for Cancel and Undo, and a refusal must not take anything back.
    return None if data and labels.name(text) == "cancel" and data.partition(":")[0] in _UNDOING else data


def _only(prompt: Prompt, verbs: tuple[Verb, ...]) -> str | None:
    """Return the button with one of these verbs, unless there are two to choose from, such as Keep both and Update."""
    found = [data for data in prompt.buttons.values() if data.partition(":")[0] in verbs]
    found = [data for data in found if not _FREES_STORAGE.fullmatch(data)]
    return found[0] if len(found) == 1 else None
