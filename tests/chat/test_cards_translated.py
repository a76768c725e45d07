"""Making and changing cards in another language. What is stored for a card stays the same in every one."""

import json
from gettext import NullTranslations

import pytest

from bot.actions import adding, sample
from bot.language import translation
from bot.language.translation import ENGLISH, speaking
from bot.model.conversation import Verb
from bot.parsing.languages import NotLanguages, read
from tests.files import account
from tests.model_server import model_server
from tests.world import picture


class Marked(NullTranslations):
    """Stands in for a catalogue, so that these tests do not depend on a translator's choice of words."""

    def gettext(self, message):
        return f"‹{message}›"

    def pgettext(self, context, message):
        return message if context in ("button", "date pattern") else self.gettext(message)

    def ngettext(self, one, several, n):
        return self.gettext(one if n == 1 else several)


@pytest.fixture
def russian(world, monkeypatch):
    monkeypatch.setattr(translation, "_catalogue", lambda code: NullTranslations() if code == ENGLISH else Marked())
    return world.chat(language="ru")


def stored(world):
    return " ".join(content for (content,) in world.sql("SELECT content FROM notes"))


async def test_the_bots_words_on_a_card_are_translated_only_when_shown(world, russian):
    assert "‹A:› ‹False.› Все видят" in await russian.say("/add tf: Летучие мыши слепы | false | Все видят")
    assert "‹Q:› ‹[photo]›" in await russian.upload("a.jpg", picture(), kind="photo", caption="/add | красный")
    await russian.say("Der Hund schläft im Garten.", forwarded=True)
    saved = await russian.say("/add собака", reply_to=russian.last_sent, quote="Hund")

    assert "‹" not in stored(world)
    assert "‹Example›: Der Hund" in saved


async def test_the_sample_is_in_the_learners_language_and_is_added_once(world, russian):
    await russian.say("/start")
    offer = next((m, b) for m in russian.messages for b in m.buttons if b.data == Verb.SAMPLE)
    await russian.press(*offer)
    assert "‹Canberra›" in stored(world)

    with account(world).open() as desk, desk.transaction() as tx, speaking(ENGLISH):
        assert sample.add(tx) == 6

    assert (world.count("cards"), world.sql("SELECT name FROM decks")) == (6, [("‹Sample›",)])


async def test_the_default_deck_keeps_the_name_that_it_was_made_with(world, russian):
    await russian.say("/add dog | собака")

    with account(world).open() as desk, desk.transaction() as tx, speaking(ENGLISH):
        assert adding.home_deck(tx) == "Основная"


async def test_a_models_fault_is_told_in_the_learners_language_and_logged_in_english(world, russian, caplog):
    async with model_server() as model:
        await world.restart(llm_base_url=model.url, llm_model="test")
        model.fail(401)

        assert "‹The model's server refused the key" in await russian.say("/add TCP")

    assert "write in Russian" in json.dumps(model.requests[0])
    assert "failed. The model's server refused the key" in caplog.text


async def test_a_decks_languages_are_typed_and_named_in_the_learners(russian):
    await russian.say("/add Hund | собака")
    await russian.say("/decks Основная")
    await russian.press(*next((m, b) for m in russian.messages for b in m.buttons if "Languages" in b.label))

    assert "in немецкий, answers in русский" in await russian.say("немецкий русский")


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
