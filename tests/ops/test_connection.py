"""Proxies, self-hosted servers, and files over HTTP."""

import base64
import json
import os

import aiohttp
import pytest
from aiohttp import web
from aiohttp.test_utils import RawTestServer
from telegram.error import TelegramError

from bot.config import Settings
from bot.errors import UserError
from bot.transport import client
from tests.process import free_port, recallbot, until
from tests.world import picture

CREDENTIALS = "Basic " + base64.b64encode(b"me:p@ss").decode()


@pytest.fixture(autouse=True)
def no_inherited_proxy(monkeypatch):
    for name in [name for name in os.environ if "proxy" in name.lower()]:
        monkeypatch.delenv(name)


@pytest.fixture
async def proxy(options):
    """Forwards to the test's Bot API and nowhere else, for a password. It refuses every tunnel."""

    async def forward(request):
        server.seen.append(f"{request.method} {request.raw_path}")
        if request.method == "CONNECT" or request.headers.get("Proxy-Authorization") != CREDENTIALS:
            server.offered = request.headers.get("Proxy-Authorization")
            return web.Response(status=407)
        target, headers = (
            options["TELEGRAM_API_URL"] + request.path,
            {"Content-Type": request.headers.get("Content-Type", "")},
        )
        async with session.request(request.method, target, data=await request.read(), headers=headers) as answer:
            return web.Response(status=answer.status, body=await answer.read())

    async with aiohttp.ClientSession() as session, RawTestServer(forward) as server:
        server.seen, server.address = [], f"me:p%40ss@127.0.0.1:{server.port}"
        yield server


async def sign_in(api, url, **settings):
    bot = client.make_bot(api.token, url, client.over_http(Settings(telegram_api_url=url, **settings)))
    try:
        await client.sign_in(bot)
    finally:
        await bot.shutdown()


async def test_calls_downloads_and_uploads_go_through_the_proxy(api, options, user, proxy):
    only_by_proxy = {
        "TELEGRAM_API_URL": f"http://127.0.0.1:{free_port()}/",
        "TELEGRAM_PROXY": f"http://{proxy.address}",
    }
    async with recallbot("run", **options | only_by_proxy):
        assert "Saved" in await user.upload("flag.jpg", picture(), kind="photo", caption="/add whose flag? | Peru")
        assert (await user.say("/review")).files[0].data == picture()
    assert any(line.startswith("GET") and "/file/bot" in line for line in proxy.seen)


@pytest.mark.parametrize(
    ("variables", "used"),
    [
        ({"HTTP_PROXY": "http://{}"}, True),
        ({"http_proxy": "{}"}, True),
        ({"ALL_PROXY": "http://{}"}, True),
        ({"HTTPS_PROXY": "http://{}"}, False),
        ({"HTTP_PROXY": "http://{}", "NO_PROXY": "localhost,127.0.0.1"}, False),
    ],
)
async def test_the_usual_proxy_variables(api, options, proxy, monkeypatch, variables, used):
    for name, value in variables.items():
        monkeypatch.setenv(name, value.format(proxy.address))

    await sign_in(api, options["TELEGRAM_API_URL"])

    assert bool(proxy.seen) == used


async def test_https_asks_the_proxy_for_a_tunnel_and_a_refusal_is_named(api, proxy, monkeypatch):
    monkeypatch.setenv("HTTPS_PROXY", f"http://{proxy.address}")
    server = f"127.0.0.1:{free_port()}"

    with pytest.raises(TelegramError) as failure:
        await sign_in(api, f"https://{server}")

    assert (proxy.seen, proxy.offered) == ([f"CONNECT {server}"], CREDENTIALS)
    assert client.trouble(failure.value) == "the proxy answered 407"


async def test_a_proxy_that_is_down_or_of_another_kind_is_named(api, options, monkeypatch):
    with pytest.raises(TelegramError) as failure:
        await sign_in(api, options["TELEGRAM_API_URL"], telegram_proxy=f"http://127.0.0.1:{free_port()}")
    assert client.trouble(failure.value) == "no connection to the proxy"

    monkeypatch.setenv("ALL_PROXY", f"socks5://127.0.0.1:{free_port()}")
    with pytest.raises(UserError, match="ALL_PROXY must be an HTTP proxy"):
        await sign_in(api, options["TELEGRAM_API_URL"])


async def test_a_server_that_is_no_bot_api_is_not_blamed_on_the_token_alone(api):
    async def not_found(request):
        return web.Response(status=404, text="<h1>No such page</h1>")

    async with RawTestServer(not_found) as server:
        with pytest.raises(UserError, match="TELEGRAM_API_URL"):
            await sign_in(api, str(server.make_url("/")))


async def test_a_server_in_local_mode_hands_over_a_path(api, options, user, tmp_path):
    cards = b"front,back\ncapital of Peru,Lima\n"
    stored = tmp_path / api.token / "documents" / "file_0.csv"
    stored.parent.mkdir(parents=True)
    stored.write_bytes(cards)
    api._methods["getFile"] = lambda params: api.files.get_file(params) | {"file_path": str(stored)}

    async with recallbot("run", **options):
        await user.upload("cards.csv", cards, wait=False)
        await user.wait_for("capital of Peru")
        await user.tap("Import", wait=False)
        await user.wait_for("Imported")
        await user.say("/export json", wait=False)
        await until(lambda: user.screen.files)

    assert json.loads(user.screen.files[0].data)["cards"][0]["back"] == "Lima"
    assert "download" not in {call.method for call in api.calls}
