"""Times of day, lengths of time and days ahead, in the words of the vocabularies' `clock` and `dates`."""

import re
import unicodedata
from collections.abc import Callable
from datetime import date, time
from functools import cache
from typing import Any, TypeVar

from bot.language import spelling, vocabulary
from bot.language.spelling import pattern
from srs.days import weekday
from srs.model import Day

T = TypeVar("T")

MAX_DAYS_AHEAD = 36_500

# What a vocabulary rewrites a time of day to. "9 LESS 15" is 8:45, in capitals so that it is never typed.
_CLOCK = re.compile(r"(\d{1,2})(?:[:.h ]?(\d\d)(?::\d\d)?| LESS (\d\d?))? ?(?:([ap])\.? ?m?|h)?", re.ASCII)
_SHORTEST_NAME = 3
_NEAR_DAYS = 180  # within which a date is printed with its weekday and no year


def parse_clock(text: str) -> time | None:
    return _in_any_language(text, _clock)


def parse_minutes(text: str) -> int | None:
    """Read a length of time, such as "5 min". A bare number is none."""
    return _in_any_language(text, _minutes)


def parse_number(text: str) -> int | None:
    """Read a small number, such as "twenty"."""
    return _in_any_language(text, _number)


def parse_day(text: str, today: Day) -> Day | None:
    """A weekday, or a date without a year, is the next one. A full date may lie in the past."""
    day = _in_any_language(text, lambda said, language: _day_said(said, language, today))
    return day if day is not None and day <= today + MAX_DAYS_AHEAD else None


def parse_days(text: str, today: Day) -> range | None:
    """Read one day, or a stretch of days from today such as 1-7."""
    if match := _in_any_language(text, lambda said, language: _match("stretch", said, language)):
        first, last = sorted(map(int, match.groups()))
        return range(today + first, today + last + 1)
    day = parse_day(text, today)
    return None if day is None else range(day, day + 1)


def _in_any_language(text: str, read: Callable[[str, str], T | None]) -> T | None:
    said = " ".join(unicodedata.normalize("NFKC", text).casefold().split()).rstrip(".!")
    readings = (read(spelling.plain(said, language), language) for language in vocabulary.understood())
    return next((reading for reading in readings if reading is not None), None)


def _clock(said: str, language: str) -> time | None:
    if not (match := _CLOCK.fullmatch(_rewritten(said, language, "times"))):
        return None
    hour, minute, early, half = int(match[1]), int(match[2] or 0), int(match[3] or 0), match[4]
    if half:
        if hour > 12 and half == "a":
            return None
        hour = hour if hour > 12 else hour % 12 + (12 if half == "p" else 0)
    if hour >= 24 or max(minute, early) >= 60:
        return None
    return time(*divmod((60 * hour + minute - early) % (24 * 60), 60))


def _minutes(said: str, language: str) -> int | None:
    match = re.fullmatch(r"(?:(\d{1,2}) HOURS ?)?(?:(\d{1,3}) MINUTES)?", _rewritten(said, language, "lengths"))
    return 60 * int(match[1] or 0) + int(match[2] or 0) if match and match[0] else None


def _rewritten(said: str, language: str, rules: str) -> str:
    clock = vocabulary.load(language)["clock"]
    said = pattern(clock["parted"], language).sub(r"\g<0> ", said) if "parted" in clock else said
    said = _in_digits(said, language) if clock["spelled_numbers"] else said
    for source, replacement in clock[rules]:
        said = pattern(source, language).sub(replacement, said)
    return said


def _in_digits(said: str, language: str) -> str:
    numbers = _numbers(language)
    spelled = "|".join(sorted(numbers, key=len, reverse=True))
    return pattern(rf"\b(?:{spelled})\b", language).sub(lambda match: str(numbers.get(match[0], match[0])), said)


def _day_said(said: str, language: str, today: Day) -> Day | None:
    known = _dates(language)
    said = pattern(f"^(?:{known['lead']} )+", language).sub("", said)
    for source, days in known["named"].items():
        if pattern(source, language).fullmatch(said):
            return today + int(days)
    if (match := _match("weekday", said, language)) and (index := _named(match[1], "weekdays", language)) is not None:
        return today + (index - weekday(today) - 1) % 7 + 1
    return _counted(said, language, today) or _dated(said, language, today) or _in_figures(said)


def _counted(said: str, language: str, today: Day) -> Day | None:
    if not (match := _match("count", said, language)):
        return None
    count, units = _number(match["count"], language), _dates(language)["units"]
    lengths = (days for unit, days in units.items() if pattern(unit, language).fullmatch(match["unit"] or ""))
    length: int | None = next(lengths, None)
    return None if count is None or length is None else today + count * length


def _dated(said: str, language: str, today: Day) -> Day | None:
    known = _dates(language)
    said = " ".join(pattern(known["unread"], language).sub(" ", said).split())
    matches = (pattern(form, language).fullmatch(said) for form in known["forms"])
    return next(filter(None, (_date(match.groupdict(), language, today) for match in matches if match)), None)


def _date(parts: dict[str, str], language: str, today: Day) -> Day | None:
    in_figures, day = parts["month"].isdecimal(), _number(parts["day"], language)
    month = int(parts["month"]) - 1 if in_figures else _named(parts["month"], "months", language)
    named_day = _named(parts["weekday"], "weekdays", language) if parts.get("weekday") else None
    if day is None or month is None or (parts.get("weekday") and named_day is None):
        return None
    if year := parts.get("year"):
        return _day(int(year) + (2000 if len(year) == 2 else 0), month + 1, day)
    this_year = date.fromordinal(today).year
    days = list(filter(None, (_day(year, month + 1, day) for year in range(this_year - 1, this_year + 9))))
    fitting = [each for each in days if abs(each - today) < _NEAR_DAYS and weekday(each) == named_day]
    return next(iter(fitting or [each for each in days if each >= today]), None)


def _in_figures(said: str) -> Day | None:
    """Read the forms that need no language, since only one date can be meant."""
    if match := re.fullmatch(r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)", said):
        return _day(*map(int, match.groups()))
    if match := re.fullmatch(r"(\d\d?)[-/.](\d\d?)[-/.](\d{4})", said):
        first, second, year = map(int, match.groups())
        readings = {_day(year, first, second), _day(year, second, first)} - {None}
        return readings.pop() if len(readings) == 1 else None
    return None


def _named(word: str, kind: str, language: str) -> int | None:
    """Return which month or weekday the word is, or is the beginning of."""
    found = [
        index
        for index, forms in enumerate(_dates(language)[kind])
        for form in spelling.plain(forms, language).split()
        if form == word or (len(word) >= _SHORTEST_NAME and form.startswith(word))
    ]
    return found[0] if len(set(found)) == 1 else None


def _number(word: str, language: str) -> int | None:
    return int(word) if word.isdecimal() else _numbers(language).get(word)


@cache
def _numbers(language: str) -> dict[str, int]:
    listed = _dates(language)["numbers"].items()
    return {word: int(n) for n, words in listed for word in spelling.listed(spelling.plain(words, language))}


def _match(name: str, said: str, language: str) -> re.Match[str] | None:
    return pattern(_dates(language)[name], language).fullmatch(said)


def _dates(language: str) -> Any:
    return vocabulary.load(language)["dates"]


def _day(year: int, month: int, day: int) -> Day | None:
    try:
        return date(year, month, day).toordinal()
    except ValueError:
        return None
