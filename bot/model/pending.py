"""Things that wait for a button. bot.content.drafts.Draft and bot.model.cards.Scope wait in the same way.

The classes' names are stored with them.
"""

from dataclasses import dataclass, field
from enum import IntEnum

from bot.content.choices import Choices, Column
from bot.content.drafts import Draft, Problem, TakenTag, Typed
from bot.content.notes import DEFAULT_PRIORITY, Side
from bot.content.text import Text
from bot.model.cards import Scope
from bot.model.imports import Report
from srs.model import Rating


@dataclass(frozen=True, slots=True)
class Suggestion:
    side: Side


@dataclass(frozen=True, slots=True)
class Unsplit:
    """A line that was offered as two sides, in case it is one question."""

    draft_id: int
    whole: Side


@dataclass(frozen=True, slots=True)
class Unsaved:
    """Cards that were shown for saving, and then passed over for another."""

    draft_ids: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Word:
    term: Text
    example: Text = field(default_factory=Text)
    typed: Typed | None = None


@dataclass(frozen=True, slots=True)
class Words:
    """Words that wait for their meanings, the first one first."""

    words: tuple[Word, ...]
    tags: tuple[str, ...] = ()
    priority: int = DEFAULT_PRIORITY
    session_waits: bool = False  # so the first word may only be a late answer


class Way(IntEnum):
    """How a word gets its card. Buttons carry these numbers."""

    USUAL = 0
    BY_HAND = 1
    AS_TOPIC = 2  # of a card that the language model drafts, as for /add


@dataclass(frozen=True, slots=True)
class Choice:
    """A sentence, and the stretch of it that is a word to learn or a fact's key term."""

    sentence: Text
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Paragraph:
    words: tuple[Choice, ...]
    facts: tuple[Choice, ...]
    shows_words: bool
    more_facts: int = 0  # than are offered
    tags: tuple[str, ...] = ()
    by_model: bool = False  # facts are to be drafted by the language model
    ticked: tuple[int, ...] = ()

    @property
    def choices(self) -> tuple[Choice, ...]:
        return self.words if self.shows_words else self.facts


@dataclass(frozen=True, slots=True)
class OutsideReview:
    rating: Rating


@dataclass(frozen=True, slots=True)
class Topics:
    scopes: tuple[Scope, ...]


@dataclass(frozen=True, slots=True)
class PastedList:
    """The latest message of a pasted list."""

    drafts: tuple[Draft, ...]
    problems: tuple[Problem, ...] = ()
    earlier: tuple[int, ...] = ()  # the ids of the parts before it
    report: Report | None = None  # of all the parts


@dataclass(frozen=True, slots=True)
class PastedPart:
    drafts: tuple[Draft, ...]
    problems: tuple[Problem, ...] = ()


@dataclass(frozen=True, slots=True)
class SentFile:
    file_id: str
    name: str
    columns: tuple[int, int, bool] | None = None  # question, answer, header: as read, or as the user chose
    chosen: bool = False
    column_labels: tuple[str, ...] = ()
    import_id: int | None = None
    pasted: tuple[int, ...] = ()  # the parts of a long pasted list, which then stand in for the file
    choices: Choices = field(default_factory=Choices)
    table: tuple[Column, ...] = ()  # as read, with any moves since
    is_text: bool = False  # it has a separator that can be changed
    share: str = ""  # the token of a shared deck's link, which then stands in for the file


@dataclass(frozen=True, slots=True)
class Erasure:
    """Makes the button that erases everything work once, and only soon."""

    asked_at: float


@dataclass(frozen=True, slots=True)
class TakenTags:
    """The words at the end of a new card that became its tags, in case they were meant as text."""

    card_id: int
    taken: tuple[TakenTag, ...]
