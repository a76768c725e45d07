"""Review ahead, the next drill, and moving due dates."""

import json
from datetime import date, timedelta

import pytest

from tests.files import import_now
from tests.world import finish_round, open_setting, rate

TODAY = date(2026, 3, 2)


def stock(world, *schedules, deck="Med"):
    """Import a card for each pair of days until it is due and interval."""
    cards = [
        {"front": f"{deck} {n}", "back": "a", "deck": deck, "due": str(TODAY + timedelta(days)), "interval": interval}
        for n, (days, interval) in enumerate(schedules)
    ]
    import_now(world, f"{deck}.json", json.dumps(cards))


def schedules(world):
    return world.sql("SELECT due - ?, interval FROM cards ORDER BY id", TODAY.toordinal())


async def choose(chat, setting, value):
    await open_setting(chat, setting)
    return await chat.say(value)


async def drilled(chat, rating="Easy"):
    asked, shown = set(), chat.screen
    while "Show answer" in shown.buttons:
        asked.add(shown.text.splitlines()[-1])
        shown = await rate(chat, rating)
    return asked


async def test_review_ahead_serves_the_most_faded_cards_once_a_day(world, chat):
    stock(world, (90, 100), (2, 100), (5, 10))
    assert "Nothing due" in await chat.say("/review")

    assert "Med 1" in await chat.tap("Review ahead")
    await rate(chat, "Good")
    assert "Med 1" in await chat.tap("Undo")
    assert "Med 2" in await rate(chat, "Again")
    done = await finish_round(chat)

    assert "Round done: 3 cards" in done
    assert "Review ahead" not in done.buttons
    assert world.count("reviews") == 4


@pytest.mark.parametrize("algorithm", ["✓ FSRS", "SM-2"])
async def test_an_early_review_counts_only_the_time_that_has_passed(world, chat, algorithm):
    stock(world, (1, 100), (95, 100))
    await open_setting(chat, "Algorithm")
    await chat.tap(algorithm)
    await chat.say("/review")
    await chat.tap("Review ahead")
    await finish_round(chat)

    (nearly_due, _), (very_early, _) = schedules(world)
    assert 95 <= very_early < 0.8 * nearly_due


async def test_review_ahead_keeps_to_its_deck_and_gives_way_to_due_cards(world, chat):
    stock(world, (1, 3), (50, 90))
    stock(world, (9, 10), (0, 5), deck="Art")
    await chat.say("/review Med")
    assert "Card 1/2" in await chat.tap("Review ahead")

    await chat.say("/review Med")
    offered = chat.screen
    world.skip(days=1)

    assert "Card 1/1" in await chat.tap("Review ahead", on=offered)


async def test_drills_in_a_row_go_through_the_deck_and_then_start_again(world, chat):
    stock(world, *((9, 10 + n) for n in range(34)))
    await chat.say("/drill Med")
    first = await drilled(chat)
    assert "4 cards left to drill in Med." in chat.screen

    assert "The next 4 of 34 cards" in await chat.tap("Next 30")
    second = await drilled(chat)

    assert (len(first), len(first | second)) == (30, 34)
    assert "30 left" in await chat.tap("Drill again")


async def test_a_missed_card_is_back_in_the_next_days_drill_and_an_easy_one_later(world, chat):
    stock(world, (9, 10), (9, 11), (9, 12))
    await chat.say("/drill Med")
    await rate(chat, "Easy", "Again")
    await chat.tap("Stop")

    for days, expected in ((0, "1 left"), (1, "2 left"), (3, "3 left")):
        world.skip(days=days)
        assert expected in await chat.say("/drill Med")
        await chat.tap("Stop")


async def test_an_easy_second_drill_does_not_hide_a_failed_first_one(world, chat):
    stock(world, *[(9, 10)] * 4)
    await chat.say("/drill Med")
    await rate(chat, "Again", "Again", "Again")
    await chat.tap("Stop")
    await chat.say("/drill Med")

    assert "Fluent" not in await rate(chat, "Easy")


async def test_moving_due_dates_does_what_the_offer_says_and_undo_spares_later_ratings(world, chat, monkeypatch):
    monkeypatch.setattr("bot.jobs.due_dates._SLICE", 2)
    stock(world, (10, 100), (20, 100), (95, 100), (-3, 10), (400, 410))
    before = schedules(world)

    offer = await choose(chat, "Retention", "95")
    assert "4 cards would come earlier." in offer
    assert "Today: 1 → 3\n" in offer
    assert schedules(world) == before

    moved = await chat.tap("Move due dates")
    assert "I moved 4 due dates" in moved
    assert "already done" in (await chat.tap("Move due dates", on=offer)).toast
    assert "Due today: 3\nOverdue: 1" in await chat.say("/stats")
    assert "Move due dates" not in (await choose(chat, "Retention", "95")).buttons

    await chat.say("/review")
    await rate(chat, "Good")
    [(card,)] = world.sql("SELECT card_id FROM reviews")
    before[card - 1] = schedules(world)[card - 1]

    assert "I put back 3 due dates.\nI left alone 1 card" in await chat.tap("Undo", on=moved)
    assert schedules(world) == before


async def test_a_new_maximum_moves_only_the_cards_that_it_or_the_old_one_holds(world, chat):
    stock(world, (190, 200), (5, 20))
    world.sql("UPDATE cards SET stability = 200")
    await choose(chat, "Retention", "90")

    await choose(chat, "Maximum interval", "30")
    first = await chat.tap("Move due dates")
    assert schedules(world) == [(20, 30), (5, 20)]

    assert "1 card would come later" in await choose(chat, "Maximum interval", "100")
    await chat.tap("Move due dates")
    assert schedules(world) == [(90, 100), (5, 20)]

    assert "only the latest move" in (await chat.tap("Undo", on=first)).toast
    assert "I put back 1 due date." in await chat.say("/undo")
    assert schedules(world) == [(20, 30), (5, 20)]


async def test_going_back_to_auto_offers_each_cards_own_target(world, chat):
    stock(world, (50, 60))
    await choose(chat, "Retention", "70")
    await chat.tap("Move due dates")
    await chat.say("/stats")

    assert "Retention: Auto\n\nMove your existing due dates to match?\n1 card would come earlier" in await choose(
        chat, "Retention", "auto"
    )
    await chat.tap("Move due dates")
    assert 0 < schedules(world)[0][0] < 100


async def test_an_offer_lapses_with_its_setting_and_sm2_has_no_retention(world, chat):
    stock(world, (50, 100))
    offer = await choose(chat, "Retention", "80")
    await open_setting(chat, "Algorithm")
    await chat.tap("SM-2")

    assert "settings have changed" in (await chat.tap("Move due dates", on=offer)).toast
    assert "Move due dates" not in (await choose(chat, "Retention", "95")).buttons
    assert "Move due dates" in (await choose(chat, "Maximum interval", "60")).buttons
    assert schedules(world) == [(50, 100)]
