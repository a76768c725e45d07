"""python-telegram-bot's calls, carried by aiohttp. Its own httpx client is the slowest part of a tap."""

import ssl

import aiohttp
import certifi
from telegram.error import NetworkError, TimedOut
from telegram.request import BaseRequest, RequestData
from yarl import URL

# Telegram may hold a request for 8 s while it waits out a flood limit itself.
READ_SECONDS = 20
_CONNECT_SECONDS = 10
_SLOWEST_TRANSFER_SECONDS = 600
_NEVER_CONNECTED = (aiohttp.ClientConnectorError, aiohttp.ConnectionTimeoutError, aiohttp.ClientHttpProxyError)


class NotSent(NetworkError):
    """No connection was made, so Telegram knows nothing of the call."""


class AiohttpRequest(BaseRequest):
    def __init__(self, proxy: str | None) -> None:
        self._proxy = proxy
        self._session: aiohttp.ClientSession | None = None

    @property
    def read_timeout(self) -> float:
        return READ_SECONDS

    async def initialize(self) -> None:
        if self._session is None:
            trusted = ssl.create_default_context()
            trusted.load_verify_locations(certifi.where())
            # No cap on connections: each user has only a few calls in flight, and none should queue behind another's.
            connector = aiohttp.TCPConnector(limit=0, ssl=trusted)
            self._session = aiohttp.ClientSession(connector=connector, cookie_jar=aiohttp.DummyCookieJar())

    async def shutdown(self) -> None:
        session, self._session = self._session, None
        if session:
            await session.close()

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
        assert self._session
        patience = read_timeout if isinstance(read_timeout, int | float) else READ_SECONDS
        timeout = aiohttp.ClientTimeout(_SLOWEST_TRANSFER_SECONDS, connect=_CONNECT_SECONDS, sock_read=patience)
        body = _body(request_data) if request_data else None
        try:
            async with self._session.request(
                method, url, data=body, timeout=timeout, proxy=self._proxy, allow_redirects=False
            ) as response:
                return response.status, await response.read()
        except _NEVER_CONNECTED as error:
            raise NotSent(type(error).__name__) from error
        except TimeoutError as error:
            raise TimedOut from error
        except aiohttp.ClientError as error:
            raise NetworkError("Server disconnected") from error


def _body(request_data: RequestData) -> aiohttp.FormData | aiohttp.BytesPayload:
    if not request_data.contains_files:
        # FormData quotes in Python, which is a twentieth of a tap's time.
        quoted = URL.build(query=request_data.json_parameters).raw_query_string
        return aiohttp.BytesPayload(quoted.encode(), content_type="application/x-www-form-urlencoded")
    form = aiohttp.FormData(request_data.json_parameters, quote_fields=False)
    for name, (filename, content, media_type) in request_data.multipart_data.items():
        form.add_field(name, content, filename=filename, content_type=media_type)
    return form
