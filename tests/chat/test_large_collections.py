"""What a command costs, counted in SQLite's steps, and on which thread it spends them."""

import sqlite3
from contextlib import closing

import pytest

from benchmarks import tour
from bot.actions import directions, finding, importing, levels
from bot.actions.matching import Matching
from bot.content.drafts import Draft
from bot.content.notes import Content, Side
from bot.content.text import Text
from bot.model.cards import Scope
from bot.model.drill import DrillResult
from bot.offline import exam_chart, memory
from bot.offline.account import Account
from bot.store import census, detours, imports, queue, removal, search, tidying
from bot.store import levels as stored_levels
from bot.store.connection import empty_log
from srs import fitting
from srs.exams import advice
from tests.files import import_now
from tests.world import USER, World, add, add_waiting, rate


def desk_of(world, user_id=USER):
    return Account(world.home, world.settings.host, user_id, world.now).open()


def stock(world, user_id, notes, tags=1, text="common words"):
    drafts = [
        Draft(Content(Side(Text(f"{text} {n}")), Side(Text("answer"))), tags=(f"tag{n % tags}",)) for n in range(notes)
    ]
    with desk_of(world, user_id) as desk:
        desk.create_user()
        with desk.transaction() as tx:
            import_id, matching = imports.begin(tx), Matching("Main", drafts)
            for write, _ in importing.writes(matching, import_id):
                write(tx)
            importing.publish(tx, import_id, importing.report("List", drafts, (), matching))


def steps(world, work):
    ticks = []
    with desk_of(world) as desk, desk.transaction() as tx:
        desk.connection.set_progress_handler(lambda: ticks.append(1), 10)
        work(tx)
    return 10 * len(ticks)


@pytest.mark.parametrize(
    "look_for",
    [
        lambda tx: finding.page(tx, Scope(words=("common",)), 0),
        lambda tx: finding.page(tx, Scope(words=("co",)), 0),
        lambda tx: finding.cards_named(tx, "common wor"),
    ],
    ids=["a word", "two letters", "a card's name"],
)
async def test_a_search_costs_no_more_beside_other_peoples_notes(world, look_for):
    stock(world, USER, 20)
    alone = steps(world, look_for)
    stock(world, 202, 2000)

    assert steps(world, look_for) < 1.5 * alone


async def test_a_long_word_that_is_already_saved_in_a_button_costs_little_more_than_a_short_one(world):
    word = "".join(chr(0x4E00 + n) for n in range(4000))
    stock(world, USER, 5, text=word)

    def cost(length):
        return steps(world, lambda tx: finding.page(tx, Scope(words=(word[:length],)), 0))

    assert cost(4000) < 2 * cost(14)


async def test_a_term_past_the_limit_is_refused_with_the_limit(chat):
    assert "200 characters at most" in await chat.say("/find " + "ab" * 2000)
    assert "200 characters at most" in await chat.say("/drill " + "ab" * 2000)


@pytest.mark.parametrize("others", [0, 100], ids=["by the index", "without it"])
async def test_a_search_finds_whole_terms_in_ones_own_notes_only(world, chat, others):
    stock(world, 202, others, text="abcdefghijklmnopqrstuvwxyz")
    await add(chat, "abcdefghijklmnopqrstuvwxyz", "abcdefghijklm nopqrstuvwxyz", "bcd abc")

    for query, found in (("abcdefghijklmnopqrstuvwxyz", 1), ("abcd", 2), ("abc", 3), ("yz", 2), ('"m n" question', 1)):
        assert sum(label.isdigit() for label in (await chat.say(f"/find {query}")).buttons) == found


async def test_levels_cost_little_more_once_every_topic_has_been_drilled(world):
    stock(world, USER, 1000, tags=100)
    before = steps(world, levels.topics)
    with desk_of(world) as desk, desk.transaction() as tx:
        for tag in range(100):
            stored_levels.save_result(tx, f"#tag{tag}", DrillResult(tx.now, tx.today, 0.5, (), ()))

    assert steps(world, levels.topics) < 3 * before


async def test_a_note_whose_words_stay_is_not_indexed_again(world):
    stock(world, USER, 1)
    index = world.sql("SELECT * FROM note_search_data")
    with desk_of(world) as desk, desk.transaction() as tx:
        directions.change_some(tx, tx.value("SELECT deck_id FROM cards"), both=True, after=0)

    assert world.count("cards") == 2 and world.sql("SELECT * FROM note_search_data") == index


async def test_an_import_without_reviews_does_not_look_through_those_of_deleted_cards(world, chat, monkeypatch):
    await add(chat, "a")
    await chat.say("/rate question a 3")
    await chat.say("/find question a")
    for label in ("1", "Delete", "Delete"):
        await chat.tap(label)
    looks = []
    monkeypatch.setattr(tidying, "drop_orphans_brought_back", lambda *_, days, import_id: looks.append(days))

    import_now(world, "words.csv", "front,back\nHund,dog\n")

    assert world.count("reviews") == world.count("cards") == 1 and not looks


