"""What the notes that were sent together share: their files, their settings and each other's blocks."""

import posixpath
import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING
from urllib.parse import unquote

from bot.content.notes import Media
from bot.errors import because
from bot.formats import limits
from bot.formats.anki.unusable import Unusable
from bot.formats.markdown import obsidian_settings
from bot.formats.markdown.note import Note
from bot.formats.model import Intake

if TYPE_CHECKING:
    from bot.formats.anki.files import Files

_BLOCK_WITH_ID = re.compile(r"(?m)^[ \t]*+- ([^\n]*)\n(?:[ \t]*+(?!- )[^\n]*\n){0,20}?[ \t]*+id:: ([0-9a-f-]{36})")
_AREA = re.compile(r"(?s)hl-page:: (\d+).{0,300}?hl-stamp:: (\d+)")
_LARGEST_SETTINGS = 20 * 2**20


@dataclass(frozen=True, slots=True)
class File:
    size: int
    local_copy: Callable[[Path], Path]


@dataclass(frozen=True)
class Vault:
    notes: list[Note]
    intake: Intake
    files: dict[str, File] = field(default_factory=dict)  # none, where a note was sent alone

    def __contains__(self, name: object) -> bool:
        return name in self.files

    def __iter__(self) -> Iterator[str]:
        return iter(self.files)

    def file(self, name: str) -> bytes:
        if name not in self.files or self.files[name].size > limits.MAX_MEDIA_BYTES:
            raise Unusable(because("markdown.lost_picture"))
        return self.files[name].local_copy(self.intake.scratch / "attachment").read_bytes()

    def attachment(self, note: Note, address: str) -> Media | None:
        """Keep the picture or sound that a note names, if it is there and can be read."""
        # Excalidraw can keep a picture of each drawing beside it.
        names = (unquote(address) + ending for ending in ("", ".png", ".svg"))
        path = (
            address if address.startswith("data:") else next(filter(None, (self._path(note, n) for n in names)), None)
        )
        with suppress(Unusable):
            return self._attachments.media(path) if path else None
        return None

    def _path(self, note: Note, name: str) -> str | None:
        """Find a file by its path from the note, or else the nearest one whose path ends so."""
        if (beside := posixpath.normpath(PurePosixPath(note.path).parent / name)) in self.files:
            return beside
        ending = "/" + _folded(re.sub(r"^(?:[@.]{0,2}/)+", "", name))
        alike = self._by_name.get(posixpath.basename(ending), ())
        found = (path for path in alike if _folded(f"/{path}").endswith(ending))
        return max(found, key=lambda path: len(posixpath.commonprefix([path, note.path])), default=None)

    @cached_property
    def obsidian(self) -> obsidian_settings.Settings:
        saved = self._by_name.get("data.json", [])
        own = [name for name in saved if name.endswith(obsidian_settings.PATH)]
        own = [name for name in own if self.files[name].size < _LARGEST_SETTINGS]
        return obsidian_settings.parse(self.file(own[0]), own[0]) if own else obsidian_settings.Settings()

    @cached_property
    def blocks(self) -> dict[str, str]:
        """The first line of each Logseq block that has an id."""
        sources = (note.source for note in self.notes if "id:: " in note.source)
        return {found[2]: _shown(found) for source in sources for found in _BLOCK_WITH_ID.finditer(source)}

    @cached_property
    def macros(self) -> dict[str, str]:
        r"""The LaTeX commands of a hashcards collection, each as a \newcommand."""
        saved = [name for name in self._by_name.get("macros.tex", []) if self.files[name].size < _LARGEST_SETTINGS]
        defined = (
            re.findall(r"(?m)^(\\[A-Za-z]+) +(.{1,500})", self.file(saved[0]).decode(errors="replace")) if saved else []
        )
        arguments = {name: max(re.findall(r"#(\d)", body), default="") for name, body in defined}
        return {
            name: rf"\newcommand{{{name}}}{arguments[name] and f'[{arguments[name]}]'}{{{body.strip()}}}"
            for name, body in defined
        }

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        paths = defaultdict(list)
        for path in sorted(self.files):
            paths[_folded(posixpath.basename(path))].append(path)
        return paths

    @cached_property
    def _attachments(self) -> "Files":
        from bot.formats.anki.files import Files  # loads the picture libraries

        return Files(self, self.intake.media, self.intake.room.take_file)


def _folded(path: str) -> str:
    return unicodedata.normalize("NFC", path).casefold()


def _shown(block: re.Match[str]) -> str:
    """Return a block's first line, or the picture that Logseq saved for an area marked in a PDF."""
    area = _AREA.search(block.string, block.start(), block.end() + 300) if block[1] == "[:span]" else None
    return f"![]({area[1]}_{block[2]}_{area[2]}.png)" if area else block[1]
