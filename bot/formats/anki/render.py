"""A package's cards, rendered by Anki's library and handed to sides.py."""

import re
from collections.abc import Iterable
from contextlib import suppress
from itertools import chain, repeat
from typing import Any, NamedTuple

from anki import notes_pb2, notetypes_pb2
from anki.collection import Collection
from anki.errors import BackendError, DBError

from bot.content.notes import Face, Media
from bot.errors import Reason, because
from bot.formats.anki import references, sides
from bot.formats.anki.catalogue import NoteTypes
from bot.formats.anki.database import Card, Note
from bot.formats.anki.files import Files
from bot.formats.anki.occlusion import Masks
from bot.formats.anki.side_reader import TOO_LONG, Assets
from bot.formats.anki.sides import Rendered
from bot.formats.anki.substitution import Substitution
from bot.formats.anki.templates import Template
from bot.formats.anki.unusable import BLANK_IN_ANKI, Unusable
from bot.formats.html.sides import side_from_html

_MAX_RENDERED_LENGTH = 100_000_000
_PREPARED_LENGTH = 4_000_000
_WORTH_SLIMMING = 2_000  # characters
_COMPLAINT = re.compile(r"""<a href=['"]https://(docs\.ankiweb\.net|anki\.tenderapp\.com)/[^<>]*>More information""")
_QUOTED_TAG = re.compile(r"\{\{[^{}\n]{1,40}(\}\})?")


class _Ready(NamedTuple):
    template: Template
    substitution: Substitution | None
    slim: notetypes_pb2.Notetype.Template | None  # what the library renders in place of a template full of scripts


class Renderer:
    def __init__(self, collection: Collection, files: Files) -> None:
        self._collection = collection
        self._files = files
        self._assets = Assets(self._media, Masks(files).drawn, self._formula)
        self._prepared: dict[int, Rendered] = {}
        self._shown: list[str] = []
        self.note_types = NoteTypes(collection, files)
        self._templates: dict[tuple[int, int], _Ready] = {}

    def prepare(self, notes: list[Note]) -> None:
        """Render these notes' cards now. Calls into the library are much quicker in a row than between other work."""
        self._prepared.clear()
        room = _PREPARED_LENGTH
        for note in notes:
            for card in note.cards:
                with suppress(Unusable):  # raised again when the card's turn comes
                    self._prepared[card.id] = html = self._html(note, card)
                    room -= len(html.question) + len(html.answer)
                if room < 0:
                    return

    def face(self, note: Note, card: Card, losses: dict[str, Reason]) -> Face:
        """Make a card's sides. `losses` gathers the files that could not be had, each with the reason."""
        rendered = self._prepared.get(card.id) or self._html(note, card)
        template = self._template(note.note_type, card.ordinal).template
        fields = dict(zip(template.design.fields, chain(note.fields, repeat("")), strict=False))
        return sides.face(template, card.ordinal, fields, rendered, self._assets, losses)

    def named_files(self, note: Note) -> list[str]:
        """List the `src` of each file that a note's fields name, or that its cards showed just now."""
        joined = "\x1f".join(note.fields)
        sources = [source for _, source in references.found(joined)]
        if "[/" in joined:
            sources += self._formulas(joined, in_gaps=True)
        sources += self._shown
        self._shown.clear()
        return sources

    def _template(self, note_type_id: int, ordinal: int) -> _Ready:
        if ready := self._templates.get((note_type_id, ordinal)):
            return ready
        design = self.note_types[note_type_id].design
        if design.is_cloze and 0 < ordinal < 2**16:
            ready = self._template(note_type_id, 0)
        elif 0 <= ordinal < len(design.cards):
            ready = _ready(Template(design, ordinal))
        else:
            raise Unusable(because("anki_cards.no_template"))
        return self._templates.setdefault((note_type_id, ordinal), ready)

    def _html(self, note: Note, card: Card) -> Rendered:
        template, substitution, slim = self._template(note.note_type, card.ordinal)
        if template.copies * max(map(len, note.fields)) > _MAX_RENDERED_LENGTH:
            raise Unusable(TOO_LONG)
        if substitution and (rendered := substitution.rendered(note.fields)):
            return rendered
        backend = self._collection._backend
        try:
            # Unlike Card.render_output, these never run LaTeX, and they leave {{FrontSide}} unfilled.
            if slim:
                slim.ord.val = card.ordinal  # by which the library finds the card, for {{Deck}}
                whole = notes_pb2.Note(
                    id=note.id, notetype_id=note.note_type, tags=note.tags.split(), fields=note.fields
                )
                card_html = backend.render_uncommitted_card(
                    note=whole, card_ord=card.ordinal, template=slim, fill_empty=False, partial_render=True
                )
            else:
                card_html = backend.render_existing_card(card_id=card.id, browser=False, partial_render=True)
        except (BackendError, DBError) as error:
            raise Unusable(_fault(str(error))) from error
        question = _joined(card_html.question_nodes)
        if card_html.is_empty or ("More information" in question and _COMPLAINT.search(question)):
            raise Unusable(because("anki_cards.no_gap") if "No cloze" in question else BLANK_IN_ANKI)
        return Rendered(question, _joined(card_html.answer_nodes, sides.FRONT_SIDE))

    def _media(self, source: str) -> Media:
        """A template may make a file's name out of a field, so only rendering tells which files a note has."""
        self._shown.append(source)
        return self._files.media(source)

    def _formula(self, tagged: str) -> str | None:
        return next(iter(self._formulas(tagged, in_gaps=False)), None)

    def _formulas(self, html: str, in_gaps: bool) -> list[str]:
        """Name the deck's own pictures of the [latex] formulas in some HTML."""
        drawn = self._collection._backend.extract_latex(text=html, svg=False, expand_clozes=in_gaps).latex
        names = [name for formula in drawn for name in (formula.filename, formula.filename[:-3] + "svg")]
        return [name for name in names if name in self._files]


def _ready(template: Template) -> _Ready:
    card, (question, answer), slim = template.card, template.slim, None
    if len(card.question + card.answer) - len(question + answer) > _WORTH_SLIMMING:
        slim = notetypes_pb2.Notetype.Template(name=card.name)
        slim.config.q_format, slim.config.a_format = question, answer
    return _Ready(template, Substitution.of(template.design, card), slim)


def _joined(nodes: Iterable[Any], front_side: str = "") -> str:
    """Join the library's pieces of HTML. A field that an add-on would filter is shown as it is."""
    html = ""
    for node in nodes:
        if text := node.text:
            html += text
        else:
            field = node.replacement
            html += front_side if field.field_name == "FrontSide" else field.current_text
    return html


def _fault(complaint: str) -> Reason:
    """The library complains in English, so only the piece of the template that it quotes is passed on."""
    words = side_from_html(complaint).text.plain.replace("\u2068", "").replace("\u2069", "")
    if quoted := _QUOTED_TAG.search(words):
        return because("anki_cards.faulty_template", tag=quoted[0])
    return because("anki_cards.not_drawn")
