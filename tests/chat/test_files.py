import io
import json
import zipfile
from pathlib import Path

import pytest

from bot.actions import importing as import_actions
from bot.jobs import files as file_jobs
from bot.offline import housekeeping, importing
from bot.offline.account import Account
from tests.world import USER, add, add_waiting, finish_day, open_setting, picture

SAMPLES = Path(__file__).parents[3] / "shared" / "samples"
WORDS = b"question,answer\nuno,one\ndos,two\ntres,three\n"


async def import_file(chat, name, data):
    await chat.upload(name, data)
    return await chat.tap("Import")


async def export(chat, format):
    return (await chat.say(f"/export {format}")).files[0]


async def test_a_preview_then_an_import_with_bad_rows_by_number(world, chat):
    preview = await chat.upload("words.csv", '\ufeffquestion;answer\n"a; b";"line 1\nline 2"\nlonely;\n'.encode())

    assert "1 to add, 1 skipped" in preview and "a; b → line 1 line 2" in preview and "row 3" in preview
    assert preview.buttons[:2] == ["Import", "Cancel"]
    assert world.count("cards") == 0
    report = await chat.tap("Import")
    await chat.tap("Import", on=preview)
    assert "1 added, 1 skipped" in report and "row 3" in report
    assert "words\n1 card · 0 due · 1 waiting" in await chat.say("/decks")


async def test_cancel_imports_nothing(world, chat):
    preview = await chat.upload("words.csv", WORDS)
    await chat.tap("Cancel")
    await chat.tap("Import", on=preview)

    assert world.count("cards") == 0


async def test_the_user_can_choose_other_columns(chat):
    await chat.upload("words.csv", b"word,reading,meaning\nneko,cat-reading,cat\n")
    await chat.tap("Change columns")

    assert "neko → cat-reading" in await chat.tap("A: reading")
    await chat.tap("Import")
    assert "cat-reading" in await chat.say("/find neko")


async def test_a_changed_answer_updates_keeps_progress_and_can_be_undone(world, chat):
    await import_file(chat, "words.csv", WORDS)
    await finish_day(chat)
    progress = world.sql("SELECT * FROM cards")

    report = await import_file(chat, "words (1).csv", WORDS.replace(b"three", b"drei") + b"cuatro,four\n")

    assert "1 added, 1 updated, 2 already there" in report
    assert world.sql("SELECT * FROM cards LIMIT 3") == progress
    assert "1. tres" in await chat.say("/find drei")
    await chat.tap("Undo", on=report)
    assert world.sql("SELECT * FROM cards") == progress
    assert "1. tres" in await chat.say("/find three")
    assert "No card" in await chat.say("/find drei")


async def test_importing_again_undoes_no_edit_and_another_deck_is_left_alone(world, chat):
    await import_file(chat, "spanish.csv", b"front,back\ndog,perro\ncat,gato\n")
    await chat.say("/find dog")
    await chat.tap("1")
    await chat.tap("Edit")
    await chat.say("the dog | el perro")

    assert "0 added, 2 already there" in await import_file(chat, "spanish.csv", b"front,back\ndog,perro\ncat,gato\n")
    assert "2 added" in await import_file(chat, "german.csv", b"front,back\ndog,Hund\ncat,Katze\n")
    assert "gato" in await chat.say("/find deck:spanish")


async def test_undoing_a_reviewed_import_asks_first_and_spares_cards_added_since(world, chat):
    await chat.say("uno | one\ndos | two")
    report = await chat.tap("Import")
    await add(chat, "mine")
    await finish_day(chat)

    assert "It also removes 2 reviews" in await chat.tap("Undo", on=report)
    await chat.tap("Undo")

    assert "Main 📥\n1 card" in await chat.say("/decks")
    assert world.count("notes") == 1


