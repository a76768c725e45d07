"""Clearing out what is no longer needed."""

import shutil
import time
from contextlib import suppress
from datetime import UTC

from bot.errors import UserError
from bot.home import Home
from bot.model.user import Host
from bot.offline import backup_media, bulk, importing, storage
from bot.offline.account import GAP_SECONDS, Account, Desk, opened
from bot.store import journal, pending, search, sessions, tidying, users
from bot.store.bulk import users_to_tidy
from bot.store.connection import empty_log, transaction
from srs.days import study_day

# Long enough for any import, or any message in mid-download, to have claimed its files.
_ABANDONED_SECONDS = 86400
_SESSION_DAYS = 3


def tidy(home: Home, host: Host, now: float) -> None:
    with opened(home) as connection:
        with transaction(connection):
            journal.prune(connection, now)
            pending.prune(connection, now)
            sessions.prune(connection, study_day(now, UTC) - _SESSION_DAYS)
        interrupted, everyone = tidying.users_with_untidy(connection), users.everyone(connection)
        for user_id in users_to_tidy(connection):
            with suppress(UserError):  # they have just erased everything
                bulk.tidy(Desk(Account(home, host, user_id, now), connection))
    for user_id in interrupted:
        importing.tidy(Account(home, host, user_id, now), wait=False)
    for user_id in everyone:
        with suppress(UserError):  # they have just erased everything
            storage.measure(Account(home, host, user_id, now), spared_seconds=_ABANDONED_SECONDS)
    empty_log(home.database)
    orphaned_speech = set(home.all_speech.glob("*")).difference(map(home.speech, everyone))  # as after a restore
    for folder in (*home.all_scratch.glob("*"), *orphaned_speech, *backup_media.folders_of_others(home, everyone)):
        with suppress(FileNotFoundError):
            if abs(time.time() - folder.stat().st_mtime) > _ABANDONED_SECONDS:
                shutil.rmtree(folder, ignore_errors=True)


def measure(home: Home, host: Host, now: float, user_ids: list[int]) -> None:
    for user_id in user_ids:
        storage.measure(Account(home, host, user_id, now))


def index_notes(home: Home) -> None:
    with opened(home) as connection:
        while search.is_behind(connection):
            with transaction(connection):
                search.catch_up_some(connection)
            time.sleep(GAP_SECONDS)
