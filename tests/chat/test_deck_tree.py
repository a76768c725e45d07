"""Decks nest by name, and what is done to one reaches those inside it."""

import json
import sqlite3
from contextlib import closing

import pytest

from bot.store.migrate import scripts
from tests.files import export_now, import_beside, import_now, open_card, open_deck
from tests.world import USER, World, finish_round

MED = {"Med::Cardio::Path": 2, "Med::Cardio::Pharm": 3, "Med::Renal::Path": 4, "Medieval": 1}


def cards_in(sizes, **more):
    cards = [(deck, n) for deck, size in sizes.items() for n in range(size)]
    return json.dumps([{"front": f"{deck} {n}", "back": f"answer {n}", "deck": deck, **more} for deck, n in cards])


def stock(world, sizes=MED, **more):
    import_now(world, "cards.json", cards_in(sizes, **more))


def holding_cards(world):
    return dict(world.sql("SELECT name, count(*) FROM visible_cards JOIN decks ON decks.id = deck_id GROUP BY name"))


async def test_decks_are_shown_a_level_at_a_time_with_their_childrens_totals(world, chat):
    stock(world)

    top = await chat.say("/decks")
    assert "Med\n9 cards · 0 due · 9 waiting\nMedieval\n1 card" in top and "Path" not in top
    assert "Cardio\n5 cards · 0 due · 5 waiting\nRenal\n4 cards" in await chat.tap("Med ›")
    assert (await chat.tap("Cardio")).rows[0] == ["Path", "Pharm"]
    assert "Med::Cardio::Path\n2 cards" in await chat.tap("Path")
    assert "Med::Cardio\n5 cards" in await chat.tap("‹ Back")
    assert "Card 1/5" in await chat.tap("Start review")


async def test_a_long_level_has_pages_in_the_order_of_its_numbers(world, chat):
    stock(world, {f"Course::Lecture {n}": 1 for n in range(1, 101)})

    assert (await open_deck(chat, "Course")).buttons[:3] == ["Lecture 1", "Lecture 2", "Lecture 3"]
    assert "Page 11 of 13" in await chat.tap("10 »") and "Lecture 81" in chat.screen.buttons
    assert "Course::Lecture 47\n1 card" in await chat.say("/decks 47")


async def test_a_note_that_is_due_in_two_children_counts_once_in_their_parent(world, chat):
    await chat.say("/add dog <-> Hund")
    stock(world, {"L::A": 1, "L::B": 1})
    world.sql("""UPDATE cards SET deck_id = id + 1,
        (phase, due, last_day, stability, difficulty) = ('review', 739670, 739660, 5, 5) WHERE id < 3""")

    assert "L\n4 cards · 1 due" in await chat.say("/decks")


async def test_move_walks_the_tree(world, chat):
    stock(world)

    assert (await open_card(chat, "medieval", "Move")).rows[0] == ["Med ›", "✓ Medieval"]
    assert "Renal\n4 cards" in await chat.tap("Med ›")
    await chat.tap("Cardio")
    assert "Moved to Med::Cardio." in await chat.tap("Move here")


async def test_a_pause_reaches_children_old_and_new_and_resuming_keeps_their_own(world, chat):
    stock(world)
    await open_deck(chat, "Med ›", "Renal", "Pause")
    assert "Med\n9 cards · 0 due · 5 waiting" in await chat.say("/decks")
    await open_deck(chat, "Med ›", "Pause")
    stock(world, {"med::Later::Still": 2})

    assert "Card 1/1 · new · Medieval\nMedieval" in await chat.say("/review")
    assert "Med::Cardio is paused" in await chat.say("/review cardio") and "you are done" not in chat.screen
    assert "It is paused because Med is" in await chat.say("/decks later")
    await chat.tap("Resume Med")
    assert "Card 1/7" in await chat.say("/review med")


