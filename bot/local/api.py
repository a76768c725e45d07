"""A strict Bot API in memory. It refuses what Telegram refuses, in Telegram's words."""

import inspect
import json
import re
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from bot.local.faults import TIMED_OUT, Fault, FaultHook, NoAnswer, PlannedFault
from bot.local.files import KINDS, Files
from bot.local.history import History
from bot.local.limits import ChatLimit
from bot.local.messaging import Messaging
from bot.local.profile import Profile
from bot.local.updates import Updates
from bot.local.wire import ApiError, Json, Upload, decode

_PATH = re.compile(r"(?P<download>/file)?/bot(?P<token>[^/]*)/(?P<rest>.*)")


@dataclass(frozen=True)
class Call:
    method: str
    params: Json
    status: int
    time: float
    description: str = ""


class BotApi:
    """A file download counts as the method "download", in `calls` and for faults."""

    def __init__(self, token: str = "123456:LOCAL-token", clock: Callable[[], float] = time.time) -> None:
        self.token = token
        self.clock = clock
        self.me = {"id": int(token.partition(":")[0]), "is_bot": True, "first_name": "Bot", "username": "local_bot"}
        self.calls: list[Call] = []
        self.record_calls = True
        self.profile = Profile(lambda chat_id: chat_id in self.messaging.histories)
        self.chat_limit: ChatLimit | None = None  # off by default, since under a frozen clock it would never lift
        self.fault_hook: FaultHook | None = None
        self.files = Files()
        self.updates = Updates(lambda: self.clock())
        self.messaging = Messaging(self.files, lambda: self.clock())
        self._planned: list[PlannedFault] = []
        self._methods = self._method_table()
        self._spellings = {name.lower(): name for name in self._methods}

    @property
    def commands(self) -> dict[str, str]:
        return self.profile.commands

    @property
    def pending(self) -> list[Json]:
        return self.updates.pending()

    async def confirmed(self) -> None:
        """Wait until the bot has confirmed every update."""
        await self.updates.changes.until(lambda: not self.updates)

    def history(self, chat_id: int) -> History:
        """From its first use on, the bot may write to this chat."""
        if chat_id not in self.messaging.histories:
            self.messaging.histories[chat_id] = History(chat_id, self.me)
        return self.messaging.histories[chat_id]

    def push(self, fields: Json) -> Json:
        """Queue any update, even a malformed one, and return it with its id."""
        if (chat_id := chat_of(fields)) is not None:
            history = self.history(chat_id)
            with suppress(KeyError, TypeError):
                self.messaging.expect_answer(fields["callback_query"]["id"], history)
        return self.updates.push(fields)

    def redeliver(self, update: Json) -> None:
        self.updates.redeliver(update)

    def fail(
        self,
        method: str,
        status: int,
        description: str = "",
        *,
        retry_after: int | None = None,
        times: int = 1,
        chat_id: int | None = None,
        after_effect: bool = False,
    ) -> None:
        if method not in self._methods:
            raise ValueError(f"The local Bot API has no method {method!r}")
        self._planned.append(
            PlannedFault(Fault(status, description, retry_after, after_effect), method, times, chat_id)
        )
        if method == "getUpdates":
            # Otherwise the fault would wait for the current long poll to run out.
            self.updates.end_poll()

    def time_out(self, method: str, *, times: int = 1, after_effect: bool = False) -> None:
        self.fail(method, TIMED_OUT, times=times, after_effect=after_effect)

    async def handle(self, path: str, fields: Mapping[str, str | Upload]) -> tuple[int, bytes]:
        """The HTTP status and body for a request to this unquoted path. Raises NoAnswer if a fault says so."""
        route = _PATH.search(path)
        if route is None:
            return 404, ApiError(404, "Not Found").body()
        method = "download" if route["download"] else self._spellings.get(route["rest"].lower(), route["rest"])
        params: Json = {}
        try:
            params = {"file_path": route["rest"]} if route["download"] else decode(fields)
            result = await self._call(route["token"], method, params)
        except ApiError as error:
            self._record(method, params, error.status, error.description)
            if isinstance(error, NoAnswer):
                raise
            return error.status, error.body()
        self._record(method, params, 200)
        return 200, result if isinstance(result, bytes) else json.dumps({"ok": True, "result": result}).encode()

    async def _call(self, token: str, method: str, params: Json) -> object:
        if token != self.token:
            raise ApiError(401, "Unauthorized: invalid token specified")
        if method not in self._methods:
            raise ApiError(404, "Not Found: method not found")
        fault = self._fault(method, params)
        if fault is None:
            return await self._run(method, params)
        if fault.after_effect:
            with suppress(ApiError):
                await self._run(method, params)
        raise fault.error()

    async def _run(self, method: str, params: Json) -> object:
        if self.chat_limit:
            self.chat_limit.charge(method, params.get("chat_id", 0), self.clock())
        result = self._methods[method](params)
        return await result if inspect.iscoroutine(result) else result

    def _fault(self, method: str, params: Json) -> Fault | None:
        for planned in self._planned:
            if planned.strikes(method, params):
                planned.times -= 1
                return planned.fault
        return self.fault_hook(method, params) if self.fault_hook else None

    def _record(self, method: str, params: Json, status: int, description: str = "") -> None:
        if self.record_calls:
            self.calls.append(Call(method, params, status, self.clock(), description))

    def _method_table(self) -> dict[str, Callable[[Json], object]]:
        return {
            "getMe": lambda params: self.me,
            "setMyCommands": self.profile.set_commands,
            "getMyCommands": self.profile.get_commands,
            "deleteMyCommands": self.profile.delete_commands,
            "getMyDescription": partial(self.profile.get_text, "description"),
            "setMyDescription": partial(self.profile.set_text, "description"),
            "getMyShortDescription": partial(self.profile.get_text, "short_description"),
            "setMyShortDescription": partial(self.profile.set_text, "short_description"),
            "getUpdates": self.updates.get_updates,
            "setWebhook": self.updates.set_webhook,
            "deleteWebhook": self.updates.delete_webhook,
            "getWebhookInfo": self.updates.webhook_info,
            "sendMessage": self.messaging.send_message,
            **{f"send{kind.title()}": partial(self.messaging.send_file, kind) for kind in KINDS},
            "sendMediaGroup": self.messaging.send_album,
            "sendChatAction": self.messaging.send_chat_action,
            "editMessageText": self.messaging.edit_text,
            "editMessageCaption": self.messaging.edit_caption,
            "editMessageMedia": self.messaging.edit_media,
            "editMessageReplyMarkup": self.messaging.edit_keyboard,
            "deleteMessage": self.messaging.delete_message,
            "deleteMessages": self.messaging.delete_messages,
            "answerCallbackQuery": self.messaging.answer_callback,
            "getFile": self.files.get_file,
            "download": self.files.download,
        }


def chat_of(update: Json) -> int | None:
    for content in update.values():
        match content:
            case {"chat": {"id": int(chat_id)}} | {"from": {"id": int(chat_id)}}:
                return chat_id
    return None
