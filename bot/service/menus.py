"""The command menu of each user whose language is not that of their Telegram."""

from dataclasses import dataclass, field

from telegram import Bot

from bot.handlers.routes import menu
from bot.language.translation import speaking
from bot.transport import profile


@dataclass(slots=True)
class Menus:
    """Only memory says who has one, so it is set again after each start, and follows an upgrade's commands."""

    bot: Bot
    _languages: dict[int, str] = field(default_factory=dict)

    async def follow(self, user_id: int, language: str, of_app: str, just_changed: bool) -> None:
        """Make the user's menu show their language. Telegram would pick that of their app."""
        if language == of_app:
            if just_changed or self._languages.get(user_id, language) != language:
                await self.forget(user_id)
        elif self._languages.get(user_id) != language:
            self._languages[user_id] = language
            with speaking(language):
                await profile.set_chat_menu(self.bot, user_id, menu())

    async def forget(self, user_id: int) -> None:
        self._languages.pop(user_id, None)
        await profile.delete_chat_menu(self.bot, user_id)