async def test_a_parent_that_was_paused_under_format_1_holds_its_children_back(tmp_path):
    with closing(sqlite3.connect(tmp_path / "recallbot.db")) as db, db:
        db.executescript(f"{scripts()[0]}; PRAGMA user_version = 1")
        db.executemany("INSERT INTO users (id) VALUES (?)", [(USER,), (202,)])
        rows = [(USER, "Med", 1), (USER, "Med::Cardio::Path", 0), (USER, "Medieval", 0), (202, "Med::Renal", 0)]
        db.executemany("INSERT INTO decks (user_id, name, key, paused) VALUES (?1, ?2, lower(?2), ?3)", rows)

    async with World(tmp_path) as world:
        stock(world, {"Med::Cardio::Path": 2, "Medieval": 1})
        import_now(world, "theirs.json", cards_in({"Med::Renal": 3}), user=202)

        assert "Card 1/1 · new · Medieval\nMedieval" in await world.chat().say("/review")
        assert "Card 1/3" in await world.chat(202).say("/review")


async def test_renaming_takes_the_children_along(world, chat):
    stock(world)

    await open_deck(chat, "Med ›", "Rename")
    assert "inside itself" in await chat.say("Med::Old")
    assert "Step 1\n9 cards" in await chat.say("Step 1")
    await chat.tap("Cardio")
    await chat.tap("Rename")
    assert "already have a deck called Step 1::renal" in await chat.say("renal")
    assert "Send a shorter name" in await chat.say("x" * 190)
    await chat.say("Heart")

    assert set(holding_cards(world)) == {
        "Medieval",
        "Step 1::Heart::Path",
        "Step 1::Heart::Pharm",
        "Step 1::Renal::Path",
    }


async def test_a_deck_is_paused_while_it_is_inside_a_paused_one(world, chat):
    stock(world)
    await open_deck(chat, "Medieval", "Pause")

    await open_deck(chat, "Med ›", "Cardio", "Rename")
    await chat.say("Medieval :: Cardio")
    assert "Card 1/4" in await chat.say("/review")
    await open_deck(chat, "Medieval", "Rename")
    await chat.say("Old")
    assert "Card 1/4" in await chat.say("/review")
    await open_deck(chat, "Old", "Cardio", "Rename")
    await chat.say("::Cardio")
    assert "Card 1/9" in await chat.say("/review")


async def test_deleting_takes_the_children_and_no_namesake(world, chat):
    stock(world)

    asking = await open_deck(chat, "Med ›", "Cardio", "Delete")
    assert "the 2 decks inside it? Together they hold 5 cards." in asking
    assert "Deck deleted.\n\nMed\n4 cards" in await chat.tap("Delete")
    asked = await chat.tap("Delete")
    stock(world, {"Med::Later": 1})
    assert "they hold 5 cards" in await chat.tap("Delete", on=asked)
    await chat.tap("Delete")

    assert world.sql("SELECT name FROM decks") == [("Medieval",)] and world.count("notes") == 1


@pytest.mark.parametrize(
    ("steps", "expected", "waiting"),
    [
        (["Pause"], {"Med::Old": 2, "Med::New": 3}, 0),
        (["Delete", "Delete"], {"Med::New": 3}, 3),
        (["Rename"], {"Other::Old": 2, "Med::New": 3}, 5),
    ],
)
async def test_a_parent_can_be_changed_beside_an_import_into_it(world, chat, steps, expected, waiting):
    stock(world, {"Med::Old": 2})

    async def change():
        if "new name" in await open_deck(chat, "Med", *steps):
            await chat.say("Other")

    await import_beside(world, "more.json", cards_in({"Med::New": 3}), change)

    assert holding_cards(world) == expected
    assert f"Waiting: {waiting}\n" in await chat.say("/stats")


@pytest.mark.parametrize(
    ("typed", "name", "total"),
    [
        ("Med::Cardio", "Med::Cardio", 5),
        ("CARD", "Med::Cardio", 5),
        ("med", "Med", 9),
        ("renal path", "Med::Renal::Path", 4),
        ("eval", "Medieval", 1),
        ("#Step1::#Book", "#step1::#book", 2),
        ("rena", "Med::Renal", 4),
        ("#rena", "#renal_facts", 2),
        ("06 heart", "#step1::#book::06_heart", 2),
    ],
)
async def test_any_clear_part_of_a_name_will_do(world, chat, typed, name, total):
    stock(world)
    stock(world, {"Other": 2}, tags=["Step1::#Book::06_Heart", "renal_facts"])

    assert f"{name}\nTotal cards: {total}\n" in await chat.say(f"/stats {typed}")


