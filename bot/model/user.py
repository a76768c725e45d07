"""A learner and their choices."""

from dataclasses import dataclass, field
from datetime import time
from enum import IntEnum
from typing import Annotated

from pydantic import Field

from bot.model.conversation import Live, Prompt
from srs.fsrs import Weights
from srs.model import Algorithm, Day


@dataclass(frozen=True, slots=True)
class Preferences:
    zone: str | None = None  # None: the server's default is assumed
    digest: time | None = time(9)
    algorithm: Algorithm = Algorithm.FSRS
    new_first: bool = False
    max_interval: Annotated[int, Field(ge=1, le=36500)] = 36500
    retention: Annotated[int, Field(ge=70, le=97)] | None = None  # percent; None is "auto"
    fixed: Annotated[int, Field(ge=0, le=500)] | None = None
    ceiling: Annotated[int, Field(ge=0, le=500)] | None = None
    minutes: Annotated[int, Field(ge=1, le=600)] | None = None
    suggestions: bool = True
    siblings_apart: bool = True
    auto_rate: bool = False
    two_buttons: bool = False
    auto_play: bool = False
    language: str | None = None  # None: English, and nothing else has been chosen or offered
    memory_figures: bool = False  # stability and ease are shown after each rating


class Setting(IntEnum):
    """A field of Preferences, as buttons name it."""

    ZONE = 1
    DIGEST = 2
    FIXED = 3
    CEILING = 4
    MINUTES = 5
    RETENTION = 6
    ALGORITHM = 7
    NEW_FIRST = 8
    MAX_INTERVAL = 9
    SUGGESTIONS = 10
    SIBLINGS_APART = 11
    AUTO_RATE = 12
    TWO_BUTTONS = 13
    AUTO_PLAY = 14
    MEMORY_FIGURES = 15


@dataclass(frozen=True, slots=True)
class User:
    id: int
    preferences: Preferences = field(default_factory=Preferences)
    earliest_day: Day = 0
    deck_id: int | None = None
    weights: Weights | None = None
    fitted_reviews: int = 0
    prompt: Prompt | None = None
    live: Live | None = None
    session_id: int | None = None
    suggested_day: Day | None = None
    model_day: Day | None = None
    model_calls: int = 0
    next_digest_at: float | None = None
    digest_day: Day | None = None
    ignored_digests: int = 0
    asked_minutes: bool = False  # how many a day they want to give, which is asked only once
    right_answers: int = 0  # typed ones, counted only until Auto-rate has been offered


@dataclass(frozen=True, slots=True)
class Host:
    """What the operator decided for everyone."""

    zone: str = "UTC"
    model_calls_a_day: int | None = None  # None: there is no language model
    backups_kept: int = 0
    quota_bytes: int | None = None  # the most that one user may store; None: no limit
    is_open: bool = False  # to anyone who finds the bot
    bot_name: str = ""  # its username, once Telegram has told it
