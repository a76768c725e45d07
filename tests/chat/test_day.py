"""A day's two parts: the plan, and the offer after it."""

import json
import re

import pytest

from bot.local.keyboards import Button
from bot.offline.account import Account
from bot.offline.memory import _trends
from tests.chat.test_pacing import TODAY, backlog
from tests.world import USER, add_waiting, finish_day, finish_round, open_setting, rate


async def choose(chat, setting, value):
    await open_setting(chat, setting)
    await chat.say(value)


def plan_of(world, day):
    [(plan, finished)] = world.sql("SELECT plan, finished FROM plans WHERE day = ?", TODAY + day)
    return json.loads(plan) | {"finished": finished}


async def test_the_offer_follows_the_plan_and_beyond_it_the_cost_is_told(world, chat):
    await add_waiting(chat, 100)

    done = await finish_day(chat)
    assert "You are done for today" in done and "room for 10 more new cards" in done
    await chat.tap("Learn more cards (10)")
    await rate(chat, *["Good"] * 4)
    assert "Learn more cards (6)" in (await chat.say("/review")).buttons
    assert "Card 1/6 · new" in await chat.say("learn more")
    spent = await finish_round(chat)

    assert "You are done for today" in spent and "You have started 20 in all" in spent
    assert "learn 5 more cards. That would add about 25 reviews to the coming month" in spent
    assert "Card 1/5 · new" in await chat.tap("Learn more")
    assert plan_of(world, 0)["finished"]


async def test_a_repeated_or_old_tap_on_the_offer_deals_nothing_beyond_it(world, chat):
    await add_waiting(chat, 100)
    done = await finish_day(chat)
    message, offer = done.messages[-1], Button("", "offer")
    await chat.press(message, offer)
    await rate(chat, "Good")

    await chat.press(message, offer)
    assert "Card 2/10" in chat.screen
    await finish_round(chat)
    await chat.press(message, offer)
    assert "You can still learn" in chat.screen
    world.skip(days=1)
    assert "Card 1/20 · Main\nword" in await chat.press(message, offer)
    assert world.count("reviews") == 20


async def test_the_first_releases_learn_more_button_deals_five(chat):
    await add_waiting(chat, 30)
    done = await finish_day(chat)

    assert "Card 1/5 · new" in await chat.press(done.messages[-1], Button("Learn more", "more"))


async def test_taking_the_offer_is_evidence_of_time(world):
    eager, content = world.chat(USER), world.chat(USER + 1)
    for chat in (eager, content):
        await add_waiting(chat, 100)
    for _ in range(3):
        world.skip(days=1)
        for chat in (eager, content):
            await finish_day(chat)
        await eager.tap("Learn more")
        await finish_round(eager)

    [(more,), (less,)] = world.sql(
        "SELECT json_extract(plan, '$.capacity') FROM plans WHERE day = ? ORDER BY user_id", TODAY + 3
    )
    assert more > less


async def test_in_a_backlog_the_due_cards_come_before_any_offer(world, chat):
    await backlog(world, chat, overdue=45, waiting=50)

    portion = await finish_day(chat)
    assert "enough for today" in portion and "Learn more cards" not in " ".join(portion.buttons)
    await chat.tap("Continue")

    assert "No new cards in today's plan" in await finish_round(chat)
    assert "· new" in await chat.tap("Learn more cards")


async def test_wrap_up_serves_only_the_pending_repeats(world, chat):
    await add_waiting(chat, 30)
    await chat.say("/review")
    assert "Wrap up" not in (await rate(chat, "Good")).buttons
    before = await rate(chat, "Again", "Again")

    assert "repeat · Main\nword 1" in await chat.tap("Wrap up")
    await chat.tap("Wrap up", on=before)
    assert "repeat · Main\nword 1" in chat.screen and "Wrap up" not in chat.screen.buttons
    end = await rate(chat, "Again", "Good", "Good")

    assert "Round done: 3 cards" in end and "7 more today: 7 new" in end
    assert "Card 1/7 · new · Main\nword 3" in await chat.tap("Continue")


async def test_wrap_up_keeps_a_revealed_card_and_fetches_repeats_from_other_rounds(chat):
    for line in ("uno | one #es", "eins | one #de", "zwei | two #de"):
        await chat.say(f"/add {line}")
    await chat.say("/review es")
    await rate(chat, "Again")
    await chat.say("/review de")
    await chat.tap("Show answer")

    assert "eins" in await chat.say("wrap up")
    assert "uno" in await chat.tap("Good")
    assert "1 more today: 1 new" in await rate(chat, "Good")


async def slow_day(world, chat, seconds):
    await chat.say("/review")
    while "Show answer" in (shown := chat.screen).buttons or "more today" in shown:
        world.skip(seconds=seconds)
        await (chat.tap("Continue") if "more today" in shown else rate(chat, "Good"))
    return shown


