"""What a draft from a file must satisfy, so that it cannot break the database or a later review."""

import re
from dataclasses import replace
from datetime import UTC, date, datetime
from functools import lru_cache
from typing import Annotated

from pydantic import Field, ValidationError

from bot.content.drafts import Draft, Problem
from bot.content.notes import (
    MAX_FIELDS,
    MAX_NAME_LENGTH,
    MAX_SIDE_LENGTH,
    MAX_TAGS,
    Content,
    Face,
    Kind,
    NoteField,
    Side,
)
from bot.content.text import Span, Text
from bot.errors import Reason, because

FIRST_DATE, LAST_DATE = date(1970, 1, 1), date(9000, 1, 1)
_LAST_MOMENT = datetime(9000, 1, 1, tzinfo=UTC).timestamp()

Date = Annotated[date, Field(ge=FIRST_DATE, le=LAST_DATE)]
DayNumber = Annotated[int, Field(ge=FIRST_DATE.toordinal(), le=LAST_DATE.toordinal())]
Moment = Annotated[float, Field(ge=0, le=_LAST_MOMENT, allow_inf_nan=False)]
Count = Annotated[int, Field(ge=0, le=10**7)]
# A review's duration and its interval are negative where the clock or the study day went back meanwhile.
Milliseconds = Annotated[int, Field(ge=-(10**12), le=10**12)]
Interval = Annotated[int, Field(ge=-(10**7), le=10**7)]
Priority = Annotated[int, Field(ge=1, le=3)]
Stability = Annotated[float, Field(gt=0, le=10**6, allow_inf_nan=False)]
Difficulty = Annotated[float, Field(ge=1, le=10, allow_inf_nan=False)]

UNSTORABLE = re.compile("[\0\ud800-\udfff]")
_LINK = re.compile(
    r"(?:(?:https?|ftp|tg|ton|tonsite)://[^\s/?#]|mailto:)[^\s\x00-\x1f\ud800-\udfff]{0,4000}", re.IGNORECASE
)
_LANGUAGE = re.compile(r"[^\x00-\x1f\ud800-\udfff]{0,100}")
_BOUNDS = ("ge", "gt", "le", "max_length", "expected")


class BadCard(Exception):
    """Why one card is skipped. The rest of the file is still read."""


def reason_for(error: ValidationError | BadCard) -> Reason | str:
    if isinstance(error, BadCard):
        reason: Reason | str = error.args[0]
        return reason
    first = error.errors(include_url=False, include_input=False)[0]
    place, context = clean_name(".".join(map(str, first["loc"]))), first.get("ctx", {})
    # What the value is held against: a bound, a length or the values that are allowed.
    bound = next((context[key] for key in _BOUNDS if key in context), "")
    return because(
        "cards.bad_value", place=place, check=first["type"], bound=str(bound).removesuffix(".0").replace(" or ", ", ")
    )


def storable(string: str) -> str:
    """Replace what SQLite cannot store, one character for one, so that spans stay in place."""
    return UNSTORABLE.sub("\ufffd", string)


def clean_name(name: str) -> str:
    return storable(name).replace("\n", " ").replace("\t", " ").strip()[:MAX_NAME_LENGTH].rstrip()


@lru_cache(maxsize=256)  # rows repeat their tags, and this also lets them share one tuple
def clean_tags(tags: tuple[str, ...]) -> tuple[str, ...]:
    cleaned = ("_".join(clean_name(tag).lstrip("# ").split()).lstrip("#") for tag in tags)
    return tuple(dict.fromkeys(filter(None, cleaned)))


def within_tag_limit(draft: Draft, problems: list[Problem]) -> Draft:
    """Return the draft with no more tags than a note may have, and add any loss to `problems`."""
    if len(draft.tags) <= MAX_TAGS:
        return draft
    problems.append(Problem.of(draft.origin, because("cards.too_many_tags", tags=len(draft.tags), most=MAX_TAGS), 0))
    return replace(draft, tags=draft.tags[:MAX_TAGS])


def split_tags(cell: str) -> tuple[str, ...]:
    return tuple(re.split("[,;]", cell) if re.search("[,;]", cell) else cell.split())


def is_link(address: str) -> bool:
    return _LINK.fullmatch(address) is not None


def sound_content(content: Content) -> Content:
    """Take out unusable characters and formatting, or return the very same object if there are none."""
    texts = [side.text for side in content.sides] + [content.interrogate, content.cue]
    strings = [content.title] + [text.plain for text in texts]
    if max(map(len, strings)) > MAX_SIDE_LENGTH:
        raise BadCard(because("cards.long_side", most=MAX_SIDE_LENGTH))
    if content.faces and not all((content.kind is not Kind.CLOZE) <= ordinal < 10_000 for ordinal in content.faces):
        raise BadCard(because("cards.impossible_number"))
    if len(content.fields) > MAX_FIELDS:
        raise BadCard(because("cards.too_many_fields", most=MAX_FIELDS))
    for each in content.fields:
        texts.append(each.value.text)
        strings += (each.value.text.plain, each.name, each.html)
    if _is_storable("".join(strings)) and all(_fits(span, text) for text in texts for span in text.spans):
        return content
    return replace(
        content,
        front=_mended_side(content.front),
        back=_mended_side(content.back),
        title=storable(content.title),
        interrogate=_mended(content.interrogate),
        cue=_mended(content.cue),
        faces={n: Face(_mended_side(own.question), _mended_side(own.answer)) for n, own in content.faces.items()},
        fields=tuple(
            NoteField(storable(each.name), _mended_side(each.value), each.role, storable(each.html))
            for each in content.fields
        ),
    )


def _is_storable(string: str) -> bool:
    """Whether UNSTORABLE finds nothing. Encoding a string is several times quicker than searching it."""
    try:
        return b"\0" not in string.encode()
    except UnicodeEncodeError:
        return False


def _fits(span: Span, text: Text) -> bool:
    detail_fits = is_link(span.detail) if span.style == "text_link" else _LANGUAGE.fullmatch(span.detail)
    return bool(detail_fits) and 0 <= span.start < span.end <= len(text.plain)


def _mended(text: Text) -> Text:
    return Text(storable(text.plain), tuple(span for span in text.spans if _fits(span, text)))


def _mended_side(side: Side) -> Side:
    return Side(_mended(side.text), side.media)
