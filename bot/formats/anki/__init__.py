"""Anki packages, through the official library. It is optional and large, so it is imported only when called for."""

from importlib.util import find_spec
from pathlib import Path

from bot.errors import UserError, because
from bot.formats.model import Collection, Intake, Reading


def read_package(path: Path, intake: Intake) -> Reading:
    require_extra()
    from bot.formats.anki.reader import read

    return read(path, intake)


def write_package(path: Path, collection: Collection) -> None:
    require_extra()
    from bot.formats.anki.writer import write

    write(path, collection)


def is_installed() -> bool:
    return bool(find_spec("anki") and find_spec("zstandard"))


def require_extra() -> None:
    if not is_installed():
        raise UserError(because("anki_packages.not_installed"))
