"""The local Bot API over HTTP, for a bot in another process."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial
from urllib.parse import parse_qsl

from aiohttp import web

from bot.local.api import BotApi
from bot.local.faults import TIMED_OUT, NoAnswer
from bot.local.files import MAX_UPLOAD_BYTES
from bot.local.webhook import deliver_updates
from bot.local.wire import Upload


@asynccontextmanager
async def serve(api: BotApi, delay: float = 0.0, *, port: int = 0) -> AsyncIterator[str]:
    """Yields the server's root URL. `delay` is a round trip in seconds, added to every call."""
    app = web.Application(client_max_size=2 * MAX_UPLOAD_BYTES)
    app.router.add_route("*", "/{path:.*}", partial(_respond, api, delay / 2))
    # A short grace, or every stop would wait for the long poll.
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.05)
    await runner.setup()
    delivery = asyncio.create_task(deliver_updates(api.updates, delay / 2))
    try:
        await web.TCPSite(runner, "127.0.0.1", port, backlog=1024).start()
        yield f"http://127.0.0.1:{runner.addresses[0][1]}"
    finally:
        delivery.cancel()
        await runner.cleanup()
        with suppress(asyncio.CancelledError):
            await delivery


async def _respond(api: BotApi, one_way: float, request: web.Request) -> web.Response:
    try:
        fields = await _fields(request)
    except ConnectionError:
        return web.Response(status=400, text="The client left before its request was complete")
    if one_way:
        await asyncio.sleep(one_way)
    try:
        status, body = await api.handle(request.path, fields)
    except NoAnswer as fault:
        await _hang_up(request, wait_for_client=fault.status == TIMED_OUT)
        return web.Response(status=504)
    if one_way:
        await asyncio.sleep(one_way)
    is_file = status == 200 and request.path.startswith("/file/")
    return web.Response(
        status=status, body=body, content_type="application/octet-stream" if is_file else "application/json"
    )


async def _fields(request: web.Request) -> dict[str, str | Upload]:
    fields: dict[str, str | Upload] = dict(request.query)
    if request.content_type != "multipart/form-data":
        fields.update(parse_qsl(await request.text(), keep_blank_values=True))
        return fields
    for name, value in (await request.post()).items():
        if isinstance(value, web.FileField):
            with value.file:
                fields[name] = Upload(value.filename, value.file.read())
        else:
            fields[name] = value if isinstance(value, str) else value.decode()
    return fields


async def _hang_up(request: web.Request, *, wait_for_client: bool) -> None:
    while wait_for_client and request.transport:
        await asyncio.sleep(0.05)
    if request.transport:
        request.transport.abort()
