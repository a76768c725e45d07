from datetime import date, time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.parsing.times import parse_clock, parse_day

TODAY = date(2027, 3, 10).toordinal()  # a Wednesday


@pytest.mark.parametrize(
    ("clock", "spellings"),
    [
        (time(8, 30), ["08:30", "8.30", "830", "0830", "8h30", "8:30 AM", " at 8:30 ", "８：３０", "08:30:00"]),
        (time(8), ["8", "08", "8am", "8 a.m.", "8 o’clock", "8h", "8 in the morning"]),
        (time(19), ["7pm", "7 PM", "7 p.m.", "19", "19:00", "7:00\u202fpm", "7 in the evening"]),
        (time(0), ["0", "12am", "midnight", "24:00"]),
        (time(12), ["12", "12pm", "noon"]),
        (None, ["", "off", "25", "8:60", "8:5", "8.5", "13am", "-8", "8:30 tomorrow", "9" * 5000]),
    ],
)
def test_clock_times(clock, spellings):
    assert {text: parse_clock(text) for text in spellings} == dict.fromkeys(spellings, clock)


@pytest.mark.parametrize(
    ("day", "spellings"),
    [
        ("2027-03-24", ["14", "14 days", "14d", "2 weeks", "for two weeks", "in 2 Weeks.", "a fortnight", "+14"]),
        ("2027-03-10", ["0", "today", "10 March"]),
        ("2027-03-11", ["tomorrow", "until tomorrow", "1 day", "a day"]),
        ("2027-03-20", ["2027-03-20", "2027/3/20", "until 20 March", "March 20th", "the 20th of mar", "Mar 20, 2027"]),
        ("2027-03-20", ["20/03/2027", "3/20/2027", "20.03.2027"]),
        ("2027-03-12", ["friday", "Fri", "till Friday", "next friday"]),
        ("2027-03-17", ["wednesday", "a week", "next week"]),
        ("2028-01-05", ["5 jan"]),
        ("2028-02-29", ["29 February"]),
        ("2020-01-01", ["2020-01-01"]),
    ],
)
def test_days(day, spellings):
    expected = date.fromisoformat(day).toordinal()
    assert {text: parse_day(text, TODAY) for text in spellings} == dict.fromkeys(spellings, expected)


@pytest.mark.parametrize(
    "text",
    ["", "soon", "01/02/2027", "1/2", "-3", "1.5", "2027-02-30", "31 April", "march", "999999 years", "9" * 5000],
    ids=lambda text: text[:12],
)
def test_unclear_or_impossible_days(text):
    assert parse_day(text, TODAY) is None


@given(st.integers(0, 10**7), st.sampled_from(["", " days", " weeks", " months", " years", "-12-31", " may"]))
def test_any_number_gives_a_real_date_or_none(number, ending):
    day = parse_day(f"{number}{ending}", TODAY)
    assert day is None or 1 <= day <= date.max.toordinal()
