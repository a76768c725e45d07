import json
import random
import re
from datetime import date

from bot.offline.account import Account
from bot.offline.memory import ready_for_fitting, refit
from tests.world import USER, add, add_waiting, finish_day, finish_round, open_setting, rate

TODAY = date(2026, 3, 2).toordinal()


async def backlog(world, chat, overdue, waiting=0, pace=40, away=21):
    """A learner with a steady past, whose cards fell due while they were away."""
    await add_waiting(chat, overdue + waiting)
    world.sql(
        """UPDATE cards SET (phase, due, last_day, interval, stability, difficulty, reviews) =
        ('review', ?1 - 1 - id % ?2, ?1 - 30 - id % ?2, 29, 20 + id % 17, 5, 3) WHERE id <= ?3""",
        *(TODAY, max(away, 1), overdue),
    )
    world.sql(
        """WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i + 1 < 60 * ?1)
        INSERT INTO reviews (user_id, at, day, rating, phase, interval, milliseconds)
        SELECT ?2, 0, ?3 - 1 - i / ?1, 3, 'review', 9, 6000 FROM n""",
        *(pace, USER, TODAY - away),
    )


async def test_an_import_does_not_flood_the_queue(world, chat):
    await add_waiting(chat, 300)
    await finish_day(chat)
    await world.restart()
    await finish_day(chat)

    stats = await chat.say("/stats")

    assert "Total cards: 300\nDue today: 0\nOverdue: 0\nWaiting: 290\nReviews today: 10" in stats


async def test_the_allowance_holds_all_day_and_is_explained_everywhere(world, chat):
    await add_waiting(chat, 100)
    await finish_day(chat)
    await world.sweep_at("2026-03-03T09:00Z")

    sentence = re.search(r"\d+ new today: you do about 10 reviews a day.*10 are due.*\.", chat.news().text)[0]

    assert sentence in await chat.say("/stats")
    assert sentence.replace(" are ", " were ") in await finish_day(chat)


async def test_a_backlog_is_a_portion_and_an_estimate(world, chat):
    await backlog(world, chat, overdue=800, waiting=200)
    history = world.count("reviews")

    stats = await chat.say("/stats")
    portion = int(re.search(r"portion is (\d+)", stats.text)[1])

    assert "Due today: 800\nOverdue: 800\nWaiting: 200" in stats
    assert "No new cards today" in stats and "catch up in about" in stats
    assert 30 <= portion <= 80
    assert "enough for today" in await finish_day(chat)
    assert world.count("reviews") == history + portion
    assert "Card 1/20 · Main\n" in await chat.tap("Continue")


async def test_a_pause_keeps_the_streak_and_the_pace(world, chat):
    await backlog(world, chat, overdue=200, waiting=50, away=0)
    assert "Paused until Mon 16 Mar" in await chat.say("/pause 14")
    assert "on a break" in await chat.say("/stats")
    for day in range(3, 16):
        await world.sweep_at(f"2026-03-{day:02}T09:00Z")
    assert not chat.news()

    await world.sweep_at("2026-03-16T09:00Z")

    assert "about 40 reviews a day" in chat.news()
    assert "Streak: 60 days" in await chat.say("/stats")
    assert "Paused" not in chat.screen


async def test_resume_ends_an_open_pause(world, chat):
    await add(chat, "a")
    await chat.say("/pause")
    assert "Nothing due" in await chat.say("/review")

    assert "1 card for today" in await chat.say("/resume")
    assert "not on a break" in await chat.say("/resume")
    assert "within the next two years" in await chat.say("/pause 2020-01-01")


async def test_a_ceiling_and_a_budget_take_effect_at_once(world, chat):
    await backlog(world, chat, overdue=12, waiting=100, pace=100, away=0)
    await open_setting(chat, "Ceiling")
    await chat.tap("3 a day")
    assert "3 new today: the ceiling" in await chat.say("/stats")

    await open_setting(chat, "Minutes")
    await chat.say("1")

    assert "No new cards today" in await chat.say("/stats")


async def test_walking_away_does_not_count_as_answer_time(world, chat):
    await add_waiting(chat, 30)
    await chat.say("/review")
    for seconds in [6] * 9 + [1500]:
        world.skip(seconds=seconds)
        await rate(chat, "Good")

    await world.sweep_at("2026-03-03T09:00Z")

    assert re.search(r"about [23] minutes", chat.news().text)


