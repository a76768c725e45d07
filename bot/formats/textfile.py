"""Files as text, within the limits."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

import chardet

from bot.errors import Reason, UserError, because
from bot.formats import limits


def require_size(size: int, limit: int, what: Reason | str = "") -> None:
    """Refuse what is over the limit. `what` is the whole refusal, or an English subject for it other than the file."""
    if size > limit:
        raise UserError(what if isinstance(what, Reason) else because("files.too_large", limit=limit, subject=what))


@contextmanager
def open_text(path: Path) -> Iterator[TextIO]:
    require_size(path.stat().st_size, limits.MAX_JSON_BYTES)
    try:
        with path.open(encoding=_encoding(path.read_bytes())) as file:
            yield file
    except UnicodeError as error:
        raise UserError(because("files.not_text")) from error


def read_lines(file: TextIO) -> list[str]:
    """Each with its line break, which is always a plain newline."""
    lines: list[str] = []
    while line := file.readline(limits.MAX_RECORD_LENGTH + 1):
        if len(line) > limits.MAX_RECORD_LENGTH:
            raise UserError(because("files.long_line", line=len(lines) + 1, most=limits.MAX_RECORD_LENGTH))
        if len(lines) == limits.MAX_LINES:
            raise UserError(because("files.too_many_lines", most=limits.MAX_LINES))
        # Files that were joined together have byte-order marks in the middle.
        lines.append(line.lstrip("\ufeff"))
    return lines


def _encoding(data: bytes) -> str:
    found = chardet.detect(data, max_bytes=max(1, len(data)), prefer_superset=True)
    if found["encoding"] is None:
        raise UserError(because("files.binary", mime_type=found["mime_type"] or ""))
    return found["encoding"]
