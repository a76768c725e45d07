import json

import pytest

from tests.files import export_now, open_card, open_deck
from tests.world import USER, add, finish_day


async def paste(chat, text="uno | one\ndos | two"):
    await chat.say(text)
    return await chat.tap("Import")


@pytest.mark.parametrize(
    ("steps", "typed"),
    [
        (["Edit"], "uno | my own words"),
        (["Edit", "Tags"], "mine"),
        (["Move", "New deck"], "Elsewhere"),
        (["Priority 1"], None),
        (["Suspend"], None),
    ],
)
async def test_undo_asks_before_it_discards_a_change_of_the_users(world, chat, steps, typed):
    report = await paste(chat)
    await open_card(chat, "uno", *steps)
    if typed:
        await chat.say(typed)

    assert "with any changes made since" in await chat.tap("Undo", on=report)
    assert world.count("cards") == 2


async def test_undo_of_an_untouched_import_does_not_ask(chat):
    await paste(chat)
    await paste(chat, "uno | ONE\ntres | three")

    assert "1 card removed. 1 card was put back" in await chat.tap("Undo")


async def test_undo_counts_only_what_it_removes_and_puts_back(chat):
    await paste(chat)
    report = await paste(chat, "uno | ONE\ndos | TWO\ntres | three\ncuatro | four")
    await open_card(chat, "tres", "Delete", "Delete")
    await open_card(chat, "uno", "Edit")
    await chat.say("uno | my own words")

    assert "removes 1 card" in await chat.tap("Undo", on=report)
    assert "1 card removed. 1 card was put back" in await chat.tap("Undo")
    assert "my own words" in await chat.say("/find uno")


async def import_a_whole_profile(world, chat):
    other = world.chat(202)
    await add(other, "a", "b")
    await finish_day(other)
    await other.say("/drill Main")
    await finish_drill(other)
    world.skip(days=1)
    for command in ("/timezone Tokyo", "/remind 07:00", "/pause"):
        await other.say(command)
    await open_deck(other, "Main", "Pause")
    world.sql("UPDATE users SET weights = ?, deck_id = 1 WHERE id = 202", json.dumps([0.5] * 21))
    world.skip(days=2)
    await chat.say("/decks")
    await chat.tap("New deck")
    await chat.say("Main")
    before = profile(world)
    await chat.upload("all.json", export_now(world, user=202))
    return before, await chat.tap("Import")


async def finish_drill(chat):
    while "Show answer" in chat.screen.buttons:
        await chat.tap("Show answer")
        await chat.tap("Good")


def profile(world):
    digest_at = world.sql("SELECT next_digest_at FROM users WHERE id = ?", USER)
    return json.loads(export_now(world))["profile"] | {"digest_at": digest_at}


async def test_undo_takes_back_the_whole_profile(world, chat):
    before, report = await import_a_whole_profile(world, chat)
    changed = {key for key, value in profile(world).items() if value != before.get(key)}
    assert changed >= {"preferences", "weights", "decks", "levels", "pauses", "plans", "digest_at"}

    assert "settings" in await chat.tap("Undo", on=report)

    assert profile(world) == before


async def test_undo_leaves_a_setting_that_the_user_has_chosen_since(world, chat):
    _, report = await import_a_whole_profile(world, chat)
    await chat.say("/timezone Berlin")

    await chat.tap("Undo", on=report)

    assert "Europe/Berlin\nDigest: 09:00" in await chat.say("/settings")
