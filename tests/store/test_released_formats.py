"""format-1.zip is a backup that format 1 wrote in mid-conversation. It is never made again: it must go on opening."""

from pathlib import Path

import pytest

from bot.local.keyboards import Button
from bot.offline import backup


@pytest.fixture(autouse=True)
async def restored(world):
    await world.stop()
    backup.restore(world.home, Path(__file__).with_name("format-1.zip"))
    await world.start()


async def test_the_review_carries_on_and_can_be_undone(chat):
    assert "Good: that card returns tomorrow" in await chat.say("got it")
    assert (await chat.say("/undo")).files[0].data.startswith(b"\xff\xd8")
    assert "Bats are blind" in await chat.say("/undo")


async def test_cards_settings_levels_and_the_drill_are_whole(chat):
    assert "Total cards: 7\nDue today: 1\nOverdue: 0\nWaiting: 4\nReviews today: 3" in await chat.say("/stats")
    assert "Europe/Berlin\nDigest: 08:30" in await chat.say("/settings")
    assert "words: Fluent" in await chat.say("/levels")
    assert "Drill: #german · 1 left · step 2/2" in await chat.say("/drill")
    await chat.say("/find lima")
    assert "Peru" in (await chat.tap("1")).formatted("bold")


async def test_an_old_file_is_still_recognised_behind_an_edit(chat):
    assert "0 to add, 2 already there" in await chat.upload("words.csv", b"front,back\nuno,one\ndos,two\n")


async def test_an_old_button_still_works(world, chat):
    [(draft,)] = world.sql("SELECT id FROM pending WHERE kind = 'Draft'")
    message = (await chat.say("/help")).messages[0]

    assert "Q: perro\nA: dog" in await chat.press(message, Button("Save", f"save:{draft}"))


async def test_an_old_card_is_told_from_a_new_one_with_its_question(world, chat):
    await chat.say("/add dos | an operating system")
    await chat.tap("Save anyway")

    assert world.sql("SELECT count(*), count(asks), count(DISTINCT asks) FROM cards") == [(8, 8, 7)]
