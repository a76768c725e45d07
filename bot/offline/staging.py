"""Writing an import's hidden rows while its user carries on, and clearing up after imports.

Nothing is locked against the user. Their changes mark the import as disturbed; it then matches the file again, and
writes its rows anew if they are no longer right. Whoever calls these functions holds the user's import lock.
"""

import sys
import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from functools import partial

from bot.actions import importing
from bot.actions.matching import Matching
from bot.offline import bulk
from bot.offline.account import Desk
from bot.store import imports, search, tidying
from bot.store.bulk import next_unfinished
from bot.store.connection import references_unchecked
from bot.store.tx import Tx

Write = Callable[[Tx], object]
_DAYS_AT_ONCE = 30
_SLICE_SECONDS = 0.025


def write(desk: Desk, found: Matching, import_id: int, progress: Callable[[int, int], None], brief: bool) -> None:
    """Write the rows in batches, which a second thread prepares two ahead."""
    writes = importing.writes(found, import_id, brief)

    def checked(batch: Write, tx: Tx) -> None:
        importing.require_wanted(tx, import_id)
        batch(tx)
        # Only now, since the commit and the gap leave the interpreter free, while the inserts would compete for it.
        coming.append(preparer.submit(next, writes, None))

    def batches() -> Iterator[Write]:
        done, total = 0, len(found.new) + len(found.merges)
        while prepared := coming.popleft().result():
            batch, covered = prepared
            yield partial(checked, batch)
            done += covered
            progress(done, total)

    sys.setswitchinterval(0.0003)  # or the writer waits 5 ms for the interpreter after every statement
    only_adds = not (found.merges or found.missing or found.places.renames)
    with ThreadPoolExecutor(1) as preparer, references_unchecked(desk.connection) if only_adds else nullcontext():
        coming = deque(preparer.submit(next, writes, None) for _ in range(2))
        desk.in_batches(batches())


def withdraw(desk: Desk, import_id: int) -> None:
    """Remove the rows that an unpublished import has written."""
    _repeat(desk, partial(tidying.purge_some, import_id=import_id, review_ids=_reviews_of(desk, import_id)))


def settle(desk: Desk, import_id: int) -> None:
    """Finish other imports and changes to many cards, and count whatever changes after that as a disturbance."""
    while True:
        bulk.finish(desk)
        with desk.transaction() as tx:
            importing.require_wanted(tx, import_id)
            if tidying.untidy(tx) == [import_id] and next_unfinished(tx) is None:
                imports.set_disturbed(tx, import_id, False)
                return
        tidy(desk, running=import_id)


def tidy(desk: Desk, running: int | None = None) -> None:
    """Do what imports left for later. One that is still being written, other than `running`, died with its process."""
    with desk.transaction() as tx:
        untidy = [import_id for import_id in tidying.untidy(tx) if import_id != running]
        for import_id in untidy:
            if imports.state(tx, import_id) == "writing":
                imports.discard(tx, import_id)
    with desk.transaction(write=False) as tx:
        published = [import_id for import_id in untidy if imports.state(tx, import_id) == "published"]
        days = tidying.days_with_orphans(tx) if published else []
        with_reviews = [import_id for import_id in published if days and tidying.reviews_of(tx, import_id, limit=1)]
    desk.in_batches(
        partial(tidying.drop_orphans_brought_back, import_id=import_id, days=days[start:][:_DAYS_AT_ONCE])
        for import_id in with_reviews
        for start in range(0, len(days), _DAYS_AT_ONCE)
    )
    for import_id in reversed(untidy):
        # One that was published may be undone meanwhile, and then looks for its reviews itself.
        review_ids = None if import_id in published else _reviews_of(desk, import_id)
        _repeat(desk, partial(tidying.tidy_some, import_id=import_id, review_ids=review_ids))


def _reviews_of(desk: Desk, import_id: int) -> list[int]:
    with desk.transaction(write=False) as tx:
        return sorted(tidying.reviews_of(tx, import_id))


def _repeat(desk: Desk, some: Callable[[Tx], bool]) -> None:
    """Run `some` until it says that nothing is left, as often in each transaction as keeps that one short."""
    more, merging = True, False

    def merge(tx: Tx) -> None:
        nonlocal merging
        merging = search.compact_some(tx.connection)

    def step(tx: Tx) -> None:
        nonlocal more, merging
        deadline = time.monotonic() + _SLICE_SECONDS
        while (more := some(tx)) and time.monotonic() < deadline:
            pass
        merging = more  # many slices leave the search index in many pieces

    def steps() -> Iterator[Write]:
        while more:
            yield merge if merging else step

    desk.in_batches(steps())