@pytest.mark.parametrize("answer", ["15", "15 min", "15 minutes a day"])
async def test_minutes_are_asked_when_a_day_first_takes_over_ten(world, chat, answer):
    await add_waiting(chat, 100)
    assert "How many minutes" not in await slow_day(world, chat, 55)
    world.skip(days=1)

    assert "How many minutes a day do you want to give?" in await slow_day(world, chat, 55)
    assert "from 1 to 600" in await chat.say("0")
    saved = await chat.say(answer)

    assert "I will plan for 15 minutes a day" in saved and "How many minutes" not in saved
    assert "Minutes a day: 15 min" in await chat.say("/settings")


@pytest.mark.parametrize("button", ["No limit", "Learn more cards"])
async def test_minutes_are_asked_only_once(world, chat, button):
    await add_waiting(chat, 100)
    assert "How many minutes" in await slow_day(world, chat, 70)
    await chat.tap(button)

    assert "How many minutes" not in await finish_round(chat)
    world.skip(days=1)
    assert "How many minutes" not in await slow_day(world, chat, 70)
    assert "Minutes a day: No limit" in await chat.say("/settings")


async def test_someone_who_never_finishes_is_asked_the_next_day(world, chat):
    await backlog(world, chat, overdue=200)
    for day in range(2):
        await chat.say("/review")
        while "Show answer" in chat.screen.buttons:
            world.skip(seconds=40)
            await rate(chat, "Good")
        assert ("How many minutes" in chat.screen) == bool(day)
        world.skip(days=1)


@pytest.mark.parametrize("changes", [("Ceiling", "50"), ("Retention", "auto"), "/pause"])
async def test_planning_again_keeps_the_day_as_it_was(world, chat, changes):
    await add_waiting(chat, 100)
    await finish_day(chat)
    world.skip(days=1)
    await chat.say("/review")
    await rate(chat, "Again", "Good", "Again")
    morning = plan_of(world, 1)

    async def replan():
        if changes == "/pause":
            await chat.say("/pause")
            return await chat.say("/resume")
        await choose(chat, changes[0], "91")
        return await choose(chat, *changes)

    await replan()
    await chat.say("/stats")
    assert plan_of(world, 1) == morning
    await finish_day(chat)
    await replan()
    world.skip(days=1)
    await chat.say("/stats")

    assert plan_of(world, 1) == morning | {"finished": 1}
    assert plan_of(world, 2)["capacity"] >= 30


async def test_a_summary_of_one_deck_is_true_of_the_whole_day(world, chat):
    await chat.say("/add uno | one #es")
    await chat.say("/add eins | one #de")
    await chat.say("/review es")
    await rate(chat, "Again")
    await chat.say("/review de")

    end = await rate(chat, "Good")

    assert "done for today" not in end and "1 more today: 1 due. None is in #de." in end
    assert "done for today" not in await chat.say("/review de")
    assert "uno" in await chat.tap("Continue")
    world.skip(days=1)
    await add_waiting(chat, 30)
    assert "10 new today" in await chat.say("/stats")


async def test_a_day_left_one_card_short_does_not_starve_the_next(world, chat):
    await add_waiting(chat, 100)
    await chat.say("/review")
    await rate(chat, *["Good"] * 9)
    world.skip(days=1)

    assert "10 new today" in await chat.say("/stats")


async def test_there_is_one_pace_and_it_can_be_checked(world, chat):
    await backlog(world, chat, overdue=20, waiting=50, pace=1, away=100)
    volumes = [137, 13, 167, 40, 71, 9, 88, 120, 30, 55, 101, 17, 64, 150, 999]
    world.sql(
        """WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 1000)
        INSERT INTO reviews (user_id, at, day, rating, phase, interval)
        SELECT ?, 0, ? - 1 - key, 3, 'review', 9 FROM json_each(?) JOIN n ON i <= value""",
        *(USER, TODAY, json.dumps(volumes)),
    )
    pace = round(sum(volumes[:14]) / 14)

    await world.sweep_at("2026-03-03T03:00Z")
    screens = [await chat.say("/stats"), await finish_day(chat)]

    assert f"Your pace is {pace} reviews a day. That is the average of your last 14 days of study" in screens[0]
    assert [re.findall(r"about (\d+) reviews", screen.text) for screen in screens] == [[str(pace)]] * 2
    assert set(_trends(Account(world.home, world.settings.host, USER, world.now)).capacity) == {pace}


async def test_overdue_siblings_are_accounted_for(world, chat):
    await backlog(world, chat, overdue=150)
    world.sql("UPDATE cards SET note_id = note_id - 90, ordinal = 1 WHERE id > 90")

    stats = await chat.say("/stats")

    assert "Due today: 90\nOverdue: 90" in stats
    for screen in (stats, await chat.say("/due")):
        assert "60 more cards are due, 150 in all, but they wait. I show related cards" in screen
