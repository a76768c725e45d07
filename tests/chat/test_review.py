import pytest

from bot.views.wording import interval
from tests.world import add, add_waiting, finish_day, finish_round, open_setting, picture, rate


async def test_a_card_from_question_to_summary(chat):
    await chat.say("/add capital of Peru | Lima #geo")

    question = await chat.say("/review")
    answer = await chat.tap("Show answer")
    summary = await chat.tap("Good")

    assert question.text == "Card 1/1 · new · Main\n#geo\ncapital of Peru"
    assert "Lima" in answer
    assert list(answer.styles.values())[:4] == ["red", None, "blue", "green"]
    assert answer.buttons[:3] == ["Again · soon", "Hard · soon", "Good · 1d"]
    assert summary.text.startswith("Good: that card returns tomorrow.\n\n")
    assert "1 card reviewed\nAgain 0 · Hard 0 · Good 1 · Easy 0\n\n" in summary
    assert "Due tomorrow: 1\nRest of this week: 0 · Later: 0" in summary


async def test_a_tap_is_one_edit_and_one_answer(world, chat):
    await add(chat, "a", "b")
    await chat.say("/review")
    for label in ("Show answer", "Good"):
        world.api.calls.clear()
        await chat.tap(label)
        methods = sorted(call.method for call in world.api.calls if call.method != "getUpdates")
        assert methods == ["answerCallbackQuery", "editMessageText"]


async def test_each_button_gives_the_interval_on_its_label(world, chat):
    await add(chat, "a")
    for rating in ("Easy", "Good", "Hard", "Easy", "Good"):
        await chat.say("/review")
        label = next(each for each in (await chat.tap("Show answer")).buttons if each.startswith(rating))
        await chat.tap(rating)
        [(days,)] = world.sql("SELECT due - last_day FROM cards")
        assert label == f"{rating} · {interval(days)}"
        world.skip(days=days)


async def test_a_double_tap_rates_once_and_skips_nothing(world, chat):
    await add(chat, "a", "b")
    await chat.say("/review")
    answer = await chat.tap("Show answer")

    await chat.tap("Good", on=answer, wait=False)
    await chat.tap("Good", on=answer)
    await chat.tap("Show answer")
    await chat.tap("Good", on=answer)

    assert "answer b" in chat.screen
    assert world.count("reviews") == 1
    assert sum(call.method == "answerCallbackQuery" and call.status == 200 for call in world.api.calls) == 5
    assert "question a" in await chat.tap("Undo")


async def test_show_answer_twice_is_harmless(chat, caplog):
    await add(chat, "a")
    question = await chat.say("/review")
    await chat.tap("Show answer")
    await chat.tap("Show answer", on=question)

    assert "answer a" in chat.screen
    assert not caplog.records


async def test_a_rating_button_from_before_an_undo_is_stale(world, chat):
    await add(chat, "a", "b")
    await chat.say("/review")
    answer = await chat.tap("Show answer")
    after = await chat.tap("Good")
    await chat.tap("Undo")
    await chat.tap("Show answer")

    await chat.tap("Good", on=answer)

    assert world.count("reviews") == 0
    await chat.tap("Easy")
    await chat.tap("Undo", on=after)
    assert world.count("reviews") == 1


async def test_undo_from_the_summary_restores_everything(world, chat):
    await add_waiting(chat, 12)
    await finish_day(chat)
    world.skip(days=1)
    await chat.say("/review")
    before = world.sql("SELECT * FROM cards"), world.sql("SELECT * FROM reviews")
    await rate(chat, "Again")
    await finish_round(chat, "Easy")

    while "Undo" in chat.screen.buttons:
        await chat.tap("Undo", on=chat.screen)

    assert (world.sql("SELECT * FROM cards"), world.sql("SELECT * FROM reviews")) == before
    assert "Card 1/12" in chat.screen


async def test_the_undo_command_reaches_into_an_earlier_round(chat):
    await add(chat, "a")
    await finish_day(chat)
    await add(chat, "b")
    await finish_day(chat)

    assert "question b" in await chat.say("/undo")
    assert "question a" in await chat.say("/undo")
    assert "no rating" in await chat.say("/undo")


@pytest.mark.parametrize(("rating", "others"), [("Again", 2), ("Hard", 4)])
async def test_a_missed_new_card_returns_after_some_others(chat, rating, others):
    await add(chat, *"abcdefg")
    await chat.say("/review")

    shown = await rate(chat, rating, *["Good"] * others)

    assert "Card 1/7 · repeat · Main\nquestion a" in shown
    assert "1 card needed another try" in await finish_round(chat)


