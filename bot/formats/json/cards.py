"""Our JSON export, and hand-made JSON of the same shape."""

import json
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from sys import intern
from typing import Any, TypeVar

from pydantic import BaseModel, TypeAdapter, ValidationError

from bot.content import kinds, revising
from bot.content.drafts import MAX_ACCEPTED, MAX_ACCEPTED_LENGTH, Accepted, CardDraft, Draft, PastReview, Provenance
from bot.content.note_types import NoteType
from bot.content.notes import Content, Side
from bot.content.text import Text
from bot.errors import UserError, because
from bot.formats import checks, limits
from bot.formats.collecting import Harvest, too_many_cards
from bot.formats.json.entries import EXPORT_MARK, NOTE_TYPES, PROVENANCE, VERSION, CardEntry, ReviewEntry, plain_content
from bot.formats.model import Intake, Reading
from bot.formats.schedules import Stated, seen_state
from srs.model import CardState, Memory, Phase

LISTS = ("cards", "flashcards", "reviews")
_NOTE_TYPE = TypeAdapter(NoteType)
_PROVENANCE = TypeAdapter(tuple[int, Provenance])
_CardId = int | str | None
_Entry = TypeVar("_Entry", bound=BaseModel)


@dataclass(slots=True)
class _Note:
    draft: Draft
    exact: bool
    cards: list[tuple[_CardId, CardDraft]] = field(default_factory=list)


@dataclass(slots=True)
class _Gathered:
    harvest: Harvest = field(default_factory=Harvest)
    notes: list[_Note] = field(default_factory=list)
    by_id: dict[_CardId, _Note] = field(default_factory=dict)
    histories: dict[_CardId, list[PastReview]] = field(default_factory=lambda: defaultdict(list))
    note_types: list[NoteType] = field(default_factory=list)
    cards: int = 0
    reviews: int = 0
    exported: bool = False  # the file is our own export


def read_json(entries: Iterable[tuple[str, Any]], intake: Intake) -> Reading:
    gathered, profile = _Gathered(), {}
    for key, value in entries:
        if key == "reviews":
            _gather_review(value, gathered)
        elif key in LISTS:
            _gather_card(value, gathered, intake)
        elif key == NOTE_TYPES:
            _gather_note_type(value, gathered)
        elif key == PROVENANCE:
            _gather_provenance(value, gathered)
        elif key == "version":
            _require_known(value)
        elif key == EXPORT_MARK:
            gathered.exported = True
        elif key == "profile":
            profile = _sound_profile(value, gathered.harvest)
    harvest = gathered.harvest
    gathered.by_id.clear()
    gathered.notes.reverse()
    while gathered.notes:
        note = gathered.notes.pop()
        cards = tuple(_with_history(card, gathered.histories.pop(id, []), gathered.exported) for id, card in note.cards)
        harvest.add(replace(note.draft, cards=cards), note.exact, gathered.exported)
    if orphans := sum(map(len, gathered.histories.values())):
        harvest.note("reviews", because("json_files.reviews_without_card", reviews=orphans))
    return Reading("JSON", harvest.drafts, harvest.problems, profile=profile, note_types=tuple(gathered.note_types))


def _require_known(version: Any) -> None:
    major = str(version).partition(".")[0]
    if major.isdecimal() and (len(major) > 9 or int(major) > VERSION):
        raise UserError(because("json_files.newer", version=major[:9]))


def _sound_profile(profile: Any, harvest: Harvest) -> dict[str, Any]:
    try:
        written = json.dumps(profile, allow_nan=False, ensure_ascii=False).encode()
        if isinstance(profile, dict) and b"\\u0000" not in written.replace(b"\\\\", b""):
            return profile
    except (ValueError, RecursionError):
        pass
    harvest.note("profile", because("json_files.damaged_settings"))
    return {}


def _gather_note_type(value: Any, gathered: _Gathered) -> None:
    try:
        gathered.note_types.append(_NOTE_TYPE.validate_json(json.dumps(value, allow_nan=False)))
    except (ValueError, RecursionError):
        gathered.harvest.note("note types", because("json_files.damaged_note_type"))


