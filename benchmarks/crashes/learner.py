"""A user who writes down all that they do.

They never repeat an action whose reply is missing, as that would hide its loss. They ask where the review stands.
"""

import asyncio
import random
import re
from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field

from benchmarks.crashes.faults import unparsable
from bot.local.api import BotApi
from bot.local.chat import Chat
from bot.local.history import Change, Message
from bot.local.keyboards import Button
from bot.local.wire import Json

QUESTION = re.compile(r"q\d+x\d+")
REVIEW = re.compile(r"^(Card \d+/\d+|Round done|Nothing due|Nothing to review|Ready for|Today's portion)", re.M)
ROLL_CALL = "/anyone"
ATTEMPT = "my guess"

_Tap = tuple[Message, Button]
_RATINGS = {1: ("Again", "forgot"), 2: ("Hard", "struggled"), 3: ("Good", "got it"), 4: ("Easy", "easy")}
_PATIENCE = [1.5**attempt for attempt in range(10)]


@dataclass
class Ledger:
    cards: list[str] = field(default_factory=list)
    ratings: list[tuple[str, int]] = field(default_factory=list)  # those not undone, oldest first
    wrong_screens: list[str] = field(default_factory=list)
    actions: Counter[str] = field(default_factory=Counter)


class Learner:
    _screen: Message

    def __init__(self, api: BotApi, user_id: int, luck: random.Random, bot_is_up: asyncio.Event) -> None:
        self.id, self.ledger, self._bot_is_up = user_id, Ledger(), bot_is_up
        self._api, self._chat, self._history, self._luck = api, Chat(api, user_id), api.history(user_id), luck
        self._sent: list[Json] = []
        self._stale: list[_Tap] = []
        self._roll_calls = 0

    @property
    def shown(self) -> list[Message]:
        return self._shown_since(0)

    async def study(self, stop: asyncio.Event) -> None:
        await self._add()
        while not stop.is_set():
            await self._meddle()
            await self._next_action()()

    async def ask(self, command: str | _Tap, reply: re.Pattern[str]) -> Message:
        """The bot quotes an unknown command, which proves that all before it has been dealt with."""
        for patience in _PATIENCE:
            self._roll_calls += 1
            roll_call = f"{ROLL_CALL}{self._roll_calls}x"
            if await self._query(roll_call, re.compile(roll_call), patience) and (
                answer := await self._query(command, reply, patience)
            ):
                return answer
        raise TimeoutError(f"User {self.id} gets no answer to {command}")

    def _next_action(self) -> Callable[[], Awaitable[None]]:
        chance = self._luck.random()
        if chance < 0.05:
            return self._add
        if chance < 0.15 and self.ledger.ratings:
            return self._undo
        if self._button("Show answer"):
            return self._reveal
        return self._rate if self._button("Good") else self._carry_on

    async def _add(self) -> None:
        for _ in range(self._luck.randint(1, 4)):
            self.ledger.cards.append(question := f"q{self.id}x{len(self.ledger.cards)}")
            await self._say(f"/add {question} | answer {len(self.ledger.cards)}", "adds")
        self._screen = await self.ask("/review", REVIEW)

    async def _reveal(self) -> None:
        question = self._question()
        await self._act(self._button("Show answer"), ATTEMPT, "reveals")
        if not self._button("Good") or self._question() != question:
            self.ledger.wrong_screens.append(f"revealing {question} led to {self._screen.text!r}")

    async def _rate(self) -> None:
        rating = self._luck.choices(list(_RATINGS), (2, 2, 4, 2))[0]
        label, words = _RATINGS[rating]
        self.ledger.ratings.append((self._question(), rating))
        spent = [(self._screen, button) for button in map(self._button, (label, "Undo")) if button]
        await self._act(self._button(label), words, "ratings")
        self._stale += spent

    async def _undo(self) -> None:
        question, _ = self.ledger.ratings.pop()
        if await self._act(self._button("Undo"), "/undo", "undos") and self._question() != question:
            self.ledger.wrong_screens.append(f"undoing {question} led to {self._screen.text!r}")

    async def _carry_on(self) -> None:
        button = self._button("Continue") or self._button("Learn more")
        await (self._act(button, None, "rounds") if button else self._add())

    async def _meddle(self) -> None:
        """None of this may have any effect."""
        luck, actions = self._luck, self.ledger.actions
        if luck.random() < 0.2 and self._stale:
            await self._press(*luck.choice(self._stale[-6:]), "stale taps")
        if luck.random() < 0.15:
            self._api.redeliver(luck.choice(self._sent[-6:]))
            actions["redeliveries"] += 1
        if luck.random() < 0.03:
            self._api.push(unparsable(luck, self.id))
            actions["unparsable updates"] += 1
        if luck.random() < 0.04:
            with suppress(KeyError):  # it is gone already
                self._chat.delete(self._screen)
                actions["deleted messages"] += 1

    async def _act(self, button: Button | None, words: str | None, kind: str) -> bool:
        """Whether its own reply arrived."""
        start, before = len(self._history.log), _data(self._screen)
        if words and (button is None or self._luck.random() < 0.4):
            await self._say(words, f"typed {kind}")
        elif button:
            await self._press(self._screen, button, f"tapped {kind}")
            if self._luck.random() < 0.25:
                await self._press(self._screen, button, "double taps")
        # A redraw, or a reply that is shown again after a kill, has the buttons that were there before.
        reply = await self._wait(start, lambda new: REVIEW.search(new.text) and _data(new) != before, _PATIENCE[0])
        # A spent button only redraws, whereas /review would leave a "Learn more" round.
        self._screen = reply or await self.ask(self._stale[-1] if self._stale else "/review", REVIEW)
        return reply is not None

    async def _query(self, command: str | _Tap, reply: re.Pattern[str], patience: float) -> Message | None:
        start = len(self._history.log)
        await (
            self._say(command, "other commands") if isinstance(command, str) else self._press(*command, "stale taps")
        )
        return await self._wait(start, lambda message: reply.search(message.text), patience)

    async def _wait(self, start: int, wanted: Callable[[Message], object], patience: float) -> Message | None:
        def reply() -> Message | None:
            return next(filter(wanted, self._shown_since(start)), None)

        # Asking a dead bot again and again would fill its next life with questions.
        while not await self._history.changes.until(reply, patience) and not self._bot_is_up.is_set():
            await self._bot_is_up.wait()
        return reply()

    async def _say(self, text: str, kind: str) -> None:
        await self._chat.say(text, wait=False)
        self._note(kind)

    async def _press(self, message: Message, button: Button, kind: str) -> None:
        await self._chat.press(message, button, wait=False)
        self._note(kind)

    def _note(self, kind: str) -> None:
        self._sent.append(self._chat.last_update)
        self.ledger.actions[kind] += 1

    def _shown_since(self, start: int) -> list[Message]:
        """A redraw counts even if it changes nothing."""
        changes = (event for event in self._history.log[start:] if isinstance(event, Change))
        return [
            each.message
            for each in changes
            if each.what == "shown" or (each.what == "unchanged" and each.message.keyboard)
        ]

    def _button(self, label: str) -> Button | None:
        return next((button for button in self._screen.buttons if button.label.startswith(label)), None)

    def _question(self) -> str:
        found = QUESTION.search(self._screen.text)
        return found[0] if found else ""


def _data(message: Message) -> list[str | None]:
    return [button.data for button in message.buttons]
