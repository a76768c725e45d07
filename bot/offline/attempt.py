"""An import that has begun and is not yet published."""

import os
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from bot.actions import importing, matching
from bot.errors import UserError, because
from bot.formats.model import Reading
from bot.model.imports import PASTED, Terms
from bot.offline import staging
from bot.offline.account import Desk
from bot.quota import Room
from bot.store import imports, notes

MOST_ROUNDS = 20  # of matching the file, since each change that the user makes meanwhile can call for another


@dataclass(slots=True)
class Attempt:
    """One import, from its first hidden row until it is published or given up."""

    desk: Desk
    from_chat: bool = False  # the bot is certainly running, so its batches are brief
    id: int = 0
    into_empty: bool = False
    adopted: Sequence[Path] = ()

    def begin(self) -> None:
        with self.desk.transaction() as tx:
            self.id, self.into_empty = imports.begin(tx), not notes.exist(tx)

    def rounds(
        self, reading: Reading, deck: str, room: Room, progress: Callable[[int, int], None], terms: Terms = PASTED
    ) -> Iterator[tuple[matching.Matching, int]]:
        """Each time, bring the hidden rows into line with the collection, and yield them with the bytes they take."""
        written, size = None, 0
        for _ in range(MOST_ROUNDS):
            staging.settle(self.desk, self.id)
            with self.desk.transaction(write=False) as tx:
                found = matching.match(tx, reading.drafts, deck, imports.exemptions(tx, self.id), terms)
                still_right = found == written and importing.is_written(tx, found, self.id)
            if not still_right:
                room.take((needed := importing.size(found)) - size)
                if written:
                    staging.withdraw(self.desk, self.id)
                staging.write(self.desk, found, self.id, progress, brief=self.from_chat)
                written, size = found, needed
            yield found, room.taken

    def adopt_media(self, scratch: Path) -> None:
        folder = self.desk.account.home.media(self.desk.account.user_id)
        if files := list(scratch.glob("*")):
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            self.adopted = [folder / file.name for file in files if not (folder / file.name).exists()]
            for file in files:
                file.replace(folder / file.name)
            os.sync()  # before the commit that refers to them; one call, since there may be 100,000

    @contextmanager
    def cleared_on_failure(self) -> Iterator["Attempt"]:
        try:
            yield self
        except Exception as error:
            with suppress(sqlite3.OperationalError):  # housekeeping clears it later
                if self.id and not ((tx := self.desk.user()) and importing.is_wanted(tx, self.id)):
                    self._disown_media()
                    raise UserError(because("importing.erased_meanwhile")) from error
                if self.id:
                    staging.tidy(self.desk)
            raise

    def _disown_media(self) -> None:
        for file in self.adopted:
            file.unlink(missing_ok=True)
        with suppress(OSError):
            self.desk.account.home.media(self.desk.account.user_id).rmdir()
