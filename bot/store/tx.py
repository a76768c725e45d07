"""One user's side of a transaction."""

import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import tzinfo
from functools import lru_cache, wraps
from itertools import chain, islice
from typing import Any, Concatenate, ParamSpec, TypeVar

from bot.language.translation import ENGLISH, speaking, spoken, supported
from bot.model.user import Host, Preferences, User
from bot.parsing.zones import zone
from bot.store.detours import Read, SharedConnection, may_write
from srs.days import study_day
from srs.fsrs import DEFAULT_WEIGHTS, Weights
from srs.model import Day

P = ParamSpec("P")
T = TypeVar("T")
_ROWS_AT_ONCE = 256


class Rows:
    """A query's whole result, which is read like a cursor."""

    rowcount = -1
    lastrowid = None

    def __init__(self, rows: list[sqlite3.Row]) -> None:
        self._rows = iter(rows)

    def __iter__(self) -> Iterator[Any]:
        return self._rows

    def fetchone(self) -> Any:
        return next(self._rows, None)

    def fetchall(self) -> list[Any]:
        return list(self._rows)

    def close(self) -> None:
        self._rows = iter(())


@dataclass(slots=True)
class Tx:
    """Every statement run through it can use :user, :now and :today, and must use :user to find its rows."""

    connection: sqlite3.Connection
    user: User
    now: float
    host: Host

    def __post_init__(self) -> None:
        if isinstance(self.connection, SharedConnection):
            self.connection.users.add(self.user.id)

    @property
    def preferences(self) -> Preferences:
        return self.user.preferences

    @property
    def language(self) -> str:
        return supported(self.preferences.language) or ENGLISH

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
        return max(_study_day(self.now, self.zone_name), self.user.earliest_day)

    @contextmanager
    def attempt(self) -> Iterator[None]:
        """Undo what was done inside if it raises an error, and leave the transaction open."""
        user = self.user
        self.connection.execute("SAVEPOINT attempt")
        try:
            yield
        except Exception:
            self.user = user
            if self.connection.in_transaction:  # a full disk has already ended it
                self.connection.execute("ROLLBACK TO attempt")
            raise

    def run(self, sql: str, /, **values: object) -> sqlite3.Cursor | Rows:
        """Run a statement. A query of the user's rows that proves slow leaves the shared thread."""
        connection, values = self.connection, {"user": self.user.id, "now": self.now, "today": self.today, **values}
        if (
            isinstance(connection, SharedConnection)
            and connection.between_reads
            and ":user" in sql
            and not may_write(sql)
        ):
            return Rows(
                connection.read(Read(self.user.id, (sql, values), lambda db: db.execute(sql, values).fetchall()))
            )
        return connection.execute(sql, values)

    def insert(self, sql: str, /, **values: object) -> int:
        return self.run(sql, **values).lastrowid or 0

    def insert_rows(self, into: str, rows: Iterable[tuple[object, ...]]) -> None:
        """Insert the rows many to a statement, during which other threads can run.

        After an error some may be there, until the transaction is rolled back. That spares SQLite a journal.
        """
        for some in _in_powers_of_two(rows):
            places = ",".join([f"({','.join('?' * len(some[0]))})"] * len(some))
            self.connection.execute(f"INSERT OR FAIL INTO {into} VALUES {places}", list(chain.from_iterable(some)))

    def value(self, sql: str, /, **values: object) -> Any:
        row = self.run(sql, **values).fetchone()
        return row[0] if row else None

    def column(self, sql: str, /, **values: object) -> list[Any]:
        return [row[0] for row in self.run(sql, **values)]


def _in_powers_of_two(rows: Iterable[T]) -> Iterator[list[T]]:
    """Group rows in a few sizes only, since SQLite compiles a statement for each, which is as slow as running it."""
    remaining = iter(rows)
    while some := list(islice(remaining, _ROWS_AT_ONCE)):
        while some:
            size = 2 ** (len(some).bit_length() - 1)
            yield some[:size]
            del some[:size]


@lru_cache(maxsize=8)  # every statement of a transaction asks again
def _study_day(now: float, zone_name: str) -> Day:
    return study_day(now, zone(zone_name))


def one_read(function: Callable[Concatenate[Tx, P], T], always_slow: bool = False) -> Callable[Concatenate[Tx, P], T]:
    """Make a function count as a single query, so that if it is slow it leaves the shared thread whole.

    This is for one that runs many queries, or works long on their rows. It must write nothing and depend only on its
    arguments and the user's data, and its callers must not change what it returns. Time is checked only while SQL
    runs, so a function whose time goes into Python afterwards should be `always_slow`.
    """

    @wraps(function)
    def as_one_read(tx: Tx, /, *args: P.args, **kwargs: P.kwargs) -> T:
        if not isinstance(tx.connection, SharedConnection):
            return function(tx, *args, **kwargs)
        language = spoken()

        def run(db: sqlite3.Connection) -> T:
            with speaking(language):  # another thread would otherwise read typed words as English
                return function(replace(tx, connection=db), *args, **kwargs)

        read = Read(tx.user.id, (function, tx.user, tx.now, language, args, kwargs), run)
        result: T = tx.connection.read(read, always_slow)
        return result

    return as_one_read