@pytest.mark.parametrize(
    ("command", "then"),
    [
        ("/review path 5m", "Card 1/4"),
        ("/drill path", "4 left"),
        ("/stats path", "Total cards: 4"),
        ("/due path all", "Med::Renal::Path\nDue today: 0\nComing later: 0"),
        ("/export path", "Export Med::Renal::Path: 4 cards"),
        ("/decks path", "4 cards"),
    ],
)
async def test_an_ambiguous_name_asks(world, chat, command, then):
    stock(world)

    assert (await chat.say(command)).buttons == ["Med::Cardio::Path", "Med::Renal::Path"]
    assert then in await chat.tap("Med::Renal")


@pytest.mark.parametrize("command", ["/review", "/stats", "/due", "/export", "/decks"])
async def test_an_unknown_name_is_refused_and_so_is_another_users(world, chat, command):
    stock(world)

    assert "“cardio”" in await world.chat(202).say(f"{command} cardio")


async def test_due_and_stats_keep_to_their_deck(world, chat):
    stock(world, {"Unit 7": 10, "Other": 2}, due="2026-03-01", interval=5)

    assert "Unit 7\nDue today: 10" in await chat.say("/due unit 7")
    assert "Page 2 of 2" in await chat.tap("Next") and "Other" not in chat.screen
    await chat.say("/review other")
    await finish_round(chat)
    assert "Reviews today: 0" in await chat.say("/stats unit")
    assert "Reviews today: 2" in await chat.say("/stats other") and "100% of 2" in chat.screen


async def test_a_tag_whose_cards_are_all_suspended_says_so(world, chat):
    stock(world, {"Med": 3}, tags=["lecture"], suspended=True)

    for command in ("/review", "/drill"):
        assert "Every card in #lecture is suspended" in await chat.say(f"{command} lecture")
        assert "done" not in chat.screen
    assert "All of your cards are suspended" in await chat.say("/review")


async def test_exporting_a_deck_takes_its_children_and_their_settings_and_nothing_else(world, chat):
    stock(world)
    await chat.say("/timezone Tokyo")
    await open_deck(chat, "Med ›", "Cardio", "New cards", "3 a day")

    sent = await chat.say("/export cardio json")

    [file] = sent.files
    assert "Your export of Med::Cardio: 5 cards" in sent and file.name == "recallbot-Med-Cardio-2026-03-02.json"
    assert not any(word in file.data for word in (b"Renal", b"Medieval", b"Tokyo"))
    await world.chat(202).say("/add mine | already")
    import_now(world, file.name, file.data, user=202)
    assert "5 cards · 0 due · 5 waiting\nat most 3 new a day" in await world.chat(202).say("/decks cardio")


async def test_deck_settings_come_back_from_a_json_export_and_go_with_its_undo(world, chat):
    stock(world)
    await open_deck(chat, "Med ›", "New cards", "More", "Shuffled")
    await chat.say("7")
    other = world.chat(202)

    await other.upload("all.json", export_now(world))
    imported = await other.tap("Import")

    assert "more new cards · at most 7 new a day · shuffled" in await other.say("/decks")
    await other.tap("Undo", on=imported)
    assert "No decks yet" in await other.say("/decks")


@pytest.mark.parametrize("later", [False, True])
async def test_undoing_an_import_takes_its_implied_parent_unless_a_deck_stays_inside(world, chat, later):
    await chat.upload("med.json", cards_in({"Med::Cardio": 2}).encode())
    imported = await chat.tap("Import")
    await open_deck(chat, "Med", "Pause")
    if later:
        stock(world, {"Med::Renal": 1})

    if "Undo" in "".join((await chat.tap("Undo", on=imported)).buttons):
        await chat.tap("Undo")

    assert ("Med ⏸ paused\n1 card" if later else "No decks yet") in await chat.say("/decks")
