"""The connection to the Bot API."""

import asyncio
import logging
import warnings
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

import aiohttp
from telegram import Bot
from telegram.error import InvalidToken, TelegramError
from telegram.request import BaseRequest

from bot.config import Settings, is_web_address
from bot.errors import UserError
from bot.transport.request import AiohttpRequest
from bot.transport.retrying import backoff

log = logging.getLogger(__name__)


class TokenRejected(UserError):
    def __init__(self) -> None:
        super().__init__(
            "Telegram rejected TELEGRAM_BOT_TOKEN: it is wrong or was revoked. @BotFather has the right one."
        )


def over_http(settings: Settings) -> BaseRequest:
    return AiohttpRequest(settings.telegram_proxy or _proxy_from_environment(settings.telegram_api_url))


def _proxy_from_environment(api_url: str) -> str | None:
    server, proxies = urlsplit(api_url), getproxies()
    kind = server.scheme if server.scheme in proxies else "all"
    if kind not in proxies or proxy_bypass(server.netloc):
        return None
    address = proxies[kind] if "://" in proxies[kind] else f"http://{proxies[kind]}"
    if not is_web_address(address):
        raise UserError(f"Bad setting: {kind.upper()}_PROXY must be an HTTP proxy, such as http://host:port.")
    return address


def make_bot(token: str, api_url: str, request: BaseRequest) -> Bot:
    # Updates are fetched raw, so that one which cannot be parsed spoils no other; and text is edited raw, for speed.
    warnings.filterwarnings("ignore", message="Please use 'Bot.(getUpdates|editMessageText)'")
    warnings.filterwarnings("ignore", message=".*retry_after")  # it is changing type, and either is handled
    root = api_url.rstrip("/")
    return Bot(token, f"{root}/bot", f"{root}/file/bot", request=request, get_updates_request=request)


async def sign_in(bot: Bot) -> None:
    try:
        await bot.initialize()
    except InvalidToken as error:
        # The library takes any 404 for a bad token, though it is also what a wrong address gives.
        if "Not Found" in str(error.__cause__):
            raise UserError(
                "The server answered 404 Not Found. Check TELEGRAM_API_URL and TELEGRAM_BOT_TOKEN."
            ) from None
        raise TokenRejected from None


async def reach(bot: Bot) -> None:
    """Waits for as long as there is no network."""
    for delay in backoff():
        try:
            return await sign_in(bot)
        except TelegramError as error:
            log.warning("Cannot reach Telegram (%s). Trying again in %g s.", trouble(error), delay)
            await asyncio.sleep(delay)
    return None


def trouble(error: TelegramError) -> str:
    """Why a call failed, without the error's own text, which may quote an address or a payload."""
    match error.__cause__:
        case aiohttp.ClientHttpProxyError(status=status):
            return f"the proxy answered {status}"
        case aiohttp.ClientProxyConnectionError():
            return "no connection to the proxy"
        case aiohttp.ClientSSLError():
            return "the TLS handshake failed"
        case aiohttp.ClientConnectorDNSError():
            return "the server's name does not resolve"
        case aiohttp.ClientConnectorError():
            return "no connection to the server"
    return type(error).__name__
