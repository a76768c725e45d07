import io
from contextlib import AsyncExitStack

import pytest
from PIL import Image
from telegram import Bot
from telegram.request import HTTPXRequest

from bot.local.api import BotApi
from bot.local.chat import Chat
from bot.local.request import LocalRequest
from bot.local.server import serve


class Clock:
    now = 1_800_000_000.0

    def __call__(self):
        return self.now


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def api(clock):
    return BotApi(clock=clock)


@pytest.fixture
def chat(api):
    """Its actions return at once; the test itself plays the bot."""

    async def settled():
        pass

    return Chat(api, 7, settled)


@pytest.fixture(params=["in memory", "over http"])
async def connect(request, api, chat):
    async with AsyncExitStack() as stack:
        if request.param == "in memory":
            root, transport = "http://127.0.0.1", LocalRequest(api)
        else:
            root = await stack.enter_async_context(serve(api))
            # There is no TLS here, and loading the certificates would take longer than the test.
            transport = HTTPXRequest(httpx_kwargs={"trust_env": False, "verify": False})
        await stack.enter_async_context(transport)
        yield lambda token: Bot(token, f"{root}/bot", f"{root}/file/bot", transport, transport)


@pytest.fixture
def bot(connect, api):
    return connect(api.token)


@pytest.fixture
def picture():
    def png(width=4, height=4):
        data = io.BytesIO()
        Image.new("1", (width, height)).save(data, "PNG")
        return data.getvalue()

    return png
