"""What goes wrong on Telegram's side."""

import asyncio
import random
from collections import Counter
from dataclasses import dataclass, field

from bot.local.changes import Changes
from bot.local.faults import DISCONNECTED, TIMED_OUT, Fault
from bot.local.wire import Json

_EXPIRED = Fault(400, "Bad Request: query is too old and response timeout expired or query ID is invalid")
_OUTCOME_UNKNOWN = (TIMED_OUT, DISCONNECTED, 504)
# Chances for each call. Those that hold a chat up for long are rare, or little would happen between kills.
_CHANCES = {
    Fault(500): 0.01,
    Fault(502): 0.01,
    Fault(504): 0.004,
    Fault(504, after_effect=True): 0.004,
    Fault(429, retry_after=1): 0.004,
    Fault(DISCONNECTED): 0.01,
    Fault(DISCONNECTED, after_effect=True): 0.015,
    Fault(TIMED_OUT): 0.002,
    Fault(TIMED_OUT, after_effect=True): 0.002,
}


@dataclass
class Faults:
    luck: random.Random
    active: bool = True
    calls: int = 0
    called: Changes = field(default_factory=Changes)
    bot_is_up: asyncio.Event = field(default_factory=asyncio.Event)
    struck: Counter[Fault] = field(default_factory=Counter)
    swallowed: list[str] = field(default_factory=list)  # texts that never arrived, though the bot cannot know that

    def __call__(self, method: str, params: Json) -> Fault | None:
        self.calls += 1
        self.called.announce()
        self.bot_is_up.set()
        chances = _CHANCES | ({_EXPIRED: 0.05} if method == "answerCallbackQuery" else {})
        if not self.active or self.luck.random() >= sum(chances.values()):
            return None
        fault = self.luck.choices(list(chances), list(chances.values()))[0]
        self.struck[fault] += 1
        if method == "sendMessage" and fault.status in _OUTCOME_UNKNOWN and not fault.after_effect:
            self.swallowed.append(params["text"])
        return fault


def unparsable(luck: random.Random, user_id: int) -> Json:
    chat, user = {"id": user_id, "type": "private"}, {"id": user_id}
    updates: list[Json] = [
        {"message": {"chat": chat, "text": "/undo"}},
        {"message": {"chat": chat, "from": user, "date": "yesterday", "text": "/undo"}},
        {"callback_query": {"id": "0", "from": user}},
        {"message": "good"},
        {"not_invented_yet": {"chat": chat}},
    ]
    return luck.choice(updates)
