"""Zip files, within the limits. A member's name is never used as a path."""

import shutil
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from bot.errors import UserError, because
from bot.formats import limits
from bot.formats.textfile import require_size

_DIRECTORY_BYTES_PER_ENTRY = 150
_ENCRYPTED = 0x1


@contextmanager
def open_zip(path: Path) -> Iterator[zipfile.ZipFile]:
    try:
        _require_small_directory(path)
        with zipfile.ZipFile(path) as archive:
            _require_readable(archive.infolist())
            yield archive
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, UnicodeDecodeError) as error:
        raise UserError(because("archives.damaged")) from error


def unpack(archive: zipfile.ZipFile, member: zipfile.ZipInfo, target: Path) -> Path:
    """In pieces, because only then is the size that a member declares also a bound on memory."""
    with archive.open(member) as source, target.open("wb") as file:
        shutil.copyfileobj(source, file)
    return target


def too_many_entries() -> UserError:
    return UserError(because("archives.too_many_files", most=limits.MAX_ENTRIES))


def _require_small_directory(path: Path) -> None:
    # ZipFile loads the whole directory as it opens, and has no public way to ask for its size first.
    with path.open("rb") as file:
        end = zipfile._EndRecData(file)  # type: ignore[attr-defined]
    if end and end[zipfile._ECD_SIZE] > limits.MAX_ENTRIES * _DIRECTORY_BYTES_PER_ENTRY:  # type: ignore[attr-defined]
        raise too_many_entries()


def _require_readable(members: list[zipfile.ZipInfo]) -> None:
    if len(members) > limits.MAX_ENTRIES:
        raise too_many_entries()
    most = limits.MAX_UNPACKED_BYTES
    require_size(sum(member.file_size for member in members), most, because("archives.too_large", limit=most))
    if any(member.header_offset < 0 for member in members):
        raise zipfile.BadZipFile
    if any(member.flag_bits & _ENCRYPTED for member in members):
        raise UserError(because("archives.locked"))
    # Python cannot bound the memory that the other methods take.
    if any(member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for member in members):
        raise UserError(because("archives.unusual_compression"))
