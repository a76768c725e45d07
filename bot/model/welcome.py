"""What /start asks a newcomer."""

from enum import IntEnum
from typing import NamedTuple


class Question(IntEnum):
    """A question of the introduction, as buttons and prompts name it. They are asked in this order."""

    ZONE = 1
    MINUTES = 2
    SUBJECT = 3


class Subject(NamedTuple):
    """What someone is learning."""

    name: str
    language: str = ""  # its code, if it is one
