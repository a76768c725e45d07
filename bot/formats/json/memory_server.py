"""The MCP memory server's knowledge graph, whose review cards carry an SM-2 state."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, Field, ValidationError

from bot.content.drafts import CardDraft, Draft
from bot.content.faces import ordinals
from bot.errors import because
from bot.formats import checks, limits
from bot.formats.checks import BadCard
from bot.formats.collecting import Harvest, too_many_cards
from bot.formats.json.entries import plain_content
from bot.formats.model import Intake, Reading
from bot.formats.schedules import Stated, noon, parse_date, scheduled_card

LISTS = ("entities", "relations")
_FORMAT = "memory-server file"
_RECORD_LINE = re.compile(
    r'^\{(?!\s*"(?:entities|relations)")(?=.*(?<!\\)"(?:entityType|relationType)").*\}\s*$', re.MULTILINE
)

# "6 days" is 6.
_Amount = Annotated[float, BeforeValidator(lambda value: value.split()[0]), Field(ge=0, le=10**6, allow_inf_nan=False)]


class _Entity(BaseModel):
    name: str
    observations: list[str] = []


class _Sm2(BaseModel):
    ease_factor: _Amount = 2.5
    interval: _Amount = 0
    repetitions: _Amount = 0


def is_lines(head: str) -> bool:
    """Whether it is JSON Lines, as the server keeps it, and not the one object that its tools return."""
    first = head.lstrip().partition("\n")[0]
    return _RECORD_LINE.match(first) is not None or (first.startswith('{"type"') and not first.endswith(","))


def is_record(value: Any) -> bool:
    return isinstance(value, dict) and ("entityType" in value or "relationType" in value)


def read_lines(lines: list[str], intake: Intake) -> Reading:
    harvest = Harvest()

    def records() -> Iterator[tuple[str, Any]]:
        for number, line in enumerate(lines, 1):
            if number % 2000 == 0:
                intake.progress(number, len(lines))
            try:
                yield f"line {number}", json.loads(line.strip().removesuffix(",") or "null")
            except (ValueError, RecursionError):
                harvest.skip(f"line {number}", because("json_syntax.damaged_line"))

    return _read(records(), intake, harvest)


def read_graph(values: Iterable[Any], intake: Intake) -> Reading:
    return _read(((f"entry {number}", value) for number, value in enumerate(values, 1)), intake, Harvest())


def _read(records: Iterable[tuple[str, Any]], intake: Intake, harvest: Harvest) -> Reading:
    topics: dict[str, str] = {}
    for origin, record in records:
        if not is_record(record):
            continue
        if record.get("relationType") == "belongs_to_topic" and isinstance(record.get("to"), str):
            topic = checks.clean_name(record["to"].removeprefix("Topic_").replace("_", " "))
            topics.setdefault(f"memory:{record.get('from')}", topic)
            if len(topics) > limits.MAX_CARDS:
                raise too_many_cards()
        elif record.get("entityType") == "review_card":
            try:
                harvest.add(_draft(_Entity.model_validate(record), origin, intake))
            except (BadCard, ValidationError) as error:
                harvest.skip(origin, checks.reason_for(error))
    drafts = [replace(draft, deck=topics.get(draft.identity, "")) for draft in harvest.drafts]
    return Reading(_FORMAT, drafts, harvest.problems)


def _draft(entity: _Entity, origin: str, intake: Intake) -> Draft:
    # The server appends observations, so the last of a key is the current one.
    pairs = (observation.partition(":") for observation in entity.observations)
    facts = {key.strip().lower(): value.strip() for key, _, value in pairs if value.strip()}
    content = checks.sound_content(plain_content(facts.get("question", ""), facts.get("answer", "")))
    card = scheduled_card(_stated(facts), (), intake)
    created = parse_date(facts.get("created", ""))
    return Draft(
        content,
        tags=tuple(facts.get("tags", "").split(",")),
        identity=f"memory:{entity.name}",
        created_at=noon(created.toordinal(), intake) if created else None,
        cards=() if card == CardDraft() else tuple(replace(card, ordinal=ordinal) for ordinal in ordinals(content)),
        origin=origin,
    )


def _stated(facts: dict[str, str]) -> Stated:
    known = {key: value for key, value in facts.items() if value.lower() not in ("never", "none", "null")}
    sm2 = _Sm2.model_validate(known)
    return Stated.model_validate(
        {
            "last": known.get("last_reviewed"),
            "due": known.get("next_review"),
            "interval": round(sm2.interval),
            "ease": round(min(sm2.ease_factor, 10) * 1000),
            "repetitions": round(sm2.repetitions),
        }
    )
