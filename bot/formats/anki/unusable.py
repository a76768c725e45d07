"""What cannot be taken from a package, and how to name it."""

from bot.errors import Reason, because

BLANK_QUESTION, BLANK_IN_ANKI = because("anki_cards.blank_question"), because("anki_cards.blank_in_anki")


class Unusable(Exception):
    """A card or a file that must be left out. A file's reason is shown only once it is `named`."""

    def __init__(self, reason: Reason) -> None:
        super().__init__(reason)
        self.reason = reason


def named(fault: Reason, source: str) -> Reason:
    """Say which file has the fault, given its `src`."""
    if source.startswith("data:"):
        return because("anki_files.embedded")
    return Reason(fault.cause, {**fault.facts, "name": label(source)})


def label(source: str) -> str:
    """Name a file briefly, given its `src`. Cards store this, so it is the same in every language."""
    return "An embedded file" if source.startswith("data:") else source[:80] + "…" * (len(source) > 80)
