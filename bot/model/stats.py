"""Figures about a collection."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.model.cards import Card, Deck
from bot.model.standing import Standing, Upcoming
from srs.model import Day


@dataclass(frozen=True, slots=True)
class Census:
    total: int
    suspended: int
    new: int
    learning: int
    established: int
    mature: int
    strong: int
    struggling: int
    remembered: float = 0.0  # the sum of the cards' chances of being recalled today


@dataclass(frozen=True, slots=True)
class Stats:
    today: Day
    census: Census
    standing: Standing
    upcoming: Upcoming
    reviews_today: int
    streak: int
    recalled: int  # of `tested` scheduled reviews in the last 30 days
    tested: int
    easiest: Card | None
    hardest: Card | None
    own_targets: bool = False  # each card is reviewed at a recall of its own
    name: str = ""  # of the deck or tag, if the figures cover only one
    paused: int = 0  # its cards that are in paused decks


@dataclass(frozen=True, slots=True)
class DeckCount:
    """A deck's cards, with those of the decks inside it."""

    deck: Deck
    total: int
    due: int
    waiting: int
    inner: int = 0  # the decks inside it, at any depth


@dataclass(frozen=True, slots=True)
class DeckLevel:
    """A deck and those directly inside it. The top level has no deck of its own."""

    counted: DeckCount | None
    children: Sequence[DeckCount] = ()  # of all pages
    page: int = 0
    above: tuple[Deck, ...] = ()  # outermost first

    @property
    def parent_id(self) -> int:
        return self.above[-1].id if self.above else 0


@dataclass(frozen=True, slots=True)
class Page:
    """A stretch of a longer list of cards."""

    cards: list[Card]
    number: int
    total: int


PAGE_SIZE = 8