async def test_due_lists_priority_one_first_and_plans_ahead(world, chat):
    await add(chat, "plain")
    await chat.say("/add question urgent | x !1")
    await finish_day(chat)
    await add(chat, "later")
    await finish_day(chat, "Easy")
    world.skip(days=2)

    assert (
        "Due today: 2\n\n• question urgent · 1 day late · high priority\n• question plain · 1 day late"
        in await chat.say("/due")
    )
    assert "later" not in chat.screen
    assert "question later" in await chat.say("/due all")
    assert "By Fri 20 Mar: 1 more" in await chat.say("/due 2026-03-20")
    assert "still ahead" in await chat.say("/due 2020-01-01")


async def test_stats_count_maturity_strength_and_retention(world, chat):
    await add(chat, "easy", "hard")
    await finish_day(chat)
    for _ in range(3):
        world.skip(days=12)
        for name, rating in (("easy", 4), ("hard", 1), ("hard", 3)):
            await chat.say(f"/rate question {name} {rating}")
    await add(chat, "unseen")

    stats = await chat.say("/review stats")

    assert "Reviews today: 3\nStreak: 1 day\nRetention: 50% of 6 in 30 days" in stats
    assert "New (0): 1 · Learning (1–3): 0\nEstablished (4–10): 2 · Mature (11+): 0" in stats
    assert "over 30d): 1\nStruggling (any lapse): 1\nEasiest: question easy\nHardest: question hard" in stats


async def test_a_clock_change_does_not_rewrite_history(world, chat):
    await chat.say("/timezone Paris")
    await add(chat, "a")
    world.go_to("2026-10-11T04:30+02:00")
    await finish_day(chat)
    world.go_to("2026-11-03T12:00+01:00")
    await chat.say("/find")
    await chat.tap("1")

    assert "Sun 11 Oct: Good" in await chat.tap("History")


async def test_the_study_day_turns_at_four(world, chat):
    await add(chat, "a")
    await finish_day(chat)

    world.go_to("2026-03-03T03:59Z")
    assert "Due today: 0" in await chat.say("/stats")
    world.go_to("2026-03-03T04:00Z")
    assert "Due today: 1" in await chat.say("/stats")
    assert "Reviews today: 0\nStreak: 1 day" in chat.screen


async def test_charts_and_details(world, chat):
    stats = await chat.say("/stats")
    assert [file.data[:4] for file in (await chat.tap("Charts")).files] == [b"\x89PNG"] * 2

    await add(chat, "a", "b")
    await finish_day(chat)
    world.skip(days=1)
    await chat.say("/review")
    await rate(chat, "Again")
    await finish_round(chat)
    details = await chat.tap("Details", on=stats)

    assert "Forgetting index: 50.0%" in details
    assert re.search(r"Burden: \d\.\d reviews a day.*Log loss: FSRS \d\.\d+, SM-2 \d\.\d+", details.text, re.DOTALL)


async def test_weights_are_fitted_to_a_forgetful_learner_and_due_dates_stay(world, chat):
    await backlog(world, chat, overdue=600, pace=1)
    chance, rows = random.Random(1), []
    for card in range(1, 601):
        day = TODAY - 400 + card // 2
        for number, gap in enumerate((2, 6, 15, 30, 0)):
            rating = 3 if number == 0 or chance.random() < 0.6 else 1
            rows.append([card, day, rating, "review" if number else "new"])
            day += gap
    world.sql(
        """INSERT INTO reviews (user_id, card_id, at, day, rating, phase, interval)
        SELECT ?, json_extract(value, '$[0]'), 0,
        json_extract(value, '$[1]'), json_extract(value, '$[2]'), json_extract(value, '$[3]'), 1 FROM json_each(?)""",
        *(USER, json.dumps(rows)),
    )
    due, stability = world.sql("SELECT due FROM cards"), world.sql("SELECT avg(stability) FROM cards")
    assert ready_for_fitting(world.home) == [USER]

    await world.app.upkeep.fit()

    assert world.sql("SELECT weights NOTNULL FROM users") == [(1,)]
    assert world.sql("SELECT due FROM cards") == due
    assert world.sql("SELECT avg(stability) FROM cards") < stability
    assert ready_for_fitting(world.home) == []
    assert not refit(Account(world.home, world.settings.host, USER, world.now))


async def test_a_zone_to_the_west_does_not_start_the_day_again(world, chat):
    world.go_to("2026-03-02T05:00Z")
    await add_waiting(chat, 30)
    await finish_day(chat)

    await chat.say("/timezone Los Angeles")

    assert "Reviews today: 10\nStreak: 1 day" in await chat.say("/stats")
    assert "Nothing due" in await chat.say("/review")
