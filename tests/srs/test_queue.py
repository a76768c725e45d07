from srs.model import Rating
from srs.queue import Answer, next_card, serving_order

AGAIN, HARD, GOOD, EASY = Rating


def shown(count, misses):
    """The order of a round of new cards, in which `misses` gives each card's ratings before its Good."""
    answers = []
    while (card := next_card(range(1, count + 1), answers)) is not None:
        rating = misses[card].pop(0) if misses.get(card) else GOOD
        answers.append(Answer(card, rating, repeats=rating < GOOD))
    return [answer.card for answer in answers]


def test_again_returns_after_two_others_until_recalled():
    assert shown(6, {1: [AGAIN, AGAIN]}) == [1, 2, 3, 1, 4, 5, 1, 6]


def test_hard_on_a_new_card_returns_after_four():
    assert shown(6, {1: [HARD]}) == [1, 2, 3, 4, 5, 1, 6]


def test_a_failed_card_returns_at_once_when_alone():
    assert shown(1, {1: [AGAIN, HARD]}) == [1, 1, 1]


def test_repeats_finish_within_the_round():
    assert shown(3, {2: [AGAIN], 3: [AGAIN]}) == [1, 2, 3, 2, 3]


def test_a_card_taken_out_of_the_round_does_not_repeat():
    assert next_card([2], [Answer(1, AGAIN, True), Answer(2, GOOD, False)]) is None


def test_the_card_most_likely_still_remembered_goes_first():
    assert serving_order(elapsed=40, stability=30, difficulty=5) < serving_order(elapsed=10, stability=2, difficulty=5)
