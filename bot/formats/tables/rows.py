"""Rows to drafts, whichever kind of file the rows came from."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import lru_cache

from bot.content.choices import Choices, Place
from bot.content.drafts import Draft
from bot.content.fields import from_fields
from bot.content.languages import Languages
from bot.content.notes import DEFAULT_PRIORITY, Content, Kind, NoteField, Role, Side
from bot.content.text import Text
from bot.errors import UserError, because
from bot.formats import languages, limits
from bot.formats.checks import clean_tags, split_tags
from bot.formats.collecting import Harvest, has_cloze, too_many_cards, two_sided
from bot.formats.model import Intake, Reading
from bot.formats.tables import exported, headers, markup, side_by_side
from bot.formats.tables.columns import MOST_COLUMNS, Layout, Row, Table, find_layout

SideReader = Callable[[Row, int], Side]
Finisher = Callable[[Draft, Row], Draft]

_PRIORITIES = {"1": 1, "2": 2, "3": 3, "high": 1, "medium": 2, "normal": 2, "low": 3, "": DEFAULT_PRIORITY}
_ROLES = {Place.QUESTION: Role.QUESTION, Place.ANSWER: Role.ANSWER, Place.EXTRA: Role.EXTRA, Place.HIDDEN: Role.HIDDEN}
_ERRORS = frozenset(("#N/A", "#REF!", "#VALUE!", "#NAME?", "#DIV/0!"))  # what a failed formula leaves
_EMPTY = Side()
_FILES_NAMED = 3
_LANGUAGE_ROWS = 100
_MOST_TITLES = 4  # rows; more are questions that lack their answers


def plain_side(row: Row, index: int) -> Side:
    return Side(Text(row.cells[index])) if index < len(row.cells) else _EMPTY


def filled_rows(records: Iterable[tuple[int, list[str]]]) -> list[Row]:
    rows: list[Row] = []
    cell_count = 0
    for number, record in records:
        cells = list(map(str.strip, record))
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            rows.append(Row(number, cells))
        cell_count += len(cells)
        if len(rows) > limits.MAX_CARDS + 1:
            raise too_many_cards()
        if cell_count > limits.MAX_CELLS:
            raise UserError(because("tables.too_many_cells", most=limits.MAX_CELLS))
    return rows


def read_table(
    format: str,
    table: Table,
    intake: Intake | None,
    side: SideReader = plain_side,
    finish: Finisher | None = None,
    harvest: Harvest | None = None,
) -> Reading:
    harvest = harvest or Harvest()
    if not table.rows:
        return Reading(format, harvest.drafts, harvest.problems)
    is_free = not (table.header or table.reserved or (intake and intake.choices.named_columns))
    if is_free and (stacked := side_by_side.stacked(table)):
        harvest.note(f"{table.place} {table.rows[0].number}", because("tables.columns_repeat"))
        table = stacked
    layout = find_layout(table, intake.columns if intake else None, intake.choices if intake else Choices())
    rows = table.rows[layout.start :]
    if "details" in layout.roles:
        for row in (row for row in rows if row.cells != layout.header):
            _add_exported(row, layout, f"{table.place} {row.number}", harvest)
        return Reading(format, harvest.drafts, harvest.problems)
    for row in () if layout.columns.header else table.rows[: layout.start]:
        if layout.start > _MOST_TITLES:
            harvest.skip(f"{table.place} {row.number}", because("cards.no_answer"))
        else:
            harvest.note(f"{table.place} {row.number}", because("tables.title_row"))
    if len(layout.table) == MOST_COLUMNS:
        harvest.note(f"{table.place} {table.rows[0].number}", because("tables.too_many_columns", most=MOST_COLUMNS))
    if intake and side is plain_side:
        side = _marked_side(rows, table.is_html, intake.name, harvest)
    content_of = _content_maker(layout, side)
    for index, row in enumerate(rows):
        if intake and index % 2000 == 0:
            intake.progress(index, len(rows))
        if not (layout.columns.header and row.cells == layout.header):
            draft = _draft(content_of(row), row, layout, f"{table.place} {row.number}", harvest)
            harvest.add(finish(draft, row) if finish else draft)
    drafts, problems = harvest.drafts, harvest.problems
    reading = Reading(format, drafts, problems, layout.columns, layout.labels, table=layout.table, doubt=layout.doubt)
    return replace(reading, languages={"": _languages(layout, rows)})


def _languages(layout: Layout, rows: list[Row]) -> Languages:
    """Read the sides' languages from the header, or from the two columns before them, as Google Translate has it."""
    question, answer = layout.roles["question"], layout.roles["answer"]
    sample = rows[:: len(rows) // _LANGUAGE_ROWS + 1]
    is_translation = {question, answer} == {2, 3} and all(headers.is_language(row.cell(1)) for row in sample[:1])

    def of_column(index: int) -> str:
        listed = languages.agreed(languages.named_in(row.cell(index - 2)) for row in sample) if is_translation else ""
        return listed or languages.named_in(Row(0, layout.header).cell(index))

    return of_column(question), of_column(answer)


def _marked_side(rows: list[Row], declared: bool | None, name: str, harvest: Harvest) -> SideReader:
    """Choose how the table's cells are read, and report the files that they refer to."""
    marked = [cell for row in rows for cell in row.cells if "<" in cell or "&" in cell or "[" in cell]
    html = markup.is_html(marked) if declared is None else declared
    if files := markup.files_named(marked, html):
        listed = ", ".join(file[:40] for file in files[:_FILES_NAMED]) + (", …" if len(files) > _FILES_NAMED else "")
        harvest.note(name, because("tables.missing_media", files=len(files), names=listed))
    is_plain = not (html or files or any("[/" in cell for cell in marked))
    return plain_side if is_plain else lambda row, index: markup.side_of(row.cell(index), html)


def _content_maker(layout: Layout, side: SideReader) -> Callable[[Row], Content]:
    question, answer = layout.roles["question"], layout.roles["answer"]
    placed = [(each.number - 1, each.name, _ROLES[each.place]) for each in layout.table if each.place in _ROLES]

    def plain(row: Row) -> Content:
        return two_sided(side(row, question), side(row, answer))

    asking, answering = Role.QUESTION, Role.ANSWER  # looked up once, and not in every row
    listed = layout.listed

    def with_fields(row: Row) -> Content:
        fields, asked, answers = [], [], []
        for index, name, role in placed:
            value = side(row, index)
            if not value.text.plain or (value.text.plain in _ERRORS and role not in (asking, answering)):
                continue
            if listed and index == listed.column:
                value = Side(Text("\n".join(listed.lines(value.text.plain))))
            elif listed and index == listed.key:
                value = Side(Text(listed.right_line(side(row, listed.column).text.plain, value.text.plain)))
            if index == layout.stand_in and row.cell(question) in ("", row.cell(index)):
                role = Role.HIDDEN if row.cell(question) else asking
            elif index == layout.second_answer and not row.cell(answer):
                role = answering
            elif index in layout.letters and role is asking and index != question:
                value = Side(f"{layout.letters[index]}) " + value.text)
            elif layout.quiz and index == answer and (right := layout.quiz.option_named(row.cell(index))) is not None:
                value = Side(f"{layout.letters[right]}) " + side(row, right).text)
            fields.append(NoteField(name, value, role))
            if role is asking:
                asked.append(value)
            elif role is answering:
                answers.append(value)
        is_cloze = any(has_cloze(each.text.plain) for each in asked)
        # Extra fields are no answer, and a row that fills only its two sides needs no fields.
        if not (answers or is_cloze) or (len(asked) == 1 and len(fields) == 1 + len(answers) <= 2):
            return two_sided(asked[0] if asked else _EMPTY, answers[0] if answers else _EMPTY)
        return from_fields(fields, Kind.CLOZE if is_cloze else Kind.BASIC)

    return plain if len(placed) == 2 else with_fields


def _draft(content: Content, row: Row, layout: Layout, origin: str, harvest: Harvest) -> Draft:
    roles = layout.roles
    guid, tags, priority = row.cell(roles.get("guid")), row.cell(roles.get("tags")), row.cell(roles.get("priority"))
    level = _PRIORITIES.get(priority and priority.lower().removeprefix("p").removesuffix(".0"))
    if level is None:
        harvest.note(origin, because("tables.bad_priority", default=DEFAULT_PRIORITY))
    return Draft(
        content,
        deck=row.cell(roles.get("deck")),
        tags=_tags(tags) if tags else (),
        priority=level or DEFAULT_PRIORITY,
        identity=f"anki:{guid}" if guid else "",
        origin=origin,
    )


@lru_cache(maxsize=1024)  # rows repeat their tags
def _tags(cell: str) -> tuple[str, ...]:
    return clean_tags(split_tags(cell))


def _add_exported(row: Row, layout: Layout, origin: str, harvest: Harvest) -> None:
    row, roles = Row(row.number, [exported.unguarded(cell).strip() for cell in row.cells]), layout.roles
    shown = two_sided(plain_side(row, roles["question"]), plain_side(row, roles["answer"]))
    details = row.cell(roles["details"])
    cells = {
        exported.unguarded(name): row.cell(index)
        for index, name in enumerate(layout.header)
        if name and name.lower() not in exported.HEADER
    }
    content = exported.restored(shown, details, cells) if details else None
    if details and content is None:
        harvest.note(origin, because("tables.damaged_details"))
    draft = _draft(content or exported.with_cells(shown, cells), row, layout, origin, harvest)
    identity = row.cell(roles.get("identity"))
    draft = replace(draft, tags=tuple(row.cell(roles.get("tags")).split()), identity=identity)
    harvest.add(draft, exact=content is not None, exported=bool(identity))
