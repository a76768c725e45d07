"""Acting on all the cards of a search."""

import asyncio
import json
import os

import pytest

from bot.actions import bulk
from bot.jobs import bulk as bulk_job
from bot.jobs.context import Running
from bot.offline import housekeeping
from bot.store import search, selections
from tests.files import export_now, held, import_beside, import_now, open_card, undo_now
from tests.world import USER, add, picture, rate

SEEN = {"due": "2026-03-20", "last_review": "2026-02-20", "interval": 28, "review_count": 4, "lapses": 1}
ACTIONS = {
    "Suspended 8 cards": [">Suspend (8)"],
    "Unsuspended 4 cards": [">Unsuspend (4)"],
    "Added #exam #Step1::#Book to 12 cards": [">Add tag (12)", "exam #Step1::#Book"],
    "Removed #Lecture::7 from 12 cards": [">Remove tag", ">#Lecture::7 (12)"],
    "Moved 12 cards to Other": [">Move (12)", ">Other"],
    "Moved 12 cards to New::Deck": [">Move (12)", "New::Deck"],
    "Gave 12 cards priority 1": [">Priority (12)", ">Priority 1"],
    "Put 4 cards first in line": [">Learn next (4)"],
    "Made 6 cards due today": [">Set due (6)", ">Today"],
    "Made 6 cards due between tomorrow and Thu 5 Mar": [">Set due (6)", "1-3"],
    "Reset 6 cards": [">Reset (6)", ">Reset"],
    "Deleted 12 cards": [">Delete (12)", ">Delete"],
}


def lecture():
    cards = [{"front": f"other {n}", "back": "b", "deck": "Other", "tags": ["Lecture::70"]} for n in range(3)]
    cards += [
        {"front": f"heart {n}", "back": "a", "deck": "Med", "tags": ["Lecture::7", "x"], "suspended": n % 3 == 2}
        | (SEEN if n % 2 else {})
        for n in range(12)
    ]
    return json.dumps(cards)


@pytest.fixture
def stocked(world):
    return import_now(world, "med.json", lecture())


@pytest.fixture
def in_slices(monkeypatch):
    """Make a dozen cards a job of several slices."""
    monkeypatch.setattr(selections, "PART_SIZE", 3)
    monkeypatch.setattr(bulk, "FEW_PARTS", 0)
    monkeypatch.setattr(bulk, "SLICE_SECONDS", 0)


async def do(chat, *lines):
    for line in lines:
        shown = await (chat.tap(line[1:]) if line.startswith(">") else chat.say(line))
    return shown


def everything(world):
    findable = """SELECT rowid FROM note_search('hea')
        UNION ALL SELECT id FROM notes WHERE id IN unindexed_notes AND instr(words, 'hea') ORDER BY 1"""
    index = world.sql("SELECT * FROM note_tags"), world.sql(findable)
    return held(world), world.sql("SELECT * FROM cards ORDER BY id"), index


async def test_each_action_counts_its_cards_touches_no_others_and_is_undone(world, chat, stocked):
    import_now(world, "med.json", lecture(), user=202)
    await do(chat, "/rate heart 1 3", "/cancel")
    before, theirs = everything(world), held(world, 202)
    others = "SELECT * FROM cards JOIN notes ON notes.id = note_id WHERE words LIKE 'other%'"
    untouched = world.sql(others)

    for outcome, steps in ACTIONS.items():
        assert outcome in await do(chat, "/find #lecture::7", ">All 12…", *steps)
        assert everything(world) != before and world.sql(others) == untouched and held(world, 202) == theirs
        assert "left alone" not in await chat.say("/undo") and "Undone for" in chat.screen
        assert everything(world) == before, outcome


async def test_the_search_index_waits_for_the_last_slice(world, chat, stocked, in_slices, monkeypatch):
    advance, indexing = bulk.advance, []

    def advance_and_look(tx, *seconds):
        change = advance(tx, *seconds)
        indexing.append(search.is_behind(tx.connection))
        return change

    await do(chat, "/find #lecture::7", ">All 12…", ">Delete (12)", ">Delete")
    monkeypatch.setattr(bulk, "advance", advance_and_look)
    await chat.say("/undo")

    assert len(indexing) > 2 and not any(indexing[:-1]) and indexing[-1]


async def test_tidying_leaves_a_change_to_the_job_that_is_making_it(world, chat, stocked, in_slices, monkeypatch):
    give_way, suspended = Running.give_way, []

    async def tidy_between_slices(running):
        housekeeping.tidy(world.home, world.settings.host, world.now)
        suspended.extend(world.sql("SELECT sum(suspended) FROM cards")[0])
        await give_way(running)

    monkeypatch.setattr(Running, "give_way", tidy_between_slices)

    assert "Suspended 8 cards" in await do(chat, "/find #lecture::7", ">All 12…", ">Suspend (8)")
    assert suspended[0] < 12


