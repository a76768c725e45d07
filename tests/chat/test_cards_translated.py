"""Making and changing cards in another language. What is stored for a card stays the same in every one."""

import json
import re

import pytest

from bot.actions import adding, sample
from bot.language.translation import ENGLISH, speaking
from bot.model.conversation import Verb
from bot.parsing.languages import NotLanguages, read
from tests.files import account
from tests.model_server import model_server
from tests.pseudo import greek
from tests.world import picture


def stored(world):
    return " ".join(content for (content,) in world.sql("SELECT content FROM notes"))


async def test_the_bots_words_on_a_card_are_translated_only_when_shown(world, pseudo_chat):
    chat = pseudo_chat
    assert greek("A: False.") + " They see" in await chat.say("/add tf: Bats are blind | false | They see")
    await chat.tap(greek("Edit"))
    assert greek("A: False.") + " They see" in await chat.tap(greek("Make it one-way"))
    assert greek("Q: [photo]") in await chat.upload("a.jpg", picture(), kind="photo", caption="/add | red")
    await chat.say("Der Hund schläft im Garten.", forwarded=True)
    saved = await chat.say("/add dog", reply_to=chat.last_sent, quote="Hund")

    assert not re.search("[α-ω]", stored(world))
    assert greek("Example") + ": Der Hund" in saved


async def test_the_sample_is_in_the_learners_language_and_is_added_once(world, pseudo_chat):
    await pseudo_chat.say("/start")
    await pseudo_chat.tap(greek("Add a sample deck"))
    assert greek("Canberra") in stored(world)

    with account(world).open() as desk, desk.transaction() as tx, speaking(ENGLISH):
        assert sample.add(tx) == 6

    assert (world.count("cards"), world.sql("SELECT name FROM decks")) == (6, [(greek("Sample"),)])


async def test_the_default_deck_keeps_the_name_that_it_was_made_with(world, pseudo_chat):
    await pseudo_chat.say("/add dog | Hund")

    with account(world).open() as desk, desk.transaction() as tx, speaking(ENGLISH):
        assert adding.home_deck(tx) == greek("Main")


async def test_a_models_fault_is_told_in_the_learners_language_and_logged_in_english(world, pseudo_chat, caplog):
    async with model_server() as model:
        await world.restart(llm_base_url=model.url, llm_model="test")
        model.fail(401)

        assert greek("The model's server refused the key") in await pseudo_chat.say("/add TCP")

    assert "write in Greek" in json.dumps(model.requests[0])
    assert "failed. The model's server refused the key" in caplog.text


async def test_a_decks_languages_are_typed_and_named_in_the_learners(world):
    russian = world.chat(language="ru")
    await russian.say("/add Hund | собака")
    deck = (await russian.say("/decks main")).messages[-1]
    await russian.press(deck, next(each for each in deck.buttons if each.data.startswith(Verb.DECK_LANGUAGES)))

    assert re.search("немецкий.*русский", (await russian.say("немецкий русский")).text)


@pytest.mark.parametrize(
    ("language", "words", "expected"),
    [
        ("ru", "С немецкого на русский", ("de", "ru")),
        ("ru", "Немецкий язык и русский язык", ("de", "ru")),
        ("ru", "англо-русский", ("en", "ru")),
        ("ru", "German, русский", ("de", "ru")),
        ("ru", "нет", ("", "")),
        ("es", "alemán - español", ("de", "es")),
        ("es", "del aleman al ingles", ("de", "en")),
        ("es", "ninguno", ("", "")),
        ("fr", "anglais français", ("en", "fr")),
        ("fr", "de l'anglais vers le francais", ("en", "fr")),
        ("fr", "de en", ("de", "en")),
        ("en", "from German into English", ("de", "en")),
    ],
)
def test_languages_are_read_in_the_language_being_spoken(language, words, expected):
    with speaking(language):
        assert read(words) == expected


def test_a_mistyped_language_is_matched_in_the_language_being_spoken():
    with speaking("ru"), pytest.raises(NotLanguages) as refused:
        read("немецкй, русский")

    assert refused.value.nearest == "de"
