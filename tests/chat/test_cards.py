import pytest

from tests.world import add, add_waiting, finish_day, picture, rate


async def open_card(chat, query):
    await chat.say(f"/find {query}")
    return await chat.tap("1")


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("CAFE", "café"),
        ("straße", "STRASSE"),
        ("東京", "東京タワーは高い"),
        ("タワー", "東京タワーは高い"),
        ("高", "東京タワーは高い"),
        ("offee drink", "café"),
        ("#food", "café"),
        ('"100% *"', "odd"),
    ],
)
async def test_search_ignores_case_and_accents_and_finds_substrings(chat, query, found):
    for card in ("café | a coffee to drink #food", "STRASSE | street", "東京タワーは高い | tall", "odd | 100% * NEAR("):
        await chat.say(f"/add {card}")

    assert f"1 card found. Tap a number to open one.\n\n1. {found}" in await chat.say(f"/find {query}")


async def test_search_pages_and_filters(world, chat):
    await add_waiting(chat, 20)
    assert "20 cards found · page 1 of 3" in await chat.say("/find meaning deck:main")
    await chat.tap("Next")
    assert "9. word 11" in chat.screen
    await chat.tap("9")
    await chat.tap("Suspend")
    assert "1. word 11" in await chat.say("/find is:suspended")

    await finish_day(chat)
    world.skip(days=1)
    await chat.say("/review")
    await rate(chat, "Again")
    assert "1 card found" in await chat.say("/find is:struggling")
    assert "no filter is:odd" in await chat.say("/find is:odd")


async def test_fixing_a_typo_in_mid_review_keeps_history_and_place(world, chat):
    await add(chat, "a", "b")
    await finish_day(chat)
    world.skip(days=1)
    await chat.say("/review")
    await rate(chat, "Good")
    await chat.tap("Show answer")
    before = world.sql("SELECT * FROM cards"), world.sql("SELECT * FROM reviews")

    await chat.tap("⋯ More")
    await chat.tap("Edit")
    await chat.tap("Answer")
    shown = await chat.say("a | better answer")

    assert shown.text.startswith("Card 2/2") and "a | better answer" in shown
    assert (world.sql("SELECT * FROM cards"), world.sql("SELECT * FROM reviews")) == before
    assert "2 cards reviewed" in await chat.say("good")
    assert "1 card found" in await chat.say("/find better")


async def test_the_menu_does_not_give_the_answer_away(chat):
    await add(chat, "a")
    await chat.say("/review")

    assert "answer a" not in await chat.tap("⋯ More")


async def test_edit_takes_the_whole_card_again_and_keeps_its_picture(chat):
    await chat.upload("x.jpg", picture(), kind="photo", caption="/add whch flag | Peru")
    await chat.tap("Edit")

    assert "need both sides" in await chat.say("which flag")
    assert "Q: which flag [photo]\nA: Perú" in await chat.say("which flag | Perú #flags")
    await chat.tap("Edit")
    await chat.tap("Question")
    assert "[photo]" not in await chat.tap("Remove media")


async def test_an_old_edit_prompt_overwrites_nothing(world, chat):
    await add(chat, "a")
    await chat.tap("Edit")
    await chat.tap("Answer")
    world.skip(hours=2)

    await chat.say("hello")

    assert "answer a" in await chat.say("/find")


async def test_editing_a_cloze_keeps_the_progress_of_the_gaps_that_stay(world, chat):
    await chat.say("/add {{c1::Lima}} is in Peru")
    await finish_day(chat)
    await open_card(chat, "lima")
    await chat.tap("Edit")
    await chat.tap("Question")

    assert "needs something hidden" in await chat.say("Lima is in Peru")
    await chat.say("{{c1::Lima}} is in {{c2::Peru}}")

    assert world.sql("SELECT ordinal, reviews FROM cards") == [(0, 1), (1, 0)]


async def test_a_card_can_be_given_its_reverse(world, chat):
    await chat.say("/add dog | Hund")
    await chat.tap("Edit")

    assert "both directions · 2 cards" in await chat.tap("Both directions")


@pytest.mark.parametrize(
    ("steps", "total", "tomorrow"), [(["Skip today"], 2, True), (["Suspend"], 2, False), (["Delete"] * 2, 1, False)]
)
async def test_setting_a_card_aside_in_mid_review_moves_on(world, chat, steps, total, tomorrow):
    await add(chat, "a", "b")
    await chat.say("/review")
    await chat.tap("⋯ More")
    for step in steps:
        shown = await chat.tap(step)

    assert "Card 1/1 · new · Main\nquestion b" in shown
    assert "done for today" in await rate(chat, "Easy")
    assert world.count("cards") == total
    world.skip(days=1)
    assert ("question a" in await chat.say("/review")) == tomorrow


async def test_move_tag_priority_history_and_reset(world, chat):
    await add(chat, "a")
    await finish_day(chat)
    await open_card(chat, "question")

    await chat.tap("Move")
    await chat.tap("New deck")
    assert "Moved to Spanish" in await chat.say("Spanish")
    assert "priority 1" in await chat.tap("Priority 1")
    await chat.tap("Edit")
    await chat.tap("Tags")
    assert "#verbs #b1" in await chat.say("#verbs, b1")
    assert "today: Good → 1d" in await chat.tap("History")
    await chat.tap("‹ Back")
    await chat.tap("Reset")
    assert "waiting" in await chat.tap("Reset")
    assert "no rating" in await chat.say("/undo")
    assert "Card 1/1 · new" in await chat.say("/review verbs")


