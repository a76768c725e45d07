import pytest

from tests.model_server import model_server
from tests.world import add, finish_day

GIL = ("Why do threads not speed up CPU-bound Python?", "The GIL lets one run at a time.", ["python"])


@pytest.fixture
async def model(world):
    async with model_server() as server:
        await world.restart(llm_base_url=server.url, llm_model="test", llm_daily_limit=3)
        yield server


async def test_without_a_model_the_topic_becomes_the_question(chat):
    assert "No language model is set up" in await chat.say("/add Python GIL #python")

    assert "Q: Python GIL\nA: a lock\n#python" in await chat.say("a lock")


async def test_a_draft_is_shown_before_it_is_saved(world, chat, model):
    model.reply_cards([GIL])

    draft = await chat.say("/add Python GIL")

    assert f"Q: {GIL[0]}\nA: {GIL[1]}\n#python" in draft
    assert draft.buttons == ["Save", "Edit", "Cancel"]
    assert world.count("cards") == 0
    assert "Saved" in await chat.tap("Save")


async def test_a_draft_is_checked_for_duplicates_first(chat, model):
    await chat.say(f"/add {GIL[0]} | a lock")
    model.reply_cards([GIL])

    assert "already have a similar card" in await chat.say("/add Python GIL")


async def test_a_replied_message_is_context_and_a_long_text_gives_several_drafts(world, chat, model):
    await chat.say("Threads share one interpreter lock. " * 30)
    article = next(message for message in chat.messages if not message.from_bot)
    model.reply_cards([GIL, ("What releases the GIL?", "Blocking I/O.", [])])

    drafts = await chat.say("/add", reply_to=article)

    assert "Threads share one" in str(model.requests[-1])
    assert "Draft 1 of 2" in drafts and "Draft 2 of 2" in drafts
    await chat.tap("Save", on=drafts.messages[0])
    await chat.tap("Cancel", on=drafts.messages[1])
    assert world.count("cards") == 1


async def test_a_failing_model_falls_back_to_asking(chat, model):
    model.reply("not JSON at all")

    assert "did not help" in await chat.say("/add Python GIL")
    assert "Saved" in await chat.say("a lock")


async def test_the_daily_cap_is_per_user_and_per_day(world, chat, model):
    for _ in range(5):
        model.reply_cards([GIL])
    for _ in range(3):
        await chat.say("/add Python GIL")

    assert "used today's drafts" in await chat.say("/add Python GIL")
    assert "Draft" in await world.chat(202).say("/add Python GIL")
    world.skip(days=1)
    assert "Draft" in await chat.say("/add Python GIL")


async def test_a_slow_model_blocks_nobody_and_steals_no_rating(world, chat, model):
    await add(chat, "a")
    model.hold()
    world.waits_for_jobs = False
    await chat.say("/add Python GIL")
    await chat.say("/review")
    await chat.tap("Show answer")

    model.release()
    world.waits_for_jobs = True
    await world.settle()

    assert "Write the answer" in chat.news().buttons
    assert "Round done" in await chat.say("good")


async def test_a_draft_in_progress_survives_a_restart(world, chat, model):
    model.hold()
    world.waits_for_jobs = False
    await chat.say("/add Python GIL")
    await model.asked.wait()
    await world.stop()
    model.reply_cards([GIL])
    model.reply_cards([GIL])
    model.release()
    world.waits_for_jobs = True

    await world.restart()

    assert GIL[0] in chat.screen


async def test_a_drill_asks_the_model_about_a_section(world, chat, model):
    await chat.upload("python.md", b"## GIL\nOne thread runs bytecode at a time.\n\n## Generators\nThey yield.\n")
    await chat.tap("Import")
    model.reply('{"question": "How many threads run bytecode at once?"}')

    assert "How many threads" in await chat.say("/drill python")
    assert "One thread runs bytecode" in await chat.tap("Show answer")
    assert "Generators" in await chat.tap("Easy")
    assert "Thinking" not in chat.screen
    assert "2 cards reviewed" in await finish_day(chat)
