"""Numbers as people type them for a setting: "15 min a day", "half an hour"."""

import re

from bot.language.vocabulary import means
from bot.parsing.times import parse_minutes, parse_number

_AMOUNT = re.compile(r"(\d{1,6})\s*([^\d]{0,40})")


def parse_amount(text: str) -> int | None:
    """Read a whole number, which only words of its unit may follow."""
    match = _AMOUNT.fullmatch(text.strip())
    return int(match[1]) if match and all(means(word, "unit") for word in _words(match[2])) else None


def parse_daily_minutes(text: str) -> int | None:
    """Read a time a day, which may also be given in hours or in words."""
    readings = (read(text) for read in (parse_amount, _in_hours, parse_minutes, _spelled_minutes))
    return next((minutes for minutes in readings if minutes is not None), None)


def _spelled_minutes(text: str) -> int | None:
    """Read a number of one or two words, which only words of its unit may follow."""
    words = _words(text)
    for length in (2, 1):
        number, rest = parse_number(" ".join(words[:length])), " ".join(words[length:])
        # "a" and "next" count as one in a date.
        if number and number > 1 and (minutes := parse_amount(f"{number} {rest}") or _in_hours(f"{number} {rest}")):
            return minutes
    return None


def _in_hours(text: str) -> int | None:
    words = _words(text)
    while words:
        said = " ".join(words)
        if means(said, "half_an_hour") or means(said, "an_hour"):
            return 60 if means(said, "an_hour") else 30
        if (match := _AMOUNT.fullmatch(said)) and means(match[2], "hours"):
            return 60 * int(match[1])
        if not means(words.pop(), "unit"):
            break
    return None


def _words(text: str) -> list[str]:
    return text.replace("/", " ").split()
