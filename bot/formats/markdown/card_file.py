"""Markdown card files: a heading a card, and under it fields such as `- **Prompt:**`."""

import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from pydantic import ValidationError

from bot.content.drafts import CardDraft, Draft
from bot.content.faces import ordinals
from bot.content.notes import DEFAULT_PRIORITY, MAX_SIDE_LENGTH, Content, Side
from bot.content.text import Text
from bot.errors import because
from bot.formats import checks
from bot.formats.checks import BadCard
from bot.formats.collecting import Harvest, two_sided
from bot.formats.markdown import text as markdown
from bot.formats.markdown.card_file_comment import COMMENT, Extras
from bot.formats.model import Intake, Reading
from bot.formats.schedules import Stated, noon, parse_date, scheduled_card
from srs.model import Day, Rating

_HEADING = re.compile(r"#{1,4}(?:\s+(.*)|$)")
_FIELD = re.compile(r"(\s{0,8})[-*+]\s+\*\*([^*:\n]{1,40})(?::\*\*|\*\*:)\s*(.*)")
_FENCE = re.compile(r"\s*(`{3,}(?=[^`]*$)|~{3,})")
_RATED = re.compile(
    r"(\d{4}-\d\d?-\d\d?)(?:[T ]\d\d:[\d:.]+Z?)?[\s:]*(?:G=)?([1-4](?!\d)|again|hard|good|easy)", re.I | re.A
)
_QUOTED = re.compile(r'"([^"]*|[^"]*[\s(\[]".*)"|“([^“”]*)”', re.DOTALL)
_STATE_NAMES = {
    "d": "difficulty",
    "s": "stability",
    "reps": "reviews",
    "last_review": "last",
    "next": "due",
    "next_review": "due",
}
_CUE = "when to reach for it"
_KNOWN = {"prompt", "answer", "interrogate", _CUE, "priority", "added", "fsrs", "history", "deck", "tags"}
_MOST_RATINGS = 10_000


@dataclass(slots=True)
class Section:
    line: int
    heading: str = ""
    fields: dict[str, list[str]] = field(default_factory=dict)
    comment: str = ""

    def value(self, name: str) -> str:
        first, *rest = self.fields.get(name, [""])
        return "\n".join((first, textwrap.dedent("\n".join(rest)))).strip() if rest else first.strip()


def is_card_file(lines: list[str]) -> bool:
    mentioned = any("**prompt" in line[:40].lower() for line in lines)
    return mentioned and any("prompt" in section.fields for section in sections(lines))


def read_card_file(lines: list[str], intake: Intake) -> Reading:
    harvest = Harvest()
    add_cards(lines, intake, harvest, "", "line")
    return Reading("Markdown card file", harvest.drafts, harvest.problems)


def add_cards(lines: list[str], intake: Intake, harvest: Harvest, deck: str, place: str) -> None:
    unknown: dict[str, str] = {}
    for count, section in enumerate(sections(lines)):
        if count % 500 == 0 and not deck:
            intake.progress(section.line, len(lines))
        origin = f"{place} {section.line}"
        if section.fields.keys().isdisjoint(("prompt", "answer")):
            continue
        unknown.update((name, origin) for name in section.fields if name not in _KNOWN and name not in unknown)
        try:
            _add_card(section, intake, harvest, deck, origin)
        except (BadCard, ValidationError) as error:
            harvest.skip(origin, checks.reason_for(error))
    for name, origin in unknown.items():
        harvest.note(origin, because("markdown.unknown_field", name=name))


def sections(lines: list[str]) -> Iterator[Section]:
    section, value, indent, fence = Section(1), None, 0, None
    for number, line in enumerate((line.rstrip("\n") for line in lines), 1):
        # An indented code block belongs to its field, and ends with it even if it is never closed.
        if fence and fence[0][0].isspace() and _FIELD.match(line) and not line[0].isspace():
            fence = None
        if fence:
            fence = None if line.strip().startswith(fence[1]) and not line.strip().strip(fence[1][0]) else fence
        elif heading := _HEADING.match(line):
            yield section
            section, value = Section(number, (heading[1] or "").strip()), None
        elif (found := _FIELD.match(line)) and (not section.fields or len(found[1]) <= indent):
            name, indent = " ".join(found[2].lower().split()), len(found[1])
            if name == "prompt" and name in section.fields:
                yield section
                section = Section(number)
            value = section.fields[name] = [found[3]]
            fence = _FENCE.match(f" {found[3]}")
            continue
        elif line.startswith(COMMENT):
            section.comment, value = line.strip(), None
        elif line.startswith(("---", "<!--")):
            value = None
        else:
            fence = _FENCE.match(line)
        if value is not None:
            value.append(line)
    yield section


