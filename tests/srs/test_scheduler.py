from datetime import UTC, datetime, timedelta
from itertools import pairwise

import fsrs as oracle
import pytest
from hypothesis import given
from hypothesis import strategies as st

from srs import fsrs
from srs.model import Algorithm, CardState, Memory, Phase, Rating
from srs.scheduler import Rules, outcomes

AGAIN, HARD, GOOD, EASY = Rating
DAY = 740_000
SM2 = Rules(algorithm=Algorithm.SM2)
histories = st.lists(st.tuples(st.sampled_from([0, 0, 1, 2, 5, 20, 200]), st.sampled_from(Rating)), max_size=25)


def life(ratings, rules, card=None, seed=1):
    """The card after each rating, given on its due day."""
    card, states = card or CardState(), []
    for rating in ratings:
        card = outcomes(card, card.due or DAY, rules, seed)[rating]
        states.append(card)
    return states


def intervals(ratings, rules):
    return [card.interval for card in life(ratings, rules)]


@given(histories)
def test_fsrs_agrees_with_py_fsrs(history):
    scheduler, theirs, ours = oracle.Scheduler(), oracle.Card(card_id=1), CardState()
    now = datetime(2026, 1, 1, tzinfo=UTC)
    for gap, rating in history:
        now += timedelta(days=gap)
        if ours.memory:
            recall = fsrs.recall(ours.memory.stability, gap, fsrs.DEFAULT_WEIGHTS)
            assert recall == pytest.approx(scheduler.get_card_retrievability(theirs, now), rel=1e-3)
        theirs, _ = scheduler.review_card(theirs, oracle.Rating(rating), now)
        ours = outcomes(ours, now.toordinal(), Rules(), seed=1)[rating]
        assert ours.memory.stability == pytest.approx(min(theirs.stability, 36500), rel=1e-3)
        assert ours.memory.difficulty == pytest.approx(theirs.difficulty, rel=1e-3)


def test_the_fsrs_fixed_point():
    card = CardState(Phase.REVIEW, due=DAY, last_day=DAY - 8, interval=8, memory=Memory(8.2, 5.5))
    memory = outcomes(card, DAY, Rules(), seed=1)[GOOD].memory
    assert (round(memory.stability, 2), round(memory.difficulty, 2)) == (25.01, 5.49)


@pytest.mark.parametrize(
    ("ratings", "expected"),
    [([GOOD] * 5, [1, 6, 15, 38, 95]), ([HARD] * 3, [1, 6, 12]), ([EASY] * 3, [1, 6, 17])],
)
def test_sm2_intervals(ratings, expected):
    card, today, seen = CardState(), DAY, []
    for rating in ratings:
        card = outcomes(card, today, SM2, seed=1)[rating]
        seen.append(card.interval)
        today += card.interval
    assert seen == expected


def test_sm2_counts_only_the_first_rating_of_a_day():
    *_, before, lapsed, relearned = life([GOOD, GOOD, EASY, AGAIN, EASY], SM2)
    assert (lapsed.repetitions, lapsed.interval, lapsed.ease) == (0, 1, before.ease)
    assert (relearned.repetitions, relearned.interval, relearned.ease) == (0, 1, before.ease)


def test_sm2_ease_stops_at_its_floor():
    assert life([GOOD] + [HARD] * 12, SM2)[-1].ease == 1300


def test_switching_algorithm_loses_nothing():
    card = life([GOOD, GOOD, HARD], SM2)[-1]
    classic, modern = (outcomes(card, card.due, rules, seed=1)[GOOD] for rules in (SM2, Rules()))
    assert (classic.memory, classic.ease, classic.repetitions) == (modern.memory, modern.ease, modern.repetitions)


def test_in_the_first_week_a_new_card_rated_good_returns_tomorrow():
    first, second = intervals([GOOD, GOOD], Rules(first_week=True))
    assert first == 1
    assert second > 1
    assert intervals([GOOD], Rules())[0] > 1
    assert intervals([EASY], Rules(first_week=True))[0] > 5


def test_again_always_repeats_and_hard_only_while_learning():
    states = life([HARD, AGAIN, GOOD, HARD, AGAIN, AGAIN, HARD], Rules())
    assert [card.repeats for card in states] == [True, True, False, False, True, True, False]
    assert [card.lapses for card in states] == [0, 0, 0, 0, 1, 1, 1]


@given(histories, st.sampled_from(Algorithm), st.sampled_from([1, 2, 30, 36500]))
def test_intervals_respect_the_maximum_and_the_order_of_ratings(history, algorithm, longest):
    card, today = CardState(), DAY
    for gap, rating in history:
        today += gap
        states = outcomes(card, today, Rules(algorithm, max_interval=longest), seed=7)
        waits = [state.due - today for state in states.values() if not state.repeats]
        assert all(1 <= wait <= longest for wait in waits)
        for shorter, longer in pairwise(waits):
            assert shorter < longer or (shorter == longer and (algorithm is Algorithm.SM2 or longer == longest))
        card = states[rating]


def test_lower_retention_waits_longer():
    assert intervals([GOOD] * 3, Rules(retention=0.85))[-1] > 1.5 * intervals([GOOD] * 3, Rules())[-1]


def test_fuzz_is_seeded_by_the_card():
    def last_intervals():
        return [life([EASY, GOOD], Rules(), seed=seed)[-1].interval for seed in range(30)]

    assert last_intervals() == last_intervals()
    assert len(set(last_intervals())) > 4


def test_a_study_day_that_turns_back_counts_as_the_same_day():
    card = life([GOOD], Rules())[0]
    assert outcomes(card, DAY - 1, Rules(), 1)[GOOD].memory == outcomes(card, DAY, Rules(), 1)[GOOD].memory
