"""Backups: one zip with the database and all media."""

import os
import re
import shutil
import sqlite3
import zipfile
import zlib
from contextlib import closing, suppress
from datetime import UTC, datetime
from pathlib import Path

from bot.errors import UserError
from bot.home import Home
from bot.offline.account import opened
from bot.store.migrate import copy_database, version

_DATABASE = "recallbot.db"
_MEDIA_MEMBER = re.compile(r"media/\d+/[0-9a-f]{32}\.[a-z0-9]+")


def write(home: Home, target: Path) -> None:
    """Safe while the bot runs. Media never changes once written, so only the database needs a snapshot."""
    if not home.database.exists():
        raise UserError(f"There is no database in {home.root}. Is DATA_DIR right?")
    if target.resolve() == home.database.resolve():
        raise UserError("That is the database itself. Name another file.")
    partial = target.with_name(f".{target.name}.part")
    try:
        with home.scratch() as scratch:
            with opened(home) as connection:
                copy_database(connection, scratch / _DATABASE)
            partial.touch(mode=0o600)
            with partial.open("wb") as file:
                with zipfile.ZipFile(file, "w", strict_timestamps=False) as archive:
                    archive.write(scratch / _DATABASE, _DATABASE, zipfile.ZIP_DEFLATED, compresslevel=1)
                    _add_media(home, archive)
                file.flush()
                os.fsync(file.fileno())
        partial.replace(target)
    except OSError as error:
        with suppress(OSError):
            partial.unlink()
        raise UserError(f"Cannot write {target}: {error.strerror}.") from error


def daily_path(home: Home, now: float) -> Path:
    return home.backups / f"daily-{datetime.fromtimestamp(now, UTC):%Y-%m-%d}.zip"


def daily(home: Home, now: float, kept: int) -> None:
    home.backups.mkdir(mode=0o700, exist_ok=True)
    write(home, daily_path(home, now))
    for old in (*sorted(home.backups.glob("daily-*.zip"))[:-kept], *home.backups.glob(".daily-*.part")):
        old.unlink()


def restore(home: Home, source: Path) -> Path | None:
    """Takes a backup, or the bare database kept before a migration. Returns where the replaced database went."""
    with home.lock("bot") as held, home.scratch() as scratch:
        if not held:
            raise UserError("The bot is running. Stop it, then restore.")
        try:
            _unpack(source, scratch)
            _check(scratch / _DATABASE, source)
        except (OSError, zipfile.BadZipFile, zlib.error, KeyError, sqlite3.DatabaseError) as error:
            cause = error.strerror if isinstance(error, OSError) else "it is damaged, or not a recallbot backup"
            raise UserError(f"Cannot restore {source}: {cause}. Nothing was changed.") from error
        for file in scratch.glob("media/*/*"):
            (home.all_media / file.parent.name).mkdir(mode=0o700, parents=True, exist_ok=True)
            file.replace(home.all_media / file.parent.name / file.name)
        previous = _set_aside(home)
        (scratch / _DATABASE).chmod(0o600)
        (scratch / _DATABASE).replace(home.database)
        os.sync()
        return previous


def _add_media(home: Home, archive: zipfile.ZipFile) -> None:
    for file in sorted(home.all_media.glob("*/*")):
        name = file.relative_to(home.root).as_posix()
        if _MEDIA_MEMBER.fullmatch(name):
            with suppress(FileNotFoundError):  # its owner has just erased everything
                archive.write(file, name)


def _unpack(source: Path, scratch: Path) -> None:
    if not zipfile.is_zipfile(source):
        shutil.copyfile(source, scratch / _DATABASE)
        return
    with zipfile.ZipFile(source) as archive:
        archive.extractall(scratch, [_DATABASE, *filter(_MEDIA_MEMBER.fullmatch, archive.namelist())])


def _check(database: Path, source: Path) -> None:
    with closing(sqlite3.connect(database)) as connection:
        if not version(connection, source) or connection.execute("PRAGMA integrity_check").fetchone()[0] != "ok":
            raise sqlite3.DatabaseError
        connection.execute("SELECT id, preferences FROM users")


def _set_aside(home: Home) -> Path | None:
    """Moved with its log, and never opened, since it may be the damaged one."""
    if not home.database.exists():
        return None
    home.backups.mkdir(mode=0o700, exist_ok=True)
    kept = home.backups / f"before-restore-{datetime.now(UTC):%Y-%m-%d-%H%M%S}.db"
    for suffix in ("", "-wal", "-shm"):
        with suppress(FileNotFoundError):
            Path(f"{home.database}{suffix}").replace(f"{kept}{suffix}")
    return kept
