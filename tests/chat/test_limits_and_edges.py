import pytest

from bot.content.notes import MAX_TAGS
from tests.files import export_now, held, import_now, open_card
from tests.world import add


def tags(number, mark=""):
    return " ".join(f"{mark}t{n}" for n in range(number))


async def edit_a_cloze_draft(chat, card):
    await chat.say(f"/add {card}")
    await chat.say(f"/add {card}")  # a twin waits as a draft
    await chat.tap("Edit")
    await chat.tap("Question")
    return await chat.say("What is the capital of Peru?")


async def test_a_cloze_draft_edited_into_plain_text_asks_for_its_answer(chat):
    assert "What is the answer?" in await edit_a_cloze_draft(chat, "{{c1::Lima}} is in Peru")
    assert "Q: What is the capital of Peru?\nA: Lima" in await chat.say("Lima")


async def test_a_cloze_draft_with_an_answer_becomes_a_plain_card(chat):
    await edit_a_cloze_draft(chat, "{{c1::Lima}} is in Peru | on the coast")
    saved = await chat.tap("Save")

    assert "Q: What is the capital of Peru?\nA: on the coast" in saved and "fill in the gap" not in saved


@pytest.mark.parametrize("format", ["json", "zip", "apkg", "md", "csv", "log"])
async def test_an_export_of_nothing_is_a_sentence(chat, format):
    shown = await chat.say(f"/export {format}")

    assert "no cards to export" in shown and not shown.files


async def test_too_many_typed_tags_are_refused_and_the_question_stays_open(world, chat):
    assert f"301 tags, and the most is {MAX_TAGS}" in await chat.say(f"/add q | a {tags(301, '#')}")
    await chat.say("/add q |")
    assert "301 tags" in await chat.say(f"a {tags(301, '#')}")
    assert "Saved" in await chat.say(f"a {tags(300, '#')}")

    await open_card(chat, "q", "Edit")
    assert "301 tags" in await chat.say(f"q | b {tags(301, '#')}")
    await chat.tap("Tags")
    assert "301 tags" in await chat.say(tags(301))
    assert world.count("note_tags") == 300


async def test_a_file_or_a_list_with_too_many_tags_keeps_the_card_and_says_so(world, chat):
    medical = " ".join(f"AK_Step1::{'Chapter::' * 15}{n}" for n in range(150))
    report = import_now(world, "a.csv", f"front,back,tags\nq,a,{tags(5000)}\nr,b,{medical}\n")
    await chat.say(f"uno | one {tags(400, '#')}\ndos | two")

    assert "first 300 of its 400 tags" in await chat.tap("Import")
    assert [problem.reason for problem in report.problems] == ["only the first 300 of its 5,000 tags were kept"]
    assert (world.count("cards"), world.count("note_tags")) == (4, 300 + 150 + 300)


async def test_a_note_that_already_has_more_tags_can_be_edited_and_comes_back_whole(world, chat):
    await add(chat, "a")
    world.sql("UPDATE notes SET tags = ?", '["' + tags(400).replace(" ", '", "') + '"]')

    await open_card(chat, "question", "Edit")
    assert "Saved" in await chat.say("question | changed")

    for user, name in enumerate(("all.json", "all.md", "all.csv"), 202):
        import_now(world, name, export_now(world, name), user)
        assert held(world, user)[0][0][3] == held(world)[0][0][3]