async def test_a_lecture_is_unsuspended_and_learned_next_in_a_few_taps(world, chat):
    cards = [{"front": f"old {n}", "back": "a", "priority": 1} for n in range(30)]
    cards += [{"front": f"heart {n}", "back": "a", "tags": ["L7"], "suspended": True} for n in range(102)]
    import_now(world, "med.json", json.dumps(cards))
    await chat.say("/review")

    assert "Every card in #l7 is suspended" in await chat.say("/review l7") and "done" not in chat.screen
    assert "Unsuspended 102 cards" in await do(chat, ">Unsuspend or change them", ">Unsuspend (102)")
    await do(chat, ">More actions", ">Learn next (102)")
    assert "heart 0" in await chat.say("/review")

    import_now(world, "all.json", export_now(world), user=202)
    assert "heart 0" in await world.chat(202).say("/review")


async def test_the_cards_stay_selected_for_review_and_export(world, chat, stocked):
    await do(chat, "/find is:suspended", ">All 4…", ">Unsuspend")
    menu = await chat.tap("More actions")

    assert "Card 1/2 · new · Med\n#Lecture::7 #x\nheart 2" in await chat.tap("Review (2)")
    await chat.tap("Export (4)", on=menu)
    [file] = (await chat.tap("JSON")).files
    assert [card["front"] for card in json.loads(file.data)["cards"]] == [f"heart {n}" for n in (2, 5, 8, 11)]


async def test_a_second_tap_changes_nothing_and_keeps_the_undo(world, chat, stocked):
    menu = await do(chat, "/find heart", ">All")
    await chat.tap("Suspend")
    await chat.tap("Unsuspend", on=menu)

    assert "Suspended 8 cards" in chat.screen and world.sql("SELECT total(suspended) FROM cards") == [(12,)]
    done = chat.screen
    await do(chat, ">Undo", ">More actions", ">Suspend")
    await chat.tap("Undo", on=done)
    assert world.sql("SELECT total(suspended) FROM cards") == [(12,)]
    assert "no longer" in await world.chat(202).press(
        (await world.chat(202).say("/help")).messages[0], done.keyboard[0][0]
    )


@pytest.mark.parametrize("steps", [[">Reset", ">Reset"], [">Set due", ">Today"]])
async def test_undo_never_loses_a_later_rating(world, chat, stocked, steps):
    done = await do(chat, "/find heart", ">All", *steps)
    await chat.say("/rate heart 3 4")
    rated = world.sql("SELECT * FROM cards WHERE id IN (SELECT card_id FROM reviews)")

    assert "Undone for 5 cards.\nI left alone 1 card" in await chat.tap("Undo", on=done)
    assert len(rated) == 1 and world.sql("SELECT * FROM cards WHERE id = ?", rated[0][0]) == rated


async def test_an_old_confirmation_resets_no_card_that_was_rated_since(world, chat, stocked):
    asking = await do(chat, "/find heart", ">All", ">Reset")
    await chat.say("/rate heart 3 4")

    assert "Reset 5 cards.\nI left out 1 card" in await chat.tap("Reset", on=asking)


async def test_a_card_recalled_today_is_not_made_due_today(world, chat):
    await add(chat, "a")
    await chat.say("/review")
    await rate(chat, "Easy")

    assert "a day to come" in await do(chat, "/find", ">Change it", ">Set due", "2020-01-01")
    assert "recalled today come tomorrow" in await chat.say("0")
    assert "due tomorrow" in await chat.say("/find") and "no rating" in await chat.say("/undo")


async def test_undo_keeps_tags_and_moves_that_came_later(world, chat, stocked):
    moved = await do(chat, "/find heart", ">All", ">Move", ">Other")
    untagged = await do(chat, ">More actions", ">Remove tag", "lecture")
    await open_card(chat, '"heart 0"', "Tags")
    await do(chat, "mine", ">‹ Back", ">Move", ">New deck", "Third", "/decks med", ">Delete", ">Delete")

    await chat.tap("Undo", on=untagged)
    assert "Undone for 11 cards" in await chat.tap("Undo", on=moved)
    assert "Third · #Lecture::7 #x #mine" in await open_card(chat, '"heart 0"')
    assert "11 cards found" in await chat.say("/find deck:med")


async def test_delete_says_that_siblings_go_and_undo_brings_back_media_and_history(world, chat):
    await chat.upload("p.jpg", picture(), kind="photo", caption="/add dog <-> Hund")
    await chat.say("/review")
    await rate(chat, "Good")
    before = everything(world)

    assert "Delete 2 cards?\nThat includes 1 card that" in await do(chat, "/find card:2", ">Change it…", ">Delete")
    done = await chat.tap("Delete")
    [photo] = world.home.media(USER).iterdir()
    os.utime(photo, (0, 0))
    housekeeping.tidy(world.home, world.settings.host, world.now)
    await chat.tap("Undo")
    assert everything(world) == before and photo.exists()

    done = await do(chat, "/find", ">All", ">Delete", ">Delete")
    world.skip(days=8)
    housekeeping.tidy(world.home, world.settings.host, world.now)
    assert "no longer be undone" in await chat.tap("Undo", on=done)
    assert not photo.exists() and world.count("bulk_records") == 0


