"""Numbers, dates and intervals, as every screen writes them."""

from datetime import date

from srs.model import Day, Rating


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def are(number: int, past: bool = False) -> str:
    one, several = ("was", "were") if past else ("is", "are")
    return f"{number:,} {one if number == 1 else several}"


def interval(days: int) -> str:
    if days <= 0:
        return "soon"
    return f"{days}d" if days < 365 else f"{days / 365:.1f}y"


def stability(days: float) -> str:
    return f"{days:.1f}d" if days >= 0.1 else "under 0.1d"


def day_name(day: Day, today: Day) -> str:
    if near := {-1: "yesterday", 0: "today", 1: "tomorrow"}.get(day - today):
        return near
    when = date.fromordinal(day)
    return f"{when:%a} {when.day} {when:%b}" if abs(day - today) < 180 else f"{when.day} {when:%b %Y}"


def minutes(seconds: float) -> str:
    return f"about {count(max(1, round(seconds / 60)), 'minute')}"


def rating_name(rating: Rating) -> str:
    return rating.name.title()


def tag_line(tags: tuple[str, ...], most: int = 5) -> str:
    return " ".join(f"#{tag}" for tag in tags[:most]) + (" …" if len(tags) > most else "")
