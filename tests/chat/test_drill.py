import re

from tests.world import add, add_waiting, finish_day, finish_round, rate


def schedule(world):
    return [world.sql(f"SELECT * FROM {table}") for table in ("cards", "reviews", "plans")]


async def test_a_drill_touches_no_schedule_and_leaves_only_a_level(world, chat):
    await add(chat, "a", "b", "c")
    before = schedule(world)

    await chat.say("/drill main")
    await rate(chat, "Again", "Easy")
    end = await finish_round(chat)

    assert "Drill done: 3 cards\n1 card needed another try" in end
    assert "Main: Grounded\nCame easily: “question b”, “question c”\nNeeds practice: “question a”" in end
    assert schedule(world) == before
    assert (world.count("drills"), world.count("levels")) == (0, 1)


async def test_steps_are_measured_in_cards(chat):
    await add_waiting(chat, 14)
    shown = await chat.say("/drill word")
    order = []
    for rating in ["Again", "Hard", "Good"] + ["Easy"] * 9:
        order.append(int(re.search(r"\nword (\d+)", shown.text)[1]))
        shown = await rate(chat, rating)

    assert (order.index(0, 1), order.index(1, 2), order.index(2, 3)) == (3, 6, 11)


async def test_good_twice_graduates(chat):
    await add(chat, "a")

    assert "step 1/2" in await chat.say("/drill main")
    assert "step 2/2" in await rate(chat, "Good")
    assert "step 1/2" in await rate(chat, "Again")
    assert "Drill done" in await rate(chat, "Good", "Good")


async def test_an_interrupted_drill_resumes_and_takes_words(world, chat):
    await add(chat, "a", "b")
    await chat.say("/drill main")
    answer = await chat.say("my guess")
    await chat.say("nailed it")
    await chat.tap("Easy", on=answer)
    await world.restart()
    world.skip(days=2)

    assert "1 left · step 1/2\nquestion b" in await chat.say("/drill")


async def test_bare_drill_offers_a_placement_and_then_the_weakest_topics(world, chat):
    for number in range(5):
        await chat.say(f"/add verb {number} | x #verbs")
        await chat.say(f"/add noun {number} | y #nouns")
    await chat.say("/decks")

    assert "no levels yet" in await chat.say("/drill")
    assert world.count("drills") == 0
    shown = await chat.tap("Start placement")
    while "Show answer" in shown.buttons:
        shown = await rate(chat, "Easy" if "\nnoun" in shown else "Again")

    assert "#nouns: Fluent" in shown and "#verbs: Blank" in shown
    assert (await chat.say("/drill")).buttons[0] == "#verbs"
    assert "Drill: #verbs" in await chat.tap("#verbs")


async def test_reviews_move_a_level(world, chat):
    await add(chat, "a", "b")
    assert "Main: Blank" in await chat.say("/levels")
    await chat.say("/review")
    await rate(chat, "Again", "Good", "Good")
    assert "Main: Glimpsed\nCame easily: “question b”\nNeeds practice: “question a”" in await chat.say("/levels")

    for _ in range(5):
        world.skip(days=30)
        await finish_day(chat)

    assert "Main: Fluent" in await chat.say("/levels")


async def test_undo_in_a_drill_leaves_real_reviews_alone(world, chat):
    await add(chat, "a")
    await finish_day(chat)
    await chat.say("/drill main")

    assert "nothing to undo" in await chat.say("/undo")
    assert world.count("reviews") == 1


async def test_a_drill_stopped_early_speaks_only_for_its_cards_and_neglect_lowers_a_level(world, chat):
    await add(chat, *"abcde")
    await finish_day(chat, "Easy")
    await chat.say("/drill main")
    await rate(chat, "Again")
    assert "Main: Grounded" in await chat.tap("Stop")

    world.skip(days=12)
    await finish_day(chat, "Easy")
    assert "Main: Fluent" in await chat.say("/levels")
    world.skip(days=400)
    assert "Main: Fluent" not in await chat.say("/levels")


async def test_levels_list_decks_and_then_tags_with_their_numbers_in_order(chat):
    await chat.upload("course.csv", b"front,back,deck,tags\nuno,one,Unit 10,week10\ndos,two,Unit 2,week2\n")
    await chat.tap("Import")

    names = re.findall(r"(Unit \d+|#week\d+):", (await chat.say("/levels")).text)

    assert names == ["Unit 2", "Unit 10", "#week2", "#week10"]
