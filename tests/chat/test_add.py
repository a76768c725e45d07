import pytest

from tests.world import add, add_waiting, finish_day, ogg, picture, rate


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("/add capital of Peru | Lima", "Q: capital of Peru\nA: Lima"),
        ("/add capital of Peru|Lima", "Q: capital of Peru\nA: Lima"),
        ("/add capital of Peru\nLima\non the coast", "Q: capital of Peru\nA: Lima\non the coast"),
        ("/add\ncapital of Peru\nLima", "Q: capital of Peru\nA: Lima"),
        ("/review add capital of Peru | Lima", "Q: capital of Peru\nA: Lima"),
        ("/add Peru | Lima #geo !1 #south-america", "Q: Peru\nA: Lima\npriority 1 · #geo #south-america"),
        ("/add white | #fff", "Q: white\nA: #fff"),
        ("/add white | #fff #css", "Q: white\nA: #fff\n#css"),
        ("/add not one | !1", "Q: not one\nA: !1"),
        ("/add first line of C | write `#include`", "Q: first line of C\nA: write #include"),
        ("/add who won | runner #1", "Q: who won\nA: runner #1"),
        ("/add what does `ls | wc` do | counts", "Q: what does ls | wc do\nA: counts"),
        ("/add std::vector<int> | a < b && c_d * 2", "Q: std::vector<int>\nA: a < b && c_d * 2"),
        ("/add P(A|B) | a conditional", "Q: P(A|B)\nA: a conditional"),
        ("/add Bitwise or?\na | b", "Q: Bitwise or?\nA: a | b"),
        ("/add bool([]) | False", "Q: bool([])\nA: False"),
        ("/add '; DROP TABLE cards; -- | <b>&amp;", "Q: '; DROP TABLE cards; --\nA: <b>&amp;"),
    ],
)
async def test_one_message_saves_a_card(chat, typed, expected):
    saved = await chat.say(typed)

    assert saved.text == f"Saved to Main\n{expected}"
    assert saved.rows[0] == ["Edit", "Undo"]


async def test_formatting_survives(chat):
    await chat.say("/add 🙂 **bold** and `a | b` | [a link](https://example.com/x)\n```python\nx = 1  #one\n```")
    await chat.say("/review")

    answer = await chat.tap("Show answer")

    assert "bold" in answer.formatted("bold")
    assert answer.formatted("code") == ["a | b"]
    assert answer.formatted("text_link") == ["a link"]
    assert answer.formatted("pre") == ["x = 1  #one"]


async def test_bare_add_asks_for_each_side_across_a_restart(world, chat):
    assert "What is the question?" in await chat.say("/add")
    assert "What is the answer?" in await chat.say("what does a | b do")
    await world.restart()

    assert "Q: what does a | b do\nA: pipes\n#shell" in await chat.say("pipes #shell")


async def test_cancel_drops_the_question(world, chat):
    await chat.say("/add")
    assert "Cancelled" in await chat.say("/cancel")

    assert "Hello!" in await chat.say("hello")
    assert world.count("notes") == 0


async def test_undo_removes_the_card_but_asks_once_it_has_progress(world, chat):
    saved = await chat.say("/add a | b")
    await chat.tap("Undo")
    await chat.tap("Undo", on=saved)
    assert world.count("cards") == 0

    saved = await chat.say("/add c | d")
    await finish_day(chat)
    assert "cannot be undone" in await chat.tap("Undo", on=saved)
    assert world.count("cards") == 1


@pytest.mark.parametrize(
    "again",
    [
        "capital of Peru | Lima",
        "What's the capital of PERU? | It is Lima",
        "captial of Peru | lima",
        "Peru capital | Lima",
    ],
)
async def test_a_duplicate_is_shown_and_asked_about(world, chat, again):
    await chat.say("/add capital of Peru | Lima")

    asked = await chat.say(f"/add {again}")

    assert "similar card\nQ: capital of Peru\nA: Lima" in asked
    assert world.count("cards") == 1
    await chat.tap("Save")
    await chat.tap("Save", on=asked)
    assert world.count("cards") == 2


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("capital of Peru | Lima", "capital of Cuba | Havana"),
        ("What is the capital of Iran? | Tehran", "What is the capital of Iraq? | Baghdad"),
        ("who made C | Ritchie", "who made C++ | Stroustrup"),
        ("7 x 8 | 56", "8 x 7 + 0 | 56"),
        ("is 1913 a leap year | no", "is 1914 a leap year | no"),
        ("source of vitamin A | carrots", "source of vitamin C | oranges"),
        ("él | he", "el | the"),
        ("{{c1::Lima}} is in Peru", "{{c1::Cusco}} is in Peru"),
    ],
)
async def test_lookalikes_are_not_duplicates(chat, one, other):
    await chat.say(f"/add {one}")

    assert "Saved" in await chat.say(f"/add {other}")


