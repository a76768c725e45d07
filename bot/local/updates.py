"""The queue of updates, and the two ways of reading it: long polls and a webhook."""

import ipaddress
import re
from collections.abc import Callable
from dataclasses import dataclass
from itertools import islice
from urllib.parse import urlsplit

from bot.local.changes import Changes
from bot.local.wire import ApiError, Ids, Json, bad_request

TAP_SECONDS = 150
MESSAGE_SECONDS = 24 * 3600
MAX_POLL_SECONDS = 50

_OPT_IN_KINDS = frozenset({"chat_member", "message_reaction", "message_reaction_count"})
_DEFAULT_KINDS = frozenset(
    {"message", "edited_message", "callback_query", "my_chat_member", "channel_post", "inline_query", "poll_answer"}
)
_OTHER_POLLER = "Conflict: terminated by other getUpdates request; make sure that only one bot instance is running"
_WEBHOOK_ACTIVE = (
    "Conflict: can't use getUpdates method while webhook is active; use deleteWebhook to delete the webhook first"
)


@dataclass(frozen=True)
class Webhook:
    url: str
    secret: str


@dataclass
class _Queued:
    update: Json
    expires: float
    # A redelivered update lies below the poller's offset, which must not confirm it unseen.
    confirmable: bool


@dataclass
class _Poll:
    ended: bool = False
    conflict: str = ""


class Updates:
    def __init__(self, clock: Callable[[], float]) -> None:
        self.webhook: Webhook | None = None
        self.webhook_error = ""
        self.changes = Changes()
        self._clock = clock
        self._ids = Ids()
        self._queue: dict[int, _Queued] = {}
        self._allowed = _DEFAULT_KINDS
        self._poll = _Poll()

    def __contains__(self, update_id: int) -> bool:
        return update_id in self._queue

    def __len__(self) -> int:
        return len(self._queue)

    def pending(self) -> list[Json]:
        now = self._clock()
        self._queue = {id_: queued for id_, queued in self._queue.items() if now <= queued.expires}
        return [queued.update for queued in self._queue.values()]

    def push(self, fields: Json) -> Json:
        update = {"update_id": self._ids.next()} | fields
        # Kinds that are unknown here always pass, as they stand for what a newer Telegram might send.
        if not fields.keys() & (_DEFAULT_KINDS | _OPT_IN_KINDS) - self._allowed:
            self._add(update, confirmable=True)
        return update

    def redeliver(self, update: Json) -> None:
        self._add(update, confirmable=False)
        self._queue = dict(sorted(self._queue.items()))

    def confirm(self, update_ids: list[int]) -> None:
        for update_id in update_ids:
            self._queue.pop(update_id, None)
        self.changes.announce()

    def end_poll(self, conflict: str = "") -> None:
        if not self._poll.ended:
            self._poll.ended, self._poll.conflict = True, conflict
            self.changes.announce()

    async def get_updates(self, params: Json) -> list[Json]:
        if self.webhook:
            raise ApiError(409, _WEBHOOK_ACTIVE)
        self._allow(params)
        self.pending()
        self._confirm_below(params.get("offset", 0))
        if not self._queue and params.get("timeout", 0) > 0:
            await self._wait(min(params["timeout"], MAX_POLL_SECONDS))
        batch = list(islice(self._queue.values(), min(max(params.get("limit", 100), 1), 100)))
        for queued in batch:
            queued.confirmable = True
        return [queued.update for queued in batch]

    def set_webhook(self, params: Json) -> bool:
        url, secret = params.get("url", ""), params.get("secret_token", "")
        if not url:
            return self.delete_webhook(params)
        _check_webhook(url, secret)
        self._allow(params)
        self.end_poll("Conflict: terminated by setWebhook request")
        return self._switch_to(Webhook(url, secret), params)

    def delete_webhook(self, params: Json) -> bool:
        return self._switch_to(None, params)

    def webhook_info(self, params: Json) -> Json:
        url = self.webhook.url if self.webhook else ""
        error = {"last_error_message": self.webhook_error} if self.webhook_error else {}
        return {"url": url, "has_custom_certificate": False, "pending_update_count": len(self.pending())} | error

    def _switch_to(self, webhook: Webhook | None, params: Json) -> bool:
        self.webhook, self.webhook_error = webhook, ""
        self.confirm(list(self._queue) if params.get("drop_pending_updates") else [])
        return True

    def _add(self, update: Json, *, confirmable: bool) -> None:
        lifetime = TAP_SECONDS if "callback_query" in update else MESSAGE_SECONDS
        self._queue[update["update_id"]] = _Queued(update, self._clock() + lifetime, confirmable)
        self.changes.announce()

    def _allow(self, params: Json) -> None:
        if "allowed_updates" in params:
            self._allowed = frozenset(params["allowed_updates"]) or _DEFAULT_KINDS

    def _confirm_below(self, offset: int) -> None:
        if offset < 0:
            self.confirm(list(self._queue)[:offset])
        else:
            # Telegram ignores an offset far past the last update.
            below = offset if offset <= self._ids.last + 11 else 0
            self.confirm([id_ for id_, queued in self._queue.items() if id_ < below and queued.confirmable])

    async def _wait(self, seconds: float) -> None:
        self.end_poll(_OTHER_POLLER)
        poll = self._poll = _Poll()
        await self.changes.until(lambda: self._queue or poll.ended, seconds)
        if poll.conflict:
            raise ApiError(409, poll.conflict)


def is_loopback(url: str) -> bool:
    try:
        host = urlsplit(url).hostname or ""
        return host == "localhost" or ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False


def _check_webhook(url: str, secret: str) -> None:
    if not re.fullmatch(r"[A-Za-z0-9_-]{0,256}", secret):
        raise bad_request("secret token contains unallowed characters")
    # Like a self-hosted Bot API server, this one takes plain HTTP and any port on its own machine.
    if is_loopback(url) and url.startswith(("http://", "https://")):
        return
    if not url.startswith("https://"):
        raise bad_request("bad webhook: An HTTPS URL must be provided for webhook")
    if not re.match(r"https://[^/:]+(:(80|88|443|8443))?(/|$)", url):
        raise bad_request("bad webhook: Webhook can be set up only on ports 80, 88, 443 or 8443")
