import pytest
from telegram import (
    BotCommand,
    ForceReply,
    InlineKeyboardButton,
    InlineKeyboardMarkup,
    InputMediaPhoto,
    MessageEntity,
)
from telegram.error import BadRequest, Forbidden, NetworkError


def keyboard(data="x", **more):
    return InlineKeyboardMarkup([[InlineKeyboardButton("Go", callback_data=data, **more)]])


def refused(reason):
    return pytest.raises(BadRequest, match=f"(?i){reason}")


async def test_bad_messages_are_refused_in_telegrams_words(bot, chat):
    crowd = InlineKeyboardMarkup([[InlineKeyboardButton("Go", callback_data="x")]] * 101)
    for reason, text, options in [
        ("message text is empty", "", {}),
        ("text must be non-empty", " \n\u200b", {}),
        ("message is too long", "a" * 4097, {}),
        ("text is too long", "😀" * 8193, {}),
        ("parse_mode is not supported", "<b>a</b>", {"parse_mode": "HTML"}),
        ("ends after the end", "ab", {"entities": [MessageEntity("bold", 1, 2)]}),
        ("ends in a middle", "😀", {"entities": [MessageEntity("bold", 0, 1)]}),
        ("begins in a middle", "😀", {"entities": [MessageEntity("bold", 1, 1)]}),
        ("unsupported type", "a", {"entities": [MessageEntity("blink", 0, 1)]}),
        ("wrong http url", "a", {"entities": [MessageEntity("text_link", 0, 1, url="nonsense")]}),
        ("entities_too_long", "a", {"entities": [MessageEntity("text_link", 0, 1, url="example.com/" + "a" * 9600)]}),
        ("button_data_invalid", "a", {"reply_markup": keyboard("é" * 33)}),
        ("text buttons are unallowed", "a", {"reply_markup": keyboard("")}),
        ("invalid button style", "a", {"reply_markup": keyboard(style="warning")}),
        ("reply markup is too long", "a", {"reply_markup": crowd}),
        ("message to be replied not found", "a", {"reply_to_message_id": 1}),
    ]:
        with refused(reason):
            await bot.send_message(7, text, **options)
    with pytest.raises(NetworkError, match="surrogate"):
        await bot.send_message(7, "\ud83d")
    assert not chat.news()


async def test_messages_at_the_limits_pass(bot, chat):
    await bot.send_message(7, "😀" * 4096 + "\n ", reply_markup=keyboard("é" * 32, style="danger"))
    await bot.send_message(7, "123")

    shown = chat.news()
    assert [message.text for message in shown.messages] == ["😀" * 4096, "123"]
    assert shown.styles == {"Go": "red"}


async def test_checks_come_in_telegrams_order(bot, chat):
    await chat.block()
    for reason, chat_id, text in [
        ("message text is empty", 8, ""),
        ("chat not found", 8, " "),
        ("message is too long", 7, "a" * 4097),
        ("button_data_invalid", 7, "a"),
    ]:
        with refused(reason):
            await bot.send_message(chat_id, text, reply_markup=keyboard("x" * 65))
    with pytest.raises(Forbidden, match="blocked by the user"):
        await bot.send_message(7, "a")
    await chat.unblock()
    assert (await bot.send_message(7, "a")).text == "a"


async def test_cleaning_keeps_entities_on_their_words(bot):
    sent = await bot.send_message(7, "\n 😀\r\na\tb\u202e bold \n", entities=[MessageEntity("bold", 11, 6)])

    assert sent.text == "😀\na b bold"
    assert list(sent.parse_entities().values()) == ["bold"]


async def test_a_spoiler_does_not_cover_code_and_the_101st_entity_is_dropped(bot, chat):
    await bot.send_message(7, "a secret b", entities=[MessageEntity("spoiler", 0, 10), MessageEntity("code", 2, 6)])
    assert chat.screen.formatted("spoiler") == ["a ", " b"]

    await bot.send_message(7, "a " * 120, entities=[MessageEntity("bold", 2 * n, 1) for n in range(120)])
    assert len(chat.screen.formatted("bold")) == 100


async def test_text_can_become_a_photo_but_never_text_again(bot, chat, picture):
    sent = await bot.send_message(7, "a")
    with refused("no caption in the message"):
        await sent.edit_caption("b")
    with refused("message_too_long"):
        await sent.edit_text("b" * 4097)

    await sent.edit_media(InputMediaPhoto(picture(), "b", caption_entities=[MessageEntity("bold", 0, 1)]))

    assert (chat.screen.files[0].data, chat.screen.formatted("bold")) == (picture(), ["b"])
    with refused("no text in the message"):
        await sent.edit_text("c")
    with refused("media_caption_too_long"):
        await sent.edit_caption("c" * 1025)


