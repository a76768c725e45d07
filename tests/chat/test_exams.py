import json
import threading
from datetime import date, timedelta

import pytest

from bot.model.stats import PAGE_SIZE
from bot.parsing.dates import read_day
from srs.exams import outlook
from tests.files import import_now
from tests.world import finish_day, finish_round, rate

TODAY = date(2026, 3, 2)


def stock(world, deck, count, due_in=None, stability=5, **more):
    """Import unseen cards, or seen ones that are due in so many days."""
    seen = {} if due_in is None else {"due": str(TODAY + timedelta(due_in)), "interval": stability}
    cards = [{"front": f"{deck} {more} {n}", "back": f"answer {n}", "deck": deck, **seen, **more} for n in range(count)]
    import_now(world, f"{deck}.json", json.dumps(cards))


async def digest(world, chat, days=1):
    world.now = (world.now // 86400 + days) * 86400 + 9 * 3600
    await world.sweep_at()
    return chat.news()


@pytest.mark.parametrize(
    ("typed", "day"),
    [
        ("2026-03-20", "2026-03-20"),
        ("in 5 weeks", "2026-04-06"),
        ("20 March", "2026-03-20"),
        ("Friday, 20th March", "2026-03-20"),
        ("in 2 weeks and 3 days", "2026-03-19"),
        ("20/3", "2026-03-20"),
        ("yesterday", "2026-03-01"),
        *((unclear, None) for unclear in ("20", "2027", "on the 20", "3/4", "3.4.2027", "May", "31 February", "soon")),
    ],
)
def test_dates_in_words(typed, day):
    assert read_day(typed, TODAY.toordinal()) == (day and date.fromisoformat(day).toordinal())


async def test_an_exam_says_what_the_pace_gives_and_offers_more_minutes(world, chat):
    stock(world, "Med", 400)
    stock(world, "Med", 3, suspended=True)

    shown = await chat.say("/exam med in 5 weeks")

    assert "The exam is on Mon 6 Apr, in 35 days." in shown
    assert "At your 5 minutes a day you will know about" in shown
    assert "It covers 400 cards" in shown
    assert "3 suspended cards are left out." in shown
    assert "minutes would give 95%." in shown
    assert "That meets your goal of 95%" in await chat.tap([b for b in shown.buttons if "min a day" in b][-1])
    assert "35 days left\nYou are on track" in await chat.say("/stats")
    assert "Med: 34 days left" in await digest(world, chat)


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        ("Med 2025-03-20", "20 March 2025 has passed"),
        ("Law 20 March", "no deck or tag called “Law”"),
        ("Med 20", "I cannot tell which day “20” is"),
        ("Med 2031-01-01", "over two years away"),
        ("20 March", "Name a deck or #tag"),
    ],
)
async def test_a_mistake_is_named_and_sets_nothing(world, chat, typed, answer):
    stock(world, "Med", 2)
    stock(world, "Art", 2)

    assert answer in await chat.say(f"/exam {typed}")
    assert "No exam is set" in await chat.say("/exam")


async def test_a_name_may_hold_a_number_and_an_unclear_one_is_asked_about(world, chat):
    stock(world, "Unit 5", 2)
    stock(world, "Unit 6", 3)

    assert "Unit 5\nThe exam is on Fri 20 Mar" in await chat.say("/exam Unit 5 March 20")
    await chat.say("/exam unit on 21 March")
    assert "Unit 6\nThe exam is on Sat 21 Mar" in await chat.tap("Unit 6")


async def test_an_exam_is_listed_changed_and_removed(world, chat):
    stock(world, "Med", 30)
    await chat.say("/exam Med")
    await chat.say("20 March")
    await chat.tap("Goal")
    assert "from 50 to 99" in await chat.say("100")
    assert "goal of 85%" in await chat.say("85%")
    await chat.tap("Date")
    await chat.say("in 10 days")

    assert "Med: 10 days left" in await chat.say("/exam")
    await chat.tap("Med")
    asked = await chat.tap("Remove")
    assert "No exam is set" in await chat.tap("Remove", on=asked)
    assert "10 new today" in await chat.say("/stats")


