from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.parsing import places
from bot.parsing.zones import find_zone, zone

MOMENT = datetime(2027, 1, 15, 13, 2, tzinfo=UTC)
NOW = MOMENT.timestamp()


@pytest.mark.parametrize(
    ("name", "spellings"),
    [
        ("Europe/Berlin", "Berlin | berlin. | München | Germany | europe/BERLIN | CET | Berlin, Germany | Berlni"),
        ("Europe/Berlin", "I'm in Berlin | i live in munich | Berlin time | my timezone is CEST | Berlin 🇩🇪"),
        ("America/New_York", "new york | NYC | america/new york | EST | Eastern Time | new yrok | Portland, Maine"),
        ("America/Sao_Paulo", "São Paulo | sao paulo | Sao Paolo | Rio de Janeiro, Brazil"),
        ("America/Los_Angeles", "San Francisco | san fransisco | Seattle, WA | pst | Pacific Standard Time"),
        ("America/Chicago", "Paris, Texas | Austin TX | Chicago, USA"),
        ("Asia/Kolkata", "Mumbai | India | IST | Kolkata"),
        ("Asia/Tokyo", "Japan | tokyo | Tokoy | 東京"),
        ("Europe/London", "the UK | London, UK | Britain"),
        ("Europe/Moscow", "Saint Petersburg | St. Petersburg | Москва"),
        ("Europe/Istanbul", "İstanbul | Türkiye"),
        ("Etc/GMT+3", "etc/gmt+3"),
        ("UTC", "UTC | gmt | UTC+0 | 13:00"),
        ("UTC+02:00", "UTC+2 | utc +2 | +2 | +02:00 | +0200 | GMT + 2"),
        ("UTC+05:30", "+5:30 | UTC+05:30 | +5.5 | +530 | 18:32 | 6:30 pm"),
        ("UTC+05:45", "UTC+5:45 | 18:47"),
        ("UTC-03:00", "GMT-3 | UTC−3 | -3 | 10:05 | 9:50"),
        ("UTC+08:00", "it's 9pm | It’s 9 pm here | 21:02"),
        ("UTC+13:00", "2:02 am"),
        ("UTC-10:00", "03:02"),
    ],
)
def test_ways_to_name_a_zone(name, spellings):
    texts = spellings.split(" | ")
    assert {text: find_zone(text, NOW) for text in texts} == dict.fromkeys(texts, name)


def test_ordinary_chat_is_no_zone():
    chat = (
        " | hello | ok | good | help | yes | no | thanks | nice | home | cat | eat | wet | west | time | wake | hungry"
        " | German | Italian | Christmas | factory | recipe | parts | 3 | 830 | 3.14 | UTC+15 | +2:17 | 25:00 | and/or"
        " | Paris? | capital of Peru | Paris is lovely | ../../UTC | /start | 👍 | France, Spain | Peru - Lima"
    )
    assert [text for text in [*chat.split(" | "), "Peru | Lima", "Berlin " * 999] if find_zone(text, NOW)] == []


@pytest.mark.parametrize("text", ["USA", "Russia", "Australia", "Brazil", "Georgia", "London, Canada"])
def test_a_place_that_could_be_in_several_zones_is_not_guessed(text):
    assert find_zone(text, NOW) is None


def test_every_listed_name_leads_to_its_zone_and_the_zone_opens():
    listed = [(name, place) for name, text in places.PLACES.items() for place in text.split(", ")]
    listed += [(name, short) for name, text in places.ABBREVIATIONS.items() for short in text.split()]

    assert [place for name, place in listed if find_zone(place, NOW) != name] == []
    assert all(str(zone(name)) == name for name, _ in listed)


@given(st.integers(0, 2 * 10**9), st.sampled_from([-600, -480, -210, 0, 60, 330, 345, 570, 780]), st.integers(-5, 5))
def test_a_clock_that_is_a_little_off_gives_its_offset(now, minutes, error):
    clock = datetime.fromtimestamp(now, UTC) + timedelta(minutes=minutes + error)
    assert MOMENT.astimezone(zone(find_zone(f"{clock:%H:%M}", now))).utcoffset() == timedelta(minutes=minutes)


@given(st.text() | st.text("UTC+-0123456789:. "))
def test_whatever_is_found_opens(text):
    name = find_zone(text, NOW)
    assert name is None or MOMENT.astimezone(zone(name)) == MOMENT
