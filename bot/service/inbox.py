"""Updates take effect exactly once: each is stored before it is confirmed, and crossed off with its effect."""

import json
import logging
from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import dataclass, field
from functools import partial
from zlib import crc32

from telegram import Bot

from bot.handlers.respond import respond
from bot.home import Home
from bot.language.translation import ENGLISH, speak, spoken, supported
from bot.model.conversation import Live, Reply, Screen
from bot.model.incoming import Edit, Event, Membership, Message, Tap
from bot.offline import storage
from bot.offline.account import Account
from bot.service.access import Access
from bot.service.conversations import Conversations
from bot.service.starts import Starts
from bot.store import journal
from bot.store.connection import Connection, is_storage_fault
from bot.store.tx import Tx
from bot.transport import downloads, flood
from bot.transport.lanes import Lanes
from bot.transport.updates import Arrival, Json, parse
from bot.views import general

log = logging.getLogger(__name__)


@dataclass(slots=True)
class Inbox:
    bot: Bot
    home: Home
    access: Access
    conversations: Conversations
    lanes: Lanes
    gate: flood.FloodGate | None
    _starts: Starts = field(init=False)

    def __post_init__(self) -> None:
        self._starts = Starts(self.home.root / "starts")

    async def recover(self) -> None:
        """Pick up whatever the last process left half done."""
        database = self.conversations.database
        for owed, user_id, screens in await database.transact(journal.unsent, write=False):
            if self.access.allows(user_id):
                self.lanes.put(user_id, partial(self.conversations.resend, user_id, owed, screens))
        unhandled = await database.transact(journal.unhandled, write=False)
        self._starts.keep_only([row for row, _ in unhandled])
        for row, payload in unhandled:
            if (arrival := _parsed(json.loads(payload))) and self.access.allows(arrival.user_id):
                self.lanes.put(arrival.user_id, partial(self._handle_again, row, *arrival))

    async def accept(self, updates: list[Json]) -> None:
        """Return once the updates are safe on disk, which is before they are handled."""
        database, entries = self.conversations.database, []
        for update in updates:
            if arrival := _parsed(update):
                welcome = await self.conversations.stubbornly((), partial(self.access.admit, database, *arrival))
                verdict = self._judge(arrival)
                if welcome:
                    entries.append((update, arrival, verdict))
                elif verdict is flood.Verdict.ADMIT and not isinstance(arrival.event, Membership | Edit):
                    self._tell(arrival, partial(general.stranger, arrival.user_id))
        if not entries:
            return

        def store(db: Connection) -> list[int | None]:
            return [self._store(db, update, verdict is flood.Verdict.ADMIT) for update, _, verdict in entries]

        waiting = {arrival.user_id: _query_id(arrival.event) for _, arrival, _ in entries}
        # The next poll waits for this. Behind the handlers, it would begin only once they had run out of work.
        rows = await self.conversations.stubbornly(waiting.items(), lambda: database.transact(store, first=True))
        for row, (_, arrival, verdict) in zip(rows, entries, strict=True):
            if row is None:
                continue
            if verdict is flood.Verdict.ADMIT:
                self.lanes.put(arrival.user_id, partial(self._handle, row, *arrival))
            elif verdict is flood.Verdict.DROP_WITH_NOTICE:
                self._tell(arrival, partial(general.flooding, flood.PER_SECOND))
            elif query_id := _query_id(arrival.event):
                self.lanes.put(arrival.user_id, partial(self.conversations.messenger.answer, query_id))

    def _judge(self, arrival: Arrival) -> flood.Verdict:
        event = arrival.event
        if self.gate is None or isinstance(event, Membership):
            return flood.Verdict.ADMIT
        return self.gate.judge(
            arrival.user_id, event.sent_at if isinstance(event, Message) else self.conversations.clock()
        )

    def _store(self, db: Connection, update: Json, admitted: bool) -> int | None:
        payload = json.dumps(update, sort_keys=True)
        # A tap that is delivered again may carry a newer picture of its message.
        identity = update.get("callback_query", {}).get("id") or payload
        checksum = crc32(str(identity).encode(errors="replace"))
        return journal.receive(
            db, update["update_id"], checksum, payload if admitted else None, self.conversations.clock()
        )

    def _tell(self, arrival: Arrival, view: Callable[[], Screen]) -> None:
        async def tell() -> None:
            self._speak_to(*arrival)
            await self.conversations.tell(arrival.user_id, view(), _query_id(arrival.event))

        self.lanes.put(arrival.user_id, tell)

    def _speak_to(self, user_id: int, event: Event) -> None:
        """Speak the user's language in their lane. For a newcomer that is their Telegram's, and becomes their own."""
        speak(self.conversations.language_of(user_id, _app_language(event)))

    async def _handle_again(self, row: int, user_id: int, event: Event) -> None:
        """Handle an update that an earlier process left, unless handling it is what keeps ending the process."""
        if not self._starts.too_many(row):
            return await self._handle(row, user_id, event, counted=True)
        self._speak_to(user_id, event)
        log.warning("Set aside an update from user %d: the process died each time that it was handled.", user_id)
        await self.conversations.exchange(user_id, partial(_set_aside, row, event))
        return self._starts.forget(row)

    async def _handle(self, row: int, user_id: int, event: Event, counted: bool = False) -> None:
        conversations, over = self.conversations, None
        self._speak_to(user_id, event)
        if isinstance(event, Tap) and event.message_id:
            over = Live(event.message_id, has_media=event.on_media)
        elif isinstance(event, Message):
            admit = partial(storage.take_file, Account(self.home, conversations.host, user_id, conversations.clock()))
            fetch = partial(downloads.with_media, self.bot, event, self.home.media(user_id), admit)
            event = await conversations.stubbornly([(user_id, "")], fetch)
        elif isinstance(event, Membership | Edit) and not await conversations.transact(user_id, bool, write=False):
            # Blocking the bot or editing a message after /deleteme must not bring the user back.
            return await conversations.database.transact(lambda db: journal.mark_handled(db, row))
        decide, before, of_app = partial(_take_effect, row, event), spoken(), _app_language(event)
        async with self._starts.counting(row, decide) if counted else nullcontext(decide) as deciding:
            await conversations.exchange(user_id, deciding, over, _query_id(event), if_new=of_app)
        if conversations.menus and isinstance(event, Message | Tap):
            language = conversations.language_of(user_id)
            await conversations.menus.follow(user_id, language, of_app, just_changed=language != before)
        return None


def _set_aside(row: int, event: Event, tx: Tx) -> Reply:
    journal.mark_handled(tx.connection, row)
    if isinstance(event, Message):
        return Reply((general.message_set_aside(event.command, event.text.plain),))
    return Reply((general.tap_set_aside(),) if isinstance(event, Tap) else ())


def _take_effect(row: int, event: Event, tx: Tx) -> Reply:
    journal.mark_handled(tx.connection, row)
    try:
        with tx.attempt():
            return respond(tx, event)
    except Exception as error:
        if is_storage_fault(error):
            raise
        # Crossed off all the same, or it would fail again at every start.
        log.exception("Handling an update from user %d failed.", tx.user.id)
        return Reply((general.crashed(),))


def _parsed(update: Json) -> Arrival | None:
    try:
        return parse(update)
    except Exception as error:
        log.warning("Skipped update %s, which cannot be read (%s).", update["update_id"], type(error).__name__)
        return None


def _app_language(event: Event) -> str:
    """Return the language of the sender's Telegram if the bot speaks it, and otherwise English."""
    return (supported(event.app_language) if isinstance(event, Message | Tap) else None) or ENGLISH


def _query_id(event: Event) -> str:
    return event.query_id if isinstance(event, Tap) else ""