async def test_cards_are_reviewed_early_and_undo_puts_them_back(world, chat):
    stock(world, "Med", 12, due_in=2, stability=10)
    assert "Nothing due" in await chat.say("/review")
    await chat.say("/exam Med tomorrow")
    before = await chat.say("/stats")
    due = int(before.text.split("Due today: ")[1].split()[0])
    assert f"{due} due" in await chat.say("/decks")
    assert (await chat.say("/due")).text.count("• Med") == min(due, PAGE_SIZE) > 0

    await chat.say("/review")
    await rate(chat, "Good")
    await chat.tap("Undo")

    assert f"Due today: {due}\n" in await chat.say("/stats")
    assert "done for today" in await finish_day(chat)


async def test_the_eve_and_the_day_offer_the_weakest_cards(world, chat):
    stock(world, "Med", 40, due_in=300, stability=310)
    stock(world, "Med", 1, due_in=20, stability=30, tags=["weak"])
    await chat.say("/exam Med in 2 days")

    for days_left in ("tomorrow", "today"):
        assert f"the exam is {days_left}" in await digest(world, chat)
        assert "weak" in await chat.tap("Weakest cards")


async def test_other_decks_keep_their_reviews_and_give_up_new_cards(world, chat):
    stock(world, "Med", 100)
    stock(world, "Spanish", 4, due_in=0)
    stock(world, "Spanish", 20, tags=["new"])
    await chat.say("/exam Med in 2 weeks")

    assert "Your other decks keep their due cards, and give up" in await chat.say("/stats")
    await finish_day(chat)

    reviewed = "SELECT phase, count(*) FROM reviews WHERE card_id > 100 GROUP BY phase"
    assert world.sql(reviewed) == [("review", 4)]


async def test_the_bot_says_when_reviews_give_way_and_cards_are_left_uncovered(world, chat):
    stock(world, "Med", 300)
    stock(world, "Med", 3, priority=1)
    stock(world, "Spanish", 25, due_in=0)

    shown = await chat.say("/exam Med in 4 days")

    assert "those with the highest priority come first" in shown
    assert "some of those will wait" in shown
    assert "so today's plan leaves out 18 due cards" in await chat.say("/stats")
    assert "'priority': 1" in await chat.say("/review Med")
    assert "18 are still due, and can wait" in await finish_day(chat)


async def test_a_missed_week_replans(world, chat):
    stock(world, "Med", 110)
    assert "That meets your goal" in await chat.say("/exam Med in 25 days")
    await finish_day(chat)

    assert "17 days left\nYou are not on track for 95%" in await digest(world, chat, days=8)
    assert "minutes would give 95%" in await chat.say("/exam Med")


async def test_overlapping_exams_share_their_cards_and_the_day(world, chat):
    stock(world, "Med::Heart", 10, tags=["midterm"])
    stock(world, "Med::Lung", 10)
    await chat.say("/exam Med in 3 weeks")
    assert "shared with your other exams" in await chat.say("/exam #midterm tomorrow")

    await finish_day(chat)

    assert world.sql("SELECT count(*), count(DISTINCT card_id) FROM reviews WHERE card_id <= 10") == [(10, 10)]
    shown = await digest(world, chat, days=2)
    assert "#midterm: the exam is over" in shown
    assert "Med: 19 days left" in shown
    assert "still ahead" in (await chat.tap("Shelve #midterm")).toast


async def test_afterwards_there_is_no_pile_up(world, chat, monkeypatch):
    monkeypatch.setattr("bot.actions.exam_planning._MOVED_AT_ONCE", 100)
    stock(world, "Med", 150, due_in=-5)
    await chat.say("/exam Med today")

    for _ in range(3):
        world.skip(days=1)
        await finish_day(chat)

    assert world.sql("SELECT settled FROM exams") == [(1,)]
    assert 0 < world.count("reviews") <= 2 * 15
    fullest_day = world.sql("SELECT max(n) FROM (SELECT count(*) AS n FROM cards GROUP BY due)")[0][0]
    assert fullest_day <= 27  # a beginner's portion
    assert "Overdue: 0" in await chat.say("/stats")


@pytest.mark.parametrize("name", ["Med", "#final"])
async def test_one_tap_shelves_the_cards(world, chat, name):
    stock(world, "Med", 5, due_in=3, tags=["final"])
    await chat.say(f"/exam {name} today")
    await digest(world, chat)

    assert f"{name} is shelved" in await chat.tap(f"Shelve {name}")
    assert world.count("active_cards") == 0