def _gather_card(value: Any, gathered: _Gathered, intake: Intake) -> None:
    gathered.cards += 1
    origin = f"card {gathered.cards}"
    if gathered.cards > limits.MAX_CARDS:
        raise too_many_cards()
    if not isinstance(value, dict):
        gathered.harvest.skip(origin, because("json_files.not_a_card"))
        return
    try:
        given = {key.lower(): item for key, item in value.items() if item is not None}
        entry = _validated(CardEntry, given, gathered.exported)
    except ValidationError as error:
        gathered.harvest.skip(origin, checks.reason_for(error))
        return
    if entry.sibling_of is None:
        note = gathered.by_id[entry.id] = _Note(_draft(entry, origin), exact=entry.content is not None)
        gathered.notes.append(note)
    elif entry.sibling_of in gathered.by_id:
        note = gathered.by_id[entry.sibling_of]
    else:
        gathered.harvest.skip(origin, because("json_files.no_first_card"))
        return
    if (
        entry.phase
        or entry.suspended
        or entry.last_review
        or entry.due
        or entry.flag
        or entry.accepted
        or entry.learn_next
    ):
        deck = "" if entry.deck == note.draft.deck else checks.clean_name(entry.deck)
        state = _state(entry, intake)
        card = CardDraft(
            entry.ordinal, state, entry.suspended, (), deck, entry.not_before, entry.recheck, entry.stays_suspended
        )
        if entry.flag or entry.anki_id or entry.template or entry.anki_deck:
            template = checks.storable(entry.template)
            card = replace(card, flag=entry.flag, anki_id=entry.anki_id, template=template, anki_deck=entry.anki_deck)
        if entry.learn_next:
            card = replace(card, learn_next=entry.learn_next)
        if entry.accepted:
            card = replace(card, accepted=tuple(map(_storable, entry.accepted[-MAX_ACCEPTED:])))
        note.cards.append((entry.id, card))


def _storable(given: Accepted) -> Accepted:
    return Accepted(*(checks.storable(text[:MAX_ACCEPTED_LENGTH]) for text in (given.attempt, given.answer)))


def _validated(kind: type[_Entry], given: Any, exported: bool) -> _Entry:
    """Validate an entry. In our own export a number or date out of bounds becomes the bound, and costs no card."""
    try:
        return kind.model_validate(given)
    except ValidationError as error:
        if not exported:
            raise
        faults = [(fault["loc"], fault.get("ctx", {})) for fault in error.errors() if len(fault["loc"]) == 1]
        bounds = {place[0]: limit[side] for place, limit in faults for side in ("ge", "le") if side in limit}
        return kind.model_validate(given | bounds if bounds else given)


def _draft(entry: CardEntry, origin: str) -> Draft:
    deck = intern(entry.deck if entry.note_deck is None else entry.note_deck)
    return Draft(
        _content(entry), deck, entry.tags, entry.priority, entry.source, entry.identity, entry.created_at, (), origin
    )


def _content(entry: CardEntry) -> Content:
    content = entry.content
    if content is None:
        # An export is taken to the letter, and hand-made text is tidied.
        front, back = (side if entry.phase else side.strip() for side in (entry.front, entry.back))
        return plain_content(front, back)
    if entry.ordinal or kinds.of(content).derived:
        return content
    shown = replace(content, front=_edited(content.front, entry.front), back=_edited(content.back, entry.back))
    return revising.reconciled(content, shown)


def _edited(side: Side, shown: str) -> Side:
    return side if shown in ("", side.text.plain) else Side(Text(shown), side.media)


def _state(entry: CardEntry, intake: Intake) -> CardState:
    last_day = entry.last_review.toordinal() if entry.last_review else None
    memory = Memory(entry.stability, entry.difficulty) if entry.stability and entry.difficulty else None
    counts = (entry.ease, entry.repetitions, entry.review_count, entry.lapses)
    if entry.phase is Phase.NEW or not (entry.phase or entry.due or last_day):
        return CardState(Phase.NEW, None, last_day, entry.interval, memory, *counts)
    if entry.phase and entry.due and last_day and memory:
        return CardState(entry.phase, entry.due.toordinal(), last_day, entry.interval, memory, *counts)
    stated = Stated.model_validate({**vars(entry), "last": entry.last_review, "reviews": entry.review_count})
    return seen_state(stated, intake)


def _gather_provenance(value: Any, gathered: _Gathered) -> None:
    try:
        first_card, given = _PROVENANCE.validate_python(value)
        note = gathered.by_id[first_card]
    except (ValidationError, KeyError):
        gathered.harvest.note(PROVENANCE, because("json_files.damaged_provenance"))
        return
    note.draft = replace(note.draft, provenance=Provenance(*map(checks.storable, given)))


def _gather_review(value: Any, gathered: _Gathered) -> None:
    gathered.reviews += 1
    if gathered.reviews > limits.MAX_REVIEWS:
        raise UserError(because("json_files.many_reviews", most=limits.MAX_REVIEWS))
    try:
        entry = _validated(ReviewEntry, value, gathered.exported)
    except ValidationError as error:
        gathered.harvest.note(f"review {gathered.reviews}", checks.reason_for(error))
        return
    review = PastReview(entry.at, entry.day.toordinal(), entry.rating, entry.phase, entry.interval, entry.milliseconds)
    gathered.histories[entry.card].append(review)


def _with_history(card: CardDraft, history: list[PastReview], in_order: bool) -> CardDraft:
    """An export lists reviews `in_order`, which is not that of their times if the clock ever went back."""
    if not in_order:
        history.sort(key=lambda review: review.at)
    return replace(card, history=tuple(history)) if history else card