async def test_five_cards_a_day_bypass_the_allowance_and_the_rest_go_first(world, chat):
    await add_waiting(chat, 30)
    await finish_day(chat)

    await add(chat, *"abcdefg")

    assert "5 cards reviewed" in await finish_day(chat)
    assert "Waiting: 22" in await chat.say("/stats")
    world.skip(days=1)
    await chat.say("/review")
    assert "question f" in await rate(chat, *["Good"] * 15)


async def test_a_cloze_makes_a_card_for_each_gap(world, chat):
    assert "fill in the gap · 2 cards" in await chat.say("/add ||Lima|| is the capital of ||Peru|| | on the coast")

    assert "[…] is the capital of Peru" in await chat.say("/review")
    answer = await chat.tap("Show answer")
    assert "Lima is the capital of Peru\n\non the coast" in answer
    assert not answer.formatted("spoiler")
    await chat.tap("Easy")
    world.skip(days=1)
    assert "Lima is the capital of […]" in await chat.say("/review")


async def test_a_cloze_inside_code_is_hidden_and_hints_show(chat):
    await chat.say("/add `{{c1::std::move}}(x)` casts to an {{c1::rvalue::kind}}")

    assert "[…](x) casts to an [kind]" in await chat.say("/review")
    assert "std::move(x) casts to an rvalue" in await chat.tap("Show answer")


@pytest.mark.parametrize(("tapped", "verdict", "rating"), [("False", "Right", 3), ("True", "Not quite", 1)])
async def test_true_or_false_takes_one_tap(world, chat, tapped, verdict, rating):
    await chat.say("/add tf: Bats are blind | false, they see well")
    await add(chat, "b")
    question = await chat.say("/review")

    shown = await chat.tap(tapped)
    await chat.tap(tapped, on=question)

    assert f"{verdict}: Bats are blind\nFalse. They see well" in shown
    assert "question b" in shown
    assert world.sql("SELECT rating FROM reviews") == [(rating,)]


async def test_media_on_both_sides_outlives_a_change_of_token(world, chat):
    await chat.say("/add")
    await chat.upload("flag.jpg", picture(), kind="photo")
    await chat.upload("say.ogg", ogg(), kind="voice", caption="Peru")
    await add(chat, "b")
    await world.stop()
    world.api = type(world.api)("777:OTHER", world.api.clock)
    await world.start()
    chat = world.chat()

    assert [file.data for file in (await chat.say("/review")).files] == [picture()]
    assert [file.kind for file in (await chat.tap("Show answer")).files] == ["voice", "photo"]
    assert "question b" in await chat.tap("Good")
    assert not [message for message in chat.messages if message.file]


async def test_a_double_tap_on_a_photo_card_leaves_one_screen(world, chat):
    await chat.upload("flag.jpg", picture(), kind="photo", caption="/add which flag | Peru")
    await add(chat, "b")
    await chat.say("/review")
    answer = await chat.tap("Show answer")

    await chat.tap("Good", wait=False)
    await chat.tap("Good", on=answer)

    assert sum("Card 2/2" in message.text for message in chat.messages) == 1
    assert world.count("reviews") == 1


async def test_an_album_lands_on_one_side(chat):
    await chat.say("/add")
    await chat.upload("1.jpg", picture("red"), kind="photo", media_group="7", wait=False)
    await chat.upload("2.jpg", picture("blue"), kind="photo", media_group="7")

    assert "Q: [photo] [photo]\nA: flags" in await chat.say("flags")


async def test_a_long_answer_arrives_in_parts_and_can_all_be_read(world, chat):
    lines = [f"line {number} 🙂 of the answer" for number in range(260)]
    await chat.say("/add long one | ```\ncode block\n```\n" + "\n".join(lines) + " #long")
    await add(chat, "b")
    assert world.count("cards") == 2

    assert "#long" in await chat.say("/review")
    answer = await chat.tap("Show answer")

    assert all(line in answer for line in lines)
    assert answer.formatted("pre") == ["code block"]
    await chat.tap("Good")
    assert not [message for message in chat.messages if message.from_bot and "line 200" in message.text]


async def test_a_photo_with_a_long_answer_can_be_read_and_rated(chat):
    await chat.say("/add")
    await chat.upload("x.jpg", picture(), kind="photo")
    await chat.say("word " * 299 + "final")
    await chat.say("/review")

    answer = await chat.tap("Show answer")

    assert answer.files and "word final" in answer
    assert "Round done" in await chat.tap("Good")


async def test_latex_is_drawn(chat):
    await chat.say(r"/add Roots of a quadratic | $$x = \frac{-b \pm \sqrt{|b^2 - 4ac|}}{2a}$$")
    await chat.say("/review")

    answer = await chat.tap("Show answer")

    assert answer.files[0].data.startswith(b"\x89PNG")
    assert "frac" not in answer


