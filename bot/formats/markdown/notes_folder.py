"""Many files of Markdown notes, in a folder or a zip file. Only the files listed here are ever opened."""

import os
import re
import shutil
import stat
import zipfile
from collections import Counter
from functools import partial
from pathlib import Path, PurePosixPath

from bot.errors import UserError, because
from bot.formats import limits
from bot.formats.archive import too_many_entries, unpack
from bot.formats.collecting import Harvest
from bot.formats.markdown import card_file, notes, obsidian_settings
from bot.formats.markdown.note import open_note
from bot.formats.markdown.vault import File, Vault
from bot.formats.model import Intake, Reading
from bot.formats.textfile import open_text, read_lines, require_size

_CLUTTER = ("__MACOSX", "node_modules")
# Logseq's copies of earlier versions, and drawings that are stored as notes.
_NO_NOTE = re.compile(r"(?:^|/)logseq/(?:bak|version-files)/|\.excalidraw\.md$")
_UTF8_NAME = 0x800


def is_notes_file(name: str) -> bool:
    return name.lower().endswith((".md", ".markdown"))


def files_in_folder(folder: Path) -> dict[str, File]:
    """Symbolic links are left out, since they may lead anywhere."""
    files: dict[str, File] = {}
    for parent, folders, names in os.walk(folder):
        folders[:] = (name for name in folders if _is_visible(name) or name == ".obsidian")
        for path in (Path(parent, name) for name in names):
            status = path.lstat()
            if stat.S_ISREG(status.st_mode) and _is_wanted(path.relative_to(folder).parts):
                files[path.relative_to(folder).as_posix()] = File(status.st_size, partial(_copy, path))
        if len(files) > limits.MAX_ENTRIES:
            raise too_many_entries()
    return files


def files_in_zip(archive: zipfile.ZipFile) -> dict[str, File]:
    files = {}
    for member in archive.infolist():
        path = PurePosixPath(_member_name(member).replace("\\", "/"))
        is_file = path.name and not member.is_dir() and not stat.S_ISLNK(member.external_attr >> 16)
        if is_file and _is_wanted(path.parts):
            files[str(path)] = File(member.file_size, partial(unpack, archive, member))
    return files


def read_notes_files(files: dict[str, File], intake: Intake) -> Reading:
    names = sorted(name for name in files if is_notes_file(name) and not _NO_NOTE.search(name))
    if not names:
        raise UserError(because("markdown.no_notes"))
    most = limits.MAX_FILE_BYTES
    require_size(sum(files[name].size for name in names), most, because("markdown.too_much_text", limit=most))
    stems = Counter(PurePosixPath(name).stem.casefold() for name in names)
    harvest, opened, decks = Harvest(), [], {}
    for name in names:
        path = PurePosixPath(name)
        deck = path.stem if stems[path.stem.casefold()] == 1 else "::".join((*path.parent.parts, path.stem))
        try:
            with open_text(files[name].local_copy(intake.scratch / "notes.md")) as file:
                lines = read_lines(file)
        except UserError as error:
            harvest.note(name, error.args[0])
            continue
        if card_file.is_card_file(lines):
            card_file.add_cards(lines, intake, harvest, deck, f"{name}, line")
        else:
            opened.append(open_note(name, lines))
            decks[name] = deck
    doubt = notes.add_vault(Vault(opened, intake, files), decks, harvest)
    return Reading(notes.FORMAT, harvest.drafts, harvest.problems, doubt=doubt, files=tuple(decks))


def _is_wanted(parts: tuple[str, ...]) -> bool:
    """Whether a file is visible, or is the one hidden file that says how a vault writes its cards."""
    is_settings = "/".join(parts[-4:]) == obsidian_settings.PATH
    return all(map(_is_visible, parts[:-4] if is_settings else parts))


def _is_visible(name: str) -> bool:
    return not name.startswith(".") and name not in _CLUTTER


def _copy(path: Path, target: Path) -> Path:
    return shutil.copyfile(path, target)


def _member_name(member: zipfile.ZipInfo) -> str:
    if member.flag_bits & _UTF8_NAME:
        return member.filename
    # macOS writes UTF-8 names without saying so.
    try:
        return member.filename.encode("cp437").decode()
    except UnicodeError:
        return member.filename
