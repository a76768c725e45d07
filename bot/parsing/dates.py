"""Dates in words, for what bot.parsing.times does not know."""

import re
from collections.abc import Iterator
from datetime import datetime

from bot.language import spelling, vocabulary
from bot.parsing.times import parse_day
from srs.model import Day

_MOST_WORDS, _MOST_LETTERS = 6, 60
_NO_DATE = re.compile(r"[\W\d]?\d*\W*")  # dateparser would take a bare number for a day of this month, or a year


def read_day(text: str, today: Day, thorough: bool = True) -> Day | None:
    """Read a day, which may be past. Unless `thorough`, know only the common forms, which needs no slow import."""
    text = " ".join(text.split())
    if len(text) > _MOST_LETTERS or any(_is_bare_number(text, language) for language in vocabulary.understood()):
        return None
    readings = (_in_words(text, today, language) for language in vocabulary.understood() if thorough)
    return parse_day(text, today) or next(filter(None, readings), None)


def name_and_day(text: str, today: Day, thorough: bool) -> Iterator[tuple[str, Day]]:
    """Yield each way to read the text as a name followed by a day, the longest day first. The name may be empty."""
    words = text.split()
    for start in range(max(0, len(words) - _MOST_WORDS), len(words)):
        if day := read_day(" ".join(words[start:]), today, thorough):
            yield _without_link(" ".join(words[:start])), day


def _is_bare_number(text: str, language: str) -> bool:
    lead = spelling.pattern(f"^(?:{vocabulary.load(language)['dates']['before_number']} )+", language)
    return bool(_NO_DATE.fullmatch(lead.sub("", spelling.plain(text, language))))


def _without_link(name: str) -> str:
    """Drop the words that lead from a name to its day, as in "Biology exam is on"."""
    for language in vocabulary.understood():
        link = rf"(?:\s+(?:{vocabulary.load(language)['dates']['after_name']}|[-–—|=]))*[\s,:]*$"
        name = name[: len(spelling.pattern(link, language).sub("", spelling.plain(name, language)))]
    return name


def _in_words(text: str, today: Day, language: str) -> Day | None:
    """Ask dateparser. Where 3/4 could be March or April, a date counts only if no other reading is possible."""
    from dateparser.date import DateDataParser

    settings = {
        "RELATIVE_BASE": datetime.fromordinal(today),
        "PREFER_DATES_FROM": "future",
        "REQUIRE_PARTS": ["day", "month"],
        "PARSERS": ["relative-time", "absolute-time"],
        "TIMEZONE": "UTC",
    }
    orders = vocabulary.load(language)["dates"]["orders"]
    parsers = (DateDataParser([language], settings={**settings, "DATE_ORDER": order}) for order in orders)
    days = {found.toordinal() for parser in parsers if (found := parser.get_date_data(text).date_obj)}
    return days.pop() if len(days) == 1 else None
