"""The running bot's connection."""

import asyncio
import sys
import time
from collections import deque
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, TypeVar, cast

import aiosqlite

from bot.store import revisions
from bot.store.connection import Connection, connect, transaction
from bot.store.detours import Detour, Overrun, SharedConnection

T = TypeVar("T")
_GROUP_SECONDS = 0.06  # reached only under full load, where a third of this gave a tenth fewer taps a second
_READERS = 3
# A tap takes the interpreter lock about a hundred times, and would wait 5 ms each time for a thread that runs Python.
_SWITCH_SECONDS, _USUAL_SWITCH_SECONDS = 0.0001, sys.getswitchinterval()


@dataclass(slots=True)
class _Write:
    work: Callable[[Connection], Any]
    detour: Detour
    done: asyncio.Future[Any]
    taken: bool = False
    result: Any = None
    error: BaseException | None = None


class Database(aiosqlite.Connection):
    """aiosqlite serialises statements, not transactions, so each transaction is handed to its thread whole.

    Two can then never interleave, a cancelled caller cannot leave one open, and nothing can be awaited inside one.
    """

    def __init__(self, path: Path) -> None:
        super().__init__(partial(connect, path, patience=5, factory=SharedConnection), iter_chunk_size=64)
        self._path = path
        self._writes: deque[_Write] = deque()
        self._readers = ThreadPoolExecutor(_READERS, "slow-read")
        self._detours: set[Detour] = set()  # of the transactions that are waiting to run again

    async def transact(self, work: Callable[[Connection], T], write: bool = True, first: bool = False) -> T:
        """Return the work's result once it is on disk. Work with slow reads runs several times, and commits once.

        A write that goes `first` passes those that are waiting.
        """
        detour = Detour()
        try:
            while True:
                try:
                    result: T = await (self._queue(work, detour, first) if write else self._query(work, detour))
                    return result
                except Overrun as overrun:
                    await self._read_elsewhere(detour, overrun)
        finally:
            if detour in self._detours:
                self._detours.remove(detour)
                if not self._detours:
                    sys.setswitchinterval(_USUAL_SWITCH_SECONDS)

    async def _read_elsewhere(self, detour: Detour, overrun: Overrun) -> None:
        if detour not in self._detours:
            self._detours.add(detour)
            sys.setswitchinterval(_SWITCH_SECONDS)
            # A commit that is under way may have seen no detour, and so left its users' revisions alone.
            await self._execute(bool)  # type: ignore[no-untyped-call]
        await asyncio.wrap_future(self._readers.submit(detour.read_elsewhere, self._path, overrun))

    @property
    def _shared(self) -> SharedConnection:
        return cast(SharedConnection, self._conn)

    async def _query(self, work: Callable[[Connection], T], detour: Detour) -> Any:
        def read() -> Any:
            with transaction(self._shared, write=False):
                return self._shared.run_work(work, detour)

        return await self._execute(read)  # type: ignore[no-untyped-call]

    def _queue(self, work: Callable[[Connection], T], detour: Detour, first: bool) -> asyncio.Future[Any]:
        if not self._running:
            raise ValueError("Connection closed")
        write = _Write(work, detour, asyncio.get_running_loop().create_future())
        (self._writes.appendleft if first else self._writes.append)(write)
        self._tx.put_nowait((None, partial(self._commit_until, write)))
        return write.done

    def _commit_until(self, write: _Write) -> None:
        while not write.taken:
            self._commit_group()

    def _commit_group(self) -> None:
        """Commit the writes that queued up during the last commit together, so that they share a wait for the disk."""
        group, deadline = [self._take()], time.monotonic() + _GROUP_SECONDS
        try:
            with transaction(self._shared, urgent=True):
                self._attempt(group[0])
                while self._writes and time.monotonic() < deadline:
                    group.append(self._take())
                    self._attempt(group[-1])
        except BaseException as error:
            for write in group:
                write.error = error
        group[0].done.get_loop().call_soon_threadsafe(_report, group)

    def _take(self) -> _Write:
        write = self._writes.popleft()
        write.taken = True
        return write

    def _attempt(self, write: _Write) -> None:
        connection = self._shared
        connection.execute("SAVEPOINT write")
        changes = connection.total_changes
        try:
            write.result = connection.run_work(write.work, write.detour)
            # Revisions matter only to reads done elsewhere, so an ordinary tap need not write one.
            if self._detours and connection.total_changes != changes:
                for user_id in connection.users:
                    revisions.renew(connection, user_id)
        except (Exception, Overrun) as error:
            if not connection.in_transaction:  # a full disk has taken the whole group with it
                raise
            connection.execute("ROLLBACK TO write")
            write.error = error
        connection.execute("RELEASE write")


def _report(group: list[_Write]) -> None:
    for write in group:
        if write.done.cancelled():
            continue
        if write.error:
            write.done.set_exception(write.error)
        else:
            write.done.set_result(write.result)


@asynccontextmanager
async def open_database(path: Path) -> AsyncIterator[Database]:
    database = Database(path)
    try:
        async with database:
            yield database
    finally:
        # After a failure to open, its thread would outlive the event loop and print a traceback.
        await asyncio.to_thread(database._thread.join)
        await asyncio.to_thread(database._readers.shutdown, cancel_futures=True)
