"""Study days in a row."""

from collections.abc import Callable, Iterable

from srs.model import Day


def streak(days: Iterable[Day], today: Day, paused: Callable[[Day], bool]) -> int:
    """`days` are those with a review, latest first. Paused days and an unfinished today neither count nor break it."""
    length, later = 0, today
    for day in days:
        if not all(map(paused, range(day + 1, later))):
            break
        length, later = length + 1, day
    return length
