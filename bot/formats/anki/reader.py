"""A package's notes as drafts."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory

from anki.collection import Collection

from bot.content.drafts import Draft, Problem
from bot.content.notes import DEFAULT_PRIORITY, MAX_FIELDS, AnkiNote, Content, Face, NoteField, Source
from bot.errors import Reason, because
from bot.formats import limits
from bot.formats.anki import clozes, database, field_values, original, package, retention, reverses, revisions
from bot.formats.anki.database import Card, Note
from bot.formats.anki.files import Files, Holder
from bot.formats.anki.render import Renderer
from bot.formats.anki.schedule import Schedule, first_day
from bot.formats.anki.unusable import Unusable
from bot.formats.checks import clean_name, clean_tags, storable, within_tag_limit
from bot.formats.html.sides import side_from_html
from bot.formats.model import Intake, Reading

_SEEN = -(2**63)  # the place of a note that has no new card
_MAX_SIBLINGS = 1000


def read(path: Path, intake: Intake) -> Reading:
    with package.opened(path) as contents, TemporaryDirectory(dir=intake.scratch) as folder:
        database_path = Path(folder) / "collection.anki2"
        contents.unpack_collection(database_path)
        return read_collection(database_path, contents, intake)


def read_collection(path: Path, media: Holder, intake: Intake) -> Reading:
    with database.opened(path) as collection, _collector_paused():
        return _Reader(collection, Files(media, intake.media, intake.room.take_file), intake).reading()


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Drafts form no cycles, and looking through millions of them again and again takes a fifth of the time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        # This counts them as old without looking at them, or the next sweep would go through them all at once.
        gc.freeze()
        gc.unfreeze()
        if was_enabled:
            gc.enable()


class _Reader:
    def __init__(self, collection: Collection, files: Files, intake: Intake) -> None:
        self._collection = collection
        self._files = files
        self._intake = intake
        # Read first: the upgrade would fill in this machine's offset.
        offset = collection.get_config("creationOffset", collection.get_config("localOffset", None))
        [(created,)] = database.rows(collection, "SELECT CAST(crt AS INTEGER) FROM col LIMIT 1")
        self._schedule = Schedule(intake, first_day(created, offset, intake.zone))
        if collection.sched_ver() == 1:  # where the second button, while learning, meant Good
            collection.upgrade_to_v2_scheduler()
        self._renderer = Renderer(collection, files)
        self._decks = {deck.id: clean_name(deck.name) for deck in collection.decks.all_names_and_ids()}
        self._problems: list[Problem] = []
        self._guids: set[str] = set()

    def reading(self) -> Reading:
        [(total,)] = database.rows(self._collection, "SELECT count(*) FROM cards")
        placed: list[tuple[int, Draft]] = []
        done = characters = number = 0
        for notes in database.batches(self._collection):
            self._intake.progress(done, total)
            self._renderer.prepare([note for note in notes if self._needs_rendering(note)])
            for note in notes:
                number, done = number + 1, done + len(note.cards)
                if note.cards and (draft := self._draft(note, number)):
                    placed.append((min([card.due for card in note.cards if card.kind == 0] or [_SEEN]), draft))
                    shown = sum([len(side.text.plain) for side in draft.content.sides])
                    characters += max(shown, sum(map(len, note.fields)))
                if characters > limits.MAX_TEXT_BYTES:
                    raise package.too_big(because("anki_packages.much_text", megabytes=limits.MAX_TEXT_BYTES // 2**20))
        if done < total:
            self._problems.append(Problem.of("the package", because("anki_cards.no_note"), total - done))
        self._intake.progress(total, total)
        placed.sort(key=lambda pair: pair[0])  # new cards are introduced in the order of their notes
        return Reading(
            "Anki package",
            reverses.joined([draft for _, draft in placed]),
            self._problems,
            note_types=self._renderer.note_types.kept(),
            retention=retention.desired(self._collection),
        )

    def _needs_rendering(self, note: Note) -> bool:
        try:
            return not (self._renderer.note_types[note.note_type].stock or original.is_marked(note.fields))
        except Unusable:  # reported when the note's turn comes
            return False

    def _draft(self, note: Note, number: int) -> Draft | None:
        tags, problems_before = _tags(note.tags), len(self._problems)
        ours, note = revisions.returned(note, self._renderer.note_types, self._files)
        if ours:
            if {tag.casefold() for tag in ours.tags} == {tag.casefold() for tag in tags}:
                tags = ours.tags
            content = ours.content
            cards = list({card.ordinal: card for card in note.cards if 0 <= card.ordinal < _MAX_SIBLINGS}.values())
        elif made := self._content(note, number):
            content, cards = made
        else:
            return None
        if not cards:
            return None
        home = cards[0].deck
        templates = {} if ours else self._renderer.note_types[note.note_type].templates
        siblings = [
            self._schedule.card(
                card, "" if card.deck == home else self._decks.get(card.deck, ""), templates.get(card.ordinal, "")
            )
            for card in cards
        ]
        if ours:  # the bot's own ordinals tell these apart
            siblings = [replace(card, anki_id=0, anki_deck=0) for card in siblings]
        draft = Draft(
            content,
            deck=self._decks.get(home, ""),
            tags=tags,
            priority=ours.priority if ours else DEFAULT_PRIORITY,
            source=ours.source if ours else Source.IMPORTED,
            identity=self._identity(note),
            created_at=note.id / 1000 if 10**12 < note.id < (self._intake.now + 86_400) * 1000 else None,
            cards=tuple(siblings),
            origin=f"note {number}",
            has_all_media=not ours and len(self._problems) == problems_before,
            templates=len(templates),
        )
        return draft if ours and tags == ours.tags else within_tag_limit(draft, self._problems)

    def _content(self, note: Note, number: int) -> tuple[Content, list[Card]] | None:
        """Make a note's content, and pick those of its cards that can be shown."""
        try:
            entry = self._renderer.note_types[note.note_type]
        except Unusable:
            self._render(note, number)  # to report each of its cards
            return None
        names, cards = entry.design.fields, note.cards
        fields, is_whole = field_values.read(names, field_values.fitted(note.fields, len(names)), self._files.media)
        sides = entry.stock.sides(fields, [card.ordinal for card in cards]) if entry.stock and is_whole else None
        if not sides:
            cards, rendered = self._render(note, number)
            sides = clozes.assembled(fields, rendered, entry.design.makes_gaps) if cards else None
        sources = self._renderer.named_files(note)
        if not sides:
            return None
        if len(names) > MAX_FIELDS:
            return Content(sides.front, sides.back, sides.kind, faces=sides.faces), cards
        if original.is_marked(note.fields):  # the bot's own copy, which an edit in Anki has put out of date
            fields[-1] = NoteField(names[-1])
        files, originals = self._files.of_note(sources) if sources else ({}, {})
        key = self._renderer.note_types.key(note.note_type)
        anki = AnkiNote(key, note.id, note.mod, files, originals, storable(note.tags.strip()))
        return Content(sides.front, sides.back, sides.kind, faces=sides.faces, fields=tuple(fields), anki=anki), cards

    def _render(self, note: Note, number: int) -> tuple[list[Card], dict[int, Face]]:
        cards: list[Card] = []
        rendered: dict[int, Face] = {}
        losses: dict[str, Reason] = {}
        for card in note.cards:
            try:
                if card.ordinal in rendered or not 0 <= card.ordinal < _MAX_SIBLINGS:
                    raise Unusable(because("anki_cards.odd_number"))
                rendered[card.ordinal] = self._renderer.face(note, card, losses)
                cards.append(card)
            except Unusable as error:
                self._problems.append(Problem.of(f"{_origin(note, number)}, card {card.ordinal + 1}", error.reason))
        if cards and losses:
            self._problems += (Problem.of(_origin(note, number), loss, 0) for loss in losses.values())
        return cards, rendered

    def _identity(self, note: Note) -> str:
        """Programs that generate decks sometimes give several notes one guid."""
        guid = f"{note.guid}#{note.id}" if note.guid in self._guids else note.guid
        if guid:
            self._guids.add(guid)
        return original.identity_of(guid)


@lru_cache(maxsize=1024)
def _tags(column: str) -> tuple[str, ...]:
    return clean_tags(tuple(column.split()))


def _origin(note: Note, number: int) -> str:
    """Anki does not number its notes, so the first words are what the user can search for."""
    words = " ".join(side_from_html(note.fields[0][:5000]).text.plain.split())
    return f"note {number} ({words[:30]}{'…' if len(words) > 30 else ''})" if words else f"note {number}"
