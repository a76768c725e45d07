"""From a file to a published import."""

import gc
import sqlite3
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath

from bot.actions import importing, languages, matching, offers, pasting, profile, restoring
from bot.content.choices import Choices, Doubt
from bot.content.directions import both_ways, is_reversible
from bot.content.languages import Languages
from bot.content.notes import MAX_NAME_LENGTH
from bot.errors import UserError, because
from bot.formats import checks
from bot.formats.model import Columns, Intake, Reading
from bot.model.imports import Offer, Report, Terms
from bot.model.pending import SentFile
from bot.model.user import User
from bot.offline import bulk, redrawing, shared_decks, staging, storage
from bot.offline.account import Account, Desk
from bot.offline.attempt import Attempt
from bot.quota import Room
from bot.store import imports, note_types, notes, pending, tidying, usage
from bot.store.tx import Tx
from bot.views import doubts

Progress = Callable[[int, int], None]
# Reading and writing each fill half of the bar.
_HALF = 500


@dataclass(frozen=True, slots=True)
class Source:
    path: Path
    name: str
    columns: Columns | None = None
    pasted: tuple[int, ...] = ()  # in place of a file: the parts of a pasted list, whose deck is then `name`
    choices: Choices = field(default_factory=Choices)
    suspend_missing: bool = False
    share: str = ""  # in place of a file: the token of a shared deck's link


@dataclass(frozen=True, slots=True)
class Preview:
    report: Report
    columns: Columns | None
    labels: tuple[str, ...]
    doubt: Doubt | None = None
    is_text: bool = False
    reversible: bool = False  # some of its notes could be asked in both directions


def preview(account: Account, source: Source, progress: Progress) -> Preview:
    with account.open() as desk, account.home.scratch(account.user_id) as scratch:
        room = storage.measure(account)
        reading = _read(desk, source, scratch, progress, room)
        with desk.transaction(write=False) as tx:
            found = matching.match(tx, reading.drafts, _deck_for(source), terms=_terms(desk, source, reading, scratch))
            retention = offers.retention(tx, reading.retention)
            spoken = languages.for_new_decks(tx, _languages(source, reading))
        room.take(importing.size(found))
        report = importing.report(reading.format, reading.drafts, reading.problems, found)
        report = replace(report, table=reading.table, retention=retention, languages=_distinct(spoken))
        reversible = any(is_reversible(draft.content) for draft in reading.drafts)
        return Preview(report, reading.columns, reading.column_labels, reading.doubt, reading.is_text, reversible)


def import_file(account: Account, source: Source, progress: Progress, pending_id: int | None = None) -> Report:
    """Import all of a file or nothing. The chat's `pending_id` gets the import's id in the commit that publishes it."""
    home, began = account.home, time.monotonic()
    with (
        home.lock(_lock_name(account), wait=True),
        account.open() as desk,
        home.scratch(account.user_id) as scratch,
        Attempt(desk, from_chat=pending_id is not None).cleared_on_failure() as attempt,
    ):
        # Begun before the reading, so that edits and /deleteme count from now. A bad file makes no new user.
        if desk.user():
            attempt.begin()
        room = storage.measure(account, importing=True)
        reading = _read(desk, source, scratch, _half_of(progress, 0), room)
        if reading.doubt and pending_id is None:  # in the chat, the user has seen the preview
            raise UserError(doubts.refusal(reading.doubt, reading.table, reading.is_text))
        brought = profile.read(reading.profile, account.now) if reading.profile else None
        new_user = not attempt.id and desk.create_user()
        if not attempt.id:
            attempt.begin()
        terms = _terms(desk, source, reading, scratch)
        offered = {} if source.choices.no_languages else _languages(source, reading)
        for found, size in attempt.rounds(reading, _deck_for(source), room, _half_of(progress, _HALF), terms):
            report = importing.report(reading.format, reading.drafts, reading.problems, found)
            attempt.adopt_media(scratch / "media")
            with desk.transaction() as tx:
                importing.require_wanted(tx, attempt.id)
                if imports.is_disturbed(tx, attempt.id):
                    continue
                # Settings come back with a move to a new home, and never overrule those of a collection in use.
                restores = attempt.into_empty or not notes.exist(tx)
                note_types.keep(tx, reading.note_types)
                spoken = languages.for_new_decks(tx, offered)
                report = replace(report, retention=offers.retention(tx, reading.retention), languages=_distinct(spoken))
                report = importing.publish(tx, attempt.id, replace(report, new_user=new_user, table=reading.table))
                if brought and restores:
                    report = replace(report, settings=restoring.restore(tx, brought, attempt.id))
                    imports.publish(tx, attempt.id, report)
                elif brought:
                    restoring.restore_new_decks(tx, brought, attempt.id)
                languages.give_new_decks(tx, spoken, attempt.id)
                if source.suspend_missing:
                    report = offers.take(tx, attempt.id, Offer.SUSPEND_MISSING)
                imports.note_progress(tx, attempt.id, time.monotonic() - began)
                usage.add(tx, size)
                if pending_id and (sent := pending.find(tx, SentFile, pending_id)):
                    pending.change(tx, pending_id, replace(sent, import_id=attempt.id))
            with suppress(sqlite3.OperationalError):  # the import stands, and housekeeping tidies it later
                staging.tidy(desk)
            return report
        raise UserError(because("importing.kept_changing"))


