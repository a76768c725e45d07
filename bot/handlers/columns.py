"""Telling the bot how to read a file: its columns, its separator and its directions."""

from dataclasses import replace

from bot.actions import pasting
from bot.content.choices import SEPARATOR_NAMES, Choices, Place
from bot.errors import UserError, because
from bot.language import vocabulary
from bot.model.conversation import Reply, Screen
from bot.model.incoming import Message
from bot.model.jobs import PreviewFile
from bot.model.pending import PastedList, SentFile
from bot.store import pending
from bot.store.tx import Tx
from bot.views import columns as views
from bot.views.files import reading
from bot.views.general import working

_LONGEST_SEPARATOR = 20
_SIDES = (Place.QUESTION, Place.ANSWER)


def preview_again(tx: Tx, file: SentFile) -> Reply:
    """Read the file again, under a new id that the buttons of its earlier screens do not know."""
    return Reply((working(reading()),), job=PreviewFile(pending.put(tx, file)))


def columns(tx: Tx, pending_id: int, page: int = 0) -> Screen:
    return views.sides(pending.get(tx, SentFile, pending_id), pending_id, page)


def set_columns(tx: Tx, pending_id: int, question: int, answer: int, header: int) -> Reply:
    file = pending.take(tx, SentFile, pending_id)
    kept = tuple((index, place) for index, place in file.choices.places if place not in _SIDES)
    choices = replace(file.choices, places=kept)
    return preview_again(tx, replace(file, columns=(question, answer, bool(header)), chosen=True, choices=choices))


def arrange(tx: Tx, pending_id: int, page: int) -> Screen:
    return views.arrangement(pending.get(tx, SentFile, pending_id).table, pending_id, page)


def column(tx: Tx, pending_id: int, index: int) -> Screen:
    table = pending.get(tx, SentFile, pending_id).table
    if index not in range(len(table)):
        raise pending.Settled
    return views.places(table[index], pending_id, index)


def place_column(tx: Tx, pending_id: int, index: int, place: int) -> Screen:
    """Move a column without reading the file again, so that several can be moved quickly."""
    file = pending.take(tx, SentFile, pending_id)
    if index not in range(len(file.table)) or place not in list(Place):
        raise pending.Settled
    table = tuple(replace(each, place=Place(place)) if n == index else each for n, each in enumerate(file.table))
    choices = replace(file.choices, places=tuple(enumerate(each.place for each in table)))
    return arrange(tx, pending.put(tx, replace(file, table=table, choices=choices)), views.page_of(index))


def read_again(tx: Tx, pending_id: int) -> Reply:
    file = pending.take(tx, SentFile, pending_id)
    if file.columns and file.choices.places:
        places = [each.place for each in file.table]
        if not set(_SIDES) <= set(places):
            raise UserError(because("tables.needs_sides"))
        file = replace(
            file, columns=(places.index(Place.QUESTION), places.index(Place.ANSWER), file.columns[2]), chosen=True
        )
    return preview_again(tx, file)


def use_anyway(tx: Tx, pending_id: int) -> Reply:
    file = pending.take(tx, SentFile, pending_id)
    return preview_again(tx, replace(file, choices=replace(file.choices, anyway=True)))


def set_directions(tx: Tx, pending_id: int, both: int) -> Reply:
    if pending.find(tx, PastedList, pending_id):
        file = pasting.as_file(tx, pending.take(tx, PastedList, pending_id))
    else:
        file = pending.take(tx, SentFile, pending_id)
    return preview_again(tx, replace(file, choices=replace(file.choices, both_directions=bool(both))))


def set_languages(tx: Tx, pending_id: int, wanted: int) -> Reply:
    file = pending.take(tx, SentFile, pending_id)
    return preview_again(tx, replace(file, choices=replace(file.choices, no_languages=not wanted)))


def ask_separator(tx: Tx, pending_id: int) -> Screen:
    pending.get(tx, SentFile, pending_id)
    return views.ask_separator(pending_id)


def set_separator(tx: Tx, pending_id: int, position: int) -> Reply:
    return _separated(tx, pending_id, dict(enumerate(views.SEPARATORS)).get(position, ""))


def separator_typed(tx: Tx, message: Message, pending_id: int) -> Reply:
    typed = message.text.plain.strip()
    if not 0 < len(typed) <= _LONGEST_SEPARATOR or "\n" in typed:
        raise UserError(because("tables.long_separator", most=_LONGEST_SEPARATOR))
    name = next((name for name in SEPARATOR_NAMES if vocabulary.means(typed, f"separator_{name}")), typed)
    return _separated(tx, pending_id, Choices.separator_named(name))


def _separated(tx: Tx, pending_id: int, separator: str) -> Reply:
    # Another separator makes other columns, so what was said about the old ones is void.
    file = pending.take(tx, SentFile, pending_id)
    choices = replace(file.choices, separator=separator, places=(), anyway=False)
    return preview_again(tx, replace(file, chosen=False, choices=choices))
