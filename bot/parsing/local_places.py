"""Cities and countries as one language writes them: Babel's names, and the vocabulary's `places`."""

from functools import cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from bot.language import spelling, vocabulary, zone_names
from bot.parsing import gazetteer
from bot.parsing.gazetteer import key

UNCLEAR = ""  # a name that is known, but tells no one zone
SHORTEST_MISTYPED = 9  # shorter words lie too close to the language's own
_SHORTEST_STEM = 5


def find(said: str, language: str, is_led: bool) -> str | None:
    """Return a place's zone, or UNCLEAR, or None. A name that `is_led` by "I live in" may be inflected or a word."""
    name = key(said)
    if name in _listed(language, "namesakes") or (name in _listed(language, "ordinary") and not is_led):
        return UNCLEAR
    # A short stem is shared with ordinary words, so only a capital makes it a name.
    may_inflect = is_led and (said[:1].isupper() or len("".join(spelling.stems(name, language))) >= _SHORTEST_STEM)
    if (found := _exactly(name, language, may_inflect)) is not None:
        return found
    words = name.split()
    for cut in range(1, len(words)):
        one, other = " ".join(words[:cut]), " ".join(words[cut:])
        for city, region in ((one, other), (other, one)):
            if (found := _within(city, region, language, may_inflect)) is not None:
                return found
    return None


def mistyped(said: str, language: str) -> str | None:
    name, places = key(said), _places(language)
    if len(name) < SHORTEST_MISTYPED:
        return None
    close = process.extract(name, list(places), scorer=OSA.distance, score_cutoff=1)
    zones = {places[place] for place, _, _ in close if gazetteer.could_be_typo(name, place)}
    return zones.pop() if len(zones) == 1 else None


def _exactly(name: str, language: str, may_inflect: bool) -> str | None:
    found = _places(language).get(name)
    if found is None and may_inflect and vocabulary.load(language)["zones"]["inflected"]:
        return _by_stems(language).get(" ".join(spelling.stems(name, language)))
    return found


def _within(city: str, region: str, language: str, may_inflect: bool) -> str | None:
    """For "Valencia, Venezuela". Where the two disagree, the country knows better."""
    is_namesake, zone = city in _listed(language, "namesakes"), _exactly(city, language, may_inflect)
    if not (zone or is_namesake) or (city in _countries(language) and city != region):
        return None
    if country := _countries(language).get(region):
        return zone if gazetteer.zone_countries().get(zone or "") == country else _zone_of(country)
    return zone if zone and zone == _places(language).get(region) else None


def _zone_of(country: str) -> str:
    return gazetteer.country_zones().get(country, UNCLEAR)


@cache
def _places(language: str) -> dict[str, str]:
    zones = (name for name in gazetteer.zone_countries() if not name.startswith("Antarctica"))
    found = {key(zone_names.city(name, language)): name for name in zones}
    found |= {name: _zone_of(code) or found.get(name, UNCLEAR) for name, code in _countries(language).items()}
    listed = vocabulary.load(language)["places"].items()
    return found | {key(place): name for name, places in listed for place in spelling.listed(places)}


@cache
def _by_stems(language: str) -> dict[str, str]:
    found: dict[str, str] = {}
    for place, name in _places(language).items():
        stems = " ".join(spelling.stems(place, language))
        found[stems] = name if found.get(stems, name) == name else UNCLEAR
    return found


@cache
def _countries(language: str) -> dict[str, str]:
    names = [*zone_names.countries(language).items(), *vocabulary.load(language)["zones"]["countries"].items()]
    return {key(name): code for code, listed in names for name in spelling.listed(listed)}


@cache
def _listed(language: str, kind: str) -> frozenset[str]:
    return frozenset(map(key, spelling.listed(vocabulary.load(language)["zones"][kind])))
