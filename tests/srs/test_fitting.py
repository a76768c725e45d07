import csv
from collections import defaultdict
from datetime import UTC, datetime
from math import log
from pathlib import Path
from random import Random

import pytest

from srs.days import study_day
from srs.fitting import MIN_REVIEWS, Logged, evaluate, fit, remembered_over_time, replay
from srs.fsrs import DEFAULT_WEIGHTS, recall
from srs.model import CardState, Rating
from srs.scheduler import Rules, outcomes
from srs.simulation.learners import Mind, forgetful_weights

AGAIN, HARD, GOOD, EASY = Rating
SAMPLE = Path(__file__).parents[3] / "shared/samples/review-log.csv"


def histories_of(weights, cards, seed="a"):
    mind, random, histories = Mind(weights, seed), Random(seed), []
    for card in range(cards):
        day, history = 1 + card % 200, []
        for longest in (3, 8, 20, 40, 0):
            history += [Logged(day, rating) for rating in mind.study(card, day)]
            day += random.randint(1, longest + 1)
        histories.append(history)
    return histories


def test_fitted_weights_predict_a_forgetful_learner_better_on_other_cards():
    fitted = fit(histories_of(forgetful_weights(), 1000), DEFAULT_WEIGHTS)
    others = histories_of(forgetful_weights(), 1000, seed="b")
    assert evaluate(others, fitted).fsrs_log_loss < evaluate(others, DEFAULT_WEIGHTS).fsrs_log_loss


def test_weights_that_win_only_on_the_past_are_refused():
    later = [[Logged(day + 1000, rating) for day, rating in each] for each in histories_of(DEFAULT_WEIGHTS, 260)]
    assert fit(histories_of(forgetful_weights(), 1000) + later, DEFAULT_WEIGHTS) is None


def test_a_short_history_is_not_fitted():
    assert fit(histories_of(forgetful_weights(), MIN_REVIEWS // 4 - 1), DEFAULT_WEIGHTS) is None


@pytest.mark.parametrize("rating", [AGAIN, GOOD])
@pytest.mark.parametrize(("cards", "days"), [(1, 900), (500, 2), (60, 10)])
def test_a_monotonous_history_gives_usable_weights_or_none(rating, cards, days):
    histories = [[Logged(day, rating) for day in range(1, days + 1)]] * cards + [[]]
    weights = fit(histories, DEFAULT_WEIGHTS) or DEFAULT_WEIGHTS
    assert evaluate(histories, weights).fsrs_log_loss <= evaluate(histories, DEFAULT_WEIGHTS).fsrs_log_loss


def test_replay_gives_the_memory_that_the_scheduler_reached():
    history = [Logged(5, AGAIN), Logged(5, GOOD), Logged(7, HARD), Logged(6, GOOD), Logged(30, EASY)]
    card = CardState()
    for day, rating in history:
        card = outcomes(card, day, Rules(), seed=1)[rating]
    assert replay(history, DEFAULT_WEIGHTS) == card.memory


def test_only_a_later_days_first_review_is_scored():
    assert evaluate([[Logged(1, AGAIN), Logged(1, GOOD)]], DEFAULT_WEIGHTS) is None
    result = evaluate([[Logged(1, GOOD), Logged(4, AGAIN), Logged(4, GOOD)]], DEFAULT_WEIGHTS)
    predicted = recall(DEFAULT_WEIGHTS[2], 3, DEFAULT_WEIGHTS)
    assert result.calibration == [(predicted, 0, 1)]
    assert (result.fsrs_log_loss, result.sm2_log_loss) == pytest.approx((-log(1 - predicted), -log(1 - 0.9**3)))


def test_the_true_weights_are_well_calibrated():
    result = evaluate(histories_of(DEFAULT_WEIGHTS, 1000), DEFAULT_WEIGHTS)
    assert sum(each.reviews for each in result.calibration) == result.reviews == 4000
    assert max(abs(each.predicted - each.actual) for each in result.calibration if each.reviews > 300) < 0.05


def test_remembered_follows_each_cards_latest_review():
    first, second = [Logged(10, GOOD), Logged(20, GOOD)], [Logged(20, AGAIN), Logged(20, GOOD)]
    fading = recall(DEFAULT_WEIGHTS[2], 9, DEFAULT_WEIGHTS)
    late = sum(recall(replay(each, DEFAULT_WEIGHTS).stability, 30, DEFAULT_WEIGHTS) for each in (first, second))
    totals = remembered_over_time([first, [], second], DEFAULT_WEIGHTS, [9, 10, 19, 20, 50])
    assert totals == pytest.approx([0, 1, fading, 2, late])
    assert remembered_over_time([], DEFAULT_WEIGHTS, [1]) == [0]


@pytest.mark.skipif(not SAMPLE.exists(), reason="the real review log is not part of the project")
def test_fsrs_beats_sm2_on_a_real_learner():
    cards = defaultdict(list)
    for row in csv.DictReader(SAMPLE.read_text().splitlines()):
        day = study_day(datetime.fromisoformat(row["review_time"]).timestamp(), UTC)
        cards[row["card_id"]].append(Logged(day, Rating(int(row["review_rating"]))))
    result = evaluate(list(cards.values()), DEFAULT_WEIGHTS)
    assert result.fsrs_log_loss < 0.9 * result.sm2_log_loss
