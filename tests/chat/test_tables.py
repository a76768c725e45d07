"""Doubt, columns and directions, as the user meets them."""

import pytest

from bot.errors import UserError
from bot.language.translation import _, speaking
from tests.files import import_now, open_card, open_deck
from tests.world import add, add_waiting, finish_day

READINGS = "word,reading,meaning,level\n青,あお,blue,N5\n青い,あおい,blue,N5\n川,かわ,river,N4\n".encode()
GENDERS = b"der,Hund\nder,Baum\nder,Tisch\ndie,Katze\ndie,Maus\ndie,Uhr\n"


async def test_a_doubtful_file_is_asked_about_and_not_offered_for_import(world, chat):
    asked = await chat.upload("genders.csv", GENDERS)

    assert "too few different questions" in asked and "der → Hund" in asked and "Import" not in asked.buttons
    assert "Hund → der" in await chat.tap("Swap the sides")


async def test_a_doubtful_file_can_be_used_anyway(chat):
    await chat.upload("genders.csv", GENDERS)

    assert "Import" in (await chat.tap("Use it anyway")).buttons


async def test_a_wrong_separator_can_be_followed_by_a_typed_one(chat):
    await chat.upload("odd.csv", b"x, dog~Hund\nx, cat~Katze\nx, key~Taste\nx, salt~Salz\n")
    await chat.tap("Change separator")

    assert "no cards" in await chat.tap("Semicolon")
    assert "x, dog → Hund" in await chat.say("~")


@pytest.mark.parametrize("name", ["Точка с запятой", "semicolon"])
async def test_a_separator_can_be_named_in_the_learners_language_or_in_english(world, name):
    chat = world.chat(303, language="ru")
    await chat.upload("odd.csv", b"x, dog;Hund\nx, cat;Katze\nx, key;Taste\nx, salt;Salz\n")
    with speaking("ru"):
        await chat.tap(_("Change columns"))
        await chat.tap(_("Change separator"))

    assert "x, dog → Hund" in await chat.say(name)


async def test_a_doubtful_pasted_list_says_so(chat):
    assert "only repeat another one" in await chat.say("dog | Hund\n" * 6)


async def test_outside_the_chat_a_doubtful_file_imports_nothing(world):
    with pytest.raises(UserError, match=r"(?s)too few different questions.*2: Hund.*--columns"):
        import_now(world, "genders.csv", GENDERS)

    assert world.count("cards") == world.count("users") == 0


async def test_other_columns_are_shown_under_the_answer_and_found(world, chat):
    import_now(world, "n5.csv", READINGS)

    assert "river\n\nreading: かわ\nlevel: N4" in await open_card(chat, "かわ")


async def test_any_column_can_go_on_either_side_or_be_left_out(chat):
    assert "Under the answer: reading, level" in await chat.upload("n5.csv", READINGS)
    for label in ("Change columns", "Add or leave out columns", "word", "Answer"):
        await chat.tap(label)
    listing = chat.screen
    assert "each need a column" in (await chat.tap("Done")).toast
    for label in ("reading", "Question", "level", "Left out"):
        await chat.tap(label, on=listing if label == "reading" else None)

    assert "かわ → 川 river" in await chat.tap("Done")
    assert "✓ Both directions" in (await chat.tap("Both directions")).buttons
    assert "6 added" in await chat.tap("Import")
    assert "No card" in await chat.say("/find N4")


async def test_both_directions_on_a_pasted_list(chat):
    await chat.say("uno | one\ndos | two")
    await chat.tap("Both directions")

    assert "4 added" in await chat.tap("Import")


async def test_both_directions_on_a_deck_keeps_progress_and_can_be_taken_back(world, chat):
    await add(chat, "a")
    await chat.say("/add {{c1::Lima}} is in Peru")
    await finish_day(chat)
    await add_waiting(chat, 70)
    before = world.sql("SELECT * FROM cards"), world.sql("SELECT content FROM notes")

    assert "added: 71" in await open_deck(chat, "Main", "Both directions")
    assert world.sql("SELECT * FROM cards WHERE ordinal = 0") == before[0]
    assert "already" in await open_deck(chat, "Main", "Both directions")
    assert "removed: 71" in await chat.tap("One direction")
    assert (world.sql("SELECT * FROM cards"), world.sql("SELECT content FROM notes")) == before


async def test_one_direction_spares_a_reverse_card_that_was_studied(world, chat):
    await add(chat, "a")
    await open_deck(chat, "Main", "Both directions")
    await chat.say("/rate answer a 3")
    await open_deck(chat, "Main", "Both directions")

    assert "you have studied them: 1" in await chat.tap("One direction")
    assert world.count("cards") == 2
