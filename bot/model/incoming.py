"""What a user did, without Telegram's wrapping."""

from dataclasses import dataclass, field

from bot.content.notes import Media, MediaKind, Side
from bot.content.text import Text

MAX_DOWNLOAD_BYTES = 20 * 2**20


@dataclass(frozen=True, slots=True)
class File:
    kind: MediaKind
    id: str
    name: str
    size: int
    playable: bool = True  # a picture, a sound or a video, as opposed to a file of cards

    @property
    def too_big(self) -> bool:
        return self.size > MAX_DOWNLOAD_BYTES


@dataclass(frozen=True, slots=True)
class Message:
    text: Text = field(default_factory=Text)  # after the command, if there is one
    command: str | None = None
    file: File | None = None
    media: tuple[Media, ...] = ()  # what `file` holds, once it is on disk
    replied: "Message | None" = None
    forwarded: bool = False
    album: str = ""
    sent_at: float = 0.0
    continues: bool = False  # another part of the previous message
    id: int = 0  # within a chat, a later message has a higher one, whoever sent it
    refusal: str = ""  # why `file` was not kept, if the user can do something about it
    quote: Text = field(default_factory=Text)  # the part of another message that the user chose to reply to
    quote_at: int = 0  # roughly where that begins
    app_language: str = ""  # that of the sender's Telegram, such as "pt-br"

    @property
    def was_cut(self) -> bool:
        """Apps cut a long paste anywhere in the second half of Telegram's limit, so more of it may follow."""
        return len(self.text) >= 2000

    @property
    def side(self) -> Side:
        return Side(self.text, self.media)


@dataclass(frozen=True, slots=True)
class Tap:
    data: str
    query_id: str = ""
    message_id: int | None = None
    on_media: bool = False
    app_language: str = ""


@dataclass(frozen=True, slots=True)
class Membership:
    blocked: bool


@dataclass(frozen=True, slots=True)
class Edit:
    """A message as it stands after its sender changed it."""

    message: Message


Event = Message | Tap | Membership | Edit
