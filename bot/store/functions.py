"""The Python functions that queries can call."""

import math
import sqlite3
from contextlib import closing
from functools import cache

from bot.content.words import search_form


def install(connection: sqlite3.Connection) -> None:
    connection.create_function("search_form", 1, lambda text: search_form(text or ""), deterministic=True)
    if not _has_pow():
        connection.create_function("pow", 2, math.pow, deterministic=True)


@cache
def _has_pow() -> bool:
    """Whether SQLite was built with its mathematical functions, which are far quicker than a call to Python."""
    with closing(sqlite3.connect(":memory:")) as connection:
        return bool(connection.execute("SELECT sqlite_compileoption_used('ENABLE_MATH_FUNCTIONS')").fetchone()[0])
