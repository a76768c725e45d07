import pytest
from telegram import BotCommandScopeChat, InputMediaAudio, InputMediaPhoto
from telegram.error import BadRequest, RetryAfter

from bot.local.limits import ChatLimit


@pytest.mark.filterwarnings("ignore:.*retry_after")
async def test_sends_and_edits_share_one_call_a_second_in_each_chat(api, bot, clock):
    api.chat_limit = ChatLimit(burst=2)
    api.history(8)
    first = await bot.send_message(7, "one")
    await first.edit_text("two")

    for call in (lambda: first.edit_text("three"), lambda: bot.send_message(7, "three")):
        with pytest.raises(RetryAfter, match="Retry in 1 s"):
            await call()
    await bot.send_message(8, "another chat")
    clock.now += 1
    assert (await first.edit_text("three")).edit_date.timestamp() == clock.now


async def test_an_album_holds_two_to_ten_items_that_belong_together(bot, chat, picture):
    photo = InputMediaPhoto(picture())
    for items in ([photo], [photo] * 11, [photo, InputMediaAudio(b"ID3")], [photo, InputMediaPhoto(b"no picture")]):
        with pytest.raises(BadRequest):
            await bot.send_media_group(7, items)
    assert not chat.messages

    sent = await bot.send_media_group(7, [photo] * 10, disable_notification=True)

    assert len({message.media_group_id for message in sent}) == 1
    assert [message.silent for message in chat.messages] == [True] * 10


async def test_a_user_can_forbid_voice_messages(api, bot):
    api.history(7).forbids_voice = True

    with pytest.raises(BadRequest, match="Voice_messages_forbidden"):
        await bot.send_voice(7, b"OggS")
    assert (await bot.send_audio(7, b"OggS")).audio


async def test_descriptions_have_limits(bot):
    for setter, longest in ((bot.set_my_description, 512), (bot.set_my_short_description, 120)):
        await setter("x" * longest)
        with pytest.raises(BadRequest):
            await setter("x" * (longest + 1))

    assert len((await bot.get_my_description()).description) == 512
    assert len((await bot.get_my_short_description()).short_description) == 120


async def test_a_menu_or_a_description_belongs_to_one_language_and_a_chats_menu_comes_first(api, bot):
    await bot.set_my_commands([("go", "Go")])
    await bot.set_my_commands([("go", "Vamos")], language_code="es")
    await bot.set_my_commands([("go", "Allez")], BotCommandScopeChat(7))
    await bot.set_my_description("Hola", "es")

    shown = [api.profile.menu_shown(*user)["go"] for user in ((7, "es"), (8, "es"), (8, "de"))]
    assert shown == ["Allez", "Vamos", "Go"]
    await bot.delete_my_commands(BotCommandScopeChat(7))
    assert await bot.get_my_commands(BotCommandScopeChat(7)) == ()
    assert [(await bot.get_my_description(code)).description for code in ("es", None)] == ["Hola", ""]
    for wrong in ({"language_code": "pt-br"}, {"scope": BotCommandScopeChat(8)}):
        with pytest.raises(BadRequest):
            await bot.set_my_commands([("go", "Go")], **wrong)
