"""A round of review."""

from dataclasses import dataclass, field
from enum import StrEnum

from bot.model.cards import Card, Scope
from bot.model.checks import NO_FEEDBACK, Feedback
from bot.model.speech import Speech
from bot.model.standing import SetAside, Standing, Upcoming
from srs.model import Algorithm, CardState, Day, Rating

REWRITE_SECONDS = 300
RECHECK_HOURS = 48
LEECH_LAPSES = 8
LEARN_MORE_CARDS = 5
GOING_ON_SECONDS = 3600  # a review or a drill counts as going on for this long after it was last shown


class Mode(StrEnum):
    PLAN = "plan"
    CATCH_UP = "catch_up"  # past today's portion of a backlog
    OFFER = "offer"  # the new cards that the coming weeks can bear beyond today's plan
    LEARN_MORE = "learn_more"  # a few new cards, whatever they can bear
    DEEP = "deep"
    EXAM = "exam"  # the exam cards on offer beyond today's plan
    AHEAD = "ahead"  # cards that are not due yet


class Step(StrEnum):
    QUESTION = "question"
    INTERROGATE = "interrogate"
    REWRITE = "rewrite"
    ANSWER = "answer"
    LEECH = "leech"  # the card just rated is being discussed

    @property
    def shows_answer(self) -> bool:
        return self in (Step.INTERROGATE, Step.ANSWER)


@dataclass(frozen=True, slots=True)
class Wish:
    """What the learner asked to review."""

    scope: Scope = field(default_factory=Scope)
    mode: Mode = Mode.PLAN
    seconds: int | None = None


@dataclass(frozen=True, slots=True)
class Rated:
    card_id: int
    rating: Rating
    before: CardState
    after: CardState
    algorithm: Algorithm
    recheck: bool = False  # a deep review's re-check was set
    judged: bool = False  # the bot graded a true/false answer
    checked: bool = False  # Auto-rate took a typed answer
    shows_figures: bool = False  # the learner wants to see stability or ease

    @property
    def leech(self) -> bool:
        """At the eighth lapse, and every fourth after it."""
        lapses = self.after.lapses
        return lapses > self.before.lapses and lapses >= LEECH_LAPSES and lapses % 4 == 0


@dataclass(frozen=True, slots=True)
class Session:
    """The cards that were dealt, and a cursor. What happened to them is in the review log."""

    wish: Wish
    day: Day
    load: tuple[int, ...]  # cards due on `day` and after, counted once a day so that a tap never scans the collection
    id: int = 0
    turn: int = 0
    cards: tuple[int, ...] = ()
    current: int | None = None  # None once the round is over
    step: Step = Step.QUESTION
    attempt: str = ""
    shown_at: float = 0.0
    rewrite_started: float = 0.0
    rewrite_seconds: int | None = None
    last: Rated | None = None
    undone: Rating | None = None
    unshowable: tuple[str, ...] = ()  # names of cards skipped just now
    wrapped_up: bool = False
    long_day_seconds: int | None = None  # set while its summary asks how many minutes a day to plan for
    questions: dict[int, str] = field(default_factory=dict)  # from the model; empty while it thinks, or if it failed


@dataclass(frozen=True, slots=True)
class Turn:
    """The card on show."""

    session: Session
    today: Day
    card: Card
    repeat: bool
    can_undo: bool
    outcomes: dict[Rating, CardState]  # empty before the answer
    previous: Card | None = None  # the card just rated, when the screen speaks of it
    can_wrap_up: bool = False  # repeats are pending, and other cards would come before the last of them
    feedback: Feedback = NO_FEEDBACK
    speech: Speech | None = None


@dataclass(frozen=True, slots=True)
class Summary:
    """The end of a round. `standing` and `upcoming` cover the part of the collection that was reviewed."""

    session: Session
    today: Day
    ratings: dict[Rating, int]
    cards: int
    repeated: int
    standing: Standing
    upcoming: Upcoming
    can_learn_more: bool
    previous: Card | None = None
    overall: Standing | None = None  # the whole collection's, where the round covered only a part
    on_offer: int = 0  # new cards that can be taken now, with the day's plan done
    to_learn: int = LEARN_MORE_CARDS  # the cards that Learn more would deal, if it can
    set_aside: SetAside | None = None  # set when all cards of the part that was reviewed are suspended or paused
    can_review_ahead: bool = False

    @property
    def day(self) -> Standing:
        """Where the learner stands in the whole collection."""
        return self.overall or self.standing
