"""An open collection's note types, each read once, with the files that it takes from the package."""

from contextlib import suppress
from typing import Any, NamedTuple

from anki.collection import Collection
from anki.models import NotetypeId

from bot.content.note_types import NoteType
from bot.errors import because
from bot.formats.anki import definitions, references, source, style_sheets
from bot.formats.anki.files import Files
from bot.formats.anki.stock import Stock
from bot.formats.anki.templates import Design
from bot.formats.anki.unusable import Unusable

_MAX_SHEETS = 20
_MAX_SHEET_BYTES = 1_000_000


class Entry(NamedTuple):
    definition: dict[str, Any]
    design: Design
    stock: Stock | None
    templates: dict[int, str]  # what identifies each, by position


class NoteTypes:
    def __init__(self, collection: Collection, files: Files) -> None:
        self._collection, self._files = collection, files
        self._entries: dict[int, Entry] = {}
        self._kept: dict[int, NoteType] = {}

    def __getitem__(self, note_type_id: int) -> Entry:
        if note_type_id not in self._entries:
            model = self._collection.models.get(NotetypeId(note_type_id))
            if not model:
                raise Unusable(because("anki_cards.no_note_type"))
            styles = model["css"] + "".join(source.separated(card["qfmt"] + card["afmt"])[1] for card in model["tmpls"])
            definition = definitions.definition(model, self._sheets(styles))
            design, templates = definitions.design_of(definition), definitions.model_of(definition).template_ids
            self._entries[note_type_id] = Entry(definition, design, Stock.of(design), dict(enumerate(templates)))
        return self._entries[note_type_id]

    def key(self, note_type_id: int) -> str:
        """Keep a note type with its logos, fonts and scripts, and return the key by which its notes refer to it."""
        if note_type_id not in self._kept:
            definition, design, _, _ = self[note_type_id]
            templates = "\n".join(card.question + card.answer for card in design.cards)
            everything = "\n".join((templates, design.css, *design.sheets.values()))
            sources = [name for _, name in references.found(templates)]
            sources += (*design.sheets, *(name for name in self._files.underscored if name in everything))
            self._kept[note_type_id] = NoteType(definition, self._files.originals(sources))
        return self._kept[note_type_id].key

    def kept(self) -> tuple[NoteType, ...]:
        return tuple(self._kept.values())

    def _sheets(self, css: str) -> dict[str, str]:
        sheets: dict[str, str] = {}
        names = style_sheets.imported(css)
        while names and len(sheets) < _MAX_SHEETS:
            if (name := names.pop()) not in sheets:
                with suppress(Unusable):
                    sheets[name] = self._files.data(name)[:_MAX_SHEET_BYTES].decode("utf-8-sig", "replace")
                    names += style_sheets.imported(sheets[name])
        return sheets
