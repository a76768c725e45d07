"""Slow reads leave the shared thread, and never give an answer that the transaction itself would not."""

import asyncio
import threading
from contextlib import closing

import pytest

from bot.errors import UserError
from bot.home import Home
from bot.model.user import Host
from bot.offline.account import Account
from bot.store import decks, detours, users
from bot.store.connection import connect
from bot.store.database import open_database
from bot.store.tx import one_read

HOST = Host("UTC")
# Too many steps for any budget, and then a count of the user's decks.
SLOW_COUNT = """WITH RECURSIVE spin (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM spin WHERE n < 2000)
    SELECT (SELECT count(*) FROM {} WHERE user_id = :user) FROM spin WHERE n = 2000"""


@pytest.fixture
async def database(tmp_path, monkeypatch):
    monkeypatch.setattr(detours, "BUDGET_SECONDS", 0)
    async with open_database(Home(tmp_path).database) as database:
        yield database


def as_user(database, work, user_id=1):
    return database.transact(lambda db: work(users.enter(db, user_id, 0, HOST)))


def is_elsewhere():
    return threading.current_thread().name.startswith("slow-read")


class HeldCount:
    """Counts a user's decks, and when that is done elsewhere holds the answer back until it is released."""

    def __init__(self):
        self.places, self.counted, self.released = [], threading.Event(), threading.Event()
        self.read = one_read(self._count)

    def _count(self, tx):
        count = tx.value(SLOW_COUNT.format("decks"))
        self.places.append("elsewhere" if is_elsewhere() else "shared")
        self.counted.set()
        assert self.released.wait(60)
        return count

    async def begin(self, database):
        await as_user(database, bool)
        task = asyncio.create_task(as_user(database, self.read))
        assert await asyncio.to_thread(self.counted.wait, 60)
        return task


async def test_another_user_commits_during_a_slow_read_and_does_not_spoil_it(database):
    held = HeldCount()
    slow = await held.begin(database)

    await as_user(database, lambda tx: decks.ensure(tx, "Theirs"), user_id=2)
    held.released.set()

    assert (await slow, held.places) == (0, ["elsewhere"])


async def test_work_that_runs_again_takes_effect_once(database):
    runs = []

    def work(tx):
        runs.append(tx.insert("INSERT INTO sessions (user_id, state) VALUES (:user, '')"))
        return tx.value(SLOW_COUNT.format("decks")), tx.value(SLOW_COUNT.format("cards"))

    assert await as_user(database, work) == (0, 0)
    assert len(runs) == 3
    assert len(await database.execute_fetchall("SELECT * FROM sessions")) == 1


async def test_a_change_by_a_job_makes_the_read_be_done_again(database):
    held = HeldCount()
    slow = await held.begin(database)

    await as_user(database, lambda tx: decks.ensure(tx, "New"))
    held.released.set()

    assert (await slow, held.places) == (1, ["elsewhere", "elsewhere"])


async def test_a_change_by_another_process_makes_the_read_be_done_again(database, tmp_path):
    held = HeldCount()
    slow = await held.begin(database)

    with Account(Home(tmp_path), HOST, 1, 0).open() as desk, desk.transaction() as tx:
        decks.ensure(tx, "Imported")
    held.released.set()

    assert (await slow, held.places) == (1, ["elsewhere", "elsewhere"])


async def test_data_that_never_stops_changing_is_in_the_end_read_in_place(database):
    loop, changes = asyncio.get_running_loop(), []

    @one_read
    def count(tx):
        found = tx.value(SLOW_COUNT.format("decks"))
        if is_elsewhere():
            changes.append(name := f"Deck {len(changes)}")
            asyncio.run_coroutine_threadsafe(as_user(database, lambda tx: decks.ensure(tx, name)), loop).result()
        return found

    assert await as_user(database, count) == len(changes) > 0


