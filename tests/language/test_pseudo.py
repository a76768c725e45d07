"""The main conversations in a pseudo-language: no English is left, and no button is too long for a phone."""

from hashlib import sha1
from types import SimpleNamespace

import pytest

from benchmarks import stock, tour
from benchmarks.tour import Press, Sent, Until
from bot.model.conversation import Verb as V
from bot.views import commands
from tests import pseudo
from tests.formats.files import zipped
from tests.language.proofreader import Proofreader
from tests.pseudo import greek
from tests.world import USER, picture

# The tour without what only takes time, and with no other language than this one.
INSTEAD = {
    "/exam #exam in 8 weeks": "/exam #exam in 3 days",
    "in 2 months and 3 days": "in 4 days",
    Press(V.SET_LANGUAGE, "Français"): Press(V.SET_LANGUAGE, "✓"),
    "/language en": f"/language {pseudo.CODE}",
}
PASTED_LINES = 20

# fmt: off
MISTAKES = (
    "/start", "Atlantis", "hello", "Tokyo", "plenty", "half an hour", V.SKIP_QUESTION,
    "/review", "/drill", "/stats", "/find", "/decks", "/tags", "/levels", "/exam", "/export", "/undo", "/resume",
    "/revue", "/language Klingon", "/timezone Atlantis", "/remind teatime", "/pause forever", "/due someday", "thanks",
    "/add", "a cat", greek("cancel"), "/add {{c1::}}", "/add cat <-> Katze #pets", "/rate", "/rate zebra 3",
    "/review 5", "/review zebra", "/review", "Katz", "sort of maybe", Press(V.RATE, "Again"),
    "/pause 2", "/review", "/resume",
    "/decks", V.DECK, V.DECK_OPTIONS, "9999", Press(V.SET_DECK_OPTION, "Fewer"), V.DECK,
    Press(V.NAME_DECK, "Rename"), "#name", "Zoo::Cats", V.DECK_LANGUAGES, "Elvish", "/decks zebra",
    "/exam cats", "someday", "2020-01-01", "/cancel",
    "/find (cat", "/find zebra", "/find is:purple", "/find cat", V.SELECT, Press(V.ASK_MANY, "Set due"), "someday",
    "/tags pets", Press(V.ASK_TAG, "Rename"), "two words", "/cancel",
    "/settings", Press(V.SETTING, "Minutes"), "9999", "/cancel",
    Sent("gaps.csv", "front,back\nHund,dog\nMaus,\nPferd,horse\n,cow\nIgel,hedgehog\n"), V.IMPORT,
    Sent("broken.json", '{"cards": ['),
)
# fmt: on


@pytest.fixture
def reader(pseudo_chat, monkeypatch):
    return Proofreader(pseudo_chat, monkeypatch)


async def play(chat, reader, steps):
    steps = [Until(greek(step.words), step.steps) if isinstance(step, Until) else step for step in steps]
    for action in tour.actions(chat, tuple(steps)):
        if isinstance(action, Press) and action.label != "CSV":
            action = action._replace(label=greek(action.label))
        elif isinstance(action, Sent):
            reader.allow(action.content)
        elif isinstance(action, str):
            action = "\n".join(action.splitlines()[:PASTED_LINES])
        name = await tour.begin(chat, action)
        await chat.settle()
        tour.check(name, chat.news())


def assert_all_is_well(reader, *more):
    assert reader.english(*more) == []
    assert reader.cut_off() == []


async def test_every_command_and_button(pseudo_chat, world, reader, monkeypatch):
    monkeypatch.setattr(stock, "time", SimpleNamespace(time=lambda: world.now))
    shape = stock.Shape(cards=240, reviews=1000, due=120, decks=10, tags=12, tags_a_note=2, exam_cards=30)
    await pseudo_chat.say("/help")
    stock.stock(SimpleNamespace(home=world.home, zone="UTC"), [USER], shape)
    await pseudo_chat.say(f"/language {pseudo.CODE}")
    reader.allow(*(text for row in world.sql("SELECT content, tags FROM notes") for text in row), "Unit")

    await play(pseudo_chat, reader, [INSTEAD.get(step, step) for step in tour.TOUR])

    assert_all_is_well(reader)


async def test_a_beginners_mistakes_and_what_the_bot_says_unasked(pseudo_chat, world, reader):
    await play(pseudo_chat, reader, MISTAKES)
    await pseudo_chat.upload("a.jpg", picture(), kind="photo", caption="/add | crimson")
    await pseudo_chat.upload("holiday.zip", zipped({"beach.bin": b"\0"}))
    await pseudo_chat.upload("huge.csv", b"", size=10**8)
    await pseudo_chat.send({"location": {"latitude": 0, "longitude": 0}})
    await world.sweep_at("2026-03-04T00:30Z")
    assert greek("Start review") in pseudo_chat.screen.buttons

    profile = world.api.profile
    descriptions = [profile.text_shown(name, pseudo.CODE) for name in ("description", "short_description")]
    assert_all_is_well(reader, *profile.menu_shown(USER, pseudo.CODE).values(), *descriptions)


async def test_an_anki_package_with_problems(pseudo_chat, reader, tmp_path):
    from tests.formats.anki_support import Anki  # which skips the test without the anki extra

    anki = Anki(tmp_path)
    basic = anki.col.models.by_name("Basic")
    anki.col.models.rename_field(basic, basic["flds"][1], "Hinten")  # "Back" is also a word of the bot's
    anki.col.models.update_dict(basic)
    anki.file(f"latex-{sha1(b'$x$').hexdigest()}.png", picture())
    notes = [("Hund", ""), ("Katze", '<img src="lost.png">'), ("Maus [$]x[/$]", "mouse"), ("<hr>", "cow")]
    for fields in notes:
        anki.add(*fields, deck="Tiere")
    anki.add("no gaps", kind="Cloze", deck="Tiere")
    package = anki.export().read_bytes()
    anki.col.close()
    reader.allow("Hund, Katze, lost.png, Maus x, mouse, cow, no gaps, Tiere, Front, Hinten")

    await pseudo_chat.upload("tiere.apkg", package)
    await play(pseudo_chat, reader, (V.IMPORT, "/find", V.CARD, V.EDIT, "/review", *(V.REVEAL, V.RATE) * 2))

    shown = "".join(reader.texts())
    assert all(greek(words) in shown for words in ("(no answer)", "(missing: ", "(formula 1)"))
    assert_all_is_well(reader)


async def test_a_sentence_that_is_not_in_the_catalogue_is_found(world, tmp_path, monkeypatch):
    with pseudo.installed(tmp_path, lambda english: "" if english == "tomorrow" else greek(english)):
        chat = world.chat(language=pseudo.CODE)
        await chat.say("/pause tomorrow")

        assert Proofreader(chat, monkeypatch).english() == ["tomorrow"]


async def test_a_constant_that_is_shown_without_being_translated_is_found(pseudo_chat, reader, monkeypatch):
    monkeypatch.setattr(commands, "translated", lambda description: description)
    await pseudo_chat.say("/help")

    assert commands.DESCRIPTIONS["help"] in reader.english()


async def test_a_label_that_is_too_long_in_one_language_is_found(world, tmp_path, monkeypatch):
    with pseudo.installed(tmp_path, lambda english: greek(english) * (4 if english == "Show answer" else 1)):
        chat = world.chat(language=pseudo.CODE)
        reader = Proofreader(chat, monkeypatch)
        await chat.say("/add cat | Katze")
        await chat.say("/review")

        assert (pseudo.CODE, greek("Show answer") * 4) in reader.cut_off()
