import json

import pytest

from tests.world import add


async def to_the_subject(chat):
    await chat.say("/start")
    await chat.tap("Skip")
    return await chat.tap("Skip")


def decks(world):
    rows = world.sql("SELECT name, options FROM decks")
    return {name: json.loads(options or "{}").get("languages") for name, options in rows}


async def test_three_answers_set_the_zone_the_minutes_and_the_first_deck(world, chat):
    await chat.say("/start")
    assert "How many minutes a day" in await chat.say("Berlin")
    assert "What are you learning?" in await chat.say("20 minutes a day")

    last = await chat.say("I'm learning Spanish")

    assert "go to the deck Spanish" in last and "any word" in last and "send me a file" in last
    assert decks(world) == {"Spanish": ["es", "en"]}
    assert "Saved to Spanish" in await chat.say("/add perro | dog")
    assert "Minutes a day: 20 min" in await chat.say("/settings")
    assert "?" not in await chat.say("/start")


@pytest.mark.parametrize(
    ("language", "said", "deck", "languages"),
    [
        ("en", "spanish history", "Spanish history", None),
        ("en", "IT", "IT", None),
        ("en", "English", "English", ["en", ""]),
        ("ru", "я учу немецкий язык", "Немецкий язык", ["de", "ru"]),
        ("es", "estoy aprendiendo inglés", "Inglés", ["en", "es"]),
        ("fr", "j'apprends l'italien", "Italien", ["it", "fr"]),
    ],
)
async def test_the_subject_names_a_deck_and_a_language_sets_its_languages(world, language, said, deck, languages):
    chat = world.chat(language=language)
    for text in ("/start", "skip", "skip", said):
        await chat.say(text)

    assert decks(world) == {deck: languages}


@pytest.mark.parametrize(
    "steps",
    [
        (":Skip", ":Skip", ":Skip and try a sample"),
        (":Skip", ":10 min", "anatomy", ":Try a sample deck"),
        (":Add a sample deck", ":Start review"),
    ],
)
async def test_the_first_card_is_rated_within_five_taps(world, chat, steps):
    steps = (*steps, ":Show answer", ":Good")
    await chat.say("/start")
    for step in steps:
        await (chat.tap(step[1:]) if step[0] == ":" else chat.say(step))

    assert world.count("reviews") == 1 and sum(step[0] == ":" for step in steps) <= 5


async def test_words_skip_every_question_and_only_those_are_asked_again(world, chat):
    await chat.say("/start")
    assert "assume UTC" in await chat.say("later")
    await chat.tap("No limit")
    assert "Make a card" in await chat.say("I don't know")
    assert world.sql("SELECT asked_minutes FROM users") == [(1,)] and not decks(world)

    assert "What is your time zone?" in await chat.say("/start")
    assert "What are you learning?" in await chat.say("Paris")


async def test_a_greeting_is_returned_and_the_question_stays(world, chat):
    await chat.say("/start")
    for greeting, answer in (("hi there", "Tokyo"), ("Привет", "10"), ("Hello!", "Botany")):
        shown = await chat.say(greeting)
        assert shown.text.startswith("Hello!") and "?" in shown
        await chat.say(answer)

    assert decks(world) == {"Botany": None} and "Asia/Tokyo" in await chat.say("/settings")


async def test_a_word_that_is_no_answer_can_become_a_card(chat):
    await chat.say("/start")
    shown = await chat.say("Hund")
    assert "What is your time zone?" in shown and shown.buttons == ["Skip", "Make a card of it"]
    assert "Europe/Rome" in await chat.say("Rome")
    assert "How many minutes" in await chat.say("lots")

    assert "What does it mean?" in await chat.tap("Make a card of it", on=shown)


@pytest.mark.parametrize(
    ("said", "reply"),
    [("uno | one", "Save this card?"), ("help", "/review – "), ("stats", "Reviews today"), ("cancel", "Cancelled")],
)
async def test_cards_and_requests_are_no_subject(world, chat, said, reply):
    await to_the_subject(chat)

    assert reply in await chat.say(said)
    assert not decks(world)


async def test_a_file_or_a_word_hours_later_is_no_subject(world, chat):
    await to_the_subject(chat)
    assert "Import" in (await chat.upload("words.csv", b"front,back\nuno,one\ndos,two\n")).buttons[0]
    await to_the_subject(chat)
    world.skip(hours=3)

    assert "What does it mean?" in await chat.say("Hund")


async def test_someone_with_cards_is_not_asked_what_they_are_learning(chat):
    await add(chat, "a")

    assert (await to_the_subject(chat)).buttons == ["Start review", "Add a sample deck"]


async def test_a_question_from_the_last_release_still_takes_a_city(world, chat):
    await chat.say("/start")
    world.sql("UPDATE users SET prompt = json_remove(prompt, '$.args', '$.buttons')")

    assert "Time zone: Europe/Oslo" in await chat.say("Oslo")