async def test_decks_are_counted_chosen_renamed_paused_and_deleted(world, chat):
    await add(chat, "a")
    await chat.say("/decks")
    await chat.tap("New deck")
    await chat.say("Spanish")
    assert "Saved to Spanish" in await chat.say("/add uno | one")

    assert "Spanish 📥\n1 card · 0 due · 1 waiting" in await chat.say("/decks")
    await chat.tap("Spanish")
    await chat.tap("Rename")
    assert "already have a deck" in await chat.say("main")
    await chat.say("Español")
    deck = await chat.tap("Pause")
    assert "Card 1/1 · new · Main\nquestion a" in await chat.say("/review")
    assert "is paused" in await chat.say("/review espanol")

    assert "its 1 card?" in await chat.tap("Delete", on=deck)
    assert "Deck deleted" in await chat.tap("Delete")
    assert (world.count("notes"), world.count("decks")) == (1, 1)
    assert "Saved to Main" in await chat.say("/add uno | one")


async def make_deep(chat):
    await chat.say("/add Longest run with k distinct values? | Grow right, shrink left.")
    for field, text in (
        ("Title", "Sliding window"),
        ("Interrogate", "What about negatives?"),
        ("When", "A contiguous range"),
    ):
        await chat.tap("Edit")
        await chat.tap(field)
        await chat.say(text)


async def test_a_deep_cards_extras_come_with_the_answer(chat):
    await make_deep(chat)

    assert "Sliding window" not in await chat.say("/review")
    answer = await chat.tap("Show answer")

    assert "Sliding window\nGrow right" in answer
    assert "Interrogate: What about negatives?\n\nWhen to reach for it: A contiguous range" in answer


async def test_a_deep_review_and_its_recheck(world, chat):
    await add(chat, "plain")
    await make_deep(chat)

    assert "Longest run" in await chat.say("/review deep")
    assert "What about negatives?" in await chat.tap("Show answer")
    rewrite = await chat.say("the window breaks")
    assert "rewrite" in rewrite and "Grow right" not in rewrite
    world.skip(seconds=95)
    assert "You said: grow, shrink\n" in await chat.say("grow, shrink")
    assert "Rewritten in 1:35" in chat.screen
    assert "re-check in 48 hours" in await chat.tap("Easy")

    world.skip(hours=47)
    assert "Due today: 0" in await chat.say("/stats")
    world.skip(hours=1, minutes=1)
    assert "re-check · Main\nLongest run" in await chat.say("/review")
    await rate(chat, "Again")
    assert world.sql("SELECT lapses, recheck FROM cards WHERE reviews") == [(1, 0)]


@pytest.mark.parametrize("said", ["/rate binary search 4", "I reviewed Binary Search, nailed it"])
async def test_a_review_done_elsewhere_is_recorded_and_can_be_undone(world, chat, said):
    await chat.say("/add binary search | halve the range")
    await chat.say("/add binary search tree | ordered nodes")

    recorded = await chat.say(said)

    assert "Recorded: binary search\nEasy: that card returns in " in recorded
    await chat.tap("Undo")
    await chat.tap("Undo", on=recorded)
    assert world.count("reviews") == 0


async def test_an_ambiguous_or_mistyped_name_offers_candidates(world, chat):
    await chat.say("/add binary search | halve the range")
    await chat.say("/add binary heap | a tree in an array")

    assert "binary search" in (await chat.say("/rate binery serch 3")).buttons
    assert "no card called" in await chat.say("/rate quicksort 3")
    choice = await chat.say("/rate binary 3")
    await chat.tap("binary heap")
    await chat.tap("binary heap", on=choice)

    assert world.sql("SELECT card_id FROM reviews") == [(2,)]


async def test_a_card_rated_elsewhere_leaves_the_open_round(world, chat):
    await add(chat, "a", "b")
    await chat.say("/review")
    answer = await chat.tap("Show answer")
    await chat.say("/rate question a 3")

    assert "question b" in await chat.tap("Good", on=answer)
    assert world.count("reviews") == 1


async def test_an_edit_cannot_silently_drop_a_studied_gap(world, chat):
    await chat.say("/add The {{c1::sun}} is a {{c2::star}}")
    await finish_day(chat)
    await open_card(chat, "sun")
    await chat.tap("Edit")
    await chat.tap("Question")

    assert "which you have studied" in await chat.say("The sun is a {{c2::star}}")
    assert world.count("cards") == 2


async def test_a_question_that_matches_ranks_above_an_answer_that_does(chat):
    await chat.say("/add availability | uptime")
    await chat.say("/add the A in CAP | availability")

    assert "1. availability" in await chat.say("/find availability")


async def test_yesterdays_button_does_not_rate_a_card_that_is_no_longer_due(world, chat):
    await add(chat, "a")
    await chat.say("/review")
    answer = await chat.tap("Show answer")
    await chat.say("/rate question a 4")
    world.skip(days=1)

    await chat.tap("Good", on=answer)

    assert world.count("reviews") == 1


@pytest.mark.parametrize(
    ("card", "offered"), [("der Hund | dog", False), ("Python GIL | A lock that one thread holds at a time", True)]
)
async def test_a_word_and_its_meaning_are_offered_no_follow_up_question(chat, card, offered):
    await chat.say(f"/add {card}")

    assert ("Interrogate" in (await chat.tap("Edit")).buttons) == offered
