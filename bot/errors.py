"""What went wrong, as facts. `bot.views.problems` puts them into words."""

from dataclasses import dataclass, field
from importlib import import_module
from typing import Union

Fact = Union[int, float, str, "Reason"]


@dataclass(frozen=True, slots=True)
class Reason:
    cause: str  # "archives.locked" is worded by `locked` in bot.views.problems.archives, which is given the facts
    facts: dict[str, Fact] = field(default_factory=dict, hash=False)

    def __str__(self) -> str:
        """Word it in the language being spoken. The view is found by name, since errors arise below the views."""
        area, _, name = self.cause.partition(".")
        return str(getattr(import_module(f"bot.views.problems.{area}"), name)(**self.facts))


def because(cause: str, /, **facts: Fact) -> Reason:
    return Reason(cause, facts)


class UserError(Exception):
    """Something that the user or the operator can put right. It holds a Reason, or words to show as they are."""
