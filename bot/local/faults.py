from collections.abc import Callable
from dataclasses import dataclass
from http import HTTPStatus

from bot.local.wire import ApiError, Json

# In place of an HTTP status: no answer ever comes, or the connection breaks before it does.
TIMED_OUT = 0
DISCONNECTED = -1


class NoAnswer(ApiError):
    """The way in must act this out, as there is no reply to send."""


@dataclass(frozen=True)
class Fault:
    """With after_effect the call takes effect first, and only its answer is lost."""

    status: int
    description: str = ""
    retry_after: int | None = None
    after_effect: bool = False

    def error(self) -> ApiError:
        if self.status in (TIMED_OUT, DISCONNECTED):
            return NoAnswer(self.status, "timed out" if self.status == TIMED_OUT else "disconnected")
        phrase = HTTPStatus(self.status).phrase
        wait = 1 if self.status == 429 and self.retry_after is None else self.retry_after
        return ApiError(self.status, self.description or (f"{phrase}: retry after {wait}" if wait else phrase), wait)


FaultHook = Callable[[str, Json], Fault | None]


@dataclass
class PlannedFault:
    fault: Fault
    method: str
    times: int
    chat_id: int | None

    def strikes(self, method: str, params: Json) -> bool:
        return self.times > 0 and self.method == method and self.chat_id in (None, params.get("chat_id"))
