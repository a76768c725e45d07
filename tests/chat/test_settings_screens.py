import pytest

from bot.local.keyboards import Button
from bot.model.conversation import Verb
from bot.model.user import Setting
from tests.world import open_setting

LEADING_ON = (Verb.SETTING_GROUP, Verb.SETTING, Verb.LANGUAGE)


async def test_every_setting_is_reached_through_screens_of_at_most_eight_buttons(chat):
    screens, opened = [(await chat.say("/settings")).messages[-1]], set()
    for message in screens:
        assert len(message.buttons) <= 8, message.text
        for button in message.buttons:
            if button.data.partition(":")[0] in LEADING_ON and button.data not in opened:
                opened.add(button.data)
                screens.append((await chat.press(message, button)).messages[-1])

    assert opened > {f"setting:{setting}:0" for setting in Setting}


async def test_jargon_is_explained_where_it_is_listed(chat):
    shown = await chat.say("/settings")

    assert "Ceiling: No limit – the most new cards that Auto gives" in shown
    assert "Algorithm: FSRS – the method that picks the dates" in shown


async def test_a_choice_and_back_both_return_to_the_group(chat):
    assert "stability, which is how many days" in await open_setting(chat, "Memory figures")
    assert "Memory figures: On" in (saved := await chat.tap("On")) and "Time zone" not in saved

    await chat.tap("Order")
    assert "Auto-rate" in (await chat.tap("‹ Back")).buttons
    assert "Time zone" in (await chat.tap("‹ Back")).buttons


async def test_a_setting_opens_by_its_typed_name_or_an_old_button(chat):
    old = (await chat.say("/settings")).messages[-1]

    assert "None" in (await chat.say("ceiling")).buttons[0]
    assert "Retention: Auto" in await chat.press(old, Button("Retention", "setting:6:0"))
    assert "Retention: 85%" in await chat.press(old, Button("85%", "set:6:85"))


@pytest.mark.parametrize(
    ("name", "choice", "line"),
    [
        ("Digest", "18:00", "Digest: 18:00"),
        ("Digest", "Off", "Digest: Off"),
        ("New cards", "5 a day", "New cards: 5 a day"),
        ("Ceiling", "3 a day", "Ceiling: 3 a day"),
        ("Minutes a day", "10 min", "Minutes a day: 10 min"),
        ("Retention", "85%", "Retention: 85%"),
        ("Suggestions", "Off", "Suggestions: Off"),
    ],
)
async def test_settings_change_by_buttons(world, chat, name, choice, line):
    await open_setting(chat, name)
    await chat.tap(choice)
    await world.restart()

    assert line in await chat.say("/settings")


async def test_a_typed_setting_is_checked(chat):
    await open_setting(chat, "Retention")

    assert "from 70 to 97" in await chat.say("100")
    assert "Retention: 92%" in await chat.say("92%")


@pytest.mark.parametrize(
    ("language", "amount", "hour", "off", "on"),
    [
        ("ru", "15 минут в день", "полчаса", "выкл", "включить"),
        ("es", "15 minutos al día", "media hora", "desactivar", "activar"),
        ("fr", "15 min par jour", "une demi-heure", "désactiver", "activer"),
        ("fr", "15 min a day", "half an hour a day", "off", "on"),
    ],
)
async def test_values_are_typed_in_the_spoken_language_or_in_english(world, language, amount, hour, off, on):
    chat = world.chat(language=language)
    message = (await chat.say("/settings")).messages[-1]

    async def typed(setting, text):
        await chat.press(message, Button("", f"setting:{setting}:0"))
        await chat.say(text)
        return world.sql("SELECT json_extract(preferences, ?) FROM users", f"$.{setting.name.lower()}")[0][0]

    assert [await typed(Setting.MINUTES, text) for text in (amount, hour, off)] == [15, 30, None]
    assert await typed(Setting.AUTO_RATE, on) == 1
    await chat.say(f"/remind {off}")
    assert world.sql("SELECT next_digest_at IS NULL FROM users") == [(1,)]
    await chat.say(f"/remind {on}")
    assert world.sql("SELECT next_digest_at IS NULL FROM users") == [(0,)]


async def test_a_typed_cancel_drops_the_question(chat):
    await open_setting(chat, "Retention")

    assert "Cancelled" in await chat.say("never mind")
    assert "Retention" not in await chat.say("80")
