"""Bringing a database up to this version's schema."""

import sqlite3
from contextlib import closing
from importlib.resources import files
from pathlib import Path

from bot.errors import UserError


def scripts() -> list[str]:
    folder = files("bot.store") / "migrations"
    return [script.read_text("utf-8") for script in sorted(folder.iterdir(), key=lambda script: script.name)]


def version(connection: sqlite3.Connection, path: Path) -> int:
    found: int = connection.execute("PRAGMA user_version").fetchone()[0]
    if found > len(scripts()):
        raise UserError(f"{path} was written by a newer recallbot (format {found}). Upgrade recallbot to open it.")
    return found


def migrate(connection: sqlite3.Connection, path: Path) -> None:
    found = version(connection, path)
    missing = scripts()[found:]
    if missing and found:
        copy_database(connection, path.parent / "backups" / f"before-format-{found + 1}.db")
    for number, script in enumerate(missing, found + 1):
        try:
            # executescript would commit a transaction begun outside it.
            connection.executescript(f"BEGIN IMMEDIATE; {script}; PRAGMA user_version = {number}; COMMIT")
        except sqlite3.Error:
            connection.rollback()
            if version(connection, path) < number:  # else another process got there first
                raise


def copy_database(connection: sqlite3.Connection, target: Path) -> None:
    """A consistent copy, safe while others write."""
    target.parent.mkdir(mode=0o700, exist_ok=True)
    target.touch(mode=0o600)
    with closing(sqlite3.connect(target)) as copy:
        connection.backup(copy)
