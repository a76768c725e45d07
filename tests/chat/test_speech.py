"""Hearing a card. Two tests speak with a real voice; the others hear clips that are put in place beforehand."""

import io
import json
import os

import pytest

from bot.errors import UserError
from bot.offline import speech_checks
from bot.speech import clips, voices
from tests.files import import_now
from tests.hub import ENGLISH, loopback_hub, real_voice
from tests.world import USER, ogg, open_setting

pytestmark = pytest.mark.skipif(not voices.is_installed(), reason="Piper has no build for this system")


@pytest.fixture
async def hub(world):
    async with loopback_hub() as hub:
        await world.restart(hf_endpoint=hub.url, hf_hub_offline=False)
        yield hub


@pytest.fixture
def made(world):
    """Put clips in place that hold their own text. Their voice is empty, so any other text is reported as a fault."""

    def put(language, *texts, user=USER):
        model = world.home.voices / voices.on_hub(language)
        for folder in (model.parent, world.home.speech(user)):
            folder.mkdir(parents=True, exist_ok=True)
        model.touch()
        for text in texts:
            clips.path(world.home.speech(user), model, text).write_bytes(ogg(sound=text.encode()))

    return put


def heard(shown):
    return [file.data.removeprefix(ogg()).decode() for file in shown.files]


def sounds(chat):
    return [message for message in chat.messages if message.file]


async def deck_of(chat, languages, *cards):
    for card in cards:
        await chat.say(f"/add {card}")
    await chat.say("/decks Main")
    await chat.tap("Languages")
    await chat.say(languages)


async def auto_play(chat):
    await open_setting(chat, "Auto-play")
    await chat.tap("On")


async def doctor_says(world):
    try:
        return await speech_checks.examine(
            world.home, world.settings.voices, speech_checks.languages_in_use(world.home)
        )
    except UserError as fault:
        return f"FAIL {fault}"


async def test_a_real_voice_is_fetched_with_progress_while_the_review_goes_on(world, chat, hub):
    import soundfile

    hub.files = {ENGLISH: real_voice().read_bytes(), f"{ENGLISH}.json": voices.settings_of(real_voice()).read_bytes()}
    await deck_of(chat, "English", "station | вокзал", "The train leaves the station at seven | поезд")
    await chat.say("/review")
    assert not hub.downloads

    hub.flowing.clear()
    world.waits_for_jobs = False
    assert "One moment" in await chat.tap("🔊")
    assert "Downloading a voice for English" in await chat.wait_for("%", timeout=60)
    assert "вокзал" in await chat.tap("Show answer")
    hub.flowing.set()
    world.waits_for_jobs = True
    await world.settle()

    [word] = sounds(chat)
    samples, rate = soundfile.read(io.BytesIO(word.file.data))
    assert (word.kind, soundfile.info(io.BytesIO(word.file.data)).subtype) == ("voice", "OPUS")
    assert 0.5 < len(samples) / rate < 2 and abs(samples).max() > 0.3
    assert not any("Downloading" in message.text for message in chat.messages)

    # The next card was made ahead, and nothing is made twice.
    files = {file: file.stat().st_ino for file in world.home.speech(USER).iterdir()}
    await chat.tap("Good")
    sentence = await chat.tap("🔊")
    assert (
        not sentence.toast and soundfile.info(io.BytesIO(sentence.files[0].data)).duration > 1.5 * len(samples) / rate
    )
    assert {file: file.stat().st_ino for file in world.home.speech(USER).iterdir()} == files
    assert hub.downloads == [f"{ENGLISH}.json", ENGLISH]


async def test_a_real_voice_in_the_operators_folder_speaks_ahead_of_a_drill(world, chat, tmp_path):
    (tmp_path / "mine.onnx").symlink_to(real_voice())
    (tmp_path / "mine.onnx.json").symlink_to(voices.settings_of(real_voice()))
    await world.restart(voices_dir=tmp_path)
    await deck_of(chat, "Russian, British English", "вокзал | station", "мост | bridge")

    await chat.say("/drill Main")
    assert len(list(world.home.speech(USER).iterdir())) == 2
    await chat.tap("Show answer")
    shown = await chat.tap("🔊")
    assert [file.data[28:36] for file in shown.files] == [b"OpusHead"]
    assert "no voice for Russian yet" in shown
    assert "Russian" not in await chat.tap("🔊")
    assert "British English: mine speaks" in await doctor_says(world)


@pytest.mark.parametrize("command", ["/review", "/drill Main"])
async def test_only_the_sides_that_show_are_said(chat, made, command):
    made("de", "der Hund", "die Katze")
    made("en", "dog", "cat")
    await deck_of(chat, "German, English", "der Hund | dog", "die Katze | cat")
    question = await chat.say(command)
    first, second = ("der Hund", "dog") if "Hund" in question else ("die Katze", "cat")
    assert not question.files
    assert heard(await chat.tap("🔊")) == [first]

    await chat.tap("Show answer")
    assert heard(await chat.tap("🔊")) == [first, second]
    assert len(sounds(chat)) == 2
    assert heard(await chat.tap("🔊", on=question)) == [first]

    await chat.tap("Good")
    assert not sounds(chat)
    assert not (await chat.tap("🔊", on=question)).files


