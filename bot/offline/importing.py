"""From a file to a published import."""

import gc
import os
import sqlite3
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path, PurePosixPath

from bot.actions import importing, matching, profile
from bot.content.notes import MAX_NAME_LENGTH
from bot.formats.model import Columns, Intake, Reading
from bot.model.imports import Report
from bot.model.pending import SentFile
from bot.model.user import User
from bot.offline.account import Account, Desk
from bot.store import imports, notes, pending, tidying, users
from bot.store.tx import Tx

Progress = Callable[[int, int], None]
# Reading and writing each fill half of the bar.
_WHOLE = 1000
_DAYS_AT_ONCE = 30


@dataclass(frozen=True, slots=True)
class Source:
    path: Path
    name: str
    columns: Columns | None = None


@dataclass(frozen=True, slots=True)
class Preview:
    report: Report
    columns: Columns | None
    labels: tuple[str, ...]


def preview(account: Account, source: Source, progress: Progress) -> Preview:
    with account.open() as desk, account.home.scratch(account.user_id) as scratch:
        reading = _read(desk, source, scratch, progress)
        report = importing.report(reading.format, reading.drafts, reading.problems, _match(desk, source, reading))
        return Preview(report, reading.columns, reading.column_labels)


def import_file(account: Account, source: Source, progress: Progress, pending_id: int | None = None) -> Report:
    """All or nothing. The chat's `pending_id` learns the import's id in the commit that publishes it."""
    home, began = account.home, time.monotonic()
    with (
        home.lock(_lock_name(account), wait=True),
        account.open() as desk,
        home.scratch(account.user_id) as scratch,
    ):
        reading = _read(
            desk, source, scratch, lambda done, total: progress(_WHOLE // 2 * done // max(total, 1), _WHOLE)
        )
        restored = profile.read(reading.profile, account.now) if reading.profile else None
        new_user = desk.create_user()
        _tidy(desk)
        with desk.transaction() as tx:
            import_id, was_empty = imports.begin(tx), not notes.exist(tx)
            imports.note_progress(tx, import_id, time.monotonic() - began)
        found = _match(desk, source, reading)
        report = importing.report(reading.format, reading.drafts, reading.problems, found)
        report = replace(report, new_user=new_user)
        desk.in_batches(partial(_write, write, import_id, began) for write in _reported(found, import_id, progress))
        _adopt_media(scratch / "media", home.media(account.user_id))
        with desk.transaction() as tx:
            # Settings come back with a move to a new home, and never overrule those of a collection in use.
            if restored and was_empty:
                report = replace(report, settings=profile.restore(tx, restored, import_id))
            report = importing.publish(tx, import_id, report)
            if pending_id and (sent := pending.find(tx, SentFile, pending_id)):
                pending.change(tx, pending_id, replace(sent, import_id=import_id))
        with suppress(sqlite3.OperationalError):  # the import stands, and housekeeping tidies it later
            _tidy(desk)
        return report


def tidy(account: Account, wait: bool) -> None:
    with account.home.lock(_lock_name(account), wait) as held, account.open() as desk:
        if held:
            _tidy(desk)


def _write(write: Callable[[Tx], object], import_id: int, began: float, tx: Tx) -> None:
    write(tx)
    imports.note_progress(tx, import_id, time.monotonic() - began)


def _reported(found: matching.Matching, import_id: int, progress: Progress) -> Iterator[Callable[[Tx], object]]:
    """Each batch is prepared on a second thread while SQLite writes the one before."""
    done, total, writes = 0, len(found.new) + len(found.updates), importing.writes(found, import_id)
    sys.setswitchinterval(0.0003)  # or the writer waits 5 ms for the interpreter after every statement
    with ThreadPoolExecutor(1) as preparer:
        coming = preparer.submit(next, writes, None)
        while batch := coming.result():
            coming = preparer.submit(next, writes, None)
            write, covered = batch
            yield write
            done += covered
            progress(_WHOLE // 2 * (total + done) // total, _WHOLE)


def _tidy(desk: Desk) -> None:
    """The caller holds the user's lock, so an import still being written is one whose process died."""
    with desk.transaction() as tx:
        untidy = tidying.untidy(tx)
        for import_id in untidy:
            if imports.state(tx, import_id) == "writing":
                imports.discard(tx, import_id)
    with desk.transaction(write=False) as tx:
        published = [import_id for import_id in untidy if imports.state(tx, import_id) == "published"]
        days = tidying.days_with_orphans(tx) if published else []
    desk.in_batches(
        partial(tidying.drop_orphans_brought_back, import_id=import_id, days=days[start:][:_DAYS_AT_ONCE])
        for import_id in published
        for start in range(0, len(days), _DAYS_AT_ONCE)
    )

    def step(tx: Tx) -> None:
        if not tidying.tidy_some(tx, untidy[-1]):
            untidy.pop()

    def steps() -> Iterator[Callable[[Tx], None]]:
        while untidy:
            yield step

    desk.in_batches(steps())


def _read(desk: Desk, source: Source, scratch: Path, progress: Progress) -> Reading:
    from bot.formats.read import read  # its libraries stay out of the bot's own process

    # Millions of objects stay alive until the import ends, and sweeping them again and again is slow.
    gc.set_threshold(200_000)
    account = desk.account
    known = users.find(desk.connection, account.user_id, account.now, account.host)
    tx = known or Tx(desk.connection, User(account.user_id), account.now, account.host)
    return read(source.path, Intake(source.name, scratch, tx.zone, tx.now, tx.weights, source.columns, progress))


def _match(desk: Desk, source: Source, reading: Reading) -> matching.Matching:
    deck = " ".join(PurePosixPath(source.name).stem.split()).lstrip("#")[:MAX_NAME_LENGTH] or "Imported"
    with desk.transaction(write=False) as tx:
        return matching.match(tx, reading.drafts, deck)


def _adopt_media(scratch: Path, folder: Path) -> None:
    if scratch.is_dir():
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        for file in scratch.iterdir():
            file.replace(folder / file.name)
        os.sync()  # before the commit that refers to them; one call, since there may be 100,000


def _lock_name(account: Account) -> str:
    return f"import-{account.user_id}"
