"""Opening the database, and plain transactions on it."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from bot.errors import UserError
from bot.store import functions
from bot.store.migrate import migrate

Connection = sqlite3.Connection

_PRAGMAS = (
    "journal_mode = WAL",
    "synchronous = FULL",
    "foreign_keys = ON",
    "secure_delete = ON",
    "temp_store = MEMORY",
)
_LOG_CUT = 8 * 2**20  # bytes, which take about 10 ms
_PASSING_FAULTS = {
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_LOCKED,
    sqlite3.SQLITE_READONLY,
    sqlite3.SQLITE_CANTOPEN,
}


def connect(path: Path, patience: float = 60, factory: type[Connection] = Connection) -> Connection:
    """Open and migrate the database. `patience` is how many seconds to wait for another process's write."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not path.exists():
        path.touch(mode=0o600)
    connection = sqlite3.connect(path, timeout=patience, isolation_level=None, cached_statements=160, factory=factory)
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
    functions.install(connection)
    return connection


@contextmanager
def transaction(connection: Connection, write: bool = True, urgent: bool = False) -> Iterator[Connection]:
    if urgent:
        _begin_urgently(connection)
    else:
        connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
    try:
        yield connection
        connection.commit()
    except BaseException:
        connection.rollback()
        raise


@contextmanager
def references_unchecked(connection: Connection) -> Iterator[None]:
    """Halve the cost of inserts, for transactions that delete nothing and refer only to rows that they find or make.

    While it checks foreign keys, SQLite copies every page that a statement touches, to be able to take it back.
    """
    connection.execute("PRAGMA foreign_keys = OFF")
    try:
        yield
    finally:
        connection.execute("PRAGMA foreign_keys = ON")


def _begin_urgently(connection: Connection) -> None:
    """SQLite's own waiting backs off to a tenth of a second, and so keeps missing the gaps that an import leaves."""
    (patience,) = connection.execute("PRAGMA busy_timeout").fetchone()
    deadline = time.monotonic() + patience / 1000
    connection.execute("PRAGMA busy_timeout = 2")
    try:
        while not connection.in_transaction:
            try:
                connection.execute("BEGIN IMMEDIATE")
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise
    finally:
        connection.execute(f"PRAGMA busy_timeout = {patience}")


def copy_log(path: Path) -> None:
    """Copy the write-ahead log into the database while others write. A failure leaves it for a later commit to do."""
    with suppress(sqlite3.OperationalError), closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.execute("PRAGMA wal_checkpoint(PASSIVE)")


def empty_log(path: Path) -> bool:
    """Deleted text lingers in the write-ahead log. False if it is in use; waiting would hold up every writer."""
    log = path.with_name(f"{path.name}-wal")
    with closing(sqlite3.connect(path, timeout=0.05, isolation_level=None)) as connection:
        connection.execute("PRAGMA wal_checkpoint(PASSIVE)")  # which copies it while others write
        # The log grows long beside an export, and nobody can write while the file is being cut.
        for size in range(log.stat().st_size - _LOG_CUT if log.exists() else 0, 0, -_LOG_CUT):
            if not _cut_log(connection, size):
                return False
            time.sleep(0.02)
        return not connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]


def _cut_log(connection: Connection, size: int) -> bool:
    """SQLite cuts the log to its size limit at the first write after a restart, so make one that changes nothing."""
    connection.execute(f"PRAGMA journal_size_limit = {size}")
    if connection.execute("PRAGMA wal_checkpoint(RESTART)").fetchone()[0]:
        return False
    with suppress(sqlite3.OperationalError), transaction(connection):  # the next cut makes up for it
        connection.execute(f"PRAGMA user_version = {connection.execute('PRAGMA user_version').fetchone()[0]}")
    return True


def is_storage_fault(error: BaseException) -> bool:
    """Whether the same work may succeed later, as after a full disk."""
    return isinstance(error, OSError) or getattr(error, "sqlite_errorcode", 0) & 0xFF in _PASSING_FAULTS