async def test_what_cannot_be_edited(bot, chat, picture):
    voice = await bot.send_voice(7, b"OggS")
    with refused("message media can't be edited"):
        await voice.edit_media(InputMediaPhoto(picture()))
    assert (await voice.edit_caption("fine")).caption == "fine"

    forced = await bot.send_message(7, "a", reply_markup=ForceReply())
    await chat.say("mine")
    for message_id in (forced.id, chat.messages[-1].id):
        with refused("message can't be edited"):
            await bot.edit_message_text("b", 7, message_id)

    chat.delete(chat.messages[0])
    with refused("message to edit not found"):
        await voice.edit_caption("gone")


async def test_an_edit_must_change_something_and_drops_a_keyboard_it_omits(bot, chat):
    sent = await bot.send_message(7, "a", reply_markup=keyboard())
    chat.news()
    with refused("message is not modified"):
        await sent.edit_text("a \n", reply_markup=keyboard())
    assert not chat.news()

    await sent.edit_text("a")

    news = chat.news()
    assert (news.text, [message.id for message in news.stripped], chat.screen.buttons) == ("", [sent.id], [])


async def test_deleting_works_for_48_hours_and_editing_for_ever(bot, chat, clock):
    first, second, third = [await bot.send_message(7, text) for text in "abc"]
    clock.now += 48 * 3600
    await first.delete()
    with refused("message to delete not found"):
        await first.delete()
    await bot.delete_messages(7, [first.id, second.id])

    clock.now += 1
    with refused("can't be deleted"):
        await third.delete()
    await third.edit_text("d")
    assert [message.text for message in chat.messages] == ["d"]


async def test_a_tap_is_answered_once_and_in_time(bot, chat, clock):
    await bot.send_message(7, "a", reply_markup=keyboard())
    await chat.tap("Go")
    await chat.tap("Go")
    first, second = [update.callback_query for update in await bot.get_updates()]

    with refused("message_too_long"):
        await first.answer("a" * 201)
    await first.answer("Done")
    assert chat.news().toast == "Done"
    with refused("too old"):
        await first.answer()
    clock.now += 16
    with refused("too old"):
        await second.answer()


async def test_bad_files_are_refused(bot, picture):
    for reason, photo in [
        ("image_process_failed", b"not a picture"),
        ("photo_invalid_dimensions", picture(210, 10)),
        ("photo_invalid_dimensions", picture(9500, 501)),
        ("too big for a photo", picture().ljust(10 * 1024 * 1024 + 1)),
        ("wrong file identifier", "from-another-bot"),
    ]:
        with refused(reason):
            await bot.send_photo(7, photo)
    with refused("caption is too long"):
        await bot.send_audio(7, b"ID3", caption="a" * 1025)
    with refused("must be non-empty"):
        await bot.send_document(7, b"")


async def test_a_file_id_is_reused_as_its_own_kind_only(bot, chat):
    file_id = (await bot.send_document(7, b"a,b", filename="día 1.csv")).document.file_id
    await bot.send_document(7, file_id)

    assert [(file.name, file.data) for file in chat.news().files] == [("día 1.csv", b"a,b")] * 2
    with refused("can't use file of type document as photo"):
        await bot.send_photo(7, file_id)


async def test_downloads_stop_at_20_megabytes(bot, chat):
    await chat.upload("small.csv", b"a,b", size=20 * 1024 * 1024)
    await chat.upload("big.csv", b"a,b", size=20 * 1024 * 1024 + 1)
    small, big = [update.message.document for update in await bot.get_updates()]

    assert await (await small.get_file()).download_as_bytearray() == b"a,b"
    with refused("file is too big"):
        await big.get_file()


async def test_commands_and_chat_actions_are_checked(bot, api):
    await bot.set_my_commands([BotCommand("go", "Start")])
    with refused("bot_command_invalid"):
        await bot.set_my_commands([BotCommand("Go!", "Start")])
    assert api.commands == {"go": "Start"}

    assert await bot.send_chat_action(7, "typing")
    with refused("wrong parameter action"):
        await bot.send_chat_action(7, "thinking")
