"""The words around the name and the rating in a report, read from the `reports` table of a vocabulary."""

import re
from functools import cache

from bot.language.patterns import forgiving
from bot.language.vocabulary import understood

# Each {name} is a pattern of the vocabulary.
_FRAMES = {
    "opening": r"^{opening} (.+)$",  # I reviewed …
    "loose_opening": r"^{loose_opening} (.+)$",  # I did …, as any statement may begin
    "order": r"^{order} (.+?){order_as}:? ([1-4]|{rating_names})[.!?]*$",  # mark … as good
    "rated": (  # … and I would rate it 3
        r"(?:\s*[,.;:|–—-]+)?{before_rated}(?: |(?<=[–—,]))\(?{rated}:? "
        r"([1-4]|{rating_names})(?:/4| {out_of} 4)?[.!)]*$"
    ),
    "out_of_four": r"(?<=\s)(?:\(([1-4])(?:/4)?\)|([1-4])(?:/4| {out_of} 4))[.!]*$",
    "other_scale": r"\W+{other_scale}\b.{{0,20}}$",  # … rated 9 of 10
    "link": r"(?:[,.;:!|–—→]| -+| {and}| {but})$",
    "conjunction": r" (?-i:{and}|{but})$",
    "contrast": r"^{but} ",
    "clause": r"^(?:{and}|{but}|{clause})\b",  # a rating that needs no break before it
    "subject": r"^(?-i:{subjects})\b",  # its capital does not make it part of a name
    "no_name": r"^{no_name}$",
    "the_card": r"^{the_card}$",  # its one group that matches is the name
    "when": r"(?: {when})+$",
    "thanks": r"[,.!]? {thanks}[.!]*$",
}


def find(frame: str, text: str) -> re.Match[str] | None:
    return next((found for language in understood() if (found := _pattern(language, frame).search(text))), None)


def replaced(frame: str, text: str, replacement: str = "") -> str:
    for language in understood():
        text = _pattern(language, frame).sub(replacement, text)
    return text


@cache
def _pattern(language: str, frame: str) -> re.Pattern[str]:
    return re.compile(_FRAMES[frame].format_map(forgiving(language, "reports")), re.IGNORECASE)
