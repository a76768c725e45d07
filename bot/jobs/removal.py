"""Deleting a deck, or a user."""

import asyncio
import shutil
from functools import partial

from bot.actions import adding, deck_tree
from bot.jobs.context import Running
from bot.model.conversation import Screen
from bot.model.jobs import DeleteDeck, EraseUser
from bot.offline import backup_expiry
from bot.store import decks, removal
from bot.store.connection import empty_log
from bot.store.tx import Tx
from bot.views import decks as deck_views
from bot.views import leaving as views

_CHECKPOINT_TRIES = 300


async def delete_deck(running: Running, job: DeleteDeck) -> None:
    while await running.transact(lambda tx: removal.empty_deck_some(tx, job.deck_id, job.inner)):
        await running.give_way()

    def finish(tx: Tx) -> Screen:
        own = deck_tree.own_counts(tx)  # before the write, so that it can leave the shared thread
        for deck_id in (job.deck_id, *job.inner):
            decks.delete(tx, deck_id)
        parent = decks.find(tx, job.parent_id)
        level = deck_tree.level(tx, parent.id if parent else 0, own=own)
        return deck_views.level(level, adding.home_deck(tx), deck_views.deleted())

    await running.finish(finish)


async def erase_user(running: Running, job: EraseUser) -> None:
    # In the user's own lane, so that nothing they send lands in a half-erased collection.
    await running.in_turn(partial(_erase, running))
    # Someone else's export or a backup can hold the log open for a while. Housekeeping tries again later.
    for _ in range(_CHECKPOINT_TRIES):
        if await asyncio.to_thread(empty_log, running.tools.home.database):
            break
        await asyncio.sleep(1)


async def _erase(running: Running) -> None:
    conversations, home, user_id = running.tools.conversations, running.tools.home, running.user_id
    if speaker := running.tools.speaker:
        await speaker.forget(user_id)
    while await running.transact(removal.erase_some):
        await running.give_way()
    for folder in (home.media(user_id), home.speech(user_id), *home.all_scratch.glob(f"{user_id}-*")):
        await asyncio.to_thread(shutil.rmtree, folder, ignore_errors=True)
    starting = True
    while await conversations.database.transact(partial(removal.compact_search_some, starting=starting)):
        starting = False
        await running.give_way()
    await conversations.database.transact(lambda db: removal.erase_user(db, user_id))
    (home.root / "locks" / f"import-{user_id}").unlink(missing_ok=True)
    days = await asyncio.to_thread(backup_expiry.promise, home, conversations.clock(), conversations.host.backups_kept)
    await conversations.tell(user_id, views.erased(days), over=running.status)