async def test_exam_days_do_not_raise_the_later_pace(world, chat):
    stock(world, "Med", 40)
    await finish_day(chat)
    world.skip(days=1)
    await chat.say("/exam Med tomorrow")
    await chat.tap("Minutes")
    await chat.tap("30")
    await chat.tap("Start review")
    await finish_round(chat)
    assert world.count("reviews") == 30

    world.skip(days=2)

    assert "Your pace is 10 reviews a day" in await chat.say("/stats")


async def test_an_exam_follows_its_deck(world, chat):
    stock(world, "Med", 5)
    await chat.say("/exam Med in 3 days")
    await chat.say("/decks Med")
    await chat.tap("Rename")
    await chat.say("Medicine")
    await chat.tap("Pause")
    assert "5 cards are left out while their deck is paused" in await chat.say("/exam Medicine")
    assert "Show answer" not in (await chat.say("/review")).buttons

    await chat.say("/decks Medicine")
    await chat.tap("Resume")
    assert "Show answer" in (await chat.say("/review")).buttons

    await chat.say("/decks Medicine")
    await chat.tap("Delete")
    await chat.tap("Delete")
    assert "No exam is set" in await chat.say("/exam")


async def test_exams_travel_in_the_json_export_and_belong_to_their_owner(world, chat):
    stock(world, "Med", 5, tags=["final"])
    await chat.say("/exam #final in 9 days")
    await chat.say("/exam Med 20 March")
    await chat.tap("Goal")
    await chat.tap("90%")
    await finish_day(chat)
    world.skip(days=1)
    await chat.say("/export")
    file = (await chat.tap("JSON")).messages[-1].file
    friend = world.chat(202)
    assert "No exam is set" in await friend.say("/exam")

    await friend.upload(file.name, file.data)
    imported = await friend.tap("Import")

    assert (await friend.say("/exam")).text == (await chat.say("/exam")).text
    await friend.tap("Undo", on=imported)
    assert world.sql("SELECT count(*) FROM exams WHERE user_id = 202") == [(0,)]


async def test_the_chart_is_a_picture(world, chat):
    stock(world, "Med", 5)
    await chat.say("/exam Med in 3 weeks")

    assert (await chat.tap("Chart")).files[0].data.startswith(b"\x89PNG")


async def test_no_forecast_is_made_on_the_shared_thread(world, chat, monkeypatch):
    threads, demands = set(), outlook.demands

    def noted(*arguments):
        threads.add(threading.current_thread().name.partition("_")[0])
        return demands(*arguments)

    monkeypatch.setattr(outlook, "demands", noted)
    stock(world, "Med::Heart", 5, tags=["final"])
    for line in ("/exam Med in 3 days", "/exam #final tomorrow", "/pause", "/resume", "/exam Med"):
        await chat.say(line)
    await chat.tap("Minutes")
    await chat.tap("30")
    await digest(world, chat, days=2)

    assert threads == {"slow-read"}


async def test_a_near_exam_is_not_left_uncovered_for_a_larger_one(world, chat):
    stock(world, "Med", 500)
    stock(world, "Art", 30)
    await chat.say("/exam Med in 70 days")

    assert "There is no time" not in await chat.say("/exam Art in 8 days")


async def test_the_weeks_before_an_exam_have_a_digest_every_day(world, chat):
    stock(world, "Med", 5)
    await chat.say("/exam Med in 10 days")
    world.sql("UPDATE users SET ignored_digests = 20")

    for left in (9, 8):
        assert f"{left} days left" in await digest(world, chat)


async def test_an_exams_long_day_does_not_raise_the_question_of_minutes(world, chat):
    stock(world, "Med", 12)
    await chat.say("/exam Med tomorrow")
    await finish_day(chat)
    world.sql("UPDATE reviews SET milliseconds = 60000")
    world.skip(days=2)
    await chat.say("/add capital of Peru | Lima")

    assert "How many minutes" not in await finish_day(chat)


async def test_two_exams_on_the_same_cards_do_not_put_siblings_side_by_side(world, chat):
    await chat.say("\n".join(f"word {n} <-> meaning {n} #oral" for n in range(4)))
    await chat.tap("Import")
    await chat.say("/exam Main today")
    await chat.say("/exam #oral today")

    await chat.tap("Weakest cards")
    await finish_round(chat)

    notes = [
        note
        for (note,) in world.sql("SELECT note_id FROM reviews JOIN cards ON cards.id = card_id ORDER BY reviews.id")
    ]
    assert len(notes) >= 8 and len(set(notes[:4])) == 4
