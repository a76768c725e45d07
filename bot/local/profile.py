"""What a bot says about itself: its command menus and its descriptions."""

import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field

from bot.local.wire import Json, bad_request

_LIMITS = {"description": (512, "BOT_DESC_INVALID"), "short_description": (120, "BOT_SHARETEXT_INVALID")}
_Place = tuple[int | None, str]  # a chat, or None for all of them, and a language, or "" for any


@dataclass
class Profile:
    knows_chat: Callable[[int], bool] = lambda chat_id: True
    menus: dict[_Place, dict[str, str]] = field(default_factory=dict)
    texts_in: dict[str, dict[str, str]] = field(default_factory=lambda: defaultdict(lambda: dict.fromkeys(_LIMITS, "")))

    @property
    def commands(self) -> dict[str, str]:
        return self.menus.get((None, ""), {})

    @property
    def texts(self) -> dict[str, str]:
        return self.texts_in[""]

    def menu_shown(self, chat_id: int, language: str) -> dict[str, str]:
        """Return the menu that a user sees: the first that is set, in Telegram's order."""
        places = ((chat_id, language), (chat_id, ""), (None, language), (None, ""))
        return next(filter(None, map(self.menus.get, places)), {})

    def text_shown(self, name: str, language: str) -> str:
        return self.texts_in[language][name] or self.texts[name]

    def set_commands(self, params: Json) -> bool:
        commands = {entry.get("command", ""): entry.get("description", "") for entry in params.get("commands", [])}
        if len(commands) > 100:
            raise bad_request("BOT_COMMANDS_TOO_MUCH")
        if not all(re.fullmatch(r"[a-z0-9_]{1,32}", name) for name in commands):
            raise bad_request("BOT_COMMAND_INVALID")
        if not all(1 <= len(description.strip()) <= 256 for description in commands.values()):
            raise bad_request("BOT_COMMAND_DESCRIPTION_INVALID")
        self.menus[self._place(params)] = commands
        return True

    def get_commands(self, params: Json) -> list[Json]:
        commands = self.menus.get(self._place(params), {})
        return [{"command": name, "description": description} for name, description in commands.items()]

    def delete_commands(self, params: Json) -> bool:
        self.menus.pop(self._place(params), None)
        return True

    def get_text(self, name: str, params: Json) -> Json:
        return {name: self.texts_in[_language(params)][name]}

    def set_text(self, name: str, params: Json) -> bool:
        text, (longest, refusal) = params.get(name, ""), _LIMITS[name]
        if len(text) > longest:
            raise bad_request(refusal)
        self.texts_in[_language(params)][name] = text
        return True

    def _place(self, params: Json) -> _Place:
        match params.get("scope", {"type": "default"}):
            case {"type": "default"}:
                return None, _language(params)
            case {"type": "chat", "chat_id": chat_id}:
                if not self.knows_chat(chat_id):
                    raise bad_request("chat not found")
                return chat_id, _language(params)
        raise bad_request("can't parse BotCommandScope: Unsupported type specified")


def _language(params: Json) -> str:
    language: str = params.get("language_code", "")
    if not re.fullmatch(r"([a-z]{2})?", language):
        raise bad_request("invalid language code specified")
    return language
