"""What Telegram shows about the bot outside its messages: the command menu and the descriptions."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import TypeVar

from telegram import Bot, BotCommandScopeChat

from bot.language.translation import ENGLISH, languages, speaking
from bot.transport.retrying import briefly
from bot.views import delivery

T = TypeVar("T")
Menu = Callable[[], Sequence[tuple[str, str]]]  # gives the commands and their descriptions in the spoken language
_Code = str | None  # Telegram's name for a language; None is for whoever has nothing in their own


async def introduce(bot: Bot, menu: Menu) -> None:
    """Set the command menu and the descriptions in every language. The bot works without them."""

    async def long(code: _Code) -> str:
        return (await bot.get_my_description(code)).description

    async def short(code: _Code) -> str:
        return (await bot.get_my_short_description(code)).short_description

    menus = _in_each_language(menu)
    await asyncio.gather(
        *(briefly(partial(bot.set_my_commands, commands, language_code=code)) for code, commands in menus.items()),
        briefly(partial(_describe, delivery.description, long, bot.set_my_description)),
        briefly(partial(_describe, delivery.short_description, short, bot.set_my_short_description)),
    )


async def set_chat_menu(bot: Bot, chat: int, commands: Sequence[tuple[str, str]]) -> None:
    """Give one chat a menu, which Telegram prefers to that of the user's language."""
    await briefly(partial(bot.set_my_commands, commands, BotCommandScopeChat(chat)))


async def delete_chat_menu(bot: Bot, chat: int) -> None:
    await briefly(partial(bot.delete_my_commands, BotCommandScopeChat(chat)))


async def _describe(
    view: Callable[[], str], read: Callable[[_Code], Awaitable[str]], write: Callable[[str, _Code], Awaitable[bool]]
) -> None:
    """Fill in what the owner has not written. If they have written the default, no translation of ours hides it."""
    ours = _in_each_language(view)
    shown = dict(zip(ours, await asyncio.gather(*map(read, ours)), strict=True))
    unwritten = ("", ours[None])  # a language with nothing of its own may be answered with the default
    if shown[None] in unwritten:
        changes = {code: text for code, text in ours.items() if shown[code] in unwritten and shown[code] != text}
    else:
        changes = {code: "" for code, text in ours.items() if shown[code] == text}
    await asyncio.gather(*(write(text, code) for code, text in changes.items()))


def _in_each_language(view: Callable[[], T]) -> dict[_Code, T]:
    worded: dict[_Code, T] = {}
    for language in languages():
        if len(language) == 2:  # Telegram takes no other codes
            with speaking(language):
                worded[None if language == ENGLISH else language] = view()
    return worded
