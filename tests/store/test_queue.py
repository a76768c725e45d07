import sqlite3

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.store.queue import SERVING_ORDER
from srs.queue import serving_order


@given(st.integers(0, 5000), st.floats(0.01, 36500), st.floats(1, 10))
def test_sql_serves_cards_in_the_order_that_the_simulation_proves(elapsed, stability, difficulty):
    card = "SELECT :today - :elapsed AS last_day, :stability AS stability, :difficulty AS difficulty"
    values = {"today": 740000, "elapsed": elapsed, "stability": stability, "difficulty": difficulty}

    [(in_sql,)] = sqlite3.connect(":memory:").execute(f"SELECT {SERVING_ORDER} FROM ({card})", values)

    assert in_sql == pytest.approx(serving_order(elapsed, stability, difficulty))
