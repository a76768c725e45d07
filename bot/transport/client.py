"""The connection to the Bot API."""

import asyncio
import logging
import warnings
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

import httpx
from httpx_aiohttp import AiohttpTransport
from telegram import Bot
from telegram.error import InvalidToken, TelegramError
from telegram.request import BaseRequest, HTTPXRequest

from bot.config import Settings
from bot.errors import UserError
from bot.transport.retrying import backoff

log = logging.getLogger(__name__)

# Telegram may hold a request for 8 s while it waits out a flood limit itself.
READ_SECONDS = 20


class TokenRejected(UserError):
    def __init__(self) -> None:
        super().__init__(
            "Telegram rejected TELEGRAM_BOT_TOKEN: it is wrong or was revoked. @BotFather has the right one."
        )


def over_http(settings: Settings) -> BaseRequest:
    server = urlsplit(settings.telegram_api_url)
    from_environment = None if proxy_bypass(server.netloc) else getproxies().get(server.scheme)
    proxy = settings.telegram_proxy or from_environment
    # No cap on connections: each user has at most a few calls in flight, and none should queue behind another's.
    transport = AiohttpTransport(
        limits=httpx.Limits(max_connections=None, keepalive_expiry=30), proxy=httpx.Proxy(proxy) if proxy else None
    )
    return HTTPXRequest(read_timeout=READ_SECONDS, connect_timeout=10, httpx_kwargs={"transport": transport})


def make_bot(token: str, api_url: str, request: BaseRequest) -> Bot:
    # Updates are fetched raw, so that one which cannot be parsed spoils no other.
    warnings.filterwarnings("ignore", message="Please use 'Bot.getUpdates'")
    root = api_url.rstrip("/")
    return Bot(token, f"{root}/bot", f"{root}/file/bot", request=request, get_updates_request=request)


async def reach(bot: Bot) -> None:
    """Waits for as long as there is no network."""
    for delay in backoff():
        try:
            return await bot.initialize()
        except InvalidToken:
            raise TokenRejected from None
        except TelegramError as error:
            log.warning("Cannot reach Telegram (%s). Trying again in %g s.", type(error).__name__, delay)
            await asyncio.sleep(delay)
    return None
