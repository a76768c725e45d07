import pytest

from srs.streak import streak


@pytest.mark.parametrize(
    ("days", "paused", "length"),
    [
        ([], [], 0),
        ([10, 9, 8, 6], [], 3),
        ([9, 8], [], 2),
        ([8, 7], [], 0),
        ([10, 6, 5], [7, 8, 9], 3),
        ([10, 6], [8, 9], 1),
    ],
)
def test_a_streak_on_day_ten(days, paused, length):
    assert streak(days, 10, paused.__contains__) == length
