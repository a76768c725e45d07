"""Places as they are written in the other languages."""

from datetime import UTC, datetime

import pytest

from bot.language import spelling, vocabulary
from bot.language.translation import languages, speaking
from bot.language.zone_names import zone_label
from bot.parsing.zones import find_zone, zone

NOW = datetime(2027, 1, 15, 13, 2, tzinfo=UTC).timestamp()


@pytest.mark.parametrize(
    ("language", "name", "listed"),
    [
        ("ru", "Europe/Berlin", "Берлин; Германия; живу в Германии; Берлин, Германия; Berlin; Europe/Berlin"),
        ("ru", "Europe/Moscow", "Москва; мск; Питер; я в Москве; из Казани; в Нижнем Новгороде; Россия, Москва"),
        ("ru", "Europe/Moscow", "по московскому времени; г. Орел; I'm in Moscow"),
        ("ru", "Asia/Yekaterinburg", "Екб; Екатеренбург; я из Перми"),
        ("ru", "Asia/Novosibirsk", "Новосибирск"),
        ("ru", "Europe/Kyiv", "Киев; Украина"),
        ("ru", "UTC+05:00", "МСК+2; +2 к Москве; UTC+5; сейчас 18:02; у меня 6 вечера"),
        ("es", "America/Mexico_City", "Ciudad de México; CDMX; León, México; Guadalajara"),
        ("es", "Europe/Madrid", "vivo en Madrid; España; Córdoba, España; Granada; hora de España"),
        ("es", "America/Caracas", "Valencia, Venezuela"),
        ("es", "America/Argentina/Cordoba", "Córdoba, Argentina"),
        ("es", "America/Argentina/Salta", "soy de Salta"),
        ("es", "America/New_York", "Nueva York"),
        ("es", "UTC+02:00", "son las 3 de la tarde"),
        ("fr", "Europe/Paris", "je suis à Paris; Lyon; j’habite en France; heure de Paris; Nice"),
        ("fr", "Europe/Zurich", "Genève; Suisse"),
        ("fr", "America/Toronto", "Montréal; au Québec; Montreal, Canada"),
        ("fr", "Europe/London", "Londres"),
        ("fr", "UTC+01:00", "il est 14h02"),
        ("en", "Europe/Berlin", "Берлин"),
    ],
)
def test_ways_to_name_a_zone(language, name, listed):
    with speaking(language):
        found = {text: find_zone(text, NOW) for text in listed.split("; ")}
    assert found == dict.fromkeys(found, name)


@pytest.mark.parametrize(
    ("language", "listed"),
    [
        ("ru", "Россия; я в России; США; Привет; да; того; я дома; на работе; в 9; Москва - столица; немецкий"),
        ("es", "México; Córdoba; vivo en Córdoba; San Juan; hola; salta; reunión; en casa; Francia, España"),
        ("fr", "Canada; États-Unis; Saint-Denis; salut; merci; grenade; d'accord; en réunion; anglais"),
    ],
)
def test_ordinary_words_and_unclear_places_are_not_guessed(language, listed):
    with speaking(language):
        assert [text for text in listed.split("; ") if find_zone(text, NOW)] == []


@pytest.mark.parametrize("language", languages()[1:])
def test_every_listed_place_leads_to_its_zone_and_the_zone_opens(language):
    known = vocabulary.load(language)
    ordinary = spelling.listed(known["zones"]["ordinary"])
    listed = [(name, place) for name, text in known["places"].items() for place in spelling.listed(text)]

    with speaking(language):
        assert [each for name, each in listed if each.lower() not in ordinary and find_zone(each, NOW) != name] == []
    assert all(str(zone(name)) == name for name in known["places"])


def test_a_zone_is_shown_by_its_city():
    names = ["Europe/Moscow", "Europe/Kyiv", "UTC+05:00"]

    assert list(map(zone_label, names)) == names
    with speaking("ru"):
        assert list(map(zone_label, names)) == ["Москва", "Киев", "UTC+05:00"]
