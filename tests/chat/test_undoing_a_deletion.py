"""What happens between a bulk Delete and its Undo."""

import pytest

from tests.chat.test_bulk import do
from tests.files import held, import_now
from tests.world import finish_day, rate

WORDS = "front,back\naorta,artery\nmitral,valve\nseptum,wall"
DELETE = ("/find", ">All", ">Delete", ">Delete")


def progress(world):
    return [card[13:] for card in held(world)[0]]


async def test_a_restored_card_still_follows_its_message(chat):
    await chat.say("/add heart | pump")
    message = chat.last_sent
    await do(chat, "/find", ">Change it", ">Delete", ">Delete", ">Undo")

    assert "a muscle" in await chat.edit(message, "/add heart | a muscle")
    assert "a muscle" in await chat.say("/find heart")


@pytest.mark.parametrize("rated_again", [0, 1])
async def test_undo_gives_progress_back_to_cards_that_were_imported_again(world, chat, rated_again):
    import_now(world, "heart.csv", WORDS)
    await finish_day(chat)
    before, done = progress(world), await do(chat, *DELETE)
    await chat.upload("heart.csv", WORDS.encode())
    imported = await chat.tap("Import")
    if rated_again:
        await chat.say("/review")
        await rate(chat, "Easy")
    rated = [card for card in progress(world) if card[-1]]

    assert f"progress back on {3 - rated_again} cards" in await chat.tap("Undo", on=done)

    assert sorted(progress(world)) == sorted(rated + before[rated_again:]) and len(rated) == rated_again
    assert "Undo this import?" in await chat.tap("Undo", on=imported)


@pytest.mark.parametrize("steps", [(">Delete", ">Delete"), (">Suspend",)])
async def test_rating_a_card_that_has_left_the_round_says_so(world, chat, steps):
    import_now(world, "heart.csv", WORDS)
    await do(chat, "/review", ">Show answer", ">Good")
    card = await chat.tap("Show answer")
    await do(chat, "/find mitral", ">Change it", *steps)

    shown = await chat.tap("Easy", on=card)

    assert "not rated" in shown and "Good: that card" not in shown and world.count("reviews") == 1
    assert "not rated" not in await rate(chat, "Good")
