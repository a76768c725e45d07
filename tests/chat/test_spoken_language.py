"""The language that the bot speaks."""

import asyncio
import io
import sys

import pytest

from bot.config import Settings
from bot.language import codes, translation
from bot.running import in_terminal
from bot.views import delivery
from bot.views import language as views
from tests.files import export_now, import_now
from tests.world import USER, add


def worded(language, sentence):
    with translation.speaking(language):
        return translation._(sentence)


def said(language, view):
    with translation.speaking(language):
        return view()


def chosen(language):
    return said(language, views.chosen).text.plain


OFFER = said("ru", views.offer).text.plain


@pytest.fixture
async def old_hand(world, chat):
    """Someone who began in English, and whose Telegram is Russian."""
    await add(chat, "a")
    return world.chat(language="ru")


async def language_of(chat):
    reply = await chat.say("/nonsense")
    [language] = (each for each in translation.languages() if worded(each, "/help lists the commands.") in reply)
    return language


def menu_of(world, app_language):
    return world.api.profile.menu_shown(USER, app_language)["help"]


async def test_a_newcomer_is_spoken_to_in_their_telegrams_language(world):
    chats = [world.chat(user, tag) for user, tag in enumerate(("ru", "es-MX", "de", None), 1)]

    for _ in range(3):
        assert await asyncio.gather(*map(language_of, chats)) == ["ru", "es", "en", "en"]


async def test_the_terminal_chat_can_be_given_a_newcomers_language(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(sys, "stdin", io.StringIO("/start\n"))

    await in_terminal(Settings(data_dir=tmp_path), USER, "es")

    assert worded("es", "What is your time zone?") in capsys.readouterr().out


async def test_a_language_is_chosen_by_its_own_name_and_the_reply_is_in_it(world, chat):
    await chat.say("/settings")
    assert (await chat.tap("Language")).buttons == ["✓ English", "Español", "Français", "Русский", "‹ Back"]

    assert chosen("fr") in await chat.tap("Français")
    await world.restart()
    assert await language_of(chat) == "fr"
    for typed, language in (("русский", "ru"), ("es", "es"), ("French", "fr"), ("английский", "en")):
        await chat.say(f"/language {typed}")
        assert await language_of(chat) == language
    assert "“Klingon” is not a language that I speak" in await chat.say("/language Klingon")


async def test_more_languages_need_no_code_and_change_no_button(chat, monkeypatch):
    old = await chat.say("/language")
    for module in (translation, codes, views):
        monkeypatch.setattr(module, "languages", lambda: ("en", "de", "es", "fr", "it", "nl", "pl", "ru", "tr"))

    first = await chat.say("/language")
    assert "Deutsch" in first.buttons and len(first.buttons) <= 8 and "Türkçe" in (await chat.tap("Next")).buttons
    assert chosen("es") in await chat.tap("Español", on=old)


async def test_their_own_language_is_offered_once_and_ignoring_it_changes_nothing(world, old_hand):
    assert OFFER in await old_hand.say("/help")
    await world.restart()

    assert OFFER not in await old_hand.say("/help")
    assert await language_of(old_hand) == "en"


async def test_the_offer_waits_for_the_end_of_a_question_and_of_a_round(old_hand):
    for text in ("/add", "/timezone", "/deleteme", "/review", "/help"):
        assert OFFER not in await old_hand.say(text)
    assert OFFER not in await old_hand.tap("Show answer")

    end = await old_hand.tap("Easy")

    assert "Round done" in end and OFFER in end
    assert chosen("ru") in await old_hand.tap("Русский")


async def test_an_import_and_its_undo_leave_the_language_alone(world, chat):
    friend = world.chat(202, "ru")
    await friend.say("/timezone Tokyo")
    await friend.say("/add uno | one")

    await chat.upload("all.json", export_now(world, "all.json", 202))
    done = await chat.tap("Import")
    assert "Asia/Tokyo" in await chat.say("/settings") and await language_of(chat) == "en"
    await chat.say("/language es")
    await chat.tap("Undo", on=done)

    assert "UTC" in await chat.say("/settings") and await language_of(chat) == "es"


async def test_someone_whom_the_operator_moves_here_keeps_their_language(world, chat):
    await add(chat, "a")
    await chat.say("/language fr")

    import_now(world, "all.json", export_now(world), user=202)

    assert await language_of(world.chat(202)) == "fr"


async def test_erasing_forgets_the_language_and_its_menu(world):
    chat = world.chat(language="ru")
    await chat.say("/language fr")
    asked = (await chat.say("/deleteme")).messages[-1]
    await chat.press(asked, next(button for button in asked.buttons if button.data.startswith("erase")))

    assert menu_of(world, "ru") == worded("ru", "What I can do")
    assert worded("ru", "What is your time zone?") in await chat.say("/start")


async def test_the_menu_follows_the_chosen_language_and_not_telegrams(world, old_hand):
    await old_hand.say("/review")
    assert menu_of(world, "ru") == "What I can do"
    await old_hand.say("/language fr")
    assert menu_of(world, "ru") == worded("fr", "What I can do")
    await world.restart()

    await old_hand.say("/language ru")

    assert menu_of(world, "ru") == worded("ru", "What I can do") and (USER, "") not in world.api.profile.menus


async def test_no_translation_replaces_or_hides_the_owners_description(world):
    profile = world.api.profile
    await world.restart()
    await world.app.ready()
    assert profile.text_shown("description", "es") == said("es", delivery.description)

    profile.texts["description"] = "Our class's bot"
    profile.texts_in["fr"] |= {"description": "Le bot de la classe", "short_description": "Nos cartes"}
    await world.restart()
    await world.app.ready()

    assert [profile.text_shown("description", code) for code in ("es", "fr")] == [
        "Our class's bot",
        "Le bot de la classe",
    ]
    assert profile.text_shown("short_description", "es") == said("es", delivery.short_description)
    assert profile.text_shown("short_description", "fr") == "Nos cartes"


async def test_a_time_zone_is_shown_by_its_city_in_the_learners_language(world):
    chat = world.chat(language="ru")

    assert "Москва" in await chat.say("/timezone Europe/Moscow")
    assert "Москва" in await chat.say("/settings")