async def test_a_failed_card_returns_at_once_when_alone_and_later_that_day(world, chat):
    await add(chat, "a")
    await chat.say("/review")

    shown = await rate(chat, "Again")
    assert "Forgetting is normal" in shown
    assert "question a" in shown

    world.skip(hours=5)
    assert "Due today: 1" in await chat.say("/stats")
    assert "question a" in await chat.say("/review")


@pytest.mark.parametrize("attempt", ["Lima", "good", "3", "a | b"])
async def test_any_text_before_the_reveal_is_an_attempt(world, chat, attempt):
    await add(chat, "a")
    question = await chat.say("/review")

    answer = await chat.say(attempt)

    assert f"answer a\n\nYou said: {attempt}" in answer
    assert answer.messages[0].id == chat.messages[-1].id
    assert not next(message for message in chat.messages if message.id == question.messages[0].id).keyboard
    assert world.count("reviews") == 0


@pytest.mark.parametrize(
    ("words", "rating"), [("Nailed it!!", 4), ("got it", 3), ("not easy", 2), ("no idea", 1), ("2", 2)]
)
async def test_words_rate_after_the_reveal(world, chat, words, rating):
    await add(chat, "a")
    await chat.say("/review")
    await chat.tap("Show answer")

    await chat.say(words)

    assert world.sql("SELECT rating FROM reviews") == [(rating,)]


async def test_unclear_words_are_asked_about(world, chat):
    await add(chat, "a")
    await chat.say("/review")
    await chat.tap("Show answer")

    assert "could not tell" in await chat.say("hard drive")
    assert world.count("reviews") == 0
    await chat.say("good")
    assert world.count("reviews") == 1


@pytest.mark.parametrize("interruption", ["/stats", "/nonsense", "/rate", None])
async def test_text_never_rates_after_a_command_or_half_an_hour(world, chat, interruption):
    await add(chat, "a")
    await chat.say("/review")
    await chat.tap("Show answer")
    await chat.say(interruption) if interruption else world.skip(minutes=31)

    assert (await chat.say("good")).buttons == ["Continue"]
    assert world.count("reviews") == 0
    assert "answer a" in await chat.tap("Continue")
    await chat.say("good")
    assert world.count("reviews") == 1


async def test_a_review_survives_a_restart(world, chat):
    await add(chat, "a", "b")
    await chat.say("/review")
    await chat.tap("Show answer")

    await world.restart()

    assert "Card 2/2" in await chat.say("got it")


async def test_due_cards_come_first_and_priority_one_before_the_rest(world, chat):
    await add(chat, "plain")
    await chat.say("/add question urgent | x !1")
    await finish_day(chat)
    world.skip(days=1)
    await chat.say("/add question fresh | y !1")

    assert "question urgent" in await chat.say("/review")
    assert "question plain" in await rate(chat, "Good")
    assert "question fresh" in await rate(chat, "Good")


async def test_new_first_is_a_setting(world, chat):
    await add(chat, "old")
    await finish_day(chat)
    world.skip(days=1)
    await add(chat, "fresh")
    await open_setting(chat, "Order")
    await chat.tap("New first")

    assert "question fresh" in await chat.say("/review")


async def test_a_round_is_twenty_cards_and_offers_the_rest(chat):
    await add_waiting(chat, 40)
    await open_setting(chat, "New cards")
    await chat.say("25")

    assert "Card 1/20" in await chat.say("/review")
    assert "5 more today" in await finish_round(chat)
    assert "Card 1/5" in await chat.tap("Continue")


async def test_nothing_due_says_when_and_why_and_offers_more(chat):
    await add_waiting(chat, 30)
    await finish_day(chat)

    shown = await chat.say("/review")

    assert "The next card is due tomorrow" in shown
    assert "20 new cards waiting.\n10 new today: " in shown
    assert "Card 1/10 · new" in await chat.tap("Learn more cards (10)")


async def test_a_review_keeps_to_a_tag_or_a_deck(chat):
    await chat.say("/add uno | one #Spanish")
    await chat.say("/add eins | one #german")

    assert "Card 1/1 · new · Main\n#german\neins" in await chat.say("/review german")
    assert "Card 1/1 · new · Main\n#Spanish\nuno" in await chat.say("/review #spanish")
    assert "Card 1/2" in await chat.say("/review main")
    assert "no deck or tag called “french”" in await chat.say("/review french")


