"""CrowdAnki's deck.json, alone or beside its media folder."""

import posixpath
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from pydantic import BaseModel, ValidationError

from bot.errors import UserError, because
from bot.formats import checks, limits
from bot.formats.anki import require_extra
from bot.formats.anki.unusable import Unusable
from bot.formats.markdown.vault import File
from bot.formats.model import Intake, Reading
from bot.formats.textfile import open_text, require_size

_DECK = re.compile(r'"__type__"\s*:\s*"Deck"')
_HEAD = 2**16


class Note(BaseModel):
    fields: list[str]
    guid: str = ""
    note_model_uuid: str = ""
    tags: list[str] = []


class Deck(BaseModel):
    name: str = ""
    children: list["Deck"] = []
    notes: list[Note] = []
    note_models: list[dict[str, Any]] = []

    def with_children(self, parent: str = "") -> Iterator[tuple[str, "Deck"]]:
        """Yield this deck and all below it, each with its whole name."""
        name = self.name if not parent or self.name.startswith(f"{parent}::") else f"{parent}::{self.name}"
        yield name, self
        for child in self.children:
            yield from child.with_children(name)


@dataclass(frozen=True, slots=True)
class MediaFolder:
    files: dict[str, File]
    intake: Intake

    def __contains__(self, name: object) -> bool:
        return unicodedata.normalize("NFC", str(name)) in self.files

    def __iter__(self) -> Iterator[str]:
        return iter(self.files)

    def file(self, name: str) -> bytes:
        if (file := self.files.get(unicodedata.normalize("NFC", name))) is None:
            raise Unusable(because("anki_files.no_media_folder"))
        if file.size > limits.MAX_MEDIA_BYTES:
            raise Unusable(because("anki_files.too_large", megabytes=limits.MAX_MEDIA_BYTES // 10**6))
        return file.local_copy(self.intake.scratch / "attachment").read_bytes()


def is_deck(head: str) -> bool:
    return _DECK.search(head) is not None


def decks_among(files: dict[str, File], intake: Intake) -> list[str]:
    """Return the names of the deck files. CrowdAnki calls one deck.json, or after its folder."""
    found = []
    for name in sorted(files):
        folder, own = posixpath.split(name)
        is_named_so = own in ("deck.json", f"{posixpath.basename(folder or intake.name.removesuffix('.zip'))}.json")
        if is_named_so and files[name].size <= limits.MAX_JSON_BYTES:
            with files[name].local_copy(intake.scratch / "deck.json").open("rb") as file:
                found += [name] * is_deck(file.read(_HEAD).decode(errors="replace"))
    return found


def read_deck(text: str, intake: Intake) -> Reading:
    return _read([_parsed(text)], {}, intake)


def read_decks(files: dict[str, File], names: list[str], intake: Intake) -> Reading:
    too_large = because("json_files.large_decks", megabytes=limits.MAX_FILE_BYTES // 2**20)
    require_size(sum(files[name].size for name in names), limits.MAX_FILE_BYTES, too_large)
    decks = []
    for name in names:
        with open_text(files[name].local_copy(intake.scratch / "deck.json")) as file:
            decks.append(_parsed(file.read()))
    folders = {posixpath.join(posixpath.dirname(name), "media") for name in names}
    media = {
        unicodedata.normalize("NFC", posixpath.basename(name)): file
        for name, file in files.items()
        if posixpath.dirname(name) in folders
    }
    return _read(decks, media, intake)


def _parsed(text: str) -> Deck:
    try:
        return Deck.model_validate_json(text.lstrip("\ufeff"))
    except ValidationError as error:
        place = checks.clean_name(".".join(map(str, error.errors(include_input=False)[0]["loc"])))
        raise UserError(because("json_files.damaged_crowdanki", place=place)) from error


def _read(decks: list[Deck], media: dict[str, File], intake: Intake) -> Reading:
    require_extra()
    from bot.formats.json.crowdanki_collection import read_as_collection

    named = [pair for deck in decks for pair in deck.with_children()]
    return replace(read_as_collection(named, MediaFolder(media, intake), intake), format="CrowdAnki deck")
