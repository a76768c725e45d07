"""Reviews done elsewhere: a card's name, then how it went."""

import re
from dataclasses import dataclass

from bot.parsing.ratings import changes_what_follows, understand
from bot.parsing.report_words import find, replaced
from srs.model import Rating

MAX_LENGTH = 500
_MAX_RATING_WORDS = 16
_EDGES = " ,.;:|=-–—→\"'“”‘’«»"


@dataclass(frozen=True, slots=True)
class Report:
    name: str
    rating: Rating


def parse_rate(argument: str) -> Report | None:
    # A rating alone must not be cut in two to make a name. With a number, the words before it are one.
    split = None if not re.search(r"\d", argument) and understand(argument) else _split(argument)
    return _report(split[0], split[2]) if split else None


def parse_sentence(text: str) -> Report | None:
    opening = find("opening", _tidied(text))
    return _told(opening[1]) if opening else None


def parse_possible(text: str) -> Report | None:
    """Read what is a report if a card has that name: "rate heaps 3", "heaps — rated 3", "solved heaps: 3"."""
    text = _tidied(text)
    if order := find("order", text):
        return _told(f"{order[1]} — {order[2]}")
    opening = find("loose_opening", text)
    is_explicit = names_a_rating(text) or (opening and text.rstrip(".!").endswith(tuple("1234")))
    return _told(opening[1] if opening else text) if is_explicit else None


def parse_unrated(text: str) -> str | None:
    """Return the name in a report that has no rating, or one on another scale."""
    opening = find("opening", _tidied(text))
    return replaced("when", replaced("other_scale", opening[1]).rstrip(_EDGES)) if opening else None


def names_a_rating(text: str) -> bool:
    """Whether the text ends like "rated 3"."""
    return bool(find("rated", _tidied(text)))


def _tidied(text: str) -> str:
    return replaced("thanks", " ".join(text.split()).replace(" -> ", " → ")) if len(text) <= MAX_LENGTH else ""


def _told(text: str) -> Report | None:
    """Read a name, a break and a rating."""
    if not (split := _split(replaced("out_of_four", replaced("rated", text, r" — \1"), r"— \1\2"))):
        return None
    name, verdict, rating = split
    # Without a break, "I studied chapter 3" and "I practised piano really hard" would be ratings.
    if not find("link", name) and not find("clause", verdict):
        return None
    if find("no_name", name) or (re.search(r"\d,$", name) and verdict[0].isdigit()):
        return None
    name = replaced("when", name.rstrip(_EDGES))
    return _report("".join(card.groups("")) if (card := find("the_card", name)) else name, rating)


def _report(name: str, rating: Rating) -> Report | None:
    name = replaced("conjunction", name).strip(_EDGES)
    return Report(name, rating) if name else None


def _split(text: str) -> tuple[str, str, Rating] | None:
    """The name, the longest ending that is a rating, and that rating."""
    if len(text) > MAX_LENGTH:
        return None
    words = re.sub(r"([,;–—|])(?=[^\s\d]|[1-4]$)", r"\1 ", text).split()
    # A closing number is the whole rating: "NP hard 2" is about NP hard.
    longest = 1 if words and words[-1].rstrip(".!").isdigit() else _MAX_RATING_WORDS
    for start in range(max(1, len(words) - longest), len(words)):
        name, verdict = " ".join(words[:start]), " ".join(words[start:])
        rating = understand(verdict)
        if rating is None or _belongs_to_name(words[start:], rating):
            continue
        cut_short = not find("link", name) and changes_what_follows(name) and not words[start - 1].isupper()
        # In "easy but forgot" the contrast belongs to the rating; in "heaps again but struggled" it does not.
        contrasted = find("contrast", verdict) and understand(words[start - 1]) not in (None, Rating.AGAIN)
        return None if cut_short or contrasted else (name, verdict, rating)
    return None


def _belongs_to_name(ending: list[str], rating: Rating) -> bool:
    """Whether the first word only looks like part of the rating: "vitamin A good", "World War 2 hard"."""
    first = ending[0]
    if understand(" ".join(ending[1:])) is not rating:
        return False
    capital = first[0].isupper() and not find("subject", first) and understand(f"{first} it") is None
    return capital or first[0].isdigit() or first[-1] in _EDGES or not first[0].isalnum()
