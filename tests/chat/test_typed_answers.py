"""Typed attempts are checked, in reviews and drills alike."""

import json

import pytest

from tests.files import import_now
from tests.world import add, open_setting

NOT_TAKEN = "did not take that as an answer"
either_round = pytest.mark.parametrize("start", ["/review", "/drill Main"])


def ratings(world):
    return [rating for (rating,) in world.sql("SELECT rating FROM reviews ORDER BY id")]


async def choose(chat, setting, value):
    await open_setting(chat, setting)
    await chat.tap(value)


async def asked(chat, card, start="/review"):
    await chat.say(f"/add {card}")
    return await chat.say(start)


@either_round
@pytest.mark.parametrize(
    ("attempt", "verdict", "suggestion"),
    [("der hund", "✓ Right", "Good"), ("no idea", "✗", "Again"), ("Hund", "Expected: der Hund", "Hard")],
)
async def test_an_attempt_gets_a_verdict_and_the_learner_still_rates(world, chat, start, attempt, verdict, suggestion):
    await asked(chat, "dog | der Hund", start)

    shown = await chat.say(attempt)

    assert verdict in shown and f"I suggest {suggestion}." in shown
    assert len(shown.messages[-1].buttons) >= 4 and ratings(world) == []


async def test_a_near_miss_is_neither_right_nor_wrong_and_underlines_the_letter(chat):
    await asked(chat, "year | año")

    shown = await chat.say("ano")

    assert "accent" in shown and "✓" not in shown and "✗" not in shown
    message = shown.messages[-1]
    assert [message.text[each.offset] for each in message.entities if each.type == "underline"] == ["n", "ñ"]


async def test_another_cards_answer_is_wrong_and_an_unknown_word_is_not(chat):
    await chat.say("/add Hund | dog")
    await asked(chat, "Katze | cat")

    assert "✗ That is the answer to another card" in await chat.say("cat")
    await chat.tap("Good")
    assert "not sure" in await chat.say("feline")


async def test_a_reverse_card_and_a_gap_are_checked_against_their_own_answers(world, chat):
    await chat.say("/add dog <-> Hund")
    await asked(chat, "{{c1::Lima}} is in {{c2::Peru::a country}}")
    for first, second in (("Hund", "Lima"), ("dog", "Peru")):
        await chat.say("/review")
        for _ in range(2):
            assert "✓ Right" in await chat.say(second if "is in" in chat.screen else first)
            await chat.tap("Easy")
        world.skip(days=1)


async def test_extra_fields_need_not_be_typed_and_are_no_answer(world, chat):
    roles = {"question": "Hund", "answer": "dog", "extra": "barks"}
    fields = [{"name": role, "role": role, "value": {"text": {"plain": text}}} for role, text in roles.items()]
    content = {"front": {"text": {"plain": "Hund"}}, "back": {"text": {"plain": "dog\n\nbarks"}}, "fields": fields}
    import_now(world, "Main.json", json.dumps([{"content": content}]))
    await chat.say("/drill Main")

    assert "✓" not in await chat.say("barks")
    await chat.tap("Again")
    assert "✓ Right" in await chat.say("dog")


@either_round
async def test_i_was_right_is_remembered_for_that_card_until_it_is_forgotten(world, chat, start):
    await asked(chat, "groß | big", start)
    unsure = await chat.say("large")

    assert "✓ Right" in await chat.tap("I was right")
    await chat.tap("I was right", on=unsure)
    await chat.tap("Again")
    assert "✓ Right" in await chat.say("Large.")
    assert len(json.loads(world.sql("SELECT accepted FROM cards")[0][0])) == 1

    assert "✓" not in await chat.tap("Forget my answers")
    assert "✓ Right" in await chat.say("I was right")


async def test_an_accepted_attempt_lapses_when_the_answer_is_changed(chat):
    await asked(chat, "groß | big")
    await chat.say("large")
    await chat.tap("I was right")
    for label in ("⋯ More", "Edit", "Answer"):
        await chat.tap(label)
    await chat.say("grown up")

    shown = await chat.say("/review")

    assert "You said: large" in shown and "✓" not in shown


