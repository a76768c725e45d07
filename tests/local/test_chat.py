import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.local.chat import Chat, NoSuchButton
from bot.local.composing import as_messages, from_markers
from bot.local.text import normalise
from tests.local.echo_bot import running


@pytest.fixture
async def echo(api):
    async with running(api) as bot:
        yield bot


@pytest.fixture(params=["settled", "waiting for the reply"])
def user(request, api, echo):
    return Chat(api, 7, api.confirmed if request.param == "settled" else None)


@pytest.mark.parametrize(
    ("typed", "text", "entities"),
    [
        ("/add 😀 **b** #tag #1", "/add 😀 b #tag #1", [("bot_command", "/add"), ("bold", "b"), ("hashtag", "#tag")]),
        ("~~a __b__~~ ||c||", "a b c", [("strikethrough", "a b"), ("italic", "b"), ("spoiler", "c")]),
        ("`**a** | #b`\t*c* {{c1::d}}", "**a** | #b *c* {{c1::d}}", [("code", "**a** | #b")]),
        ("```py\n  x = `1`\n```", "  x = `1`", [("pre", "  x = `1`", "py")]),
        ("[a](https://example.com/f_(x)) b[0](c)", "a b[0](c)", [("text_link", "a", "https://example.com/f_(x)")]),
        ("https://example.com/__a__/#b.", "https://example.com/__a__/#b.", [("url", "https://example.com/__a__/#b")]),
    ],
)
def test_typed_markers_become_entities(typed, text, entities):
    (body,) = as_messages(from_markers(typed))

    found = [tuple(filter(None, (e.type, body.covered_by(e), e.language, e.url))) for e in body.entities]
    assert (body.text, found) == (text, entities)


@given(st.lists(st.sampled_from(["**", "__", "`", "```", "||", "[", "](a.bc)", "😀", "a", " ", "\n", "\u202e", "#"])))
def test_whatever_is_typed_a_bot_can_send_back(pieces):
    for body in as_messages(from_markers("".join(pieces))):
        assert normalise(body).text.strip() == body.text.strip()


async def test_a_long_paste_arrives_in_parts(api, chat):
    await chat.say("a" * 3000 + "\n**" + "b" * 3000 + "**")

    first, second = [update["message"] for update in api.pending]
    assert (first["text"], second["text"]) == ("a" * 3000, "b" * 3000)
    assert second["entities"] == [{"type": "bold", "offset": 0, "length": 3000}]


async def test_replies_forwards_and_other_messages_reach_the_bot(bot, chat):
    await bot.send_message(7, "question")
    await chat.say("**a**", raw=True, reply_to=chat.screen, forwarded=True)
    await chat.send({"rich_message": {"blocks": []}})

    reply, rich = [update.message for update in await bot.get_updates()]
    assert (reply.text, reply.reply_to_message.text) == ("**a**", "question")
    assert reply.forward_origin
    assert rich.api_kwargs["rich_message"] == {"blocks": []}


async def test_an_action_returns_only_its_own_response(user):
    await user.say("one")
    shown = await user.say("😀 **two**")

    assert (shown.text, shown.formatted("bold")) == ("😀 two", ["two"])
    assert [message.from_bot for message in user.messages] == [False, True, False, True]
    assert not user.news()


async def test_an_exact_label_wins_and_a_snapshot_keeps_its_buttons(user):
    asked = await user.say("/ask")
    assert asked.rows == [["Goodness", "Good"], ["👎 Bad · 1d"]]

    tapped = await user.tap("Good")
    assert (tapped.text, tapped.toast, tapped.buttons) == ("tapped good", "noted", [])
    with pytest.raises(NoSuchButton, match="tapped good"):
        await user.tap("Good")

    assert "tapped bad" in await user.tap("👎 Bad", on=asked)
    user.delete(asked)
    assert "that one is gone" in await user.tap("Good", on=asked)


async def test_a_flood_and_unprompted_messages_are_news(user, echo):
    for number in range(5):
        assert not await user.say(f"n{number}", wait=False)
    assert (await user.wait_for("n4")).text.split() == ["n0", "n1", "n2", "n3", "n4"]

    await echo.send_message(7, "digest")
    assert user.news().text == "digest"
    assert not user.news()


async def test_writing_to_a_blocked_bot_unblocks_it(user):
    assert not await user.block()
    assert "back" in await user.say("back")


async def test_a_silent_bot_is_a_time_out(api):
    with pytest.raises(TimeoutError, match="did nothing"):
        await Chat(api, 7, timeout=0.01).say("anyone?")