async def test_an_erased_collection_leaves_the_search_index_in_many_short_slices(world, monkeypatch):
    monkeypatch.setattr(search, "SLICE_SECONDS", 0)
    words = "".join(chr(0x4E00 + n) for n in range(100))
    stock(world, USER, 300, text=words)
    stock(world, 202, 2000, text=words)
    with desk_of(world, 202) as desk, desk.transaction() as tx:
        while removal.erase_some(tx):
            pass
    more, slices = [], []

    while all(more):
        slices.append(steps(world, lambda tx: more.append(removal.compact_search_some(tx.connection, not more))))

    assert max(slices) < sum(slices) / 4


@pytest.mark.parametrize(
    ("module", "calculation", "work"),
    [
        (fitting, "evaluate", lambda account, folder: memory.details(account)),
        (fitting, "evaluate", memory.draw_charts),
        (advice, "curves", lambda account, folder: exam_chart.draw(account, 1, folder / "exam.png")),
    ],
    ids=["details", "charts", "an exam's chart"],
)
async def test_the_log_does_not_grow_beside_a_workers_calculation(world, chat, tmp_path, module, calculation, work):
    class Checked(Exception):
        pass

    def write_and_empty_the_log(*_):
        with desk_of(world, 202) as desk:
            desk.create_user()
        assert empty_log(world.home.database)
        raise Checked

    await chat.say("/add question | answer #exam")
    await chat.say("/exam #exam in 8 weeks")
    with pytest.MonkeyPatch.context() as patch, pytest.raises(Checked):
        patch.setattr(module, calculation, write_and_empty_the_log)
        work(Account(world.home, world.settings.host, USER, world.now), tmp_path)


async def shared_steps(world, action):
    """Count the steps that the action takes on the shared thread, with a clock that makes its budget one of steps."""
    ticks, install = [], sqlite3.Connection.set_progress_handler

    def install_counting(connection, handler, _):
        install(connection, lambda: ticks.append(1) or (handler and handler()), 100)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(detours, "thread_time", lambda: len(ticks) * detours.BUDGET_SECONDS / 10)
        patch.setattr(detours.SharedConnection, "set_progress_handler", install_counting)
        await world.app.digests.conversations.database.transact(lambda db: install_counting(db, None, 0))
        await action
    return 100 * len(ticks)


async def test_slow_commands_leave_the_shared_thread(world, chat):
    stock(world, USER, 4000, tags=400)
    whole = steps(world, levels.topics)

    for command in ("/review", "/levels", "/stats", "/decks", "/rate common wordz 3", "/find co"):
        assert await shared_steps(world, chat.say(command)) < whole / 10, command
    await chat.tap("1")
    await chat.tap("Delete")
    assert await shared_steps(world, chat.tap("Delete")) < whole / 10
    assert "3,999" in chat.screen
    await chat.say("/drill common")
    await rate(chat, "Good")
    assert await shared_steps(world, chat.tap("Stop")) < whole / 10
    assert "Main: " in chat.screen
    for pair in ("Nase - nose", "Mund - mouth", "Ohr - ear"):
        await chat.say(pair)
    assert await shared_steps(world, chat.tap("Save all")) < whole / 10
    assert world.count("cards") == 4002


async def test_a_conversation_is_the_same_when_every_read_leaves_the_shared_thread(tmp_path, caplog, monkeypatch):
    async def converse(name):
        async with World(tmp_path / name, caplog) as world:
            chat = world.chat()
            await add(chat, "a", "b")
            await add_waiting(chat, 12)
            await world.sweep_at("2026-03-03T09:30Z")
            for command in ("/review", "x", "good", "x", "again", "/undo", "/stats", "/drill word", "x", "3", "/decks"):
                await chat.say(command)
            await chat.tap("Stop")
            for command in (
                "/levels",
                "/rate question a 4",
                "/add question a | answer a",
                "/pause 2",
                "/resume",
                "/due",
            ):
                await chat.say(command)
            with closing(sqlite3.connect(world.home.database)) as connection:
                rows = [connection.execute(f"SELECT * FROM {table}").fetchall() for table in ("cards", "reviews")]
            return [message.text for message in chat.messages], rows

    monkeypatch.setattr(detours, "BUDGET_SECONDS", 1000)
    in_place = await converse("in place")
    monkeypatch.setattr(detours, "BUDGET_SECONDS", 0)
    monkeypatch.setattr(detours, "STEPS_BETWEEN_CHECKS", 1)

    assert await converse("elsewhere") == in_place


def test_the_benchmark_of_stalls_tries_every_command_and_button():
    assert tour.missing() == []


async def test_scans_that_bypass_the_views_still_leave_out_hidden_and_paused_cards(world):
    def counts():
        with desk_of(world) as desk, desk.transaction() as tx:
            return census.census(tx).total, sum(queue.load(tx, Scope(), tx.today).values())

    def change(sql):
        with desk_of(world) as desk, desk.transaction() as tx:
            tx.run(sql)

    stock(world, USER, 3)
    change("UPDATE cards SET phase = 'review', due = :today, suspended = id = 1")
    assert counts() == (3, 2)
    change("UPDATE decks SET paused = 1")
    assert counts() == (3, 0)
    change("UPDATE decks SET paused = 0")
    for state in ("writing", "discarded"):
        change(f"UPDATE imports SET state = '{state}'")
        assert counts() == (0, 0)
