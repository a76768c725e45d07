"""Clearing out what is no longer needed."""

import shutil
import time
from datetime import UTC

from bot.home import Home
from bot.model.user import Host
from bot.offline import importing
from bot.offline.account import GAP_SECONDS, Account, opened
from bot.store import collection, journal, pending, search, sessions, tidying, users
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
    for user_id in interrupted:
        importing.tidy(Account(home, host, user_id, now), wait=False)
    for user_id in everyone:
        if home.media(user_id).is_dir():
            _drop_unused_media(Account(home, host, user_id, now))
    empty_log(home.database)
    for folder in home.all_scratch.glob("*"):
        if folder.stat().st_mtime < time.time() - _ABANDONED_SECONDS:
            shutil.rmtree(folder, ignore_errors=True)


def index_notes(home: Home) -> None:
    with opened(home) as connection:
        while search.is_behind(connection):
            with transaction(connection):
                search.catch_up_some(connection)
            time.sleep(GAP_SECONDS)


def _drop_unused_media(account: Account) -> None:
    with account.open() as desk, desk.transaction(write=False) as tx:
        in_use = collection.media_in_use(tx)
    for file in account.home.media(account.user_id).iterdir():
        if file.name not in in_use and file.stat().st_mtime < time.time() - _ABANDONED_SECONDS:
            file.unlink()
