"""Which new cards a day brings."""

from collections import Counter

import pytest

from bot.model.conversation import Verb
from tests.chat.test_deck_tree import stock
from tests.files import open_deck
from tests.world import add, finish_day, finish_round, open_setting, rate

GAPS = "/add " + " ".join(f"{{{{c{n}::gap{n}}}}}" for n in range(1, 7))


async def choose(chat, setting, value):
    await open_setting(chat, setting)
    await (chat.say if value.isdigit() else chat.tap)(value)


def started(world):
    """The deck of each card that has been introduced, in order."""
    return [
        name
        for (name,) in world.sql(
            """SELECT name FROM reviews JOIN cards ON cards.id = card_id JOIN decks ON decks.id = deck_id
            WHERE reviews.phase = 'new' ORDER BY reviews.id"""
        )
    ]


async def study(world, chat, days):
    for _ in range(days):
        await finish_day(chat, "Easy")
        world.skip(days=1)


@pytest.mark.parametrize("allowance", [1, 2])
async def test_top_level_decks_take_turns_from_day_to_day(world, chat, allowance):
    stock(world, {"Big::One": 30, "Big::Two": 30, "Small": 5, "Tiny": 4})
    await choose(chat, "New cards", str(allowance))

    await study(world, chat, 6 // allowance)

    assert started(world) == ["Big::One", "Small", "Tiny"] * 2


async def test_a_round_that_is_dealt_again_keeps_its_shares(world, chat):
    stock(world, {"A": 20, "B": 20})

    for _ in range(10):
        await chat.say("/review")
        await rate(chat, "Easy")

    assert started(world) == ["A", "B"] * 5


@pytest.mark.parametrize(("choice", "expected"), [("More", 6), ("Fewer", 3), ("None", 0), ("3 a day", 3), ("After", 0)])
async def test_a_decks_share_is_within_the_days_allowance(world, chat, choice, expected):
    stock(world, {"A::One": 2, "A::Two": 20, "B": 20})
    await choose(chat, "New cards", "9")
    await open_deck(chat, "A", "New cards", choice)

    await finish_day(chat, "Easy")

    assert Counter(name[0] for name in started(world)) == +Counter(A=expected, B=9 - expected)


async def test_more_and_fewer_inside_a_deck_mean_first_and_last(world, chat):
    stock(world, {"M::A": 1, "M::B": 1, "M::C": 1})
    await open_deck(chat, "M", "A", "New cards", "Fewer")
    await open_deck(chat, "M", "C", "New cards", "More")

    await finish_day(chat)

    assert started(world) == ["M::C", "M::B", "M::A"]


async def test_limits_nest_and_the_digest_and_summary_own_up_to_them(world, chat):
    stock(world, {"M::A": 20, "M::B": 20})
    await open_deck(chat, "M", "New cards", "3 a day")
    await open_deck(chat, "M", "A", "New cards")
    assert "M gives at most 3 a day in all" in await chat.say("1")
    assert "from 0 to 500" in await chat.say("501")

    await world.sweep_at("2026-03-03T09:00Z")
    assert "0 due, 3 new cards" in chat.screen and "Room for 10 new today" in chat.screen
    done = await finish_day(chat)

    assert started(world) == ["M::A", "M::B", "M::B"]
    assert "You are done for today" in done and "limits bring that down to 3" in done
    assert "37 new cards waiting. Your decks' limits keep them back" in done and done.buttons == ["Undo"]


async def test_a_limit_holds_for_cards_added_by_hand_and_for_learn_more(world, chat):
    await add(chat, *"abcdefg")
    await open_deck(chat, "Main", "New cards", "3 a day")
    assert "Card 1/3" in await chat.say("/review")
    await choose(chat, "New cards", "0")
    world.skip(days=1)

    assert "still learn 3 more cards" in await chat.say("/review")
    await chat.tap("Learn more")
    assert "3 cards reviewed" in await finish_round(chat) and "Learn more" not in chat.screen.buttons


async def test_shuffled_cards_come_from_all_through_the_deck(world, chat):
    stock(world, {f"M::{n}": 10 for n in range(10)})
    await open_deck(chat, "M", "New cards", "Shuffled")

    await finish_day(chat, "Easy")

    assert len(set(started(world))) > 4 and started(world) != sorted(started(world))


async def test_the_sample_comes_after_the_users_own_cards(world, chat):
    await chat.say("/start")
    await chat.press(*next((m, b) for m in chat.messages for b in m.buttons if b.data == Verb.SAMPLE))
    stock(world, {"Mine": 8}, priority=3)

    await finish_day(chat, "Easy")

    assert started(world) == ["Mine"] * 8 + ["Sample"] * 2


async def test_siblings_need_not_be_held_apart(world, chat):
    await chat.say(GAPS)
    await choose(chat, "Siblings apart", "Off")

    await chat.say("/review")
    await rate(chat, "Good")
    assert "Card 2/6" in await chat.say("/review")
    await finish_round(chat)
    world.skip(days=1)
    assert "Due today: 6" in await chat.say("/stats") and "6 due" in await chat.say("/decks")
    assert "6 cards reviewed" in await finish_day(chat)


async def test_held_apart_a_waiting_sibling_is_never_put_off_two_days_running(world, chat):
    await chat.say(GAPS)

    for _ in range(11):
        due = "Due today: 1" in await chat.say("/stats")
        assert ("· 1 due" in await chat.say("/decks")) == due
        assert ("Card 1/1 · new" not in await chat.say("/review")) == due
        assert "1 card reviewed" in await finish_round(chat) and "done for today" in chat.screen
        world.skip(days=1)

    assert len(started(world)) == 6
    assert world.sql("SELECT count(*) FROM reviews WHERE phase = 'review'") == [(5,)]


async def test_a_drill_takes_all_siblings(chat):
    await chat.say(GAPS)

    assert "6 left" in await chat.say("/drill main")
