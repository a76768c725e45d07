"""One user's data, from outside the running bot."""

import sqlite3
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass

from bot.errors import UserError
from bot.home import Home
from bot.model.user import Host
from bot.store import users
from bot.store.database import Connection, connect, is_storage_fault, transaction
from bot.store.tx import Tx

# The bot waits for the write lock while a batch holds it, and tries again at growing intervals of up to 25 ms.
_BATCH_SECONDS = 0.12
_GAP_SECONDS = 0.03


@dataclass(frozen=True, slots=True)
class Account:
    home: Home
    host: Host
    user_id: int
    now: float

    @contextmanager
    def open(self, create: bool = False) -> Iterator["Desk"]:
        with opened(self.home) as connection:
            if create:
                with transaction(connection):
                    users.enter(connection, self.user_id, self.now, self.host)
            yield Desk(self, connection)


@dataclass(frozen=True, slots=True)
class Desk:
    account: Account
    connection: Connection

    @contextmanager
    def transaction(self, write: bool = True) -> Iterator[Tx]:
        account = self.account
        with transaction(self.connection, write):
            tx = users.find(self.connection, account.user_id, account.now, account.host)
            if tx is None:
                raise UserError(f"There is no user {account.user_id} in {account.home.root}.")
            yield tx

    def in_batches(
        self, writes: Iterable[Callable[[Tx], object]], done: Callable[[int], None] = lambda count: None
    ) -> None:
        """Commits every tenth of a second or so and then stands back, so that the bot never waits long."""
        remaining, count = iter(writes), 0
        while True:
            with self.transaction() as tx:
                deadline = time.monotonic() + _BATCH_SECONDS
                for write in remaining:
                    write(tx)
                    count += 1
                    if time.monotonic() > deadline:
                        break
                else:
                    return
            done(count)
            time.sleep(_GAP_SECONDS)


@contextmanager
def opened(home: Home) -> Iterator[Connection]:
    try:
        with closing(connect(home.database)) as connection:
            yield connection
    except (sqlite3.Error, OSError) as error:
        if not is_storage_fault(error):
            raise
        raise UserError(f"The server's storage failed: {getattr(error, 'strerror', None) or error}.") from error
