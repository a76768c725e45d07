"""A stored note type: Anki's own JSON of it, beside the style sheets that it takes from files."""

from collections.abc import Mapping
from typing import Any

from pydantic import BaseModel, Field, ValidationError

from bot.errors import because
from bot.formats.anki.templates import CardType, Design
from bot.formats.anki.unusable import Unusable

_CLOZE = 1  # a note type's kind


class _Template(BaseModel, defer_build=True):
    name: str
    qfmt: str
    afmt: str
    id: int | None = None


class _Field(BaseModel, defer_build=True):
    name: str


class Model(BaseModel, defer_build=True):
    """The parts of Anki's JSON that the bot looks at."""

    id: int = Field(gt=0, lt=2**63)
    name: str
    mod: int = 0
    type: int = 0
    flds: list[_Field] = Field(min_length=1)
    tmpls: list[_Template] = Field(min_length=1)
    css: str = ""
    latex_preamble: str = Field("", alias="latexPre")

    @property
    def is_cloze(self) -> bool:
        return self.type == _CLOZE

    @property
    def template_ids(self) -> list[str]:
        """What identifies each template, wherever it is moved to. Note types from before Anki 23.10 have only names."""
        return [] if self.is_cloze else [str(each.id or each.name) for each in self.tmpls]


class _Definition(BaseModel, defer_build=True):
    model: Model
    sheets: dict[str, str] = {}


def definition(model: Mapping[str, Any], sheets: Mapping[str, str]) -> dict[str, Any]:
    """Make what is stored. `usn` is left out, since syncing changes it and the note type is still the same."""
    return {"model": {**model, "usn": 0}, "sheets": dict(sheets)}


def model_of(stored: Mapping[str, Any]) -> Model:
    return _checked(stored).model


def design_of(stored: Mapping[str, Any]) -> Design:
    checked = _checked(stored)
    model = checked.model
    cards = tuple(CardType(each.name, each.qfmt, each.afmt) for each in model.tmpls)
    fields = tuple(each.name for each in model.flds)
    return Design(fields, cards, model.css, model.is_cloze, model.latex_preamble, checked.sheets)


def _checked(stored: Mapping[str, Any]) -> _Definition:
    """A note type may come from a JSON export that someone has edited."""
    try:
        return _Definition.model_validate(stored)
    except ValidationError as error:
        raise Unusable(because("anki_cards.damaged_note_type")) from error
