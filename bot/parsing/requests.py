"""Requests in everyday words, and small talk."""

import re
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from itertools import product

from bot.language import spelling, vocabulary
from bot.parsing import keywords

_MAX_LENGTH = 300
_MOST_OPENINGS = 4
_EDGES = " .,!?…¿¡"
_EDGE = f"[{re.escape(_EDGES)}]"
_FACES = re.compile(r"[\s.?!…\u200d\ufe0f\u2600-\u27bf\U0001f300-\U0001faff]+|[:;]-?[()DP]+|\)+")
_SYMBOLS = re.compile(r"[^\w\s'’]+|_")
_prepared: set[str] = set()


class Wanted(StrEnum):
    """What a request asks for. Each is the name of a command."""

    REVIEW = "review"
    DUE = "due"
    STATS = "stats"
    ADD = "add"
    DECKS = "decks"
    HELP = "help"
    FIND = "find"
    SETTINGS = "settings"
    EXPORT = "export"
    LANGUAGE = "language"
    REMIND = "remind"
    PAUSE = "pause"


class Talk(StrEnum):
    """Kinds of small talk. Where a message has several, the first of these decides the answer."""

    FAREWELL = "farewell"
    THANKS = "thanks"
    GREETING = "greeting"
    REMARK = "remark"


@dataclass(frozen=True, slots=True)
class Request:
    wanted: Wanted
    subject: tuple[int, int] = (0, 0)  # where the deck, tag or topic stands in the message
    day: str = ""
    minutes: int = 0
    certain: bool = True  # otherwise it is a request only if its subject names a deck or a tag
    is_bare: bool = False  # one word such as "help", which may as well be a card's answer


def parse_request(text: str) -> Request | None:
    if len(text) > _MAX_LENGTH or "\n" in text:
        return None
    unsure = None
    for language, read in product(vocabulary.understood(), (_bare_word, _by_pattern, _by_keywords)):
        request = read(text, language)
        if request and request.certain:
            return request
        unsure = unsure or request
    return unsure


def command_named(word: str) -> str | None:
    """Return the command that a word stands for after a slash, as "ayuda" does for /help."""
    said = vocabulary.folded(word)
    for language in vocabulary.understood():
        for command, words in vocabulary.load(language).get("command_names", {}).items():
            if said in spelling.listed(vocabulary.folded(words)):
                return str(command)
    return None


def is_prepared() -> bool:
    return _prepared.issuperset(vocabulary.understood())


def prepare() -> None:
    """Compile the patterns of the languages being understood, which would otherwise delay their first message."""
    for language in vocabulary.understood():
        _opening(language)
        _requests(language)
        _talk("small_talk", language)
        _talk("foreign_talk", language)
        _prepared.add(language)


def parse_small_talk(text: str) -> Talk | None:
    """Tell what kind of small talk the whole text is, if it is nothing more."""
    if _FACES.fullmatch(text):
        return Talk.REMARK
    return _talk_in(text, "small_talk")


def parse_foreign_talk(text: str) -> Talk | None:
    """Tell whether the whole text is a greeting or thanks in another language, which may also be a word to learn."""
    return _talk_in(text, "foreign_talk")


def _bare_word(text: str, language: str) -> Request | None:
    said = vocabulary.folded(text).strip(_EDGES)
    for wanted, words in vocabulary.load(language).get("bare_requests", {}).items():
        if said in spelling.listed(vocabulary.folded(words)):
            return Request(Wanted(wanted), is_bare=True)
    return None


def _by_pattern(text: str, language: str) -> Request | None:
    text = spelling.plain(text, language)
    starts = _starts(text, language)
    for (wanted, pattern, certain), start in product(_requests(language), starts):
        if match := pattern.fullmatch(text, start):
            found = match.groupdict()
            subject = match.span("subject") if found.get("subject") else (0, 0)
            is_polite = start != starts[-1] and not found.get("subject")
            day = _day(found.get("day") or "", language)
            return Request(wanted, subject, day, int(found.get("minutes") or 0), certain or is_polite)
    return None


def _by_keywords(text: str, language: str) -> Request | None:
    if (found := keywords.read(text, language)) is None:
        return None
    certain = found.subject == (0, 0)
    return Request(Wanted(found.wanted), found.subject, _day(found.day, language), found.minutes, certain)


def _day(said: str, language: str) -> str:
    days = {vocabulary.folded(name): day for name, day in vocabulary.load(language)["days"].items()}
    return str(days.get(vocabulary.folded(said), said.lower()))


def _talk_in(text: str, section: str) -> Talk | None:
    words = " ".join(_SYMBOLS.sub(" ", text).split()) + " " if len(text) <= _MAX_LENGTH else ""
    readings = [(spelling.plain(words, language), _talk(section, language)) for language in vocabulary.understood()]
    said, position = set(), 0
    while position < len(words):
        matches = [
            (match.end(), kind)
            for plain, patterns in readings
            for kind, pattern in patterns.items()
            if (match := pattern.match(plain, position))
        ]
        if not matches:
            return None
        position, kind = max(matches)
        said.add(kind)
    return next((kind for kind in Talk if kind in said), None)


def _starts(text: str, language: str) -> list[int]:
    """Return where the request may begin: after each opening such as "ok" and "can you", the last one first."""
    starts = [len(text) - len(text.lstrip(_EDGES))]
    while len(starts) <= _MOST_OPENINGS and (opening := _opening(language).match(text, starts[0])):
        starts.insert(0, opening.end())
    return starts


def _opening(language: str) -> re.Pattern[str]:
    return spelling.pattern(f"{vocabulary.load(language)['parts']['lead']}{_EDGE}+", language)


@cache
def _requests(language: str) -> list[tuple[Wanted, re.Pattern[str], bool]]:
    known, around = vocabulary.load(language), rf"(?:%s)(?:{_EDGE}+<tail>){{0,2}}\W*"
    return [
        (Wanted(wanted), spelling.pattern(_expanded(around % pattern, known["parts"]), language), section == "requests")
        for section in ("requests", "possible_requests")
        for wanted, patterns in known.get(section, {}).items()
        for pattern in patterns
    ]


@cache
def _talk(section: str, language: str) -> dict[str, re.Pattern[str]]:
    kinds = vocabulary.load(language).get(section, {})
    return {kind: spelling.pattern(f"{words} ", language) for kind, words in kinds.items()}


def _expanded(pattern: str, parts: dict[str, str]) -> str:
    return re.sub(r"(?<!\?P)<(\w+)>", lambda match: parts[match[1]], pattern)
