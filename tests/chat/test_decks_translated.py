"""Decks, exams, searches, tags and leaving, in another language."""

import re
from gettext import NullTranslations

import pytest

from bot.language import translation
from bot.language.translation import speaking
from bot.parsing.queries import take_minutes


class Capitals(NullTranslations):
    """Stands in for a catalogue. Whatever is still in small letters was not translated."""

    def gettext(self, message):
        return re.sub(r"\{\w+\}|[a-z]+", lambda word: word[0] if "{" in word[0] else word[0].upper(), message)

    def pgettext(self, context, message):
        return "d.M.y" if context == "date pattern" else self.gettext(message)

    def ngettext(self, one, several, n):
        return self.gettext(one if n == 1 else several)

    def npgettext(self, context, one, several, n):
        return self.ngettext(one, several, n)


@pytest.fixture
async def russian(world, monkeypatch):
    monkeypatch.setattr(translation, "_catalogue", lambda code: Capitals() if code == "ru" else NullTranslations())
    chat = world.chat(language="ru")
    await chat.say("/add кот <-> пёс #звери")
    return chat


@pytest.mark.parametrize(
    "steps",
    [
        "/decks; >Основная; >NEW CARDS; 9999; >FEWER; >5 A DAY; >‹ BACK; >BOTH DIRECTIONS; >ONE DIRECTION; >‹ BACK",
        "/decks осн; >PAUSE; >RENAME; #имя; Язык::Слова; >‹ BACK; >DELETE; >DELETE; /decks нет",
        "/exam; /exam осн; когда-нибудь; 2020-01-01; in 5 weeks; >GOAL; 5; 90; >MINUTES; 20; /exam; >Основная; >REMOVE",
        "/find (кот; /find нет; /find CARD:2; >ALL 1…; >SUSPEND; >UNDO; >MORE ACTIONS; >SET DUE; >DELETE; >DELETE",
        "/tags; >звери; >RENAME; два слова; животные; >‹ TAGS; >животные; >REMOVE; >REMOVE; /tags",
        "/share; /export; /export осн; /deleteme; >ERASE EVERYTHING",
    ],
    ids=["options", "deck", "exam", "search", "tags", "leaving"],
)
async def test_no_english_is_left(russian, steps):
    for step in steps.split("; "):
        shown = await (russian.tap(step[1:]) if step.startswith(">") else russian.say(step))

        labels = [label for row in shown.rows for label in row]
        assert not re.findall("[a-z]+", " ".join((shown.text, shown.toast, *labels))), step


async def test_the_default_deck_answers_to_its_english_name(russian):
    assert "Основная\n2 CARDS" in (await russian.say("/decks main")).text.replace(" 📥", "")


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
