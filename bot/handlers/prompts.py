"""Text answers the latest thing that the bot asked."""

import re
from dataclasses import replace

from bot.handlers import sight
from bot.language import vocabulary
from bot.model.conversation import Asked, Prompt, Screen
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
    Asked.DECK_LIMIT,
)
# Here "cancel" may be the card's answer or the word's meaning, and it is not saved without a tap.
_OPEN_TO_ANY_WORD = (Asked.REVIEW, Asked.DRILL, Asked.MEANING)
_NOTHING_ASKED = (Asked.BUTTON, Asked.REST, Asked.LIST_REST)
_SYNONYMS = {
    "yes": ("import", "save", "save anyway"),
    "no": ("cancel",),
    "/undo": ("undo",),
    "learn more": ("learn more cards",),
}


def listen(tx: Tx, screen: Screen, after: Message | None = None) -> None:
    prompt = screen.prompt or (Prompt(Asked.BUTTON) if screen.keyboard else None)
    if prompt:
        typable = screen.keyboard if prompt.asked in (*_UNDEMANDING, Asked.MEANING) else ()
        late = after is not None and _is_late(tx, after)
        since = tx.user.prompt.shown_late_at if tx.user.prompt else None
        prompt = replace(
            sight.watched(prompt, screen, tx.user.prompt, after),
            at=after.sent_at if after and late else tx.now,
            shown_late_at=(since or tx.now) if late else None,
            buttons={_name(button.label): button.data for row in typable for button in row},
            album=after.album if after else "",
            cut_at=after.sent_at if after and after.was_cut else None,
        )
    users.update(tx, prompt=prompt)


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
    said = _name(message.text.plain) if message.command is None else f"/{message.command}"
    synonyms = () if prompt.asked is Asked.MEANING else _SYNONYMS.get(said, ())  # "no" is the meaning of "nein"
    return next((prompt.buttons[name] for name in (said, *synonyms) if name in prompt.buttons), None)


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


def _name(label: str) -> str:
    """Reduce a label to what someone would type for it: no ornaments, and no count in brackets."""
    return re.sub(r" \([\d,]+\)$", "", label).strip(" .!‹›⋯…✓").casefold()
