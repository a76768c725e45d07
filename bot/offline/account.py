"""One user's data, from outside the running bot."""

import sqlite3
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass

from bot.errors import UserError, because
from bot.home import Home
from bot.model.user import Host
from bot.store import revisions, users
from bot.store.connection import Connection, connect, is_storage_fault, transaction
from bot.store.tx import Tx

# Long enough for the bot to store a tap and then to handle it.
GAP_SECONDS = 0.02


@dataclass(frozen=True, slots=True)
class Account:
    home: Home
    host: Host
    user_id: int
    now: float

    @contextmanager
    def open(self) -> Iterator["Desk"]:
        with opened(self.home) as connection:
            yield Desk(self, connection)


@dataclass(frozen=True, slots=True)
class Desk:
    account: Account
    connection: Connection

    @contextmanager
    def transaction(self, write: bool = True) -> Iterator[Tx]:
        account = self.account
        with transaction(self.connection, write):
            tx = self.user()
            if tx is None:
                raise UserError(because("storage.no_user", user_id=account.user_id, folder=str(account.home.root)))
            yield tx
            if write:
                revisions.renew(self.connection, account.user_id)

    def user(self) -> Tx | None:
        return users.find(self.connection, self.account.user_id, self.account.now, self.account.host)

    def create_user(self) -> bool:
        """Create the user, or return False if they exist."""
        account = self.account
        with transaction(self.connection):
            known = self.user()
            users.enter(self.connection, account.user_id, account.now, account.host)
        return known is None

    def in_batches(self, writes: Iterable[Callable[[Tx], object]]) -> None:
        """Run each write in a short transaction of its own, with gaps in which the bot can write."""
        ended = 0.0
        for write in writes:
            time.sleep(max(0, ended + GAP_SECONDS - time.monotonic()))
            with self.transaction() as tx:
                write(tx)
            ended = time.monotonic()


@contextmanager
def opened(home: Home) -> Iterator[Connection]:
    try:
        with closing(connect(home.database)) as connection:
            connection.execute("PRAGMA cache_size = -64000")
            yield connection
    except (sqlite3.Error, OSError) as error:
        if not is_storage_fault(error):
            raise
        raise UserError(because("storage.failed", fault=getattr(error, "strerror", None) or str(error))) from error