async def test_an_import_that_dies_halfway_shows_nothing_and_is_cleared_away(world, chat, tmp_path, monkeypatch):
    await import_file(chat, "words.csv", WORDS)
    before = (await export(chat, "json")).data
    file = tmp_path / "words.csv"
    file.write_bytes(WORDS.replace(b"three", b"drei") + b"cuatro,four\n")
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(import_actions, "publish", lambda *_: (_ for _ in ()).throw(KeyboardInterrupt))
        account = Account(world.home, world.settings.host, USER, world.now)
        importing.import_file(account, importing.Source(file, file.name), lambda done, total: None)

    assert world.count("cards") == 4
    assert (await export(chat, "json")).data == before
    assert "Total cards: 3" in await chat.say("/stats")
    housekeeping.tidy(world.home, world.settings.host, world.now)
    assert world.count("cards") == 3


@pytest.mark.parametrize(
    ("name", "data", "size", "cause"),
    [
        ("empty.csv", b"", None, "empty"),
        ("deck.apkg", b"not a zip", None, "damaged"),
        ("huge.apkg", b"x", 25_000_000, f"recallbot import --user {USER}"),
    ],
)
async def test_a_bad_file_gets_its_cause(chat, name, data, size, cause):
    assert cause in await chat.upload(name, data, size=size)


async def fill(world, chat):
    await chat.say("/timezone Tokyo")
    await chat.upload("x.jpg", picture(), kind="photo", caption="/add which **flag** | Peru #flags !1")
    for card in ("dog <-> Hund", "||Lima|| is in Peru", "tf: Bats are blind | false", "=1+1 | `two`", "doomed | card"):
        await chat.say(f"/add {card}")
    for name in ("flag", "dog", "doomed"):
        await chat.say(f"/rate {name} 3")
    for query, steps in (("doomed", ["Delete", "Delete"]), ("bats", ["Suspend"])):
        await chat.say(f"/find {query}")
        for step in ("1", *steps):
            await chat.tap(step)
    world.skip(days=1)


async def test_a_zip_export_gives_another_user_an_identical_collection(world, chat):
    await fill(world, chat)
    other = world.chat(202)
    file = await export(chat, "zip")

    await import_file(other, file.name, file.data)

    original = json.loads((await export(chat, "json")).data)
    assert json.loads((await export(other, "json")).data) == original
    assert [card["suspended"] for card in original["cards"]].count(True) == 1
    assert (await other.say("/stats")).text == (await chat.say("/stats")).text
    assert (await other.say("/review")).files[0].data == picture()


@pytest.mark.parametrize("format", ["json", "csv", "md", "apkg"])
async def test_our_own_export_adds_nothing(world, chat, format):
    await fill(world, chat)
    file = await export(chat, format)

    assert "0 to add, 6 already there" in await chat.upload(file.name, file.data)


async def test_an_export_without_its_media_still_reviews(world, chat):
    await chat.upload("say.ogg", b"OggS", kind="voice", caption="/add Hund | dog")
    other = world.chat(202)
    file = await export(chat, "json")

    assert "missing here: 1" in await import_file(other, file.name, file.data)
    assert "Hund\n\n⚠️ A picture or sound that belongs here is missing" in await other.say("/review")


async def test_an_export_too_big_to_send_is_explained(chat, monkeypatch):
    monkeypatch.setattr(file_jobs, "MAX_UPLOAD_BYTES", 10)
    await add(chat, "a")

    assert f"recallbot export --user {USER}" in await chat.say("/export json")


async def test_deleteme_offers_an_export_asks_and_leaves_no_trace(world, chat):
    other = world.chat(202)
    await add(other, "kept")
    await chat.upload("x.jpg", picture(), kind="photo", caption="/add xyzzyplugh | qwertyuiop")
    await add_waiting(chat, 400)
    await finish_day(chat)

    asked = await chat.say("/deleteme")
    assert zipfile.is_zipfile(io.BytesIO((await chat.tap("Export first")).files[0].data))
    assert "has been erased" in await chat.tap("Erase everything", on=asked)
    await chat.block()

    assert world.sql("SELECT id FROM users") == [(202,)]
    assert not world.home.media(USER).exists()
    on_disk = b"".join(file.read_bytes() for file in world.home.root.rglob("*") if file.is_file())
    assert b"xyz" not in on_disk and b"qwertyuiop" not in on_disk
    assert "1 card found" in await other.say("/find kept")