async def test_accepted_attempts_travel_in_the_json_export(world, chat):
    await asked(chat, "groß | big")
    await chat.say("large")
    await chat.tap("I was right")
    await chat.say("/export")
    file = (await chat.tap("JSON")).messages[-1].file
    other = world.chat(202)
    await other.upload(file.name, file.data)
    await other.tap("Import")
    await other.say("/review")

    assert "✓ Right" in await other.say("large")


async def test_auto_rate_is_offered_once_after_three_right_answers(world, chat):
    await add(chat, *"abcde")
    await chat.say("/review")
    offers = []
    for name in "abcde":
        offers.append("Auto-rate" in (await chat.say(f"answer {name}")).buttons)
        await chat.tap("Good")

    assert offers == [False, False, True, False, False]


async def test_taking_the_offer_rates_that_card_once(world, chat):
    await add(chat, *"abcd")
    await chat.say("/review")
    for line in ("answer a", "good", "answer b", "good"):
        await chat.say(line)
    offer = await chat.say("answer c")

    assert "question d" in await chat.tap("Auto-rate")
    await chat.tap("Auto-rate", on=offer)

    assert ratings(world) == [3, 3, 3]
    assert "Auto-rate: On" in await chat.say("/settings")


@either_round
async def test_with_auto_rate_a_card_takes_one_message_and_undo_takes_it_back(world, chat, start):
    await choose(chat, "Auto-rate", "On")
    await add(chat, "a", "b")
    await chat.say(start)

    shown = await chat.say("answer a")

    assert len(shown.messages) == 1 and "✓ Right: answer a" in shown and "question b" in shown
    assert ratings(world) == ([3] if start == "/review" else [])
    assert "question a" in await chat.tap("Undo")
    assert "I was right" in (await chat.say("answer e")).buttons and ratings(world) == []


async def test_auto_rate_does_not_give_away_a_card_that_comes_straight_back(chat):
    await choose(chat, "Auto-rate", "On")
    await asked(chat, "capital of Peru | Lima", "/drill Main")

    shown = await chat.say("Lima")

    assert "✓ Right" in shown and "Lima" not in shown
    assert "step 1/2" in await chat.say("/undo")


async def test_an_answer_sent_twice_does_not_rate_the_next_card_with_the_same_answer(world, chat):
    await choose(chat, "Auto-rate", "On")
    await chat.say("/add Hund | der")
    await asked(chat, "Tisch | der")

    await chat.say("der", wait=False)
    assert NOT_TAKEN in await chat.say("der")
    assert ratings(world) == [3]

    assert "Round done" in await chat.say("der")
    assert ratings(world) == [3, 3]


@pytest.mark.parametrize(("answer", "rating"), [("good", 3), ("easy", 4), ("2", 2)])
async def test_an_answer_that_is_a_rating_word_is_an_attempt_first(world, chat, answer, rating):
    await asked(chat, f"Say it | {answer}")

    assert "✓ Right" in await chat.say(answer)
    assert ratings(world) == []
    await chat.say(answer)
    assert ratings(world) == [rating]


async def test_typing_the_answer_after_a_miss_is_not_taken_for_a_rating(world, chat):
    await asked(chat, "leicht | easy")
    await chat.say("heavy")

    assert "also a rating" in await chat.say("easy")
    await chat.say("forgot")
    assert ratings(world) == [1]


@either_round
async def test_two_buttons_make_it_pass_or_fail(chat, start):
    await choose(chat, "Rating buttons", "Two")
    await asked(chat, "year | año", start)

    shown = await chat.say("ano")

    assert [label.split()[0] for label in shown.buttons][:3] == ["Again", "Good", "I"] and "Hard" not in shown


async def test_a_deep_review_is_checked_but_never_rates_itself(world, chat):
    await choose(chat, "Auto-rate", "On")
    await asked(chat, "capital of Peru | Lima", "/review deep")

    assert "✓ Right" in await chat.say("Lima")
    await chat.say("because")
    assert "I suggest Good" in await chat.say("Lima")
    assert ratings(world) == []
