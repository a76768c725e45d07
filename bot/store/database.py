"""Opening the database and running transactions on it."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, closing, contextmanager
from functools import partial
from pathlib import Path
from typing import TypeVar

import aiosqlite

from bot.errors import UserError
from bot.store.migrate import migrate

T = TypeVar("T")
Connection = sqlite3.Connection

_PRAGMAS = ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON", "secure_delete = ON")
_PASSING_FAULTS = {
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_LOCKED,
    sqlite3.SQLITE_READONLY,
    sqlite3.SQLITE_CANTOPEN,
}


def connect(path: Path, patience: float = 60) -> Connection:
    """`patience` is how many seconds to wait for another process's write."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not path.exists():
        path.touch(mode=0o600)
    connection = sqlite3.connect(path, timeout=patience, isolation_level=None, cached_statements=160)
    try:
        migrate(connection, path)
        for pragma in _PRAGMAS:
            connection.execute(f"PRAGMA {pragma}")
    except BaseException as error:
        connection.close()
        if isinstance(error, sqlite3.DatabaseError):
            hint = " Is the disk full?" if is_storage_fault(error) else ""
            raise UserError(f"Cannot open the database {path}: {error}.{hint}") from error
        raise
    connection.row_factory = sqlite3.Row
    return connection


@contextmanager
def transaction(connection: Connection, write: bool = True) -> Iterator[Connection]:
    connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
    try:
        yield connection
        connection.commit()
    except BaseException:
        connection.rollback()
        raise


def empty_log(path: Path) -> bool:
    """Deleted text lingers in the write-ahead log. False if it is in use; waiting would hold up every writer."""
    with closing(sqlite3.connect(path, timeout=0.05)) as connection:
        return not connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]


def is_storage_fault(error: BaseException) -> bool:
    """Whether the same work may succeed later, as after a full disk."""
    return isinstance(error, OSError) or getattr(error, "sqlite_errorcode", 0) & 0xFF in _PASSING_FAULTS


class Database(aiosqlite.Connection):
    """aiosqlite serialises statements, not transactions, so each transaction is handed to its thread whole.

    Two can then never interleave, a cancelled caller cannot leave one open, and nothing can be awaited inside one.
    """

    async def transact(self, work: Callable[[Connection], T], write: bool = True) -> T:
        def run() -> T:
            with transaction(self._conn, write) as connection:
                return work(connection)

        result: T = await self._execute(run)  # type: ignore[no-untyped-call]
        return result


@asynccontextmanager
async def open_database(path: Path) -> AsyncIterator[Database]:
    database = Database(partial(connect, path, patience=5), iter_chunk_size=64)
    try:
        async with database:
            yield database
    finally:
        # After a failure to open, its thread would outlive the event loop and print a traceback.
        await asyncio.to_thread(database._thread.join)