async def test_a_gap_is_a_pause_until_it_is_filled(chat, made):
    made("de", "Der, bellt laut.", "Der Hund bellt laut.")
    await deck_of(chat, "German, English", "Der {{c1::Hund::Tier}} bellt laut.")
    await auto_play(chat)
    assert heard(await chat.say("/review")) == ["Der, bellt laut."]
    assert heard(await chat.say("Hund")) == ["Der Hund bellt laut."]
    assert len(sounds(chat)) == 1


async def test_auto_play_says_each_side_once_and_undo_takes_the_answer_away(world, chat, made):
    made("de", "Hund")
    made("en", "dog")
    await deck_of(chat, "German, English", "Hund <-> dog")
    world.sql("UPDATE cards SET suspended = 1 WHERE ordinal = 0")
    await auto_play(chat)
    assert heard(await chat.say("/review")) == ["dog"]
    assert heard(await chat.tap("Show answer")) == ["Hund"]
    await chat.tap("Good")
    assert heard(await chat.say("/undo")) == ["dog"]
    assert len(sounds(chat)) == 1


async def test_a_recording_or_a_deck_without_languages_gets_no_button(world, chat):
    import_now(world, "cards.json", json.dumps([{"front": "Hund", "back": "dog", "deck": "Plain"}]))
    await chat.upload("word.ogg", ogg(), kind="voice", caption="/add Katze | cat")
    await deck_of(chat, "German, English")
    await auto_play(chat)
    assert "🔊" not in (await chat.say("/drill Plain")).buttons
    recorded = await chat.say("/review Main")
    assert "🔊" not in recorded.buttons and [file.data for file in recorded.files] == [ogg()]


async def test_speech_arrives_where_voice_messages_are_forbidden(world, chat, made):
    made("de", "Hund")
    await deck_of(chat, "German", "Hund | dog")
    world.api.history(USER).forbids_voice = True
    await chat.say("/review")
    assert heard(await chat.tap("🔊")) == ["Hund"]


async def test_speech_is_private_and_is_erased_with_its_user(world, chat, made):
    other = world.chat(202)
    made("de", "Hund")
    made("de", "Katze", user=202)
    for each in (chat, other):
        await deck_of(each, "German", "Hund | dog")
        await each.say("/review")
    assert not (await other.tap("🔊")).files

    await chat.say("/deleteme")
    await chat.tap("Erase")
    assert [folder.name for folder in world.home.all_speech.iterdir()] == ["202"]


def test_the_clips_that_were_used_last_are_kept(tmp_path):
    voice, texts = tmp_path / "voice.onnx", ["one", "two", "three"]
    for age, text in enumerate(texts):
        clips.path(tmp_path, voice, text).write_bytes(bytes(5000))
        os.utime(clips.path(tmp_path, voice, text), (0, 100 - age))
    assert clips.unmade(tmp_path, voice, ["three", "four"]) == ["four"]
    clips.prune(tmp_path, 10_000)
    assert clips.unmade(tmp_path, voice, texts) == ["two"]


async def test_each_fault_of_the_hub_is_named_and_a_tap_tries_again(world, chat, hub):
    await deck_of(chat, "German", "Hund | dog")
    await chat.say("/review")
    assert "its server did not give it" in await chat.tap("🔊")
    assert "FAIL German: No voice yet, and the hub refuses" in await doctor_says(world)

    hub.hangs_up = True
    assert "the network did not reach" in await chat.tap("🔊")

    hub.hangs_up, hub.files = False, dict.fromkeys((voices.on_hub("de"), voices.on_hub("de") + ".json"), b"garbage")
    assert "may be damaged" in await chat.tap("🔊")
    assert "thorsten-medium.onnx.json is damaged" in await doctor_says(world)
    assert "dog" in await chat.tap("Show answer")


async def test_auto_play_says_once_that_a_language_has_no_voice(world, chat):
    await deck_of(chat, "Latin", "canis | dog", "feles | cat")
    await auto_play(chat)
    assert "no voice for Latin, and there is none to download" in await chat.say("/review")
    await chat.tap("Show answer")
    assert "Latin" not in await chat.tap("Good")
    assert "no voice for Latin" in await chat.tap("🔊")
    assert "Piper voice in VOICES_DIR" in await doctor_says(world)


async def test_without_the_extra_the_bot_says_so(world, chat, monkeypatch):
    monkeypatch.setattr(voices, "find_spec", lambda name: None)
    await deck_of(chat, "German, English", "Hund | dog")
    await chat.say("/review")
    await chat.tap("Show answer")
    assert (await chat.tap("🔊")).text.count("without the speech extra") == 1
    assert "'.[speech]'" in await doctor_says(world)
