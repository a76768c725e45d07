"""Time zones from what people say: a place, an IANA name, an abbreviation, an offset or the time on their clock."""

import re
import unicodedata
from collections import Counter
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from functools import cache
from importlib.resources import files
from zoneinfo import ZoneInfo

from rapidfuzz import process
from rapidfuzz.distance import OSA

from bot.parsing import places
from bot.parsing.times import parse_clock

MAX_LENGTH = 80

_DAY = 24 * 60
_OFFSET = re.compile(r"(?:utc|gmt)? ?([+-]) ?(\d\d?)(?:[:.]?(00|30|45)|[.,](5|75))? ?(?:h|hours?|utc|gmt)?", re.ASCII)
_LEAD_IN = re.compile(
    r"^(?:(?:i['’]?m|i am|i live|we['’]?re|living|based|it['’]?s|it is|(?:my |the )?(?:local )?time ?(?:zone)?(?: is|:)"
    r"|in|from|near|now|currently|about|around) )+",
    re.IGNORECASE,
)
_TAIL = re.compile(r"(?:,? (?:here|right now|now|please|for me))+$", re.IGNORECASE)
_CONTINENTS = ("Africa", "America", "Asia", "Atlantic", "Europe", "Indian", "Pacific")
# Offsets in use that are not whole hours, in minutes.
_ODD_OFFSETS = (-210, -150, 210, 270, 330, 345, 390, 570, 630)


def find_zone(text: str, now: float) -> str | None:
    if len(text) > MAX_LENGTH:
        return None
    said = " ".join(re.sub("[−–—]", "-", unicodedata.normalize("NFKC", text)).split())
    said = _TAIL.sub("", _LEAD_IN.sub("", said).rstrip(".!"))
    if match := _OFFSET.fullmatch(said.lower()):
        minutes = int(match[2]) * 60 + int(match[3] or {"5": 30, "75": 45}.get(match[4], 0))
        return _fixed(minutes if match[1] == "+" else -minutes)
    if "/" in said:
        return _iana_names().get(re.sub(" ?/ ?", "/", said).replace(" ", "_").lower())
    if re.search(r"\d", said):
        return _from_clock(said, now) or _iana_names().get(said.lower())
    return None if re.search(r"[?|=:;]| - ", said) else _abbreviated(said) or _place(said)


@cache
def zone(name: str) -> tzinfo:
    if match := re.fullmatch(r"UTC([+-])(\d\d):(\d\d)", name):
        offset = timedelta(hours=int(match[2]), minutes=int(match[3]))
        return timezone(offset if match[1] == "+" else -offset, name)
    return ZoneInfo(name)


def _fixed(minutes: int) -> str | None:
    if not -12 * 60 <= minutes <= 14 * 60:
        return None
    return f"UTC{'-' if minutes < 0 else '+'}{abs(minutes) // 60:02}:{abs(minutes) % 60:02}" if minutes else "UTC"


def _from_clock(said: str, now: float) -> str | None:
    clock = None if re.fullmatch(r"[\d ]+|\d\.\d\d", said) else parse_clock(said)  # a bare number could be anything
    if clock is None:
        return None
    utc = datetime.fromtimestamp(now, UTC)
    ahead = (clock.hour - utc.hour) * 60 + clock.minute - utc.minute

    def distance(offset: int) -> int:
        return abs((ahead - offset + _DAY // 2) % _DAY - _DAY // 2)

    # A clock cannot tell -10 from +14, or +13 from -11: Hawaii and New Zealand have more people.
    offsets = list(range(-10 * 60, 14 * 60, 60))
    if re.search(r"\d[:.h ]?\d\d", said):
        offsets += (offset for offset in _ODD_OFFSETS if distance(offset) <= 10)
    return _fixed(min(offsets, key=distance))


def _abbreviated(said: str) -> str | None:
    """Those that the table has in capitals are also words, and count only in capitals."""
    forms = {said, said.lower()}
    return next((name for name, short in places.ABBREVIATIONS.items() if forms & set(short.split())), None)


def _place(said: str) -> str | None:
    key = _key(said)
    bare = re.sub(r"^the |( standard| daylight)? time( ?zone)?$", "", key)
    if found := _places().get(key) or _places().get(bare) or _places().get(f"{bare} time" if bare != key else ""):
        return found
    words = bare.split()
    for cut in range(1, len(words)):
        city = _places().get(" ".join(words[:cut]))
        if city and (found := _within(city, " ".join(words[cut:]))):
            return found
    return _mistyped(bare)


def _within(city: str, region: str) -> str | None:
    """For "Berlin, Germany". Where the two disagree, as in "Paris, Texas", the state knows better."""
    country = {"usa": "US", "us": "US"}.get(region) or _countries().get(region)
    if country and _zone_countries().get(city) == country:
        return city
    if region in places.US_STATES.split() and _zone_countries().get(city) == "US":
        return city
    other = _places().get(region, "")
    return other if other == city or _zone_countries().get(other) in ("US", "CA") else None


def _mistyped(key: str) -> str | None:
    if len(key) < 5 or key in places.LOOKALIKES.split():
        return None
    close = process.extract(key, list(_places()), scorer=OSA.distance, score_cutoff=1 if len(key) < 11 else 2)
    zones = {_places()[name] for name, _, _ in close if _could_be_typo(key, name)}
    return zones.pop() if len(zones) == 1 else None


def _could_be_typo(typed: str, name: str) -> bool:
    """Short words lie too close together, and another ending makes another word: "German" is no place."""
    if typed[0] != name[0]:
        return False
    return sorted(typed) == sorted(name) or (min(len(typed), len(name)) > 5 and typed[-1] == name[-1])


def _key(name: str) -> str:
    letters = "".join(c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c) and c not in ".'’")
    return re.sub(r"^saint ", "st ", " ".join(re.findall(r"[^\W_]+", letters.casefold().replace("&", "and"))))


@cache
def _places() -> dict[str, str]:
    zones = _zone_countries()
    older = [name for name in _iana_names().values() if name.startswith(_CONTINENTS) and "/" in name]
    cities = (name for name in (*older, *zones) if not name.startswith("Antarctica"))
    found = {_key(name.rpartition("/")[2]): name for name in cities}
    counts = Counter(zones.values())
    only_zone = {country: name for name, country in zones.items() if counts[country] == 1}
    found |= {name: only_zone[country] for name, country in _countries().items() if country in only_zone}
    found |= {_key(place): name for name, listed in places.PLACES.items() for place in listed.split(", ")}
    return {place: name for place, name in found.items() if place not in places.MISLEADING.split()}


@cache
def _iana_names() -> dict[str, str]:
    return {name.lower(): name for name in files("tzdata").joinpath("zones").read_text("utf-8").split()}


@cache
def _zone_countries() -> dict[str, str]:
    return {row[2]: row[0] for row in _table("zone.tab")}


@cache
def _countries() -> dict[str, str]:
    return {_key(name.replace("(UK)", "")): code for code, name in _table("iso3166.tab")}


def _table(name: str) -> list[list[str]]:
    lines = files("tzdata.zoneinfo").joinpath(name).read_text("utf-8").splitlines()
    return [line.split("\t") for line in lines if not line.startswith("#")]
