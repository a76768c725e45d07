from datetime import UTC, date, datetime, time
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from srs.days import day_start, moment_on, study_day, weekday

BERLIN = ZoneInfo("Europe/Berlin")
SPRING, AUTUMN = date(2026, 3, 29).toordinal(), date(2026, 10, 25).toordinal()


@pytest.mark.parametrize("day", [SPRING, AUTUMN, AUTUMN + 9])
def test_a_study_day_starts_at_four_on_the_wall_clock(day):
    four = datetime.combine(date.fromordinal(day), time(4), BERLIN).timestamp()
    assert (study_day(four - 1, BERLIN), study_day(four, BERLIN)) == (day - 1, day)


def test_clock_changes_make_days_of_23_and_25_hours():
    assert [(day_start(day, BERLIN) - day_start(day - 1, BERLIN)) / 3600 for day in (SPRING, AUTUMN)] == [23, 25]


def test_nine_in_berlin_follows_the_clock_change():
    moments = [moment_on(day, time(9), BERLIN) for day in (SPRING - 1, SPRING)]
    assert [datetime.fromtimestamp(moment, UTC).hour for moment in moments] == [8, 7]


@pytest.mark.parametrize("day", [SPRING - 1, AUTUMN - 1])
def test_a_skipped_or_repeated_hour_stays_in_its_study_day(day):
    assert study_day(moment_on(day, time(2, 30), BERLIN), BERLIN) == day


@given(
    st.integers(1_767_000_000, 1_800_000_000),
    st.sampled_from(["Europe/Paris", "America/Santiago", "Australia/Lord_Howe", "Asia/Kathmandu"]).map(ZoneInfo),
)
def test_every_moment_lies_within_its_study_day(moment, zone):
    day = study_day(moment, zone)
    assert day_start(day, zone) <= moment < day_start(day + 1, zone)
    assert weekday(day) == date.fromordinal(day).weekday()
