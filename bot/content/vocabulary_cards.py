"""A card for a word: its meaning, and a sentence that uses it."""

from bot.content import fields
from bot.content.notes import Content, NoteField, Role, Side
from bot.content.text import Text
from bot.content.verdicts import make_content

FIELD_NAMES = ("Word", "Meaning", "Example")


def content(word: Side, meaning: Side, example: Text, names: tuple[str, str, str] = FIELD_NAMES) -> Content:
    """Make the note. With an example it has three fields, of these `names`."""
    if not example:
        return make_content(word, meaning)
    values = zip(names, (word, meaning, Side(example)), (Role.QUESTION, Role.ANSWER, Role.EXTRA), strict=True)
    return fields.from_fields([NoteField(*each) for each in values])


def has_example(note: Content) -> bool:
    """Whether the note has the three fields that `content` makes."""
    # The back comes first, since a stored note's fields are slow to read.
    is_likely = f"{FIELD_NAMES[-1]}:" in note.back.text.plain
    return is_likely and fields.are_placed(note) and tuple(each.name for each in note.fields) == FIELD_NAMES
