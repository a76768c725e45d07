"""The pictures and sounds that cards refer to, each taken out of the package once."""

import re
from base64 import b64decode
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path, PurePosixPath
from typing import Protocol
from urllib.parse import unquote

from bot.content.media import Admit, admit_all, keep
from bot.content.notes import Media, MediaKind
from bot.errors import Reason, because
from bot.formats.anki import pictures, references
from bot.formats.anki.unusable import Unusable

_KINDS: dict[str, MediaKind] = {
    **dict.fromkeys(("jpg", "jpeg", "jfif", "png", "gif", "webp", "svg", "bmp", "tif", "tiff", "avif", "ico"), "photo"),
    **dict.fromkeys(("mp3", "m4a"), "audio"),
    **dict.fromkeys(("ogg", "oga", "opus"), "voice"),
}
_REMOTE = re.compile(r"(https?:)?//", re.IGNORECASE)
_INLINE = re.compile(r"data:(\w+)/([\w+.-]+);base64,")


class Holder(Protocol):
    """What holds files under Anki's names for them: a package, or the bot's own folder."""

    def __contains__(self, name: object) -> bool: ...
    def __iter__(self) -> Iterator[str]: ...
    def file(self, name: str) -> bytes: ...


class Files:
    def __init__(
        self,
        package: Holder,
        folder: Path,
        admit: Admit = admit_all,
        durable: bool = False,
        shown: Mapping[str, Media] | None = None,
    ) -> None:
        """`shown` holds files that are in the folder already, by `src`."""
        self._package = package
        self._keep = partial(keep, folder, durable=durable, admit=admit)
        self._known: dict[str, Media | Reason] = dict(shown or {})  # or why there is none
        self._originals: dict[str, Media | None] = {}  # by name
        # Anki keeps files whose names begin so for templates, even if no field names them.
        self.underscored = [name for name in package if name.startswith("_")]

    def __contains__(self, name: str) -> bool:
        return name in self._package

    def media(self, source: str) -> Media:
        if source.startswith("data:"):  # too long to remember
            return self._take(source)
        if source not in self._known:
            try:
                self._known[source] = self._take(source)
            except Unusable as error:
                self._known[source] = error.reason
        found = self._known[source]
        if not isinstance(found, Media):
            raise Unusable(found)
        return found

    def data(self, source: str) -> bytes:
        if _REMOTE.match(source):
            raise Unusable(because("anki_files.on_the_web"))
        if inline := _INLINE.match(source):
            try:
                return b64decode(unquote(source[inline.end() :]) + "==")
            except ValueError as error:
                raise Unusable(because("anki_files.damaged")) from error
        data = self._package.file(references.file_name(source, self._package))
        if not data:
            raise Unusable(because("anki_files.empty"))
        return data

    def add_photo(self, data: bytes, extension: str) -> str:
        """Keep a picture that was drawn here, and give a `src` for it."""
        media = self._keep(data, "photo", extension)
        self._known[f"drawn/{media.name}"] = media
        return f"drawn/{media.name}"

    def unchanged(self, media: Media) -> Media:
        """Keep a file that the bot itself exported, or one that was taken already under Anki's name for it."""
        if media.name not in self and media in self._known.values():
            return media
        return self._keep(self.data(media.name), media.kind, media.name.partition(".")[2])

    def originals(self, sources: Iterable[str]) -> dict[str, Media]:
        """Keep the files as they came, and return them by name. Those that cannot be had are left out."""
        names = [name for source in sources if (name := references.file_name(source, self._package)) in self]
        for name in names:
            if name not in self._originals:
                self._originals[name] = None
                with suppress(Unusable):
                    self._originals[name] = self._keep(self.data(name), "document", PurePosixPath(name).suffix)
        return {name: media for name in names if (media := self._originals[name])}

    def of_note(self, sources: Sequence[str]) -> tuple[dict[str, Media], dict[str, Media]]:
        """Return a note's files by name: as cards show them, and as they came where that differs."""
        shown = {}
        for source in sources:
            if (name := references.file_name(source, self._package)) in self:
                with suppress(Unusable):
                    shown[name] = self.media(source)
        originals = self.originals(sources)
        return shown, {name: media for name, media in originals.items() if media != shown.get(name)}

    def _take(self, source: str) -> Media:
        data = original = self.data(source)
        inline = _INLINE.match(source)
        extension = inline[2].removesuffix("+xml") if inline else PurePosixPath(source).suffix[1:].lower()
        kind = _KINDS.get(extension)
        if kind in ("photo", None):
            try:  # pictures saved from the web often have an odd extension, or none
                data, extension = pictures.as_photo(data)
                kind = "photo"
            except Unusable:
                if kind:
                    raise
        media = self._keep(data, kind or "document", extension)
        if data is original and not inline:
            self._originals[references.file_name(source, self._package)] = media
        return media
