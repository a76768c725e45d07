import asyncio
import sqlite3
import threading
from contextlib import closing
from itertools import pairwise

import pytest

from bot.store import connection as connections
from bot.store import meta
from bot.store.connection import connect, references_unchecked, transaction
from bot.store.database import open_database


async def test_a_failed_transaction_leaves_nothing_and_spoils_no_other(tmp_path):
    def fail(connection):
        meta.put(connection, "half", "done")
        raise RuntimeError

    async with open_database(tmp_path / "db") as database:
        results = await asyncio.gather(
            database.transact(fail), database.transact(lambda db: meta.put(db, "whole", "done")), return_exceptions=True
        )

        assert isinstance(results[0], RuntimeError)
        assert [tuple(row) for row in await database.execute_fetchall("SELECT * FROM meta")] == [("whole", "done")]


async def test_a_cancelled_caller_leaves_no_transaction_open(tmp_path):
    began, release = threading.Event(), threading.Event()

    def slow(connection):
        meta.put(connection, "key", "value")
        began.set()
        release.wait()

    async with open_database(tmp_path / "db") as database:
        caller = asyncio.create_task(database.transact(slow))
        await asyncio.to_thread(began.wait)
        caller.cancel()
        release.set()
        with pytest.raises(asyncio.CancelledError):
            await caller

        assert await database.transact(lambda db: meta.get(db, "key")) == "value"


async def test_commits_are_durable(tmp_path):
    async with open_database(tmp_path / "db") as database:
        pragmas = ("journal_mode", "synchronous", "foreign_keys")

        assert [(await database.execute_fetchall(f"PRAGMA {name}"))[0][0] for name in pragmas] == ["wal", 2, 1]


async def test_a_write_waits_for_another_process_to_finish_its_own(tmp_path):
    async with open_database(tmp_path / "db") as database:
        with closing(connect(tmp_path / "db")) as other, transaction(other):
            waiting = asyncio.create_task(database.transact(lambda db: meta.put(db, "key", "value")))
            assert not (await asyncio.wait([waiting], timeout=0.05))[0]

        await waiting

        assert await database.transact(lambda db: meta.get(db, "key")) == "value"


def test_references_are_checked_again_after_a_write_that_failed_without_the_checks(tmp_path):
    orphan = "INSERT INTO unindexed_notes VALUES (1)"
    with closing(connect(tmp_path / "db")) as connection:
        twice = pytest.raises(sqlite3.IntegrityError, match="UNIQUE")
        with twice, references_unchecked(connection), transaction(connection):
            connection.execute(f"{orphan}, (1)")

        with pytest.raises(sqlite3.IntegrityError, match="FOREIGN KEY"):
            connection.execute(orphan)


async def test_a_write_that_goes_first_passes_those_that_wait(tmp_path):
    began, release, order = threading.Event(), threading.Event(), []

    async with open_database(tmp_path / "db") as database:
        busy = asyncio.create_task(database.transact(lambda db: (began.set(), release.wait())))
        await asyncio.to_thread(began.wait)
        waiting = [
            asyncio.create_task(database.transact(lambda db, name=name: order.append(name), first=name == "updates"))
            for name in ("one", "two", "updates")
        ]
        await asyncio.sleep(0)
        release.set()
        await asyncio.gather(busy, *waiting)

    assert order == ["updates", "one", "two"]


def test_a_long_log_is_cut_a_little_at_a_time(tmp_path, monkeypatch):
    log, sizes = tmp_path / "db-wal", []
    monkeypatch.setattr(connections, "_LOG_CUT", 2**20)
    monkeypatch.setattr(connections.time, "sleep", lambda seconds: sizes.append(log.stat().st_size))
    with closing(connect(tmp_path / "db")) as connection:
        version = connection.execute("PRAGMA user_version").fetchone()[0]
        meta.put(connection, "key", "long" * 2**20)
        sizes.append(log.stat().st_size)

        assert connections.empty_log(tmp_path / "db")

        assert connection.execute("PRAGMA user_version").fetchone()[0] == version
        assert (meta.get(connection, "key"), log.stat().st_size) == ("long" * 2**20, 0)
    assert len(sizes) > 4 and all(0 < before - after <= 2**20 for before, after in pairwise([*sizes, 0]))
