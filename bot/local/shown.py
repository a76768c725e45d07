from collections.abc import Iterable
from dataclasses import dataclass

from bot.local.files import File
from bot.local.history import Answer, Change, Message
from bot.local.keyboards import Keyboard


@dataclass(frozen=True, repr=False)
class Shown:
    """What the bot did over some stretch of a chat.

    A message that only lost its keyboard is in `stripped` and not in `messages`, so old words never pass for new.
    """

    messages: tuple[Message, ...] = ()
    toast: str = ""
    stripped: tuple[Message, ...] = ()
    deleted: tuple[Message, ...] = ()

    @property
    def text(self) -> str:
        return "\n\n".join(message.text for message in self.messages if message.text)

    @property
    def keyboard(self) -> Keyboard:
        return next((message.keyboard for message in reversed(self.messages) if message.keyboard), ())

    @property
    def rows(self) -> list[list[str]]:
        return [[button.label for button in row] for row in self.keyboard]

    @property
    def buttons(self) -> list[str]:
        return [label for row in self.rows for label in row]

    @property
    def styles(self) -> dict[str, str | None]:
        """Each label's colour: "red", "green", "blue" or None."""
        return {button.label: button.colour for row in self.keyboard for button in row}

    @property
    def files(self) -> list[File]:
        return [message.file for message in self.messages if message.file]

    def formatted(self, style: str) -> list[str]:
        return [
            message.body.covered_by(entity)
            for message in self.messages
            for entity in message.entities
            if entity.type == style
        ]

    def __contains__(self, words: str) -> bool:
        return words in self.text or words in self.toast

    def __bool__(self) -> bool:
        return bool(self.messages or self.toast or self.stripped or self.deleted)

    def __repr__(self) -> str:
        parts = [_describe(message) for message in self.messages]
        parts += [f"(toast: {self.toast})"] if self.toast else []
        parts += [f"(keyboard removed from {message.text[:30]!r})" for message in self.stripped]
        parts += [f"(deleted {message.text[:30]!r})" for message in self.deleted]
        return "<Shown\n" + "\n---\n".join(parts) + "\n>" if parts else "<Shown nothing>"


def _describe(message: Message) -> str:
    file = f"({message.kind}: {message.name})" if message.file else ""
    rows = (" ".join(f"[{button.label}]" for button in row) for row in message.keyboard)
    return "\n".join(filter(None, (file, message.text, *rows)))


def summarise(events: Iterable[Change | Answer]) -> Shown:
    """Each message once, in its last state and in the chat's order."""
    shown: dict[int, Message] = {}
    stripped: dict[int, Message] = {}
    deleted: list[Message] = []
    toasts: list[str] = []
    for event in events:
        if isinstance(event, Answer):
            toasts.append(event.toast)
        elif event.what == "deleted":
            shown.pop(event.message.id, None)
            deleted.append(event.message)
        elif event.what != "unchanged":
            is_news = event.what == "shown" or event.message.id in shown
            (shown if is_news else stripped)[event.message.id] = event.message
    messages = tuple(shown[id_] for id_ in sorted(shown))
    return Shown(messages, "\n".join(filter(None, toasts)), tuple(stripped.values()), tuple(deleted))
