"""The zip around a collection. Members are read by name and within limits; no name in it ever becomes a path."""

import json
import unicodedata
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from zipfile import BadZipFile, ZipFile

import zstandard
from anki.import_export_pb2 import MediaEntries
from google.protobuf.message import DecodeError  # type: ignore[import-untyped]

from bot.errors import Reason, UserError, because
from bot.formats import limits
from bot.formats.anki.unusable import Unusable
from bot.formats.archive import open_zip

MAX_DATABASE_BYTES = 2 * 2**30
_MAX_MEDIA_LIST_BYTES = 64 * 2**20
# Newest first: beside a newer collection lies an older one whose only note asks for an update.
_COLLECTIONS = ("collection.anki21b", "collection.anki21", "collection.anki2")
_DAMAGE = (BadZipFile, EOFError, NotImplementedError, UnicodeDecodeError, zlib.error, zstandard.ZstdError)
_DAMAGED_FILE = because("anki_files.damaged")


def damaged(cause: object) -> UserError:
    fault = cause if isinstance(cause, Reason) else str(cause).rstrip(".")
    return UserError(because("anki_packages.damaged", fault=fault))


def too_big(what: Reason | str) -> UserError:
    return UserError(because("anki_packages.too_big", excess=what))


@contextmanager
def opened(path: Path) -> Iterator["Package"]:
    if not path.stat().st_size:
        raise damaged(because("anki_packages.empty"))
    with open_zip(path) as archive:
        yield Package(archive)


class Package:
    def __init__(self, archive: ZipFile) -> None:
        self._archive = archive
        self._unpacked = 0
        self._members = set(archive.namelist())
        self._collection = next((name for name in _COLLECTIONS if name in self._members), "")
        if not self._collection:
            raise damaged(because("anki_packages.no_collection"))
        self._zstd = self._collection == _COLLECTIONS[0]
        self._media = self._media_list()

    def __contains__(self, name: object) -> bool:
        return unicodedata.normalize("NFC", str(name)) in self._media

    def __iter__(self) -> Iterator[str]:
        return iter(self._media)

    def unpack_collection(self, target: Path) -> None:
        try:
            with target.open("wb") as file:
                for chunk in self._chunks(self._collection, MAX_DATABASE_BYTES):
                    if not file.tell() and not chunk.startswith(b"SQLite format 3\0"):
                        raise damaged(because("anki_packages.not_a_database"))
                    file.write(chunk)
        except Unusable as error:
            if error.reason == _DAMAGED_FILE:
                raise damaged(because("anki_packages.cannot_unpack")) from error
            raise too_big(because("anki_packages.large_collection", megabytes=MAX_DATABASE_BYTES // 10**6)) from error

    def file(self, name: str) -> bytes:
        if name not in self:
            raise Unusable(because("anki_files.missing"))
        return b"".join(self._chunks(self._media[unicodedata.normalize("NFC", name)], limits.MAX_MEDIA_BYTES))

    def _media_list(self) -> dict[str, str]:
        """Name the archive's member that holds each file."""
        if "media" not in self._members:
            return {}
        try:
            data = b"".join(self._chunks("media", _MAX_MEDIA_LIST_BYTES))
            # Each entry is made in memory at once, so they are counted, roughly, beforehand.
            if data.count(b"\n" if self._zstd else b",") > 8 * limits.MAX_ENTRIES:
                raise too_big(because("anki_packages.many_files", most=limits.MAX_ENTRIES))
            if self._zstd:
                entries = MediaEntries.FromString(data).entries
                _check_total(sum(entry.size for entry in entries))
                names = {str(number): entry.name for number, entry in enumerate(entries)}
            else:
                names = dict(json.loads(data or "{}"))
        except (Unusable, DecodeError, ValueError, TypeError, RecursionError) as error:
            raise damaged(because("anki_packages.unreadable_media_list")) from error
        return {unicodedata.normalize("NFC", str(name)): key for key, name in names.items() if key in self._members}

    def _chunks(self, name: str, limit: int) -> Iterator[bytes]:
        member = self._archive.getinfo(name)
        size = 0
        try:
            with self._archive.open(member) as packed:
                stream = zstandard.ZstdDecompressor().stream_reader(packed) if self._zstd else packed
                while max(size, member.file_size) <= limit and (chunk := stream.read(2**18)):
                    size += len(chunk)
                    self._unpacked += len(chunk)
                    _check_total(self._unpacked)
                    yield chunk
        except (*_DAMAGE, OSError, ValueError) as error:
            raise Unusable(_DAMAGED_FILE) from error
        if max(size, member.file_size) > limit:
            raise Unusable(because("anki_files.too_large", megabytes=limit // 10**6))


def _check_total(size: int) -> None:
    if size > limits.MAX_UNPACKED_BYTES:
        raise too_big(because("anki_packages.large_unpacked", gigabytes=limits.MAX_UNPACKED_BYTES // 2**30))
