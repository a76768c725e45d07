"""One user's side of a transaction."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import tzinfo
from itertools import chain
from typing import Any

from bot.model.user import Host, Preferences, User
from bot.parsing.zones import zone
from srs.days import study_day
from srs.fsrs import DEFAULT_WEIGHTS, Weights
from srs.model import Day

_ROWS_AT_ONCE = 250


@dataclass(slots=True)
class Tx:
    """Every statement run through it can use :user, :now and :today, and must use :user to find its rows."""

    connection: sqlite3.Connection
    user: User
    now: float
    host: Host

    @property
    def preferences(self) -> Preferences:
        return self.user.preferences

    @property
    def weights(self) -> Weights:
        return self.user.weights or DEFAULT_WEIGHTS

    @property
    def zone_name(self) -> str:
        return self.preferences.zone or self.host.zone

    @property
    def zone(self) -> tzinfo:
        return zone(self.zone_name)

    @property
    def today(self) -> Day:
        return max(study_day(self.now, self.zone), self.user.earliest_day)

    @contextmanager
    def attempt(self) -> Iterator[None]:
        """An error undoes what was done inside, and leaves the transaction open."""
        user = self.user
        self.connection.execute("SAVEPOINT attempt")
        try:
            yield
        except Exception:
            self.user = user
            if self.connection.in_transaction:  # a full disk has already ended it
                self.connection.execute("ROLLBACK TO attempt")
            raise

    def run(self, sql: str, /, **values: object) -> sqlite3.Cursor:
        return self.connection.execute(sql, {"user": self.user.id, "now": self.now, "today": self.today, **values})

    def insert(self, sql: str, /, **values: object) -> int:
        return self.run(sql, **values).lastrowid or 0

    def insert_rows(self, into: str, rows: Sequence[tuple[object, ...]]) -> None:
        """Many to a statement, during which other threads can run."""
        for start in range(0, len(rows), _ROWS_AT_ONCE):
            some = rows[start : start + _ROWS_AT_ONCE]
            places = ",".join([f"({','.join('?' * len(some[0]))})"] * len(some))
            self.connection.execute(f"INSERT INTO {into} VALUES {places}", list(chain.from_iterable(some)))

    def value(self, sql: str, /, **values: object) -> Any:
        row = self.run(sql, **values).fetchone()
        return row[0] if row else None

    def column(self, sql: str, /, **values: object) -> list[Any]:
        return [row[0] for row in self.run(sql, **values)]
