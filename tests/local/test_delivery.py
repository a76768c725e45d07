import asyncio

import pytest
from aiohttp import web
from aiohttp.test_utils import RawTestServer
from telegram.error import BadRequest, Conflict, InvalidToken, NetworkError, RetryAfter, TimedOut

from bot.local.api import BotApi
from bot.local.chat import Chat
from bot.local.faults import DISCONNECTED, Fault
from bot.local.server import serve
from bot.local.updates import is_loopback


def texts(updates):
    return [update.message.text for update in updates]


async def long_poll(bot, api):
    """Returns once the poll has reached the API."""
    arrived = asyncio.Event()
    api.fault_hook = lambda method, params: arrived.set()
    poll = asyncio.create_task(bot.get_updates(timeout=10))
    await arrived.wait()
    return poll


async def test_only_the_right_token_works(connect, api):
    assert (await connect(api.token).get_me()).id == 123456
    with pytest.raises(InvalidToken, match="Unauthorized"):
        await connect("123456:wrong").get_me()


async def test_updates_stay_until_an_offset_confirms_them(bot, api, chat):
    for text in "abc":
        await chat.say(text)
    first = await bot.get_updates(limit=2)
    assert texts(first) == ["a", "b"]
    assert texts(await bot.get_updates(offset=first[0].update_id * 2)) == ["a", "b", "c"]

    assert texts(await bot.get_updates(offset=first[-1].update_id + 1)) == ["c"]
    assert api.pending == [chat.last_update]


async def test_a_redelivered_update_comes_once_more(bot, api, chat):
    await chat.say("a")
    offset = chat.last_update["update_id"] + 1
    assert not await bot.get_updates(offset)

    api.redeliver(chat.last_update)

    assert texts(await bot.get_updates(offset)) == ["a"]
    assert not await bot.get_updates(offset)


async def test_a_second_poller_ends_the_first_and_gets_the_update(bot, api, chat):
    first = await long_poll(bot, api)
    second = await long_poll(bot, api)
    with pytest.raises(Conflict, match="other getUpdates"):
        await first

    await chat.say("a")

    assert texts(await second) == ["a"]


async def test_allowed_updates_are_remembered_and_taps_expire_first(bot, api, chat, clock):
    await bot.get_updates(allowed_updates=["message", "callback_query"])
    await bot.get_updates()
    await chat.block()
    message, tap = api.push({"message": "not even an object"}), api.push({"callback_query": {}})
    assert api.pending == [message, tap]

    clock.now += 151
    assert api.pending == [message]


async def test_ids_never_repeat_in_a_later_instance(clock):
    ids = []
    for _ in range(3):
        chat = Chat(BotApi(clock=clock), 7)
        for _ in range(50):
            await chat.upload("a", b"a", wait=False)
            message = chat.last_update["message"]
            ids.append((chat.last_update["update_id"], message["message_id"], message["document"]["file_id"]))
    assert [len(set(column)) for column in zip(*ids, strict=True)] == [150] * 3


@pytest.mark.filterwarnings("ignore::telegram.warnings.PTBDeprecationWarning")
async def test_a_planned_fault_strikes_one_chat_a_number_of_times(bot, api):
    Chat(api, 8)
    api.fail("sendMessage", 429, retry_after=30, times=2, chat_id=7)

    await bot.send_message(8, "a")
    for _ in range(2):
        with pytest.raises(RetryAfter, match="30"):
            await bot.send_message(7, "a")
    await bot.send_message(7, "a")

    assert [(call.params["chat_id"], call.status) for call in api.calls] == [(8, 200), (7, 429), (7, 429), (7, 200)]


@pytest.mark.parametrize("after_effect", [False, True])
async def test_a_call_without_an_answer_may_have_taken_effect(bot, api, chat, after_effect):
    api.time_out("sendMessage", after_effect=after_effect)
    with pytest.raises(TimedOut):
        await bot.send_message(7, "a", read_timeout=0.2)
    api.fault_hook = lambda method, params: Fault(DISCONNECTED, after_effect=after_effect)
    with pytest.raises(NetworkError):
        await bot.send_message(7, "b")

    assert chat.news().text == ("a\n\nb" if after_effect else "")


async def test_a_webhook_and_polling_exclude_each_other(bot, api):
    poll = await long_poll(bot, api)
    with pytest.raises(BadRequest, match=r"(?i)https url"):
        await bot.set_webhook("http://bot.invalid/")
    await bot.set_webhook("https://bot.invalid/")

    with pytest.raises(Conflict, match="setWebhook"):
        await poll
    with pytest.raises(Conflict, match="webhook is active"):
        await bot.get_updates()
    assert (await bot.get_webhook_info()).url == "https://bot.invalid/"
    await bot.delete_webhook()
    assert not await bot.get_updates()


def test_only_loopback_counts_as_loopback():
    assert all(map(is_loopback, ["http://127.0.0.1:1/", "http://localhost/a", "http://[::1]/"]))
    assert not any(map(is_loopback, ["https://bot.invalid", "http://127.0.0.1.invalid", "http://localhost@a.invalid"]))


async def test_a_webhook_is_retried_in_order_without_holding_up_other_chats(api, chat):
    accepted, secrets, refused = [], set(), asyncio.Event()

    async def receive(request):
        text = (await request.json())["message"]["text"]
        secrets.add(request.headers["X-Telegram-Bot-Api-Secret-Token"])
        if text == "first" and "other" not in accepted:
            refused.set()
            return web.Response(status=503)
        accepted.append(text)
        return web.Response()

    async with RawTestServer(receive) as hook, serve(api), asyncio.timeout(10):
        api.updates.set_webhook({"url": str(hook.make_url("/")), "secret_token": "s3cret"})
        await chat.say("first")
        await chat.say("second")
        await refused.wait()
        await Chat(api, 8).say("other", wait=False)
        await api.confirmed()

    assert (accepted, secrets) == (["other", "first", "second"], {"s3cret"})
