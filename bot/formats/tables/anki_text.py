"""Anki's text exports, whose first lines say where everything is."""

import re
from dataclasses import replace

from bot.content.choices import SEPARATOR_NAMES, Choices
from bot.content.drafts import Draft
from bot.content.fields import with_kind
from bot.content.notes import Kind
from bot.errors import UserError, because
from bot.formats.judging import judge
from bot.formats.model import Claim, Glance, Intake, Reading
from bot.formats.tables import delimited
from bot.formats.tables.columns import Row, Table
from bot.formats.tables.headers import Role
from bot.formats.tables.rows import read_table

_SETTING = re.compile(
    r"#(separator|html|tags|columns|notetype|deck|if matches|(?:notetype|deck|tags|guid) column) *:(.*)", re.IGNORECASE
)
_COLUMN_ROLES: tuple[Role, ...] = ("deck", "tags", "guid")
_MARKUP = re.compile(r"<br ?/?>|</(?:div|b|i|u|span|p|li)>|&nbsp;|<img src=|\[sound:")


def claims(file: Glance) -> Claim:
    if has_settings(file.lines):
        return Claim.SURE
    return Claim.LIKELY if not (file.separator or file.is_named_table) and is_old_export(file.sample) else Claim.NO


def has_settings(lines: list[str]) -> bool:
    return bool(_settings(lines)[0])


def is_old_export(sample: list[str]) -> bool:
    """Before 2022 there were no settings, only tabs and HTML. A few tags are more likely cards about HTML."""
    marked = sum(bool(_MARKUP.search(line)) for line in sample)
    return marked > max(2, len(sample) / 3) and delimited.regularity(sample, "\t") > 0.8


def read_anki_text(lines: list[str], intake: Intake) -> Reading:
    settings, start = _settings(lines)
    sample = delimited.sample_of(lines[start:])
    delimiter = _delimiter(settings["separator"]) if "separator" in settings else delimited.find_delimiter(sample)
    places = {name.split()[0]: _column(name, value) for name, value in settings.items() if name.endswith(" column")}
    rows = delimited.split_rows(lines, delimiter, by_line=True, start=start)
    table = Table(
        [row for row in rows if len(row.cells) > 1 or not row.cells[0].startswith("#")],
        "line",
        header=[name.strip() for name in settings["columns"].split(delimiter)] if "columns" in settings else None,
        roles={role: places[role] for role in _COLUMN_ROLES if role in places} if places else None,
        reserved=frozenset(places.values()),
        is_html=settings["html"].lower() == "true" if "html" in settings else None,
    )

    def finish(draft: Draft, row: Row) -> Draft:
        note_type = row.cell(places.get("notetype")) or settings.get("notetype", "")
        both_ways = "and reversed" in note_type.lower() and draft.content.kind is Kind.BASIC
        return replace(
            draft,
            content=with_kind(draft.content, Kind.BOTH) if both_ways else draft.content,
            deck=draft.deck or settings.get("deck", ""),
            tags=(*draft.tags, *settings.get("tags", "").split()),
        )

    reading = read_table("Anki text export", table, intake, finish=finish)
    # Its lines say how it is split, but not which of several fields are the sides.
    return replace(reading, doubt=judge(reading) if len(reading.table) > 2 else None)


def _settings(lines: list[str]) -> tuple[dict[str, str], int]:
    """With the index of the first line after them."""
    settings, end = {}, 0
    for index, line in enumerate(lines[:100]):
        # A spreadsheet that saves the file pads each line with separators, and may quote it.
        bare = re.sub(r"(?<=[^:,;])[,;]+$", "", line[:2000].strip()).strip('"')
        if setting := _SETTING.match(bare):
            settings[setting[1].lower()] = setting[2].strip()
            end = index + 1
        elif bare.strip(",;") and not bare.startswith("#"):
            break
    return settings, end


def _delimiter(name: str) -> str:
    delimiter = Choices.separator_named(name or "tab")
    if len(delimiter) != 1 or delimiter in '"\0':
        raise UserError(because("tables.bad_separator_line", names=", ".join(SEPARATOR_NAMES)))
    return delimiter


def _column(name: str, value: str) -> int:
    if not re.fullmatch("[1-9][0-9]{0,3}", value):
        raise UserError(because("tables.bad_column_line", name=name))
    return int(value) - 1