async def test_undoing_a_deletion_doubles_nothing_that_an_import_brought_back(world, chat, stocked):
    done = await do(chat, "/find heart", ">All", ">Delete", ">Delete")
    import_now(world, "med.json", json.dumps(json.loads(lecture())[:8]))

    assert "Undone for 7 cards.\nI left out 5 cards" in await chat.tap("Undo", on=done)
    done = await do(chat, "/find", ">All 15…", ">Delete", ">Delete")
    undo_now(world, stocked)
    assert "Undone for 5 cards" in await chat.tap("Undo", on=done) and world.count("cards") == 5


async def test_a_full_user_can_give_up_the_undo_to_make_room(world, chat):
    import_now(world, "big.json", json.dumps([{"front": f"q{n}", "back": "word " * 9000} for n in range(8)]))
    await world.restart(user_quota_mb=1)
    assert "USER_QUOTA_MB" in await do(chat, "/find", ">All", ">Add tag", "more")

    assert "no longer be undone" in await do(chat, ">Cancel", ">Delete", ">Delete", ">Free the storage")
    housekeeping.measure(world.home, world.settings.host, world.now, [USER])
    await add(chat, "again")


async def killed_midway(world, monkeypatch, action):
    """Stop the bot after the second slice of the action's job."""
    advance, slices, loop, reached = bulk.advance, [], asyncio.get_running_loop(), asyncio.Event()

    def stalling(tx):
        if len(slices) < 2:
            slices.append(advance(tx))
        loop.call_soon_threadsafe(reached.set) if len(slices) == 2 else None
        return slices[-1]

    with monkeypatch.context() as patch:
        patch.setattr(bulk, "advance", stalling)
        world.waits_for_jobs = False
        await action
        await reached.wait()
        await world.kill()
    world.waits_for_jobs = True


@pytest.mark.parametrize("steps", [[">Delete", ">Delete"], [">Add tag", "exam"], [">Set due", "1-3"]])
async def test_a_kill_leaves_neither_a_change_nor_its_undo_half_made(
    world, chat, stocked, in_slices, monkeypatch, steps
):
    before = everything(world)
    await do(chat, "/find heart", ">All", *steps)
    whole = everything(world)
    await do(chat, ">Undo", ">More actions", *steps[:-1])

    for last, expected in ((steps[-1], whole), (">Undo", before)):
        await killed_midway(world, monkeypatch, do(chat, last))
        assert everything(world) not in (before, whole)
        world.sql("UPDATE jobs SET starts = 9")
        await world.start()
        await world.settle()
        assert everything(world) == expected
    assert "Undone for" in chat.screen


async def test_an_export_after_a_kill_holds_the_whole_change(world, chat, stocked, in_slices, monkeypatch):
    await killed_midway(world, monkeypatch, do(chat, "/find heart", ">All", ">Add tag", "exam"))

    assert export_now(world).count(b'"exam"]') == 12
    await world.start()
    await world.settle()
    assert "Added #exam to 12 cards" in chat.screen


async def test_a_long_change_shows_its_progress(world, chat, stocked, in_slices, monkeypatch):
    monkeypatch.setattr(bulk_job, "PROGRESS_SECONDS", 0)
    drawn, progress = [], bulk_job.views.progress
    monkeypatch.setattr(bulk_job.views, "progress", lambda change: drawn.append(shown := progress(change)) or shown)

    assert "Suspended 8 cards" in await do(chat, "/find heart", ">All", ">Suspend")
    assert [screen.text.plain.split()[-1] for screen in drawn] == ["0%", "25%", "50%", "75%"]


async def test_a_change_and_its_undo_beside_an_import(world, chat, stocked, in_slices):
    done = await do(chat, "/find heart", ">All", ">Delete", ">Delete")

    async def meanwhile():
        await chat.tap("Undo", on=done)
        assert "Suspended 11 cards" in await do(chat, "/find", ">All 15…", ">Suspend")

    report = await import_beside(world, "med.json", lecture()[:-1] + ', {"front": "new", "back": "c"}]', meanwhile)

    assert report.added == 1
    assert world.sql("SELECT count(*), total(suspended) FROM visible_cards") == [(16, 15)]


async def test_only_the_latest_changes_are_kept_and_deleteme_takes_them(world, chat, stocked):
    first = await do(chat, "/find other", ">All", ">Suspend")
    for _ in range(5):
        await do(chat, ">More actions", ">Unsuspend", ">More actions", ">Suspend")

    assert "no longer be undone" in await chat.tap("Undo", on=first) and world.count("bulk_records") == 10
    await do(chat, "/deleteme", ">Erase")
    assert not any(map(world.count, ("selections", "selection_parts", "bulk_changes", "bulk_records")))
