"""Reviews and figures, read by someone who has never heard of Anki."""

import re

import pytest

from bot.offline import memory
from bot.offline.account import Account
from bot.pictures import charts
from tests.world import USER, add, finish_day, open_setting, rate


async def choose(chat, setting, value):
    await open_setting(chat, setting)
    await chat.tap(value)


async def test_a_rating_says_when_its_card_returns(chat):
    await add(chat, "a", "b", "c")
    await chat.say("/review")

    assert (await rate(chat, "Again")).text.startswith("Again: that card returns soon. Forgetting is normal.\n\n")
    assert (await rate(chat, "Good")).text.startswith("Good: that card returns tomorrow.\n\n")
    assert re.search(r"\nEasy: that card returns in \d+ days\.$", (await chat.say("/rate question c 4")).text)


@pytest.mark.parametrize(("algorithm", "figure"), [("✓ FSRS", "stability 2.3d"), ("SM-2", "ease 2.50")])
async def test_a_setting_brings_back_the_figures(chat, algorithm, figure):
    await add(chat, "a", "b")
    await choose(chat, "Memory figures", "On")
    await choose(chat, "Algorithm", algorithm)
    effect = f"Good: that card returns tomorrow.\nInterval: new → 1d · {figure}"

    await chat.say("/review")

    assert effect in await rate(chat, "Good")
    assert effect in await chat.say("/rate question b 3")


async def test_a_deep_review_does_not_interrogate_a_word(chat):
    await chat.say("/add perro | dog")
    await chat.say("/review deep")

    answer = await chat.tap("Show answer")

    assert "dog" in answer and "Interrogate" not in answer
    assert "re-check in 48 hours" in await chat.tap("Good")


async def test_a_deep_review_interrogates_an_explanation(chat):
    await chat.say("/add Why do tides turn? | the Earth spins under the Moon")
    await chat.say("/review deep")

    assert "Interrogate: Why is that so" in await chat.tap("Show answer")


async def test_stats_opens_with_the_cards_remembered_and_the_chart_agrees(world, chat, monkeypatch, tmp_path):
    await add(chat, *"abcdef")
    assert (await chat.say("/stats")).text.startswith("Cards remembered: none yet")
    await finish_day(chat)
    assert (await chat.say("/stats")).text.startswith("You remember about 6 cards now.")

    # As after an import: some cards have no history, and others a memory that their history does not explain.
    world.sql("DELETE FROM reviews WHERE card_id <= 2")
    world.sql("UPDATE cards SET stability = 5000 WHERE id <= 4")
    world.skip(days=3000)
    drawn = []
    monkeypatch.setattr(charts, "workload", lambda trends, path: path)
    monkeypatch.setattr(charts, "memory", lambda trends, path: drawn.append(trends))

    assert (await chat.say("/stats")).text.startswith("You remember about 4 cards now.")
    memory.draw_charts(Account(world.home, world.settings.host, USER, world.now), tmp_path)
    assert round(drawn[0].remembered[drawn[0].today]) == 4


async def test_under_sm2_easiest_and_hardest_go_by_ease(world, chat):
    await add(chat, "a", "b", "c")
    await finish_day(chat)
    world.sql("UPDATE cards SET difficulty = id, ease = 2000 + 100 * id")
    assert "Easiest: question a\nHardest: question c" in await chat.say("/stats")

    await choose(chat, "Algorithm", "SM-2")

    assert "Easiest: question c\nHardest: question a" in await chat.say("/stats")


async def test_stats_say_what_a_waiting_card_is_while_there_is_one(chat):
    meaning = "Waiting cards are new ones that you have not seen yet."
    await add(chat, "a")

    assert meaning in await chat.say("/stats")
    await finish_day(chat)
    assert meaning not in await chat.say("/stats")
