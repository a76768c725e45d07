"""JSON files, and our zip export with its media."""

import hashlib
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from pathlib import PurePosixPath
from typing import Any, TextIO

from bot.content.drafts import Problem
from bot.errors import Reason, because
from bot.formats import limits
from bot.formats.json import cards as json_read
from bot.formats.json import memory_server
from bot.formats.json import stream as json_stream
from bot.formats.json.entries import MEDIA_FOLDER, NOTE_TYPES, PROVENANCE
from bot.formats.markdown.vault import File
from bot.formats.model import Intake, Reading
from bot.formats.textfile import open_text, require_size


def read_json_file(file: TextIO, size: int, intake: Intake) -> Reading:
    reading = _read_entries(file, size, intake)
    if names := _media_names(reading):
        reading.problems.append(Problem.of("media", because("json_files.media_only_in_zip", files=len(names)), 0))
    return reading


def read_export(files: dict[str, File], name: str, intake: Intake) -> Reading:
    too_large = because("json_files.large_export", megabytes=limits.MAX_JSON_BYTES // 2**20)
    require_size(files[name].size, limits.MAX_JSON_BYTES, too_large)
    path = files[name].local_copy(intake.scratch / "export.json")
    with open_text(path) as file:
        reading = _read_entries(file, files[name].size, intake)
    path.unlink()
    folder = PurePosixPath(name).parent / MEDIA_FOLDER
    for media, origin in _media_names(reading).items():
        if loss := _keep_media(files.get(str(folder / media)), media, intake):
            reading.problems.append(Problem.of(origin, loss, 0))
    return replace(reading, format="recallbot export")


def _read_entries(file: TextIO, size: int, intake: Intake) -> Reading:
    def entries() -> Iterator[tuple[str, Any]]:
        for count, entry in enumerate(
            json_stream.entries(file, (*json_read.LISTS, NOTE_TYPES, PROVENANCE, *memory_server.LISTS))
        ):
            if count % 5000 == 0:
                intake.progress(min(size, file.buffer.tell()), size)
            yield entry

    stream = entries()
    first = next(stream, ("", None))
    if first[0] in memory_server.LISTS or memory_server.is_record(first[1]):
        return memory_server.read_graph((value for _, value in chain([first], stream)), intake)
    return json_read.read_json(chain([first], stream), intake)


def _media_names(reading: Reading) -> dict[str, str]:
    """Name the media files that the reading refers to, each with the origin of something that uses it."""
    of_types = {item.name: "note types" for each in reading.note_types for item in each.files.values()}
    return of_types | {item.name: draft.origin for draft in reading.drafts for item in draft.content.media}


def _keep_media(file: File | None, name: str, intake: Intake) -> Reason | None:
    """Copy a media file out of the zip, and return why it was left out, if it was."""
    if file is None:
        return because("json_files.missing_media")
    if file.size > limits.MAX_MEDIA_BYTES:
        return because("json_files.large_media", megabytes=limits.MAX_MEDIA_BYTES // 10**6)
    if not intake.room.take_file(name, file.size):  # the user has it already
        return None
    copy = file.local_copy(intake.scratch / "media.part")
    with copy.open("rb") as data:
        digest = hashlib.file_digest(data, "sha256").hexdigest()
    # Files are shared by name, so one with a false name could take the place of someone's picture.
    if digest[:32] != name.partition(".")[0]:
        return because("json_files.damaged_media")
    intake.media.mkdir(mode=0o700, exist_ok=True)
    copy.replace(intake.media / name)
    return None
