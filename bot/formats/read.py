"""A file or a folder to drafts. Its content picks the reader, and its name settles what the content leaves open.

Readers are imported where they are needed, since loading them all takes as long as reading thousands of cards.
"""

import re
import zipfile
from dataclasses import replace
from pathlib import Path, PurePosixPath
from typing import TextIO

from bot.content.choices import Sign
from bot.content.drafts import Problem
from bot.errors import Reason, UserError, because
from bot.formats import limits
from bot.formats.archive import open_zip
from bot.formats.model import Intake, Reading
from bot.formats.tables.spreadsheet import read_spreadsheet
from bot.formats.textfile import open_text, read_lines, require_size

_ZIP = (b"PK\x03\x04", b"PK\x05\x06")
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_ANKI_MEMBERS = {"collection.anki2", "collection.anki21", "collection.anki21b"}
_SPREADSHEET_MEMBERS = {"xl/workbook.xml", "xl/workbook.bin"}
_ZIPPED_SUFFIXES = (".apkg", ".colpkg", ".xlsx", ".zip")
_JSON = re.compile(r'\s*(?:\[\s*)?\{\s*"(?:[^"\\\n]|\\.)*"\s*:')
_DOCUMENT = re.compile(
    r"\s*+(?:<!--[^>]*+>\s*+)*+(?:(?:<\?xml\s[^\t\n,;|]*\?>|<!doctype html[^>]*>|<html[^>]*>)\s*<|\{\\rtf|%PDF-)",
    re.IGNORECASE,
)


def read(path: Path, intake: Intake) -> Reading:
    try:
        reading = _read_folder(path, intake) if path.is_dir() else _read_file(path, intake)
    except OSError as error:
        raise UserError(because("files.unreadable", name=intake.name, fault=error.strerror or str(error))) from error
    if not (reading.drafts or reading.profile.get("reviews_of_deleted_cards")):
        raise UserError(because("files.no_cards", problems=_listed(reading.problems[:3])))
    if intake.choices.named_columns and not reading.columns:
        raise UserError(because("tables.no_columns_to_choose"))
    return replace(reading, doubt=None) if _is_settled(reading, intake) else reading


def _listed(problems: list[Problem]) -> Reason | str:
    if not problems:
        return ""
    first, others = problems[0], _listed(problems[1:])
    return because("places.listed", origin=first.origin, reason=first.cause or first.reason, others=others)


def _is_settled(reading: Reading, intake: Intake) -> bool:
    """Whether the user has already answered what a doubt would ask."""
    choices = intake.choices
    if choices.anyway or intake.columns or choices.named_columns:
        return True
    # A separator does not say which of many columns are the sides.
    is_about_sides = len(reading.column_labels) > 2 and reading.doubt and reading.doubt.sign is not Sign.SKIPPED
    return bool(choices.separator) and not is_about_sides


def _suffix(intake: Intake) -> str:
    return PurePosixPath(intake.name).suffix.lower()


def _read_folder(path: Path, intake: Intake) -> Reading:
    from bot.formats.json import crowdanki
    from bot.formats.markdown.notes_folder import files_in_folder, read_notes_files

    files = files_in_folder(path)
    decks = crowdanki.decks_among(files, intake)
    return crowdanki.read_decks(files, decks, intake) if decks else read_notes_files(files, intake)


def _read_file(path: Path, intake: Intake, unzipped: bool = False) -> Reading:
    with path.open("rb") as file:
        magic = file.read(4)
    if not magic:
        raise UserError(because("files.empty"))
    if magic in _ZIP:
        return _read_zip(path, intake, unzipped)
    if magic == _OLD_OFFICE:
        return read_spreadsheet(path, intake)
    if _suffix(intake) in _ZIPPED_SUFFIXES:
        raise UserError(because("files.not_as_named", ending=_suffix(intake)))
    with open_text(path) as file:
        return _read_text(file, path.stat().st_size, intake)


def _read_zip(path: Path, intake: Intake, unzipped: bool) -> Reading:
    with open_zip(path) as archive:
        names = set(archive.namelist())
        is_opendocument = {"mimetype", "content.xml"} <= names and _suffix(intake) in (".ods", "")
        if names & _SPREADSHEET_MEMBERS or is_opendocument:
            unpacked = sum(member.file_size for member in archive.infolist() if "/media/" not in member.filename)
            require_size(
                unpacked, limits.MAX_FILE_BYTES, because("tables.too_large_unpacked", limit=limits.MAX_FILE_BYTES)
            )
            intake.room.allow_unpacking(unpacked)
            return read_spreadsheet(path, intake)
        if names & {"[Content_Types].xml", "mimetype"}:
            raise UserError(because("files.document"))
        intake.room.allow_unpacking(sum(member.file_size for member in archive.infolist()))
        if not names & _ANKI_MEMBERS and _suffix(intake) not in (".apkg", ".colpkg"):
            return _read_members(archive, intake, unzipped)
    from bot.formats.anki import read_package

    return read_package(path, intake)


def _read_members(archive: zipfile.ZipFile, intake: Intake, unzipped: bool) -> Reading:
    from bot.formats.json import crowdanki
    from bot.formats.json.entries import JSON_MEMBER
    from bot.formats.json.files import read_export
    from bot.formats.markdown.notes_folder import files_in_zip, is_notes_file, read_notes_files

    files = files_in_zip(archive)
    if export := next((name for name in files if PurePosixPath(name).name == JSON_MEMBER), None):
        return read_export(files, export, intake)
    if decks := crowdanki.decks_among(files, intake):
        return crowdanki.read_decks(files, decks, intake)
    if any(map(is_notes_file, files)):
        return read_notes_files(files, intake)
    if len(files) != 1 or unzipped:
        raise UserError(because("archives.nothing_to_read"))
    [(name, only)] = files.items()
    inner = replace(intake, name=PurePosixPath(name).name)
    return _read_file(only.local_copy(intake.scratch / "only-member"), inner, unzipped=True)


def _read_text(file: TextIO, size: int, intake: Intake) -> Reading:
    from bot.formats.json import crowdanki, memory_server
    from bot.formats.json.files import read_json_file
    from bot.formats.markdown.notes_folder import is_notes_file
    from bot.formats.text_readers import read_text

    head = file.read(2**16).lstrip("\ufeff")
    file.seek(0)
    if len(head) < 2**15 and not head.strip():
        raise UserError(because("files.empty"))
    is_page = _suffix(intake) in (".html", ".htm") and head.lstrip().startswith("<")
    if is_page or (_DOCUMENT.match(head) and not is_notes_file(intake.name)):
        raise UserError(because("files.web_page"))
    is_json = _JSON.match(head) or _suffix(intake) in (".json", ".jsonl")
    if is_json and crowdanki.is_deck(head):
        require_size(size, limits.MAX_FILE_BYTES)
        return crowdanki.read_deck(file.read(), intake)
    if is_json and not memory_server.is_lines(head):
        return read_json_file(file, size, intake)
    require_size(size, limits.MAX_FILE_BYTES)
    lines = read_lines(file)
    if is_json:
        return memory_server.read_lines(lines, intake)
    return read_text(_unfenced(lines), intake)


def _unfenced(lines: list[str]) -> list[str]:
    """Blank the code fence that is often saved around a chat assistant's answer."""
    fences = [index for index, line in enumerate(lines) if line.startswith("```")]
    if len(fences) == 2 and not any(map(str.strip, (*lines[: fences[0]], *lines[fences[1] + 1 :]))):
        lines[fences[0]] = lines[fences[1]] = "\n"
    return lines