async def test_plain_lines_preview_as_cards(world, chat):
    assert (await chat.say("perro | dog")).buttons == ["Save", "Edit", "Cancel"]
    assert world.count("cards") == 0
    await chat.tap("Edit")
    await chat.tap("Answer")
    await chat.say("hound")

    assert "Q: perro\nA: hound" in await chat.tap("Save")


async def test_a_table_in_a_rich_message_is_read(chat):
    rows = [[{"text": "uno"}, {"text": "one"}], [{"text": "dos"}, {"text": "two"}]]

    shown = await chat.send({"rich_message": {"blocks": [{"type": "table", "cells": rows}]}})

    assert "uno → one\n• dos → two" in shown


PROSE = "The mitochondria make most of a cell's ATP."


async def test_prose_gets_one_offer_a_day_and_none_after_a_no(world, chat):
    assert "Save that as a flashcard?" in await chat.say(PROSE)
    assert "flashcard?" not in await chat.say(PROSE)
    world.skip(days=1)
    assert "flashcard?" in await chat.say(PROSE, forwarded=True)
    await chat.tap("No")
    world.skip(days=1)
    assert "flashcard?" not in await chat.say(PROSE)


async def test_an_accepted_suggestion_records_its_source(world, chat):
    await chat.say(PROSE)
    await chat.tap("Yes")

    assert f"Q: What makes ATP?\nA: {PROSE}" in await chat.say("What makes ATP?")
    assert world.sql("SELECT source FROM notes") == [("suggested",)]


async def test_there_are_no_offers_during_a_review(chat):
    await add(chat, "a")
    await chat.say("/review")
    await chat.say("/stats")

    assert (await chat.say(PROSE)).buttons == ["Continue", "Make a card of it"]


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("/add Q: what is DNA?\nA: a molecule", "Q: what is DNA?\nA: a molecule"),
        ("/add 猫｜ねこ", "Q: 猫\nA: ねこ"),
        ("/add tf: The sky is blue | yes", "Q: The sky is blue\nA: True.\ntrue/false"),
        ("/add True or false? Cats bark | F", "Q: Cats bark\nA: False.\ntrue/false"),
        ("/add tf idf | a weighting", "Q: tf idf\nA: a weighting"),
        ("/add two ways - which?\nfirst - this", "Q: two ways - which?\nA: first - this"),
    ],
)
async def test_other_ways_of_writing_a_card(chat, typed, expected):
    assert (await chat.say(typed)).text == f"Saved to Main\n{expected}"


@pytest.mark.parametrize(
    ("typed", "cards"),
    [
        ("/add dog - Hund\ncat - Katze\nmouse - Maus", 3),
        ("/add dog | Hund\ncat | Katze", 2),
        ("dog <-> Hund\ncat <-> Katze", 4),
        ("dog | Hund #pets !1\ncat | Katze", 2),
    ],
)
async def test_a_card_on_each_line_is_a_list(world, chat, typed, cards):
    assert "• dog → Hund\n" in await chat.say(typed)

    assert f"{cards} added" in await chat.say("yes")


async def test_a_list_never_overwrites_a_card_made_by_hand(chat):
    await chat.say("/add bank | the side of a river")

    assert "2 to add" in await chat.say("bank | Geldinstitut\nsun | Sonne")
    await chat.tap("Import")
    assert "sun: Sonne / die Sonne" in await chat.say("sun | die Sonne\nmoon | der Mond")
    assert "1 added, 1 updated" in await chat.tap("Update")
    assert "the side of a river" in await chat.say("/find river")


async def test_undo_straight_after_adding_takes_back_the_card_and_not_a_rating(world, chat):
    await add(chat, "a")
    await finish_day(chat)
    await add(chat, "b")

    await chat.say("/undo")

    assert (world.count("cards"), world.count("reviews")) == (1, 1)


async def test_a_photo_sent_unasked_can_become_a_question(chat):
    await chat.upload("x.jpg", picture(), kind="photo")
    await chat.tap("Write the answer")

    assert "Q: [photo]\nA: Peru" in await chat.say("Peru")


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("/add tf: B-cells make antibodies | T-cells do not", "begins with true or false"),
        ("/add What is |x|?\nIt is |x| = x for x>0", "Q: What is |x|?\nA: It is |x| = x for x>0"),
        ("1. perro <-> dog\n2. gato <-> cat", "4 to add\n\n• perro → dog\n• gato → cat"),
        ("Spanish:\nperro <-> dog\ngato | cat", "• perro → dog\n• gato → cat"),
        ("perro ｜ dog\ngato ｜ cat", "• perro → dog\n• gato → cat"),
    ],
)
async def test_text_that_only_looks_like_other_syntax(chat, typed, expected):
    assert expected in await chat.say(typed)


async def test_a_list_that_arrives_in_parts_is_one_import(chat):
    await chat.say("\n".join(f"a rather long question {n} | and its answer {n}" for n in range(200)))

    assert "200 added" in await chat.say("yes")
