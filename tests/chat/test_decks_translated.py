"""Naming a deck and the length of a round in another language."""

import pytest

from bot.language.translation import speaking
from bot.parsing.queries import take_minutes
from tests.pseudo import greek


async def test_the_default_deck_answers_to_its_english_name(pseudo_chat):
    await pseudo_chat.say("/add cat <-> Katze")

    assert greek("Main 📥\n2 cards") in await pseudo_chat.say("/decks main")


async def test_an_imported_deck_called_main_does_not_take_over_from_the_default_deck(world):
    chat = world.chat(language="es")
    await chat.say("/add gato | cat")
    await chat.upload("friend.csv", b"front,back,deck\nuno,one,Main\n")
    await chat.say("import")

    assert "Mis tarjetas" in await chat.say("/add perro | dog")
    assert world.count("decks") == 2


@pytest.mark.parametrize(
    ("language", "typed", "understood"),
    [
        ("ru", "глаголы 15 минут", ("глаголы", 15)),
        ("ru", "5м", ("", 5)),
        ("ru", "10 мин. глаголы", ("глаголы", 10)),
        ("ru", "5m", ("", 5)),
        ("ru", "100 слов 5 мин", ("100 слов", 5)),
        ("es", "verbos 10 minutos", ("verbos", 10)),
        ("fr", "20mn", ("", 20)),
        ("en", "10 minutos", ("10 minutos", None)),
    ],
)
def test_the_minutes_of_a_round_are_read_in_the_spoken_language_and_in_english(language, typed, understood):
    with speaking(language):
        assert take_minutes(typed) == understood