async def test_an_anki_learner_carries_on_where_they_stopped(world, chat):
    package = SAMPLES / "modern-media-history.apkg"
    if not package.exists():
        pytest.skip("the sample files are absent")

    assert "5 added, 1 skipped" in await import_file(chat, "deck.apkg", package.read_bytes())
    assert "Due today: 0" not in await chat.say("/stats")
    assert "could not show" not in await finish_day(chat)
    assert "0 to add, 5 already there" in await chat.upload("deck.apkg", package.read_bytes())


async def test_a_deck_deleted_and_imported_again_counts_its_history_once(world, chat):
    await add(chat, "a", "b", "c")
    await finish_day(chat)
    file = await export(chat, "json")
    await chat.say("/decks")
    for step in ("Main", "Delete", "Delete"):
        await chat.tap(step)

    report = await import_file(chat, file.name, file.data)

    assert "Reviews today: 3" in await chat.say("/stats")
    await chat.tap("Undo", on=report)
    await chat.tap("Undo")
    assert "Total cards: 0" in await chat.say("/stats") and "Reviews today: 3" in chat.screen


async def test_a_gap_that_a_file_drops_is_suspended_until_the_import_is_undone(world, chat):
    await import_file(chat, "c.csv", b"front,back,guid\n{{c1::a}} {{c2::b}},,x\n")

    report = await import_file(chat, "c.csv", b"front,back,guid\n{{c1::a}} b,,x\n")

    assert world.sql("SELECT suspended FROM cards") == [(0,), (1,)]
    await chat.tap("Undo", on=report)
    assert world.sql("SELECT suspended FROM cards") == [(0,), (0,)]


async def test_undoing_an_old_import_asks_first(world, chat):
    report = await import_file(chat, "words.csv", WORDS)
    world.skip(days=20)

    assert "Undo this import?" in await chat.tap("Undo", on=report)
    assert world.count("cards") == 3


async def test_someone_elses_export_overrules_no_setting_and_pauses_nobody(world, chat):
    await add(chat, "a")
    for command in ("/timezone Tokyo", "/remind 07:00", "/pause"):
        await chat.say(command)
    file, other = await export(chat, "json"), world.chat(202)
    await other.say("/timezone Berlin")

    assert "/settings" in await import_file(other, file.name, file.data)
    assert "Europe/Berlin\nDigest: 07:00" in await other.say("/settings")
    assert "question a" in await other.say("/review")


async def test_a_large_import_is_searchable_before_and_after_the_index_catches_up(world, chat, monkeypatch):
    monkeypatch.setattr(import_actions, "LARGE_IMPORT", 1)
    await add_waiting(chat, 12)
    assert world.count("unindexed_notes") == 12
    for number, steps in ((5, ["Delete", "Delete"]), (6, ["Edit"])):
        assert "1 card found" in await chat.say(f"/find meaning {number}")
        for step in ("1", *steps):
            await chat.tap(step)
    await chat.say("word 6 | changed")

    await world.app.upkeep.index()

    assert world.count("unindexed_notes") == 0
    assert "10 cards found" in await chat.say("/find meaning")
    assert "1. word 6" in await chat.say("/find changed")
    world.sql("INSERT INTO note_search (note_search, rank) VALUES ('integrity-check', 1)")


async def test_a_card_file_keeps_its_interval_under_sm2(chat):
    await open_setting(chat, "Algorithm")
    await chat.tap("SM-2")
    fields = ["Prompt:** q", "Answer:** a", "FSRS:** d=4 s=100 reps=8 lapses=1 last=2025-11-01 next=2026-02-09"]
    fields.append("History:** [2025-06-02 Good, 2025-06-10 Again, 2025-11-01 Good]")
    await import_file(chat, "cards.md", "\n- **".join(["### Card", *fields]).encode())

    assert "Good: that card returns in 250 days" in await finish_day(chat)
