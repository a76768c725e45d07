"""The places and countries that the tz database and bot.parsing.places know."""

import re
import unicodedata
from collections import Counter
from functools import cache
from importlib.resources import files

from bot.parsing import places

_CONTINENTS = ("Africa", "America", "Asia", "Atlantic", "Europe", "Indian", "Pacific")


def could_be_typo(typed: str, name: str) -> bool:
    """Short words lie too close together, and another ending makes another word: "German" is no place."""
    if typed[0] != name[0]:
        return False
    return sorted(typed) == sorted(name) or (min(len(typed), len(name)) > 5 and typed[-1] == name[-1])


def key(name: str) -> str:
    letters = "".join(c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c) and c not in ".'’")
    return re.sub(r"^saint ", "st ", " ".join(re.findall(r"[^\W_]+", letters.casefold().replace("&", "and"))))


@cache
def zones_by_place() -> dict[str, str]:
    zones = zone_countries()
    older = [name for name in iana_names().values() if name.startswith(_CONTINENTS) and "/" in name]
    cities = (name for name in (*older, *zones) if not name.startswith("Antarctica"))
    found = {key(name.rpartition("/")[2]): name for name in cities}
    counts = Counter(zones.values())
    only_zone = {country: name for name, country in zones.items() if counts[country] == 1}
    found |= {name: only_zone[country] for name, country in countries().items() if country in only_zone}
    found |= {key(place): name for name, listed in places.PLACES.items() for place in listed.split(", ")}
    return {place: name for place, name in found.items() if place not in places.MISLEADING.split()}


@cache
def iana_names() -> dict[str, str]:
    return {name.lower(): name for name in files("tzdata").joinpath("zones").read_text("utf-8").split()}


@cache
def zone_countries() -> dict[str, str]:
    return {row[2]: row[0] for row in _table("zone.tab")}


@cache
def countries() -> dict[str, str]:
    return {key(name.replace("(UK)", "")): code for code, name in _table("iso3166.tab")}


@cache
def country_zones() -> dict[str, str]:
    """Return the zone of each country that has but one, or whose mainland has, by the country's code."""
    found = {code: name for country, code in countries().items() if (name := zones_by_place().get(country))}
    counts = Counter(zone_countries().values())
    return found | {code: name for name, code in zone_countries().items() if counts[code] == 1}


def _table(name: str) -> list[list[str]]:
    lines = files("tzdata.zoneinfo").joinpath(name).read_text("utf-8").splitlines()
    return [line.split("\t") for line in lines if not line.startswith("#")]
