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
from tempfile import TemporaryDirectory

from bot.errors import UserError
from bot.home import Home
from bot.store.connection import is_storage_fault
from bot.store.migrate import copy_database, look_at, version

_DATABASE = "recallbot.db"
_COUNT = b"recallbot backup of %d files"
_MEDIA_MEMBER = re.compile(r"media/\d+/[0-9a-f]{32}\.[a-z0-9]+")
# zipfile has many ways to say that a header makes no sense.
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, KeyError, RuntimeError, ValueError, sqlite3.DatabaseError)


def write(home: Home, target: Path) -> None:
    """Safe while the bot runs. Media never changes once written, so only the database needs a snapshot."""
    if not home.database.exists():
        raise UserError(f"There is no database in {home.root}. Is DATA_DIR right?")
    target, database = target.resolve(), home.database.resolve()
    if str(target) in (str(database), f"{database}-wal", f"{database}-shm"):
        raise UserError("That is the database itself. Name another file.")
    if target.exists() and not target.is_file():
        raise UserError(f"{target} is not a file. Name one, such as backup.zip.")
    try:
        # Beside the target, so that a full DATA_DIR can still be backed up to another disk.
        with TemporaryDirectory(dir=target.parent, prefix=f".{target.name}.", suffix=".part") as folder:
            _pack(home, Path(folder)).replace(target)
    except OSError as error:
        raise UserError(f"Cannot write {target}: {error.strerror}.") from error
    except sqlite3.DatabaseError as error:
        if is_storage_fault(error):
            raise UserError(f"Cannot copy {home.database} to {target}: {error}. Is either disk full?") from error
        raise UserError(f"{home.database} is damaged, so it was not backed up. Run: recallbot doctor") from error


def daily_path(home: Home, now: float) -> Path:
    return home.backups / f"daily-{datetime.fromtimestamp(now, UTC):%Y-%m-%d}.zip"


def daily(home: Home, now: float, kept: int) -> None:
    home.backups.mkdir(mode=0o700, exist_ok=True)
    for interrupted in home.backups.glob(".daily-*.part"):
        shutil.rmtree(interrupted, ignore_errors=True)
    write(home, daily_path(home, now))
    for old in sorted(home.backups.glob("daily-*.zip"))[:-kept]:
        old.unlink()
    # These hold erased users too, so they last no longer than the daily ones.
    for copy in home.backups.glob("before-*"):
        if copy.stat().st_ctime < now - kept * 86400:
            copy.unlink()


def restore(home: Home, source: Path) -> Path | None:
    """Takes a backup, or the bare database kept before a migration. Returns where the replaced database went."""
    with home.lock("bot") as held, home.scratch() as scratch:
        if not held:
            raise UserError("The bot is running. Stop it, then restore.")
        try:
            _unpack(source, scratch)
            _check(scratch / _DATABASE, source)
        except (OSError, *_DAMAGE) as error:
            cause = getattr(error, "strerror", None) or "it is damaged, or not a recallbot backup"
            raise UserError(f"Cannot restore {source}: {cause}. Nothing was changed.") from error
        for file in scratch.glob("media/*/*"):
            (home.all_media / file.parent.name).mkdir(mode=0o700, parents=True, exist_ok=True)
            file.replace(home.all_media / file.parent.name / file.name)
        previous = _set_aside(home)
        (scratch / _DATABASE).chmod(0o600)
        (scratch / _DATABASE).replace(home.database)
        os.sync()
        return previous


def _pack(home: Home, folder: Path) -> Path:
    snapshot, packed = folder / _DATABASE, folder / "backup.zip"
    # Not migrated: an older bot may be running on it.
    with look_at(home.database) as connection:
        version(connection, home.database)
        copy_database(connection, snapshot)
    _check(snapshot, home.database)  # or damaged copies would rotate the good ones away
    packed.touch(mode=0o600)
    with packed.open("wb") as file:
        with zipfile.ZipFile(file, "w", strict_timestamps=False) as archive:
            archive.write(snapshot, _DATABASE, zipfile.ZIP_DEFLATED, compresslevel=1)
            _add_media(home, archive)
            archive.comment = _COUNT % len(archive.namelist())
        file.flush()
        os.fsync(file.fileno())
    return packed


def _add_media(home: Home, archive: zipfile.ZipFile) -> None:
    for file in sorted(home.all_media.glob("*/*")):
        name = file.relative_to(home.root).as_posix()
        if _MEDIA_MEMBER.fullmatch(name):
            with suppress(FileNotFoundError):  # its owner has just erased everything
                archive.write(file, name)


def _unpack(source: Path, scratch: Path) -> None:
    if not zipfile.is_zipfile(source):
        shutil.copyfile(source, scratch / _DATABASE)
        with suppress(FileNotFoundError):  # after a crash, the latest reviews are in the log
            shutil.copyfile(f"{source}-wal", scratch / f"{_DATABASE}-wal")
        return
    with zipfile.ZipFile(source) as archive:
        members = [_DATABASE, *filter(_MEDIA_MEMBER.fullmatch, archive.namelist())]
        # No checksum covers a zip's index, so damage there would drop files unnoticed. One packed again has no count.
        if archive.comment not in (b"", _COUNT % len(members)):
            raise zipfile.BadZipFile
        archive.extractall(scratch, members)


def _check(database: Path, source: Path) -> None:
    with closing(sqlite3.connect(database)) as connection:
        if not version(connection, source) or connection.execute("PRAGMA integrity_check").fetchone()[0] != "ok":
            raise sqlite3.DatabaseError
        connection.execute("SELECT id, preferences FROM users")


def _set_aside(home: Home) -> Path | None:
    """Moved with its log, and never opened, since it may be the damaged one."""
    home.backups.mkdir(mode=0o700, exist_ok=True)
    kept = home.backups / f"before-restore-{datetime.now(UTC):%Y-%m-%d-%H%M%S-%f}.db"
    # A log goes even if its database was deleted, or it would be replayed onto the restored one.
    for suffix in ("", "-wal", "-shm"):
        with suppress(FileNotFoundError):
            Path(f"{home.database}{suffix}").replace(f"{kept}{suffix}")
    return kept if kept.exists() else None
