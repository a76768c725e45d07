"""The note types of an export, and a note's fields in them. Their ids are fixed so that Anki knows them again."""

from dataclasses import dataclass
from functools import cache

from anki.collection import Collection
from anki.consts import MODEL_CLOZE

from bot.content import faces
from bot.content.notes import Content, Kind
from bot.content.text import Text
from bot.formats.anki import markup

_FIRST_ID = 1_750_000_000_000
_EXTRAS = ("Title", "Interrogate", "When to reach for it")
_OWN_FIELD = "recallbot"
_SHOWN_EXTRAS = "".join(f"{{{{#{name}}}}}<p><b>{name}:</b> {{{{{name}}}}}</p>{{{{/{name}}}}}" for name in _EXTRAS[1:])
_CSS = """
pre, blockquote { text-align: left; }
img { max-width: 100%; }
.cloze { font-weight: bold; color: #2f81f7; }
.spoiler:not(:hover) { background: gray; color: transparent; }
"""


@dataclass(frozen=True, slots=True)
class NoteType:
    id: int
    name: str
    sides: tuple[str, ...]  # the names of the fields that hold them
    cards: tuple[tuple[str, str], ...]  # each one's question and answer


def _asks(question: str, answer: str) -> tuple[str, str]:
    return f"{{{{{question}}}}}", f"{{{{FrontSide}}}}<hr id=answer>{{{{{answer}}}}}"


_BOTH = NoteType(_FIRST_ID - 1, "both ways", ("Front", "Back"), (_asks("Front", "Back"), _asks("Back", "Front")))
_CLOZE = NoteType(_FIRST_ID - 2, "cloze", ("Text", "Extra"), (("{{cloze:Text}}", "{{cloze:Text}}<p>{{Extra}}</p>"),))


@cache
def _separate(count: int) -> NoteType:
    """For cards with sides of their own. Anki makes a card wherever a front is filled in."""
    pairs = [("Front", "Back"), *((f"Front {number}", f"Back {number}") for number in range(2, count + 1))]
    sides = tuple(name for pair in pairs for name in pair)
    name = "basic" if count == 1 else f"up to {count} cards"
    return NoteType(_FIRST_ID + count, name, sides, tuple(_asks(*pair) for pair in pairs))


def filled(content: Content, ordinals: list[int]) -> tuple[NoteType, list[str]]:
    """Every field but the last, which is left for the bot's own copy of the note."""
    extras = [markup.html(text) for text in (Text(content.title), content.interrogate, content.cue)]
    if content.kind is Kind.CLOZE:
        return _CLOZE, [markup.cloze_field(content.front), markup.field(content.back), *extras]
    if content.kind is Kind.BOTH:
        return _BOTH, [markup.field(content.front), markup.field(content.back), *extras]
    note_type = _separate(2 ** max(ordinals).bit_length())  # powers of two keep the note types few
    fields = [""] * len(note_type.sides)
    for ordinal in ordinals:
        face = faces.face(content, ordinal)
        fields[2 * ordinal : 2 * ordinal + 2] = markup.field(face.question), markup.field(face.answer)
    if content.kind is Kind.TRUE_FALSE:
        fields[0] = f"<i>True or false?</i><br>{fields[0]}"
    return note_type, fields + extras


def add(collection: Collection, note_type: NoteType) -> None:
    models = collection.models
    model = models.new(f"recallbot {note_type.name}")
    model["css"] += _CSS
    if note_type is _CLOZE:
        model["type"] = MODEL_CLOZE
    for number, name in enumerate((*note_type.sides, *_EXTRAS, _OWN_FIELD), 1):
        own = name == _OWN_FIELD
        models.add_field(model, models.new_field(name) | {"id": number, "collapsed": own, "excludeFromSearch": own})
    for number, (question, answer) in enumerate(note_type.cards, 1):
        sides: dict[str, str | int | None] = {"id": number, "qfmt": question, "afmt": answer + _SHOWN_EXTRAS}
        models.add_template(model, models.new_template(f"Card {number}") | sides)
    given = models.add_dict(model).id
    assert collection.db
    for table, column in (("notetypes", "id"), ("fields", "ntid"), ("templates", "ntid")):
        collection.db.execute(f"UPDATE {table} SET {column} = ? WHERE {column} = ?", note_type.id, given)
