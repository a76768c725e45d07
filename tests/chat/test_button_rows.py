"""A row of buttons is split when a phone would cut its labels off."""

import pytest

from bot.model.conversation import Verb
from bot.views.layout import button, screen


@pytest.mark.parametrize(
    ("lengths", "rows"),
    [
        ([18, 18], [[18, 18]]),
        ([19, 2], [[19], [2]]),
        ([10, 9, 9, 9], [[10, 9], [9, 9]]),
        ([20, 5, 6], [[20], [5, 6]]),
        ([5, 6, 13], [[5, 6], [13]]),
        ([50], [[50]]),
    ],
)
def test_a_row_becomes_the_fewest_even_rows_that_fit_and_keeps_its_order(lengths, rows):
    shown = screen("Choose.", buttons=[[button("x" * length, Verb.HELP) for length in lengths]])

    assert [[len(each.label) for each in row] for row in shown.keyboard] == rows
