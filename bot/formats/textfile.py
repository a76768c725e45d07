"""Files as text, within the limits."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

import chardet

from bot.errors import UserError
from bot.formats import limits

READABLE = "I can read Anki packages, CSV, TSV, spreadsheets, text lists, Markdown and JSON."


def require_size(size: int, limit: int, what: str) -> None:
    if size > limit:
        raise UserError(f"{what} is larger than the limit of {limit // 2**20:,} MB. Split it into smaller files.")


@contextmanager
def open_text(path: Path) -> Iterator[TextIO]:
    require_size(path.stat().st_size, limits.MAX_JSON_BYTES, "The file")
    try:
        with path.open(encoding=_encoding(path.read_bytes())) as file:
            yield file
    except UnicodeError as error:
        raise UserError("The file is damaged: part of it is not text. Save it again as UTF-8.") from error


def read_lines(file: TextIO) -> list[str]:
    """Each with its line break, which is always a plain newline."""
    lines: list[str] = []
    while line := file.readline(limits.MAX_RECORD_LENGTH + 1):
        if len(line) > limits.MAX_RECORD_LENGTH:
            raise UserError(f"Line {len(lines) + 1} is longer than {limits.MAX_RECORD_LENGTH:,} characters.")
        if len(lines) == limits.MAX_LINES:
            raise UserError(f"The file has more than {limits.MAX_LINES:,} lines. Split it into smaller files.")
        # Files that were joined together have byte-order marks in the middle.
        lines.append(line.lstrip("\ufeff"))
    return lines


def _encoding(data: bytes) -> str:
    found = chardet.detect(data, max_bytes=max(1, len(data)), prefer_superset=True)
    if found["encoding"] is None:
        raise UserError(f"This is {_described(found['mime_type'] or '')}, not a file of cards. {READABLE}")
    return found["encoding"]


def _described(mime_type: str) -> str:
    family, _, kind = mime_type.partition("/")
    if family == "application" and kind != "octet-stream":
        return f"a {kind.removeprefix('x-').upper()} file"
    return {"image": "a picture", "audio": "a sound", "video": "a video"}.get(family, "damaged or unknown binary data")
