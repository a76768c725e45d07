"""Notes outside the database: on their way in from a message or a file, or on their way out."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from bot.content.notes import DEFAULT_PRIORITY, Content, Source
from bot.errors import Reason
from bot.language.translation import ENGLISH, speaking
from srs.model import CardState, Day, Phase, Rating
from srs.records import record

MAX_ACCEPTED, MAX_ACCEPTED_LENGTH = 20, 500  # attempts for one card, and characters in each


@record
class PastReview:
    at: float  # Unix time
    day: Day
    rating: Rating
    phase: Phase  # before the rating. NEW starts the card's memory afresh, as after a reset
    interval: int = 0  # days until the next review; 0 for a repeat
    milliseconds: int | None = None  # time taken, where known


@dataclass(frozen=True, slots=True)
class Accepted:
    """An attempt of which the learner said "I was right". It holds for as long as the answer stays the same."""

    attempt: str
    answer: str  # its beginning, if it is long


@record
class CardDraft:
    ordinal: int = 0
    state: CardState = field(default_factory=CardState)
    suspended: bool = False
    history: tuple[PastReview, ...] = ()  # oldest first
    deck: str = ""  # only where it differs from the note's
    not_before: float = 0.0  # skipped, or waiting for a re-check, until then
    recheck: bool = False  # its next review is the re-check of a deep review
    # Only for a card that its note no longer asks: the user suspended it too, so it stays so if its gap comes back.
    stays_suspended: bool = False
    flag: int = 0  # one of Anki's colours, from 1 to 7
    anki_id: int = 0  # the card's id in Anki, which stays the same when its templates are reordered
    template: str = ""  # what identifies the Anki template that made it, whatever its position
    anki_deck: int = 0  # the id of its deck in Anki, which stays the same when the deck is renamed
    accepted: tuple[Accepted, ...] = ()
    learn_next: int = 0  # it was put first in line; a higher number comes sooner


@dataclass(frozen=True, slots=True)
class TakenTag:
    """A word at the end of a typed side that was taken for a tag."""

    typed: str  # with the white space before it
    in_question: bool = False


class Part(StrEnum):
    """What one message gave to a card."""

    WHOLE = "whole"
    QUESTION = "question"
    ANSWER = "answer"


@dataclass(frozen=True, slots=True)
class Typed:
    """A message that a card was made from."""

    message_id: int
    sent_at: int
    part: Part
    sums: tuple[int, ...] = ()  # of what it said, by which an edit's changes are told; none if it was too long


class Provenance(NamedTuple):
    """Where a note was imported from, and what that file last said about it."""

    imported_as: str
    origin: str
    bundle: str
    baseline: str


@record
class Draft:
    content: Content
    deck: str = ""  # empty: wherever the user's new cards go, or the file's name
    tags: tuple[str, ...] = ()  # no white space or leading #
    priority: int = DEFAULT_PRIORITY
    source: Source = Source.IMPORTED
    identity: str = ""  # the note's id in files, such as an Anki guid; empty if only its question can tell
    created_at: float | None = None
    cards: tuple[CardDraft, ...] = ()  # empty: one unseen card for each of faces.ordinals(content)
    origin: str = ""  # where it was in its file, for the report: "row 7", "Verbs, row 3", "line 12"
    has_all_media: bool = False  # its file carries pictures and lost none, so a side that has none is meant so
    file: str = ""  # the Markdown note that it is in, as a path within the folder or zip file that was sent
    provenance: Provenance | None = field(default=None, compare=False)  # only to and from our JSON export
    typed: tuple[Typed, ...] = field(default=(), compare=False)
    taken: tuple[TakenTag, ...] = field(default=(), compare=False)  # only of a typed card
    templates: int = field(default=0, compare=False)  # how many its Anki note type has, where a package tells


@dataclass(frozen=True, slots=True)
class Problem:
    """Something in a file that was skipped, or taken with a loss."""

    origin: str
    reason: str  # in English
    skipped_cards: int = 1  # 0 for a loss, such as a missing picture
    cause: Reason | None = field(default=None, compare=False, repr=False)  # from which the learner's words are made

    @classmethod
    def of(cls, origin: str, cause: Reason, skipped_cards: int = 1) -> "Problem":
        with speaking(ENGLISH):
            return cls(origin, str(cause), skipped_cards, cause)
