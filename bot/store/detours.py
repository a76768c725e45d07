"""Taking slow reads off the thread that all users share.

A read that overruns its budget there is stopped, and its transaction rolled back. The read is done on another thread,
and the transaction runs again from the start with the result at hand.
"""

import sqlite3
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from time import thread_time
from typing import Any, NamedTuple

from bot.store import functions, revisions
from bot.store.connection import Connection, transaction

BUDGET_SECONDS = 0.004  # of processor time, so that a busy machine does not make a read seem slow
STEPS_BETWEEN_CHECKS = 5000  # each check waits for the interpreter lock
_MOST_READS = 40
_MOST_STALE = 3
_WRITING = (sqlite3.SQLITE_INSERT, sqlite3.SQLITE_UPDATE, sqlite3.SQLITE_DELETE)


class Read(NamedTuple):
    user_id: int
    key: object  # equal for reads that give the same result from the same data
    run: Callable[[Connection], Any]


class Overrun(BaseException):
    """A read was too slow for the shared thread. It is no Exception, so that no handler takes it for a failure."""

    def __init__(self, read: Read, writes: dict[str, Any]) -> None:
        self.read = read
        self.writes = writes  # the statements that came before it in its transaction, with their values


class _Result(NamedTuple):
    key: object
    writes: list[str]
    revision: int | None
    value: Any
    error: Exception | None = None


@dataclass(slots=True, eq=False)
class Detour:
    """What has been read elsewhere for one transaction, kept from one of its runs to the next."""

    results: list[_Result] = field(default_factory=list)
    reads: int = 0
    stale: int = 0
    # The keys of reads that need what their transaction has written, each with the statements that wrote it.
    blocked: list[tuple[object, set[str]]] = field(default_factory=list)

    def may_leave(self, read: Read, writes: dict[str, Any]) -> bool:
        """Whether this read can be done elsewhere. Data that keeps changing is in the end read in place."""
        blocked = any(key == read.key and statements <= writes.keys() for key, statements in self.blocked)
        return not blocked and self.reads < _MOST_READS and self.stale < _MOST_STALE

    def read_elsewhere(self, path: Path, overrun: Overrun) -> None:
        """Do the read on a connection of its own, unless it needs a table that its transaction had written to."""
        self.reads += 1
        read, value, error, denied = overrun.read, None, None, False
        with closing(sqlite3.connect(path, isolation_level=None)) as connection:
            connection.row_factory = sqlite3.Row
            functions.install(connection)
            connection.execute("PRAGMA temp_store = MEMORY")
            written = _tables_written(connection, overrun.writes)
            connection.execute("PRAGMA query_only = ON")

            def authorize(action: int, table: str | None, *_: object) -> int:
                nonlocal denied
                if action == sqlite3.SQLITE_READ and table in written:
                    denied = True
                    return sqlite3.SQLITE_DENY
                return sqlite3.SQLITE_OK

            with transaction(connection, write=False):
                revision = revisions.current(connection, read.user_id)
                connection.set_authorizer(authorize)
                try:
                    value = read.run(connection)
                except Exception as raised:
                    error = raised
        if denied:
            self.blocked.append((read.key, set(overrun.writes)))
        else:
            self.results.append(_Result(read.key, list(overrun.writes), revision, value, error))


class SharedConnection(Connection):
    """The shared thread's connection. It notes what each transaction writes, and holds its reads to the budget."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.users: set[int] = set()  # those for whom the transaction acts
        self._writes: dict[str, Any] = {}
        self._detour: Detour | None = None
        self._reading = False
        self._stayed_seconds = 0.0  # spent on reads that could not leave, which another run would repeat
        self._began: float | None = None
        self._overran = False

    @property
    def between_reads(self) -> bool:
        """Whether a transaction's work is running, and a query would not be part of a larger read."""
        return self._detour is not None and not self._reading

    def run_work(self, work: Callable[[Connection], Any], detour: Detour) -> Any:
        """Run one transaction's work, which raises Overrun if it meets a slow read that `detour` has not done."""
        self.users, self._writes, self._detour, self._stayed_seconds = set(), {}, detour, 0.0
        try:
            return work(self)
        finally:
            self._detour = None

    def execute(self, sql: str, values: Any = (), /) -> sqlite3.Cursor:
        if self._reading:
            if self._is_over_budget():
                raise sqlite3.OperationalError("interrupted")
        elif may_write(sql):
            self._writes[sql] = values
        return super().execute(sql, values)

    def executemany(self, sql: str, rows: Any, /) -> sqlite3.Cursor:
        if rows := list(rows):
            self._writes[sql] = rows[0]
        return super().executemany(sql, rows)

    def read(self, read: Read, always_slow: bool = False) -> Any:
        """Return the read's result, from the detour if it is there and still true, or else raise Overrun if slow."""
        detour = self._detour
        if detour is None or self._reading:
            return read.run(self)
        if result := self._still_true(detour, read):
            if result.error:
                raise result.error
            return result.value
        if not detour.may_leave(read, self._writes):
            return self._read_in_place(read)
        if always_slow:
            raise Overrun(read, self._writes)
        self._reading, self._began, self._overran = True, None, False
        # Only ever set around reads: interrupting a write would roll back everyone who shares the commit.
        self.set_progress_handler(self._is_over_budget, STEPS_BETWEEN_CHECKS)
        try:
            return read.run(self)
        except sqlite3.Error:
            if self._overran:
                raise Overrun(read, self._writes) from None
            raise
        finally:
            self._reading = False
            self.set_progress_handler(None, 0)

    def _read_in_place(self, read: Read) -> Any:
        """Do a read that cannot leave. If it is a function, each of its queries still may."""
        before, began = self._stayed_seconds, thread_time()
        try:
            return read.run(self)
        finally:
            self._stayed_seconds = before + thread_time() - began

    def _still_true(self, detour: Detour, read: Read) -> _Result | None:
        for result in detour.results:
            if result.key == read.key and result.writes == list(self._writes):
                if result.revision == revisions.current(self, read.user_id):
                    return result
                detour.results.clear()
                detour.stale += 1
                break
        return None

    def _is_over_budget(self) -> bool:
        now = thread_time()
        if self._began is None:
            self._began = now
        self._overran = now - self._began >= BUDGET_SECONDS + self._stayed_seconds
        return self._overran


@lru_cache(maxsize=256)
def may_write(sql: str) -> bool:
    start = sql.lstrip()[:6].upper()
    if start.startswith("WITH"):
        return any(word in sql.upper() for word in ("INSERT", "UPDATE", "DELETE", "REPLACE"))
    return start in ("INSERT", "UPDATE", "DELETE", "REPLAC")


def _tables_written(connection: Connection, writes: dict[str, Any]) -> set[str | None]:
    """Ask SQLite which tables the statements could change, by triggers and foreign keys too, without running them."""
    tables: set[str | None] = set()

    def note(action: int, table: str | None, *_: object) -> int:
        if action in _WRITING:
            tables.add(table)
        return sqlite3.SQLITE_OK

    connection.execute("PRAGMA foreign_keys = ON")
    connection.set_authorizer(note)
    for sql, values in writes.items():
        connection.execute(f"EXPLAIN {sql}", values).close()
    connection.set_authorizer(None)
    return tables - {"sqlite_master"}  # which opening a virtual table seems to write
