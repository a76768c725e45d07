"""Where in a file a problem is. An origin is stored in English, as parts such as "Verbs, row 3"."""

import re

from bot.content.labels import shorten
from bot.errors import Reason
from bot.language.translation import N_, _, npgettext, pgettext
from bot.views.format_names import format_name

_NUMBERED = {
    # Translators: this and the next five are places in a file that is imported. A problem follows, after a colon.
    "line": N_("line {number}"),
    "row": N_("row {number}"),
    "entry": N_("entry {number}"),
    "card": N_("card {number}"),
    "note": N_("note {number}"),
    "review": N_("review {number}"),
}
_NUMBERED_PART = re.compile(r"(\w+) (\d+)( \(.*)?", re.DOTALL)  # a note's first words may follow in brackets
_SEVERAL_FILES = re.compile(r"(.+)\sand\s(\d{1,3}(?:,\d{3})?)\smore", re.DOTALL)


def at(origin: str, problem: str) -> str:
    # Translators: {place} is where in a file, such as "row 3", and {problem} is what is wrong there.
    return _("{place}: {problem}", place=shorten(place(origin), 50), problem=problem)


def listed(origin: str, reason: Reason | str, others: Reason | str) -> str:
    """Put a problem on a line of its own, above the others."""
    return f"\n{at(origin, str(reason))}{others}"


def place(origin: str) -> str:
    if several := _SEVERAL_FILES.fullmatch(origin):
        others = int(several[2].replace(",", ""))
        return npgettext("files", "{file} and {n} more", "{file} and {n} more", others, file=several[1])
    return ", ".join(map(_part, origin.split(", ")))


def _part(part: str) -> str:
    if (found := _NUMBERED_PART.fullmatch(part)) and found[1] in _NUMBERED:
        return _(_NUMBERED[found[1]], number=found[2]) + (found[3] or "")
    return _named_parts().get(part) or format_name(part)


def _named_parts() -> dict[str, str]:
    # English: the keys are the origins as they are stored.
    return {
        "the package": pgettext("part of an imported file", "the package"),
        "media": pgettext("part of an imported file", "media"),
        "note types": pgettext("part of an imported file", "note types"),
        "reviews": pgettext("part of an imported file", "reviews"),
        "profile": pgettext("part of an imported file", "profile"),
        # Translators: the record of which file each card was imported from.
        "provenance": pgettext("part of an imported file", "provenance"),
    }
