"""The running bot's connection."""

import asyncio
import time
from collections import deque
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import aiosqlite

from bot.store.connection import Connection, connect, transaction

T = TypeVar("T")
_GROUP_SECONDS = 0.02


@dataclass(slots=True)
class _Write:
    work: Callable[[Connection], Any]
    taken: bool = False
    result: Any = None
    error: Exception | None = None


class Database(aiosqlite.Connection):
    """aiosqlite serialises statements, not transactions, so each transaction is handed to its thread whole.

    Two can then never interleave, a cancelled caller cannot leave one open, and nothing can be awaited inside one.
    """

    def __init__(self, path: Path) -> None:
        super().__init__(partial(connect, path, patience=5), iter_chunk_size=64)
        self._writes: deque[_Write] = deque()

    async def transact(self, work: Callable[[Connection], T], write: bool = True) -> T:
        """Returns once it is on disk."""
        step = partial(self._read, work)
        if write:
            self._writes.append(own := _Write(work))
            step = partial(self._write, own)
        result: T = await self._execute(step)  # type: ignore[no-untyped-call]
        return result

    def _read(self, work: Callable[[Connection], T]) -> T:
        with transaction(self._conn, write=False) as connection:
            return work(connection)

    def _write(self, own: _Write) -> Any:
        while not own.taken:
            self._commit_group()
        if own.error:
            raise own.error
        return own.result

    def _commit_group(self) -> None:
        """Writes that queued up during the last commit share the next one's wait for the disk."""
        group, deadline = [self._take()], time.monotonic() + _GROUP_SECONDS
        try:
            with transaction(self._conn, urgent=True) as connection:
                _attempt(connection, group[0])
                while self._writes and time.monotonic() < deadline:
                    group.append(self._take())
                    _attempt(connection, group[-1])
        except Exception as error:
            for write in group:
                write.error = error

    def _take(self) -> _Write:
        write = self._writes.popleft()
        write.taken = True
        return write


def _attempt(connection: Connection, write: _Write) -> None:
    connection.execute("SAVEPOINT write")
    try:
        write.result = write.work(connection)
    except Exception as error:
        if not connection.in_transaction:  # a full disk has taken the whole group with it
            raise
        connection.execute("ROLLBACK TO write")
        write.error = error
    connection.execute("RELEASE write")


@asynccontextmanager
async def open_database(path: Path) -> AsyncIterator[Database]:
    database = Database(path)
    try:
        async with database:
            yield database
    finally:
        # After a failure to open, its thread would outlive the event loop and print a traceback.
        await asyncio.to_thread(database._thread.join)