def tidy(account: Account, wait: bool) -> None:
    with account.home.lock(_lock_name(account), wait) as held, account.open() as desk:
        if held:
            staging.tidy(desk)


def finish_changes(account: Account) -> None:
    """Complete what an import or a change to many cards still owes, as one does that was killed after its commit."""
    with account.open() as desk:
        bulk.finish(desk)
        with desk.transaction(write=False) as tx:
            owed = tidying.has_urgent(tx)
    if owed:
        tidy(account, wait=True)


def _half_of(progress: Progress, start: int) -> Progress:
    return lambda done, total: progress(start + _HALF * done // max(total, 1), 2 * _HALF)


def _read(desk: Desk, source: Source, scratch: Path, progress: Progress, room: Room) -> Reading:
    reading = _read_source(desk, source, scratch, progress, room)
    return replace(reading, drafts=list(map(both_ways, reading.drafts))) if source.choices.both_directions else reading


def _read_source(desk: Desk, source: Source, scratch: Path, progress: Progress, room: Room) -> Reading:
    from bot.formats.read import read  # its libraries stay out of the bot's own process

    if source.pasted:
        with desk.transaction(write=False) as tx:
            return pasting.whole(tx, source.pasted)
    # Millions of objects stay alive until the import ends, and sweeping them again and again is slow.
    gc.set_threshold(200_000)
    account = desk.account
    tx = desk.user() or Tx(desk.connection, User(account.user_id), account.now, account.host)
    intake = Intake(source.name, scratch, tx.zone, tx.now, tx.weights, source.columns, progress, room, source.choices)
    reading = shared_decks.read(desk, source.share, intake.media, room) if source.share else read(source.path, intake)
    room.take(usage.of_note_types(each for each in reading.note_types if not note_types.exists(tx, each.key)))
    return reading


def _terms(desk: Desk, source: Source, reading: Reading, scratch: Path) -> Terms:
    redraw = redrawing.redrawer(desk, reading, scratch / "media")
    name = "" if source.pasted else checks.storable(source.name)
    from_anki, is_export = "Anki" in reading.format, bool(reading.profile)
    return Terms(name, source.choices.update, from_anki, is_export, reading.files, redraw, reading.share)


def _languages(source: Source, reading: Reading) -> dict[str, Languages]:
    """Return the languages by deck. Our own export and a shared deck say them, so there nothing is guessed."""
    from bot.formats.languages import proposed  # as the readers, it stays out of the bot's own process

    found = reading.languages if reading.profile or reading.share else proposed(reading)
    return {deck or _deck_for(source): pair for deck, pair in found.items()}


def _distinct(by_deck: dict[str, Languages]) -> tuple[Languages, ...]:
    return tuple(dict.fromkeys(by_deck.values()))


def _deck_for(source: Source) -> str:
    if source.pasted:
        return source.name
    return " ".join(PurePosixPath(source.name).stem.split()).lstrip("# ")[:MAX_NAME_LENGTH].rstrip() or "Imported"


def _lock_name(account: Account) -> str:
    return f"import-{account.user_id}"
