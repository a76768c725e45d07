"""Spreadsheets. Where several sheets hold cards, each is a deck."""

import json
import re
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from pathlib import Path

from bot.content.choices import Choices, Sign
from bot.content.languages import UNKNOWN
from bot.errors import UserError, because
from bot.formats import limits
from bot.formats.checks import clean_name
from bot.formats.collecting import Harvest, has_cloze, too_many_cards
from bot.formats.judging import judge
from bot.formats.model import Intake, Reading
from bot.formats.tables import delimited, workbook
from bot.formats.tables.columns import Row, Table
from bot.formats.tables.rows import filled_rows, read_table

_MEMORY = 700 * 2**20
_SECONDS = 120
_TRIAL_ROWS = 2000
_FEWEST_LINES = 5  # fewer may be remarks that happen to have a comma each
_TOO_LARGE = because("tables.too_large")
_FAILURES = {workbook.LOCKED: because("tables.locked"), workbook.TOO_LARGE: _TOO_LARGE}


def read_spreadsheet(path: Path, intake: Intake) -> Reading:
    harvest, tables = Harvest(), {}
    for name, rows in _sheets(_dump(path, intake.scratch / "sheets.jsonl")):
        rows = _split_cells(rows)
        if any(sum(map(bool, row.cells)) > 1 or has_cloze(row.cells[-1]) for row in rows):
            tables[name] = rows
        elif rows:
            harvest.note(name, because("tables.one_column"))
        if sum(map(len, tables.values())) > limits.MAX_CARDS + len(tables):
            raise too_many_cards()
    several = len(tables) > 1
    unchosen = replace(intake, columns=None, choices=Choices(), progress=lambda done, total: None)
    trials = {name: read_table("", Table(rows[:_TRIAL_ROWS]), unchosen) for name, rows in tables.items()}
    doubts = {name: judge(trial) for name, trial in trials.items()}
    for name, doubt in doubts.items() if not all(doubts.values()) else ():
        if doubt and (doubt.sign is Sign.NO_SIDES or not trials[name].drafts):
            if trials[name].drafts or trials[name].problems:  # a bare header loses nothing
                harvest.note(name, because("tables.no_sides"))
            del tables[name]
    if not tables:
        return Reading("spreadsheet", [], harvest.problems)
    # The user is shown one sheet's columns, and what they choose holds for the sheets that are like it.
    lead = next((name for name in tables if doubts[name]), next(iter(tables)))
    readings = {}
    for name, rows in tables.items():
        alike = _is_alike(trials[name], trials[lead])
        own = intake if alike else replace(unchosen, progress=intake.progress)
        before = len(harvest.drafts)
        readings[name] = read_table(
            "spreadsheet", Table(rows, f"{name}, row" if several else "row"), own, harvest=harvest
        )
        if len(tables) > 1:
            harvest.drafts[before:] = [replace(draft, deck=draft.deck or name) for draft in harvest.drafts[before:]]
    doubt = doubts[lead]
    stated = {name if len(tables) > 1 else "": each.languages.get("", UNKNOWN) for name, each in readings.items()}
    return replace(readings[lead], languages=stated, doubt=doubt and replace(doubt, sheet=lead if several else ""))


def _split_cells(rows: list[Row]) -> list[Row]:
    """Split a sheet whose only column holds the lines of a CSV file, as when Excel expected another separator."""
    if len(rows) < _FEWEST_LINES or any(len(row.cells) > 1 or "\n" in row.cells[0] for row in rows):
        return rows
    lines = [f"{row.cells[0]}\n" for row in rows]
    sample = delimited.sample_of(lines)
    delimiter = delimited.find_delimiter(sample)
    if delimited.regularity(sample, delimiter) < 0.9 or any(map(has_cloze, sample)):
        return rows
    return [Row(rows[row.number - 1].number, row.cells) for row in delimited.split_rows(lines, delimiter, by_line=True)]


def _is_alike(one: Reading, shown: Reading) -> bool:
    """Whether a sheet has the shown sheet's columns, so that a choice among those means the same in it."""
    own, wanted = ([(column.number, column.name.casefold()) for column in each.table] for each in (one, shown))
    return own[: len(wanted)] == wanted


def _dump(path: Path, target: Path) -> Path:
    # -P keeps this package's html.py from hiding the standard library's.
    command = [sys.executable, "-P", workbook.__file__, str(path), str(_MEMORY), str(limits.MAX_FILE_BYTES)]
    try:
        with target.open("wb") as output:
            status = subprocess.run(command, stdout=output, stderr=subprocess.DEVNULL, timeout=_SECONDS).returncode
    except subprocess.TimeoutExpired:
        raise UserError(_TOO_LARGE) from None
    if status:
        raise UserError(_TOO_LARGE if status < 0 else _FAILURES.get(status, because("tables.damaged")))
    return target


def _sheets(dump: Path) -> Iterator[tuple[str, list[Row]]]:
    name = ""
    with dump.open(encoding="utf-8", newline="\n") as file:
        for is_name, records in groupby(map(json.loads, file), key=lambda record: isinstance(record, str)):
            if is_name:
                name = clean_name(list(records)[-1])
            else:
                yield (
                    name,
                    filled_rows((number, [re.sub("\r\n?", "\n", cell) for cell in cells]) for number, cells in records),
                )