@pytest.mark.parametrize(
    ("write", "table", "expected"),
    [
        ("INSERT INTO decks (user_id, name, key) VALUES (1, 'b', 'b')", "decks", 2),
        ("UPDATE decks SET deleting = 1", "visible_decks", 0),
        ("WITH gone AS (SELECT 1) DELETE FROM decks", "decks", 0),
        ("DELETE FROM users", "decks", 0),
    ],
    ids=["directly", "through a view", "after WITH", "through a foreign key"],
)
async def test_a_slow_read_sees_what_its_own_transaction_wrote(database, write, table, expected):
    def work(tx):
        before = tx.value(SLOW_COUNT.format(table))
        tx.connection.execute(write)
        return before, tx.value(SLOW_COUNT.format(table))

    await as_user(database, lambda tx: decks.ensure(tx, "a"))

    assert await as_user(database, work) == (1, expected)


async def test_a_refusal_made_elsewhere_reaches_the_handler(database):
    @one_read
    def refuse(tx):
        tx.value(SLOW_COUNT.format("decks"))
        raise UserError("elsewhere" if is_elsewhere() else "shared")

    def work(tx):
        with pytest.raises(UserError, match="elsewhere"):
            refuse(tx)

    await as_user(database, work)


async def test_those_who_share_a_commit_with_a_slow_read_keep_their_writes(database):
    def slow(tx):
        users.update(tx, ignored_digests=3)
        return tx.value(SLOW_COUNT.format("cards"))

    writes = (as_user(database, lambda tx: decks.ensure(tx, "a"), user_id) for user_id in (2, 3))
    await asyncio.gather(next(writes), as_user(database, slow), next(writes))

    assert len(await database.execute_fetchall("SELECT * FROM decks")) == 2


async def test_a_transaction_without_slow_reads_writes_no_revision(database, tmp_path, monkeypatch):
    monkeypatch.setattr(detours, "BUDGET_SECONDS", 1000)
    await as_user(database, lambda tx: decks.ensure(tx, "a"))

    with closing(connect(Home(tmp_path).database)) as connection:
        assert connection.execute("SELECT * FROM revisions").fetchall() == []


async def test_a_short_read_that_must_stay_does_not_keep_the_next_one_there(database, monkeypatch):
    monkeypatch.setattr(detours, "thread_time", lambda: 0)

    @one_read
    def place(tx, table):
        tx.value(SLOW_COUNT.format(table))
        return is_elsewhere()

    def work(tx):
        decks.ensure(tx, "a")
        return place(tx, "decks"), place(tx, "cards")

    assert await as_user(database, work) == (False, True)


async def test_the_queries_of_a_function_that_must_stay_still_leave(database, monkeypatch):
    left, read_elsewhere = [], detours.Detour.read_elsewhere

    def noting(detour, path, overrun):
        read_elsewhere(detour, path, overrun)
        left[:] = [result.key[0] for result in detour.results]

    @one_read
    def count(tx):
        return tx.value(SLOW_COUNT.format("cards")), tx.value(SLOW_COUNT.format("decks"))

    def work(tx):
        decks.ensure(tx, "a")
        return count(tx)

    monkeypatch.setattr(detours.Detour, "read_elsewhere", noting)

    assert await as_user(database, work) == (0, 1)
    assert SLOW_COUNT.format("cards") in left


async def test_a_long_read_that_must_stay_is_not_repeated_for_the_sake_of_shorter_ones(database, monkeypatch):
    seconds = []

    @one_read
    def long_count(tx):
        count = tx.value(SLOW_COUNT.format("decks"))
        seconds.append(1)
        return count

    def work(tx):
        decks.ensure(tx, "a")
        return long_count(tx), *(tx.value(SLOW_COUNT.format(table)) for table in ("cards", "notes", "reviews"))

    monkeypatch.setattr(detours, "thread_time", lambda: sum(seconds))

    assert await as_user(database, work) == (1, 0, 0, 0)
    assert seconds == [1]
