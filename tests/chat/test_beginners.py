"""What a beginner types where the bot expects something else, in each language."""

import pytest

from bot.language.translation import speaking
from bot.parsing.amounts import parse_daily_minutes


async def say(chat, script):
    for message in script.split(" ⏎ "):
        shown = await chat.say(message)
    return shown


@pytest.mark.parametrize(
    ("language", "word"), [("ru", "хватит"), ("es", "basta"), ("fr", "j'arrête"), ("en", "cancel")]
)
async def test_a_word_stops_a_review_on_either_side_of_a_card(world, language, word):
    chat = world.chat(language=language)
    stopped = str(await say(chat, "/add a | b ⏎ /review ⏎ /cancel"))

    assert str(await say(chat, f"/review ⏎ {word}")) == stopped
    assert "/cancel" in await say(chat, "/review ⏎ x ⏎ zzz")
    assert str(await chat.say(word)) == stopped


async def test_a_word_stops_a_drill_unless_it_may_be_the_answer(chat):
    assert "You said: stop" in await say(chat, "/add halt | to stop ⏎ /drill Main ⏎ stop")
    assert "/drill picks it up" in await chat.say("cancel")


@pytest.mark.parametrize("stop", ["stop", "/cancel", "/pause", "/cancel ⏎ /stats ⏎ /nonsense"])
async def test_a_word_starts_a_card_once_the_learner_has_stopped(chat, stop):
    assert "is waiting" in await say(chat, f"/add a | b ⏎ /review ⏎ {stop} ⏎ good")
    assert "What does it mean?" in await chat.say("fox")


async def test_taking_a_review_up_again_forgets_the_stop(chat):
    assert "is waiting" in await say(chat, "/add a | b ⏎ /review ⏎ stop ⏎ /review ⏎ /stats ⏎ fox")


@pytest.mark.parametrize(
    ("language", "script", "save"),
    [
        ("ru", "/add стол ⏎ не надо", "сохрани"),
        ("ru", "/add стул ⏎ не знаю", "да"),
        ("ru", "окно ⏎ я передумала", "сохрани"),
        ("ru", "apple ⏎ а как это переводится", "сохрани"),
        ("ru", "груша ⏎ яблоко = apple", "сохрани"),
        ("fr", "dog ⏎ chat : cat", "enregistre"),
        ("es", "/add mesa ⏎ mejor no", "guárdala"),
        ("en", "/add warum ⏎ why?", "save it"),
    ],
)
async def test_a_doubtful_answer_is_shown_before_it_is_saved(world, language, script, save):
    chat = world.chat(language=language)
    await say(chat, script)
    assert not world.count("cards")

    await chat.say(save)
    assert world.count("cards") == 1


@pytest.mark.parametrize("script", ["/add Is Pluto a planet? ⏎ no", "/add Wie bitte? ⏎ Pardon?", "Haus ⏎ house, home"])
async def test_a_fitting_answer_is_saved_at_once(chat, script):
    assert "Saved to" in await say(chat, script)


async def test_pairs_that_were_passed_over_are_named_and_saved_together(world, chat):
    assert "Not saved yet: Nase, Mund" in await say(chat, "Nase - nose ⏎ Mund - mouth ⏎ Ohr - ear")
    await chat.tap("Save all")

    assert world.count("cards") == 3


async def test_a_pair_that_was_sent_twice_is_saved_once_and_then_asked_about(world, chat):
    await say(chat, "Nase - nose ⏎ Mund - mouth ⏎ Nase - nose")

    assert "Save anyway" in (await chat.tap("Save all")).buttons
    assert world.count("cards") == 2


async def test_a_switch_of_language_can_be_taken_back(world):
    chat = world.chat(language="ru")
    assert "Русский" in (await chat.say("/language english")).buttons
    assert "Язык: Русский" in await chat.say("русский")
    assert "Français" in await chat.say("francais")
    assert "Español" in (await chat.say("changer de langue")).buttons


@pytest.mark.parametrize(
    ("language", "said", "command"),
    [
        ("ru", "/статистика", "/stats"),
        ("ru", "/покажи мои колоды", "/decks"),
        ("es", "/ayuda", "/help"),
        ("fr", "/réglages", "/settings"),
        ("ru", "язык", "/language"),
        ("en", "change language", "/language"),
        ("ru", "напоминай в 8 вечера", "/remind 20:00"),
        ("es", "recuérdame a las 8", "/remind 8:00"),
        ("fr", "rappelle-moi à 20h", "/remind 20:00"),
        ("en", "remind me at 8pm", "/remind 20:00"),
        ("ru", "я в отпуске на две недели", "/pause 14"),
        ("es", "estoy de vacaciones por dos semanas", "/pause 14"),
        ("fr", "je suis en vacances pendant deux semaines", "/pause 14"),
        ("en", "I'm on holiday for two weeks", "/pause 14"),
        ("ru", "найди хлеб", "/find хлеб"),
        ("ru", "как удалить карточку?", "/help"),
    ],
)
async def test_words_do_what_their_command_does(world, language, said, command):
    chat = world.chat(language=language)

    assert str(await chat.say(said)) == str(await chat.say(command))


async def test_a_slashed_word_is_never_an_answer_but_a_path_or_a_sound_is(world):
    chat = world.chat(language="ru")
    assert "/help" in await say(chat, "/add стол ⏎ /абракадабра") and not world.count("cards")
    await say(chat, "/добавить хлеб | bread ⏎ /add programs ⏎ /usr/bin ⏎ /add cat food ⏎ /kæt fuːd/")

    assert world.count("cards") == 3


@pytest.mark.parametrize(
    ("language", "said", "minutes"),
    [
        ("ru", "минут десять", 10),
        ("ru", "двадцать пять", 25),
        ("es", "veinte", 20),
        ("fr", "un quart d'heure", 15),
        ("en", "twenty minutes a day", 20),
        ("en", "next", None),
    ],
)
def test_minutes_a_day_in_words(language, said, minutes):
    with speaking(language):
        assert parse_daily_minutes(said) == minutes


async def test_a_greeting_begins_the_introduction_and_a_subject_may_come_early(world):
    chat = world.chat(language="ru")
    assert "часовой пояс" in await chat.say("Привет")
    assert "Английский" in await say(chat, "пропустить ⏎ хочу выучить английский")
    await chat.say("собака")

    assert not world.count("cards")


async def test_a_date_after_exam_sets_one(world, chat):
    assert "What does it mean?" in await say(chat, "/add a | b ⏎ /exam ⏎ fox")
    await say(chat, "/exam ⏎ 15 February")

    assert world.count("exams") == 1


async def test_room_for_new_cards_is_mentioned_only_in_stats_when_none_waits(chat):
    assert "Room for" not in await say(chat, "/add a | b ⏎ /review ⏎ b ⏎ easy")
    assert "Room for" not in await say(chat, "/pause ⏎ /resume")
    assert "Room for" in await chat.say("/stats")
