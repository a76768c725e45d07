"""Where a table's cards begin, and which columns hold what."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from bot.content.choices import Choices, Column, Doubt, Place, Sign
from bot.errors import UserError, because
from bot.formats.checks import clean_name
from bot.formats.collecting import has_cloze
from bot.formats.model import Columns
from bot.formats.tables import exported, first_row, headers, placing, quizzes, translations
from bot.formats.tables.headers import Role
from bot.formats.tables.holdings import Holds
from bot.formats.tables.listed_options import ListedOptions
from bot.formats.tables.placing import Profile

_RUNS, _RUN_ROWS = 4, 75  # the sample is spread out, since a sorted table changes on the way down
_SAMPLED_LENGTH = 200  # of a cell
_MOST_TITLE_ROWS = 20
MOST_COLUMNS = 200
_NO_CHOICES = Choices()


class Row(NamedTuple):
    number: int
    cells: list[str]  # stripped, and at least one is filled

    def cell(self, index: int | None) -> str:
        return self.cells[index] if index is not None and index < len(self.cells) else ""


@dataclass(frozen=True, slots=True)
class Table:
    rows: list[Row]
    place: str = "row"  # what comes before a row's number in the report
    # What the file says about itself outside its rows.
    headed: bool = False  # its first row of several cells is a header, whatever the names in it
    header: list[str] | None = None
    roles: dict[Role, int] | None = None
    reserved: frozenset[int] = frozenset()
    is_html: bool | None = None  # None: the cells must show it


@dataclass(frozen=True, slots=True)
class Layout:
    start: int  # the index of the first row with a card
    header: list[str]
    roles: dict[Role, int]
    columns: Columns  # counting only the columns that have a label
    labels: tuple[str, ...]
    table: tuple[Column, ...] = ()  # the same columns
    stand_in: int | None = None  # the reading, which is asked in a row that has no question, as kana without kanji
    second_answer: int | None = None  # a meaning or an explanation, for a row that has no answer
    letters: dict[int, str] = field(default_factory=dict)  # of the columns that are a question's options
    quiz: quizzes.Quiz | None = None  # where the answer is a key, such as B, that stands for one of the options
    listed: ListedOptions | None = None
    doubt: Doubt | None = None


def find_layout(table: Table, choice: Columns | None, choices: Choices = _NO_CHOICES) -> Layout:
    top, has_header = (0, False) if table.roles is not None or table.header else _find_top(table.rows)
    # To name a column is to say that there is a header.
    is_named = not table.header and not all(map(_is_number, _parts(choices.named_columns)))
    has_header = choice.header if choice else has_header or table.headed or is_named
    header = table.rows[top].cells if has_header else table.header or []
    if own := exported.roles(header):
        return Layout(top + has_header, header, own, Columns(0, 1, True), ())
    sample = _sample(table.rows[top + has_header :], header)
    columns = [
        placing.profile(index, Row(0, header).cell(index), [row.cell(index)[:_SAMPLED_LENGTH] for row in sample])
        for index in _used(table, top)
    ]
    if not header and translations.is_export([row.cells for row in sample]):
        columns = [replace(each, holds=Holds.LANGUAGES) if each.index < 2 else each for each in columns]
    quiz = quizzes.find_quiz(columns)
    asked, answered = _sides(columns, choice, choices.named_columns, quiz)
    question, answer = asked[0], answered[0]
    named = headers.named_columns(header)
    labelling = {index for role, index in named.items() if role in placing.LABELS}
    places = {each.index: placing.likely_place(each, columns) for each in columns}
    places |= dict.fromkeys(labelling & places.keys(), Place.LABEL)
    options = quiz.options if quiz and answer.index not in quiz.options else {}
    places |= dict.fromkeys(options, Place.QUESTION)
    places |= {columns[position].index: place for position, place in choices.places if position < len(columns)}
    places |= {each.index: Place.QUESTION for each in asked} | {each.index: Place.ANSWER for each in answered}
    roles = {role: index for role, index in named.items() if places.get(index) is Place.LABEL}
    described = tuple(_described(each, places[each.index], each.index in labelling) for each in columns)
    extras = [each for each in columns if places[each.index] is Place.EXTRA]
    is_unsure = quiz.key is None if quiz else placing.are_no_sides(question, answer, columns)
    return Layout(
        start=top + has_header,
        header=header,
        roles={**roles, **(table.roles or {}), "question": question.index, "answer": answer.index},
        columns=Columns(columns.index(question), columns.index(answer), has_header),
        labels=tuple(column.name or column.example for column in described),
        table=described,
        stand_in=next((each.index for each in extras if placing.is_reading(each, question)), None),
        second_answer=next((each.index for each in extras if each.role in ("answer", "remark")), None),
        letters={index: letter for index, letter in options.items() if letter},
        quiz=quiz if quiz and quiz.key is answer and quiz.pointers and options else None,
        listed=quiz.listed if quiz and options else None,
        doubt=Doubt(Sign.NO_SIDES, 0, len(columns)) if is_unsure else None,
    )


def _described(column: Profile, place: Place, can_label: bool) -> Column:
    example = next(iter(column.filled), "")
    return Column(column.index + 1, clean_name(column.name)[:100], clean_name(example)[:100], place, can_label)


def _used(table: Table, top: int) -> list[int]:
    """List the columns that hold anything, and at least two."""
    rows = table.rows[top:]
    widest = max(len(row.cells) for row in rows)
    filled = {index for index in range(min(widest, 5 * MOST_COLUMNS)) if any(row.cell(index) for row in rows)}
    used = sorted(filled - table.reserved)[:MOST_COLUMNS]
    last = max(filled | table.reserved, default=-1)
    return [*used, *range(last + 1, last + 3 - len(used))]


def _sample(rows: list[Row], header: list[str]) -> list[Row]:
    step = max(_RUN_ROWS, -(-len(rows) // _RUNS))
    runs = (rows[start : start + _RUN_ROWS] for start in range(0, len(rows), step))
    return [row for run in runs for row in run if row.cells != header]


def _find_top(rows: list[Row]) -> tuple[int, bool]:
    """Find the first row under any title, and whether it is a header."""
    leading = rows[:_MOST_TITLE_ROWS]
    if translations.is_export([row.cells for row in leading]):
        return 0, False
    widths = [sum(map(bool, row.cells)) for row in leading]
    top = next((i for i, row in enumerate(leading) if widths[i] > 1 or any(map(has_cloze, row.cells))), 0)
    for index, row in enumerate(leading):
        set_apart = 0 < index <= 5 and row.number > leading[index - 1].number + 1
        stands_out = set_apart or max(widths[:index], default=0) < widths[index]
        is_quiz = index <= 1 and quizzes.is_header(row.cells)
        if is_quiz or (stands_out and headers.is_header(row.cells) and _is_header(rows, index)):
            return index, True
    return top, _is_header(rows, top)


def _is_header(rows: list[Row], index: int) -> bool:
    first = rows[index].cells[:MOST_COLUMNS]
    under = _sample(rows[index + 1 :], rows[index].cells)
    columns = [[cell[:_SAMPLED_LENGTH] for row in under if (cell := row.cell(n))] for n in range(len(first))]
    return quizzes.is_header(first) or first_row.names_columns(first, columns)


def _sides(
    columns: list[Profile], choice: Columns | None, names: tuple[str, ...], quiz: quizzes.Quiz | None
) -> tuple[list[Profile], list[Profile]]:
    if choice:
        return _chosen_sides(choice, columns)
    if names:
        return _named_sides(names, columns)
    if quiz and quiz.key:
        return [quiz.question], [quiz.key]
    asked, answer = placing.likely_sides(columns)
    return asked, [answer]


def _chosen_sides(choice: Columns, columns: list[Profile]) -> tuple[list[Profile], list[Profile]]:
    if choice.question == choice.answer:
        raise UserError(because("tables.same_column"))
    if not (0 <= choice.question < len(columns) and 0 <= choice.answer < len(columns)):
        raise UserError(because("tables.few_columns", columns=len(columns)))
    return [columns[choice.question]], [columns[choice.answer]]


def _named_sides(names: tuple[str, ...], columns: list[Profile]) -> tuple[list[Profile], list[Profile]]:
    """Find the columns of "word+tense", which is the question, and those of the other names, which are the answer."""
    asked, answered = ([_named(part, columns) for part in _parts(side)] for side in (names[:1], names[1:]))
    if not answered or any(each in asked for each in answered):
        raise UserError(because("tables.same_named_column"))
    return asked, answered


def _named(name: str, columns: list[Profile]) -> Profile:
    if _is_number(name):
        found = [each for each in columns if each.index + 1 == int(name)]
    else:
        found = [each for each in columns if name and each.name.casefold() == name.casefold()]
    if not found:
        listed = ", ".join(f"{each.index + 1} {clean_name(each.name)[:30]}".strip() for each in columns[:30])
        raise UserError(because("tables.no_such_column", name=name, columns=listed))
    return found[0]


def _parts(names: tuple[str, ...]) -> list[str]:
    return [part.strip() for name in names for part in name.split("+")]


def _is_number(name: str) -> bool:
    return name.isdecimal() and len(name) < 6
