"""Time zones from what people say: a place, an IANA name, an abbreviation, an offset or the time on their clock."""

import re
import unicodedata
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from functools import cache
from zoneinfo import ZoneInfo

from rapidfuzz import process
from rapidfuzz.distance import OSA

from bot.language import spelling, vocabulary
from bot.language.translation import ENGLISH, languages, spoken
from bot.parsing import gazetteer, local_places, places
from bot.parsing.gazetteer import zones_by_place
from bot.parsing.times import parse_clock

MAX_LENGTH = 80

_DAY = 24 * 60
_OFFSET = re.compile(r"(?:utc|gmt)? ?([+-]) ?(\d\d?)(?:[:.]?(00|30|45)|[.,](5|75))? ?(?:h|hours?|utc|gmt)?", re.ASCII)
_NO_NAME = re.compile(r"[?|=:;]| - ")
# Offsets in use that are not whole hours, in minutes.
_ODD_OFFSETS = (-210, -150, 210, 270, 330, 345, 390, 570, 630)


def find_zone(text: str, now: float) -> str | None:
    if len(text) > MAX_LENGTH:
        return None
    said = " ".join(re.sub("[−–—]", "-", unicodedata.normalize("NFKC", text)).split())
    if spoken() != ENGLISH and (found := _in_language(said, spoken(), now)) is not None:
        return found or None
    return _in_english(said, now) or _in_another_language(said, now)


@cache
def zone(name: str) -> tzinfo:
    if match := re.fullmatch(r"UTC([+-])(\d\d):(\d\d)", name):
        offset = timedelta(hours=int(match[2]), minutes=int(match[3]))
        return timezone(offset if match[1] == "+" else -offset, name)
    return ZoneInfo(name)


def _in_english(said: str, now: float) -> str | None:
    said, _ = _without_asides(said, ENGLISH)
    if "/" in said or re.search(r"\d", said):
        return _without_words(said, now)
    return None if _NO_NAME.search(said) else _abbreviated(said) or _place(said)


def _in_language(said: str, language: str, now: float) -> str | None:
    said, is_led = _without_asides(said, language)
    for source, minutes in vocabulary.load(language)["zones"]["offsets_from"].items():
        if match := spelling.pattern(source, language).fullmatch(said):
            return _fixed(minutes + 60 * int(match[1].replace(" ", "")))
    if said.isdecimal():
        return local_places.UNCLEAR
    if "/" in said or re.search(r"\d", said):
        return _without_words(said, now)
    if _NO_NAME.search(said):
        return None
    if (found := local_places.find(said, language, is_led)) is not None:
        return found
    return _abbreviated(said) or zones_by_place().get(gazetteer.key(said)) or local_places.mistyped(said, language)


def _in_another_language(said: str, now: float) -> str | None:
    """Try a language that is not being spoken only if its own letters show, since loading its names takes memory."""
    others = [] if said.isascii() else [each for each in languages() if each not in vocabulary.understood()]
    likely = (language for language in others if set(said.lower()) & set(_own_letters(language)))
    return next(filter(None, (_in_language(said, language, now) for language in likely)), None)


def _own_letters(language: str) -> str:
    return str(vocabulary.load(language)["zones"]["letters"])


def _without_asides(said: str, language: str) -> tuple[str, bool]:
    """Drop words such as "I live in" and "right now", and tell whether any came before the rest."""
    known, said = vocabulary.load(language)["zones"], spelling.plain(said, language)
    rest = spelling.pattern(f"^(?:{known['lead']})+", language).sub("", said)
    return spelling.pattern(f"(?:,? {known['tail']})+$", language).sub("", rest.rstrip(".!")), rest != said


def _without_words(said: str, now: float) -> str | None:
    """Read an offset, an IANA name or the time on a clock."""
    if match := _OFFSET.fullmatch(said.lower()):
        minutes = int(match[2]) * 60 + int(match[3] or {"5": 30, "75": 45}.get(match[4], 0))
        return _fixed(minutes if match[1] == "+" else -minutes)
    if "/" in said:
        return gazetteer.iana_names().get(re.sub(" ?/ ?", "/", said).replace(" ", "_").lower())
    return _from_clock(said, now) or gazetteer.iana_names().get(said.lower())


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
    key = gazetteer.key(said)
    bare = re.sub(r"^the |( standard| daylight)? time( ?zone)?$", "", key)
    if (
        found := zones_by_place().get(key)
        or zones_by_place().get(bare)
        or zones_by_place().get(f"{bare} time" if bare != key else "")
    ):
        return found
    words = bare.split()
    for cut in range(1, len(words)):
        city = zones_by_place().get(" ".join(words[:cut]))
        if city and (found := _within(city, " ".join(words[cut:]))):
            return found
    return _mistyped(bare)


def _within(city: str, region: str) -> str | None:
    """For "Berlin, Germany". Where the two disagree, as in "Paris, Texas", the state knows better."""
    country = {"usa": "US", "us": "US"}.get(region) or gazetteer.countries().get(region)
    if country and gazetteer.zone_countries().get(city) == country:
        return city
    if region in places.US_STATES.split() and gazetteer.zone_countries().get(city) == "US":
        return city
    other = zones_by_place().get(region, "")
    return other if other == city or gazetteer.zone_countries().get(other) in ("US", "CA") else None


def _mistyped(key: str) -> str | None:
    # The lookalikes are English words, and another language has its own.
    shortest = 5 if spoken() == ENGLISH else local_places.SHORTEST_MISTYPED
    if len(key) < shortest or key in places.LOOKALIKES.split():
        return None
    close = process.extract(key, list(zones_by_place()), scorer=OSA.distance, score_cutoff=1 if len(key) < 11 else 2)
    zones = {zones_by_place()[name] for name, _, _ in close if gazetteer.could_be_typo(key, name)}
    return zones.pop() if len(zones) == 1 else None
