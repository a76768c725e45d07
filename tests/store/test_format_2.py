"""format-2.zip is a backup that format 2 wrote in mid-conversation. It is never made again: it must go on opening."""

from pathlib import Path

import pytest

from bot.local.keyboards import Button
from bot.offline import backup
from tests.files import open_card
from tests.world import USER


@pytest.fixture(autouse=True)
async def restored(world):
    await world.stop()
    backup.restore(world.home, Path(__file__).with_name("format-2.zip"))
    await world.start()


async def test_the_review_carries_on_with_its_fields_flag_and_accepted_answer(chat):
    assert "Good: that card returns tomorrow" in await chat.say("got it")
    assert "words 🔴\nKatze" in await chat.say("/undo")
    await chat.say("/undo")

    answer = await chat.say("hound")
    assert "Plural: Hunde" in answer and "✓ Right" in answer and "🔊" in answer.buttons


async def test_an_anki_note_is_still_edited_through_its_note_type(chat):
    await open_card(chat, "capitol", "Edit", "Text")
    await chat.say("{{c1::Lima}} is the capital of {{c2::Peru}}")

    assert "2 cards found" in await chat.say('/find "the capital" deck:Geo')


async def test_the_exam_the_link_and_the_picture_are_whole(world, chat):
    [(token,)] = world.sql("SELECT token FROM shares")

    assert "Geo: 18 days left" in await chat.say("/stats")
    assert "Shared deck: 2 cards" in await world.chat(202).say(f"/start {token}")
    assert (await open_card(chat, "flag", "Preview")).files[0].data.startswith(b"\xff\xd8")


async def test_an_old_button_still_undoes_a_deletion(chat):
    message = (await chat.say("/help")).messages[0]
    await chat.press(message, Button("Undo", "unchange:1"))

    assert "Maus" in await chat.say("/find Mäuse")


async def test_an_old_message_still_edits_its_card(world, chat):
    [(message_id, date)] = world.sql("SELECT max(message_id), sent_at FROM card_messages")
    sent = {"message_id": message_id, "date": date, "chat": {"id": USER, "type": "private"}, "from": {"id": USER}}

    world.api.push({"edited_message": sent | {"text": "/add der Zug — train"}})
    await world.settle()

    assert "Q: der Zug\nA: train" in chat.news()
