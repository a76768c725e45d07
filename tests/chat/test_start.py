from inspect import signature

import pytest

from bot.handlers.routes import ANSWERS, COMMANDS, TAPS
from bot.model.conversation import Asked, Verb
from tests.world import USER, add, finish_day


@pytest.mark.parametrize(
    ("said", "zone"),
    [("berlin", "Europe/Berlin"), ("Asia/Tokyo", "Asia/Tokyo"), ("+5:30", "UTC+05:30"), ("7:02", "UTC-05:00")],
)
async def test_start_asks_for_the_time_zone(chat, said, zone):
    assert "What is your time zone?" in await chat.say("/start")

    assert f"Time zone: {zone}" in await chat.say(said)
    assert "time zone" not in await chat.say("/start")


async def test_the_zone_question_blocks_nothing(chat):
    await chat.say("/start")
    assert "do not know the time zone" in await chat.say("Narnia")
    assert "Save this card?" in await chat.say("uno | one")
    await chat.say("/start")

    assert "Saved" in await chat.say("/add dos | two")


async def test_the_sample_deck_is_added_once_and_the_zone_can_still_follow(world, chat):
    welcome = await chat.say("/start")
    await chat.tap("Add a sample deck")
    await chat.tap("Add a sample deck", on=welcome)

    assert "Europe/Paris" in await chat.say("Paris")
    assert f"{world.count('cards')} cards reviewed" in await finish_day(chat)
    assert world.count("cards") == 6


async def test_every_command_is_in_the_menu_and_in_help_and_answers(world, chat):
    help_text = (await chat.say("/help")).text

    assert list(world.api.commands) == list(COMMANDS)
    for command in COMMANDS:
        assert f"/{command} – " in help_text
        assert (await chat.say(f"/{command}")).text
    await chat.say("/help")
    assert "{{c1::" in await chat.tap("Making cards")


def test_every_button_and_prompt_has_a_handler():
    assert set(TAPS) == set(Verb)
    assert set(ANSWERS) == set(Asked) - {Asked.BUTTON}


async def test_whatever_is_not_understood_gets_a_helpful_reply(chat):
    assert "/add" in await chat.say("hello")
    assert "Did you mean /review?" in await chat.say("/reveiw")
    assert "/help" in await chat.send({"sticker": {"file_id": "x"}})


async def test_a_stranger_is_told_their_id_and_nothing_else(world, chat):
    await world.restart(allowed_users=str(USER))

    shown = await world.chat(999).say("/add a | b")

    assert shown.text == "This bot is private. Your Telegram id is 999"
    assert world.count("users") == 0
    assert "Saved" in await chat.say("/add a | b")


async def test_the_owner_link_works_once(world, chat):
    await world.restart(allowed_users=None)
    code = world.app.access.invitation
    assert "private" in await chat.say("/start wrong")
    await world.restart()

    assert "I help you" in await chat.say(f"/start {code}")
    assert "private" in await world.chat(999).say(f"/start {code}")
    await world.restart()
    assert world.app.access.invitation is None
    assert "Saved" in await chat.say("/add a | b")


async def test_groups_are_ignored(world, chat):
    await chat.send({"chat": {"id": -5, "type": "group"}, "text": "/add a | b"})

    assert world.count("users") == 0


async def test_no_button_reaches_another_users_data(world, chat):
    await add(chat, "secret")
    await chat.say("question hidden | answer hidden")
    await chat.say("/find secret")
    await chat.say("/drill main")
    await chat.say("/cancel")
    await chat.say("uno secret | one\ndos secret | two")
    await chat.tap("Import")
    await chat.say("/review")
    await chat.tap("Show answer")
    tables = ("cards", "notes", "decks", "pending", "sessions", "drills", "imports", "reviews")
    before = [world.sql(f"SELECT * FROM {table} WHERE user_id = ?", USER) for table in tables]
    other = world.chat(202)
    message = (await other.say("/help")).messages[0]
    button = message.buttons[0]

    for verb, handler in TAPS.items():
        if verb not in (Verb.CHARTS, Verb.DETAILS, Verb.EXPORT, Verb.SET):
            data = ":".join((verb, *["1"] * (len(signature(handler).parameters) - 1)))
            shown = await other.press(message, type(button)(button.label, data))
            assert "secret" not in shown and "hidden" not in shown

    assert "No card matches" in await other.say("/find secret")
    assert [world.sql(f"SELECT * FROM {table} WHERE user_id = ?", USER) for table in tables] == before


async def test_a_buttons_name_can_be_typed(chat):
    await chat.say("/start")
    assert "assume UTC" in await chat.say("skip")
    await add(chat, "a")
    await chat.say("review")
    await chat.say("/settings")
    assert "Switching loses nothing" in await chat.say("algorithm")
    await chat.say("hm?")

    assert "question a" in await chat.say("Continue")
