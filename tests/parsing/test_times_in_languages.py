"""Days and times as they are typed in the other languages. All phrases are model-labelled."""

from datetime import date, time

import pytest

from bot.language.translation import languages, speaking
from bot.parsing.dates import name_and_day, read_day
from bot.parsing.times import parse_clock, parse_day, parse_days, parse_minutes
from bot.views.wording import dated

TODAY = date(2027, 3, 10).toordinal()  # a Wednesday


def read(language, parse, listed, *more):
    with speaking(language):
        return {text: parse(text, *more) for text in listed.split("; ")}


@pytest.mark.parametrize(
    ("language", "day", "listed"),
    [
        ("ru", "2027-03-11", "завтра; До завтра; на 1 день; tomorrow"),
        ("ru", "2027-03-12", "в пятницу; до пятницы; пт; в следующую пятницу; послезавтра; на пару дней"),
        ("ru", "2027-03-17", "через неделю; на неделю; до среды"),
        ("ru", "2027-03-24", "14; 14 дней; через 2 недели; на две недели; 2 нед."),
        ("ru", "2027-03-20", "20 марта; до 20-го марта; 20 марта 2027 г.; 20.03.2027; 20.03.27; 20/03; 20.03"),
        ("ru", "2027-04-01", "01.04.2027; 1/4; первого апреля; 1 апр; 2027-04-01"),
        ("es", "2027-03-11", "mañana; hasta manana; un día"),
        ("es", "2027-03-12", "el viernes; el próximo viernes; el viernes que viene; pasado mañana; un par de días"),
        ("es", "2027-03-24", "dentro de dos semanas; en 14 dias; por 2 semanas"),
        ("es", "2027-03-20", "20 de marzo; el sábado 20 de marzo de 2027; hasta el 20/03; el día 20 de marzo"),
        ("es", "2027-04-01", "1/4/2027; el primero de abril; 1º de abril"),
        ("fr", "2027-03-12", "vendredi prochain; ce vendredi; jusqu’à vendredi; apres demain; dans 2 jours; 2j"),
        ("fr", "2027-03-17", "la semaine prochaine; dans une semaine; pendant sept jours"),
        ("fr", "2028-03-01", "1er mars; le premier mars; jusqu'au 01/03; 1er mars 2028"),
        ("fr", "2027-09-07", "7 sept.; le sept septembre"),
    ],
)
def test_days(language, day, listed):
    found = read(language, parse_day, listed, TODAY)
    assert found == dict.fromkeys(found, date.fromisoformat(day).toordinal())


@pytest.mark.parametrize(
    ("language", "listed"),
    [("ru", "20; до 20; скоро; март; 31.02; 1.5"), ("es", "20; hasta el 20; marzo"), ("fr", "le 20; 3 jui; mars")],
)
def test_a_bare_number_or_an_unclear_day_is_no_exam_date(language, listed):
    assert set(read(language, read_day, listed, TODAY, False).values()) == {None}


@pytest.mark.parametrize("language", languages()[1:])
def test_a_printed_date_is_read_back(language):
    printed = [(TODAY + days, "EEE d MMM") for days in range(-179, 180, 4)]
    printed += [(TODAY + days, "d MMM y") for days in range(180, 560, 20)]
    with speaking(language):
        assert [dated(day, form) for day, form in printed if parse_day(dated(day, form), TODAY) != day] == []


@pytest.mark.parametrize(
    ("language", "typed", "name"),
    [
        ("ru", "Биология экзамен 20 марта", "Биология"),
        ("es", "Biología es el sábado 20 de marzo de 2027", "Biología"),
        ("fr", "Droit civil : le 20 mars", "Droit civil"),
    ],
)
def test_a_name_is_parted_from_its_day(language, typed, name):
    with speaking(language):
        assert next(name_and_day(typed, TODAY, thorough=False)) == (name, TODAY + 10)


@pytest.mark.parametrize(("language", "listed"), [("ru", "от 1 до 7 дней"), ("es", "1 a 7 días"), ("fr", "de 1 à 7")])
def test_a_stretch_of_days(language, listed):
    assert read(language, parse_days, listed, TODAY) == {listed: range(TODAY + 1, TODAY + 8)}


@pytest.mark.parametrize(
    ("language", "clock", "listed"),
    [
        ("ru", time(9), "9 утра; в 9; в девять часов утра; утром в 9; 9-00; 9am"),
        ("ru", time(20, 30), "в 8:30 вечера; полдевятого вечера; 20 ч 30 мин"),
        ("ru", time(0), "полночь; 12 ночи"),
        ("ru", time(12, 45), "без четверти час дня"),
        ("es", time(9), "a las 9; a las nueve de la mañana; 9 hs; las 9 en punto"),
        ("es", time(20, 30), "a las 8 y media de la tarde; 8:30 de la noche; 20:30 h"),
        ("es", time(8, 45), "las nueve menos cuarto"),
        ("fr", time(8, 30), "8h30; à 8 h 30; huit heures et demie; 8h30 du matin"),
        ("fr", time(21), "21h; 9h du soir; à 21 heures"),
        ("fr", time(11, 45), "midi moins le quart"),
        ("fr", None, "demain; 25h; 13h du matin"),
    ],
)
def test_clock_times(language, clock, listed):
    found = read(language, parse_clock, listed)
    assert found == dict.fromkeys(found, clock)


@pytest.mark.parametrize(
    ("language", "minutes", "listed"),
    [
        ("ru", 5, "5 мин; 5мин.; пять минут; минут 5; по 5 минут в день; 5 min"),
        ("ru", 90, "полтора часа; 1 час 30 минут"),
        ("es", 30, "30 minutos; media hora; treinta minutos al día"),
        ("fr", 15, "15 mn; un quart d'heure; quinze minutes par jour"),
        ("fr", None, "15; 15 jours; minutes"),
    ],
)
def test_minutes(language, minutes, listed):
    found = read(language, parse_minutes, listed)
    assert found == dict.fromkeys(found, minutes)
