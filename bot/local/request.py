import asyncio
from urllib.parse import unquote, urlsplit

from telegram.error import NetworkError, TimedOut
from telegram.request import BaseRequest, RequestData

from bot.local.api import BotApi
from bot.local.faults import TIMED_OUT, NoAnswer
from bot.local.wire import Upload


class LocalRequest(BaseRequest):
    """Hands a telegram.Bot's calls to the local API, whatever the host. Pass it as `get_updates_request` too."""

    def __init__(self, api: BotApi) -> None:
        self._api = api

    @property
    def read_timeout(self) -> float | None:
        return None

    async def initialize(self) -> None:
        pass

    async def shutdown(self) -> None:
        pass

    async def do_request(
        self,
        url: str,
        method: str,
        request_data: RequestData | None = None,
        read_timeout: object = None,
        write_timeout: object = None,
        connect_timeout: object = None,
        pool_timeout: object = None,
    ) -> tuple[int, bytes]:
        # A real call always lets other tasks run, and a retry loop that never did would hang them.
        await asyncio.sleep(0)
        try:
            return await self._api.handle(unquote(urlsplit(url).path), _fields(request_data) if request_data else {})
        except NoAnswer as fault:
            raise (TimedOut() if fault.status == TIMED_OUT else NetworkError("Server disconnected")) from None


def _fields(request_data: RequestData) -> dict[str, str | Upload]:
    # Encoding fails on a lone surrogate, as it does on the way to a real server.
    fields: dict[str, str | Upload] = {
        name: value.encode().decode() for name, value in request_data.json_parameters.items()
    }
    for name, (filename, content, _) in request_data.multipart_data.items():
        fields[name] = Upload(filename, content if isinstance(content, bytes) else content.read())
    return fields
