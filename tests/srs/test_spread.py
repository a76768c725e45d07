from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from srs.days import weekday
from srs.simulation.trial import START
from srs.spread import HORIZON, Calendar, choose_interval

WEEKENDS = (5,) * 5 + (100,) * 2


def choose(ideal, calendar, luck=0.5):
    return choose_interval(ideal, 1, 36500, START, calendar, luck)


@given(
    st.floats(0.01, 5000),
    st.lists(st.integers(0, 500), max_size=HORIZON),
    st.sampled_from([(), WEEKENDS]),
    st.floats(0, 1 - 2**-32),
)
def test_an_interval_stays_near_the_ideal(ideal, load, week, luck):
    interval = choose(ideal, Calendar(START, load, week), luck)
    assert interval >= 1
    assert abs(interval - ideal) <= min(1 + 0.15 * ideal, 7) + 0.5


@pytest.mark.parametrize("ideal", [3, 10, 40])
def test_an_empty_calendar_gives_the_ideal(ideal):
    assert choose(ideal, Calendar(START, [0] * HORIZON)) == ideal


def test_cards_learned_together_are_levelled_around_a_busy_day():
    load = [0] * HORIZON
    load[20] = 50
    for _ in range(80):
        load[choose(20, Calendar(START, load))] += 1
    assert load[20] == 50
    assert all(8 <= count <= 12 for count in load[16:20] + load[21:25])


@pytest.mark.parametrize("ideal", [16, 300])
def test_strong_weekdays_are_preferred_within_and_beyond_the_horizon(ideal):
    calendar = Calendar(START, [3] * HORIZON, WEEKENDS)
    days = Counter(weekday(START + choose(ideal, calendar, luck / 100)) for luck in range(100))
    assert days[5] + days[6] > 80
