"""Requests and small talk in the other languages. All phrases are model-labelled."""

import json

import pytest

from bot.content.notes import Content, Side
from bot.content.text import Text
from bot.content.words import duplicates
from bot.language import vocabulary
from bot.language.translation import languages, speaking
from bot.parsing.requests import parse_request, parse_small_talk
from tests.files import import_now

REQUESTS = {
    "ru": {
        "review": "Давай повторим; проверь меня; ну что, давай уже повторять карточки; повторение; quiz me",
        "due": "что на сегодня?; сколько еще осталось; Есть что-нибудь повторить?; покажи, пожалуйста, очередь",
        "stats": "как мои успехи; статистика; сколько слов я выучила; какая у меня серия?",
        "add": "добавь карточку; сделай карточку про TCP; добавь слово Fenster; добавь Hund в мои карточки",
        "find": "найди карточки про кучи",
        "decks": "какие у меня колоды",
        "settings": "Настройки; хочу поменять настройки",
        "export": "выгрузи мои карточки",
        "help": "помощь; что ты умеешь?; как добавить карточку",
    },
    "es": {
        "review": "¡Vamos a repasar!; preguntame; quiero estudiar un rato; dame otra tarjeta",
        "due": "¿Qué toca hoy?; cuantas tarjetas me quedan; ¿tengo algo pendiente?",
        "stats": "¿Cómo voy?; estadisticas; muéstrame mi progreso",
        "add": "añade una tarjeta; crea una ficha sobre TCP; agrega la palabra Fenster",
        "find": "busca tarjetas sobre verbos",
        "decks": "mis mazos",
        "settings": "ajustes",
        "export": "exporta mis tarjetas",
        "help": "ayuda; ¿qué puedes hacer?",
    },
    "fr": {
        "review": "On révise ?; interroge moi; je veux reviser mes cartes; c’est parti !",
        "due": "Qu’est-ce que j’ai à réviser ?; il me reste combien de cartes; quoi pour demain à réviser",
        "stats": "où j'en suis ?; mes stats; montre-moi ma progression",
        "add": "ajoute une carte; crée une fiche sur TCP; ajoute le mot Fenster",
        "find": "cherche mes cartes sur les verbes",
        "decks": "mes paquets",
        "settings": "paramètres",
        "export": "exporte mes cartes",
        "help": "aide; comment ça marche ?",
    },
}
STATEMENTS = {
    "ru": """Повторение — мать учения; не хочу повторять; очередь; учиться; скорая помощь; добавь соли в суп
        сколько стоит билет?; повторить | to repeat; что такое прогресс?; как дела; завтра повторим""",
    "es": """tarjeta de crédito; no quiero estudiar; estudiar; ayuda humanitaria; ¿Qué hora es?; añade sal al agua
        ¿cuántos años tienes?; el progreso; hacer cola; ¿Qué es la estadística?""",
    "fr": """carte bancaire; je ne veux pas réviser; apprendre; aide sociale; combien ça coûte ?; faire la queue
        je dois travailler; ajoute du sel; le progrès; qu'est-ce que la progression ?; la carte du jour""",
}


def phrases(listed):
    return [phrase.strip() for line in listed.splitlines() for phrase in line.split(";")]


def wanted(phrase):
    found = parse_request(phrase)
    return found.wanted if found and found.certain else None


@pytest.mark.parametrize("language", REQUESTS)
def test_requests_are_told_from_statements(language):
    expected = {phrase: want for want, listed in REQUESTS[language].items() for phrase in phrases(listed)}
    expected |= dict.fromkeys(phrases(STATEMENTS[language]))

    with speaking(language):
        assert {phrase: wanted(phrase) for phrase in expected} == expected


@pytest.mark.parametrize(
    ("language", "text", "subject", "day", "minutes"),
    [
        ("ru", "давай повторим испанский минут десять", "испанский", "", 10),
        ("ru", "что у меня на завтра по биологии?", "биологии", "завтра", 0),
        ("ru", "Добавь карточку: мне холодно | tengo frío", "мне холодно | tengo frío", "", 0),
        ("es", "quiero repasar Historia de España media hora", "Historia de España", "", 30),
        ("es", "¿qué tengo para el viernes?", "", "viernes", 0),
        ("fr", "interroge-moi sur le C++ pendant 5 min", "C++", "", 5),
        ("fr", "combien de cartes pour aujourd’hui ?", "", "today", 0),
    ],
)
def test_a_request_has_a_subject_a_day_and_minutes(language, text, subject, day, minutes):
    with speaking(language):
        found = parse_request(text)
    assert (text[slice(*found.subject)], found.day, found.minutes) == (subject, day, minutes)


@pytest.mark.parametrize(
    ("language", "kind", "listed"),
    [
        ("ru", "greeting", "Привет; Добрый день!; привет, как дела?; hello"),
        ("ru", "thanks", "спасибо большое; ok, спс"),
        ("ru", "farewell", "на сегодня все, пока"),
        ("ru", None, "приветствие; добрый; хорошо сидим"),
        ("es", "greeting", "¡Hola!; buenos dias; hola, ¿qué tal?"),
        ("es", "farewell", "gracias, hasta mañana"),
        ("es", None, "ola; gracia; amigo"),
        ("fr", "greeting", "salut; Bonjour !; coucou, ca va ?"),
        ("fr", "remark", "d’accord; ça marche"),
        ("fr", None, "bon marché; journée"),
    ],
)
def test_small_talk(language, kind, listed):
    with speaking(language):
        assert [phrase for phrase in phrases(listed) if parse_small_talk(phrase) != kind] == []


@pytest.mark.parametrize("language", languages()[1:])
def test_every_kind_of_keyword_is_both_listed_and_used(language):
    known = vocabulary.load(language)
    used = {kind for rules in known["keyword_requests"].values() for rule in rules for kind in rule.split()}

    assert used - {"|", "subject", "minutes"} == set(known["keywords"]) - {"filler", "veto"}


def test_questions_that_differ_in_the_languages_empty_words_are_duplicates():
    one, other = (Content(Side(Text(f"Как {word}работает сборщик мусора?"))) for word in ("", "именно "))

    assert not duplicates(one, other)
    with speaking("ru"):
        assert duplicates(one, other)


async def test_a_deck_is_found_under_another_ending(world):
    chat = world.chat(language="ru")
    await chat.say("/timezone Берлин")
    decks = {"Биология": "митоз", "Испанский язык": "perro"}
    import_now(world, "a.json", json.dumps([{"front": q, "back": "a", "deck": deck} for deck, q in decks.items()]))

    assert "Биология" in await chat.say("покажи статистику по биологии")
    assert "perro" in await chat.say("повторим испанский")


async def test_an_exam_date_is_read_in_the_spoken_language(world):
    chat = world.chat(language="ru")
    await chat.say("/start")
    import_now(world, "a.json", json.dumps([{"front": "митоз", "back": "деление", "deck": "Биология"}]))

    await chat.say("/exam Биология через 5 недель")

    assert "35" in await chat.say("/exam Биология")