async def test_siblings_take_turns_and_the_counts_agree(world, chat):
    await chat.say("/add dog <-> Hund")
    assert "1 card reviewed" in await finish_day(chat)
    assert "Learn more" not in chat.screen.buttons
    world.sql("UPDATE cards SET (phase, due, last_day, stability, difficulty) = ('review', 739678, 739670, 5, 5)")
    world.skip(days=1)

    assert "Due today: 1\n" in await chat.say("/stats")
    assert "Card 1/1 · Main\ndog" in await chat.say("/review")
    assert "Due tomorrow: 1" in await rate(chat, "Easy")
    assert "Due today: 0\n" in await chat.say("/stats")
    assert "Coming later: 2\n1 card is not listed" in await chat.say("/due all")
    world.skip(days=1)
    assert "Card 1/1 · Main\nHund" in await chat.say("/review")


async def test_a_new_card_waits_while_its_sibling_is_due(world, chat):
    await chat.say("/add dog <-> Hund")
    await finish_day(chat)
    world.skip(days=1)

    assert "1 card reviewed" in await finish_day(chat, "Easy")
    world.skip(days=1)
    assert "Card 1/1 · new · Main\nHund" in await chat.say("/review")


@pytest.mark.parametrize("damage", ["missing picture", "broken record", "refused by Telegram"])
async def test_a_card_that_cannot_be_shown_is_named_and_skipped(world, chat, damage):
    await chat.upload("x.jpg", picture(), kind="photo", caption="/add which flag | Peru")
    await add(chat, "b")
    if damage == "missing picture":
        next(world.home.all_media.glob("*/*")).unlink()
    elif damage == "broken record":
        world.sql("UPDATE notes SET content = '{' WHERE id = 1")
    else:
        world.api.fail("sendPhoto", 400, "Bad Request: IMAGE_PROCESS_FAILED", times=2)

    shown = await chat.say("/review")

    assert f"could not show “{'Damaged card 1' if damage == 'broken record' else 'which flag'}”" in shown
    assert "Card 1/1 · new · Main\nquestion b" in shown
    assert "done for today" in await rate(chat, "Good")


async def test_sm2_gives_its_textbook_intervals_and_switching_loses_nothing(world, chat):
    await add(chat, "a")
    await open_setting(chat, "Algorithm")
    await chat.tap("SM-2")
    await open_setting(chat, "Memory figures")
    await chat.tap("On")
    for days in (1, 6, 15, 38, 95):
        assert f"→ {days}d" in (shown := await finish_day(chat))
        world.skip(days=days)
    assert "ease 2.50" in shown

    await open_setting(chat, "Algorithm")
    await chat.tap("FSRS")

    assert "Interval: 95d → " in await finish_day(chat)
    assert world.sql("SELECT interval > 150, reviews FROM cards") == [(1, 6)]


async def test_the_maximum_interval_holds(chat):
    await add(chat, "a")
    await open_setting(chat, "Maximum interval")
    await chat.say("3 days")
    await chat.say("/review")

    assert "Easy · 3d" in (await chat.tap("Show answer")).buttons


async def test_after_the_first_week_a_new_good_waits_longer(world, chat):
    await add(chat, "a")
    await finish_day(chat, "Easy")
    world.skip(days=7)
    await chat.say("/add late | comer #late")
    await chat.say("/review late")

    assert "Good · 1d" not in (await chat.tap("Show answer")).buttons


async def test_a_timed_round_fits_and_leaves_priority_three_for_last(world, chat):
    await chat.say("/add question minor | x !3")
    await finish_day(chat)
    world.skip(days=1)
    await add(chat, *"abcdefg")

    assert "Card 1/5 · new" in await chat.say("/review 1m")
    world.skip(seconds=40)
    await rate(chat, "Good")
    world.skip(seconds=40)
    assert "2 cards reviewed" in await rate(chat, "Good")


async def test_an_eighth_lapse_is_explained_and_misses_while_learning_do_not_count(world, chat):
    await add(chat, "a")
    await chat.say("/review")
    await rate(chat, *["Again"] * 9, "Good")
    for _ in range(8):
        world.skip(days=5)
        await chat.say("/review")
        shown = await rate(chat, "Again")
        if "Keep" not in shown.buttons:
            await rate(chat, "Again", "Good")

    assert "has slipped 8 times" in shown
    assert shown.buttons[:3] == ["Edit", "Suspend", "Keep"]
    assert "question a" in await chat.tap("Keep")
    assert "Round done" in await chat.tap("Suspend", on=shown)
    assert "Suspended: 1" in await chat.say("/stats")
