"""Reading a note's stored content. A tap shows only its sides, so long fields are decoded when first asked for."""

import dataclasses
from operator import attrgetter
from typing import Any

from pydantic import ValidationError

from bot.content.labels import damaged_title
from bot.content.notes import Content, Side
from bot.content.text import Text
from bot.store import codec

_NAMES = [field.name for field in dataclasses.fields(Content)]  # in the order in which they are stored
_EARLY = _NAMES[: _NAMES.index("fields")]
_LATE = _NAMES[len(_EARLY) :]
_LATE_KEY = ',"fields":['  # no text can hold this, since its quotes would be escaped
_WORTH_DEFERRING = 1000  # characters
_values = attrgetter(*_NAMES)


class _Deferred(Content):
    """Content whose last attributes are unset until one is read. It behaves as any other."""

    __slots__ = ("stored",)

    def __getattr__(self, name: str) -> Any:
        if name not in _LATE:
            raise AttributeError(name)
        whole = whole_content(self.stored, 0)
        for each in _LATE:
            object.__setattr__(self, each, getattr(whole, each))
        return getattr(whole, name)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Content) and _values(self) == _values(other)


def whole_content(text: str, number: int) -> Content:
    try:
        return codec.load(Content, text)
    except ValidationError:
        # With no question it is skipped in reviews, yet it can still be found, edited and deleted.
        return Content(Side(), Side(Text(text[:500])), title=damaged_title(number))


def sides_first(text: str, number: int) -> Content:
    """Return the same as `whole_content`, sooner if the note's fields are long and turn out not to be needed."""
    cut = text.find(_LATE_KEY)
    if cut < 0 or len(text) - cut < _WORTH_DEFERRING:
        return whole_content(text, number)
    early, content = whole_content(text[:cut] + "}", number), object.__new__(_Deferred)
    for name in _EARLY:
        object.__setattr__(content, name, getattr(early, name))
    object.__setattr__(content, "stored", text)
    return content