def heading_for(question: Text) -> str:
    """What stands above a card that has no title."""
    words = " ".join(re.sub(r"[\\`*_~\[\]<>&#$]", " ", question.plain[:200]).split())
    return (words if len(words) <= 60 else f"{words[:59]}…") or "Card"


def shown_content(section: Section) -> Content:
    prompt = section.value("prompt")
    if quoted := _QUOTED.fullmatch(prompt):
        prompt = quoted[1] or quoted[2] or ""
    question = _text(prompt)
    untitled = section.heading == heading_for(question)
    return replace(
        two_sided(Side(question), Side(_text(section.value("answer")))),
        title="" if untitled else markdown.parse_inline(section.heading[:MAX_SIDE_LENGTH]).plain,
        interrogate=_text(section.value("interrogate")),
        cue=_text(section.value(_CUE)),
    )


def shown_schedule(section: Section) -> str:
    return f"{section.value('fsrs')} {section.value('history')}"


def _text(value: str) -> Text:
    if len(value) > 8 * MAX_SIDE_LENGTH:
        raise BadCard(because("cards.long_side", most=MAX_SIDE_LENGTH))
    if not value:
        return Text()
    # On one line, "> 0" and "1. e4" are what they say, not a quote and a list.
    return markdown.parse(value, wrapped=True)[0] if "\n" in value else markdown.parse_inline(value)


def _add_card(section: Section, intake: Intake, harvest: Harvest, deck: str, origin: str) -> None:
    priority = re.match(r"P?([123])\b", section.value("priority"), re.IGNORECASE)
    if section.value("priority") and not priority:
        harvest.note(origin, because("markdown.bad_priority", default=DEFAULT_PRIORITY))
    added = parse_date(section.value("added"))
    if section.value("added") and not added:
        harvest.note(origin, because("markdown.bad_date"))
    extras = Extras.parse(section.comment)
    if section.comment and not extras:
        harvest.note(origin, because("markdown.damaged_comment"))
    tags = section.value("tags")
    draft = Draft(
        shown_content(section),
        deck=section.value("deck") or deck,
        tags=tuple(tags.split()) if extras else checks.split_tags(tags),
        priority=int(priority[1]) if priority else DEFAULT_PRIORITY,
        created_at=noon(added.toordinal(), intake) if added else None,
        origin=origin,
    )
    if not (extras and extras.is_current(shown_schedule(section))):
        draft = replace(draft, cards=_cards(section, draft.content, intake, harvest, origin))
    if extras:
        draft = extras.restore(draft, shown_schedule(section))
    harvest.add(draft, exact=bool(extras and extras.details), exported=bool(extras))


def _cards(section: Section, content: Content, intake: Intake, harvest: Harvest, origin: str) -> tuple[CardDraft, ...]:
    pairs = re.findall(r"\b(\w{1,20}) ?= ?([^\s,;]+)", section.value("fsrs").lower())
    given = {_STATE_NAMES.get(name, name): value for name, value in pairs if value not in ("none", "null", "never")}
    # Tools write d=0 s=0 for a card that they have not shown yet.
    given = {name: value for name, value in given.items() if name == "lapses" or value.strip("0.")}
    card = scheduled_card(Stated.model_validate(given), _ratings(section.value("history"), harvest, origin), intake)
    if card == CardDraft():
        return ()
    return tuple(replace(card, ordinal=ordinal) for ordinal in ordinals(checks.sound_content(content)))


def _ratings(history: str, harvest: Harvest, origin: str) -> list[tuple[Day, Rating]]:
    entries = [entry for entry in re.split("[,;]", history) if re.search(r"\d", entry)]
    if len(entries) > _MOST_RATINGS:
        raise BadCard(because("markdown.long_history", most=_MOST_RATINGS))
    ratings = [
        (day.toordinal(), Rating(int(rating)) if rating.isdigit() else Rating[rating.upper()])
        for written, rating in _RATED.findall(history.replace("\xa0", " "))[:_MOST_RATINGS]
        if (day := parse_date(written))
    ]
    if len(ratings) < len(entries):
        harvest.note(origin, because("markdown.bad_history"))
    return ratings
