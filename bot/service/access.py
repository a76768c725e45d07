"""Who may use the bot."""

import hmac
import secrets
from dataclasses import dataclass
from typing import Literal

from bot.model.incoming import Event, Message
from bot.store import meta
from bot.store.connection import Connection
from bot.store.database import Database


@dataclass(slots=True)
class Access:
    allowed: frozenset[int] | Literal["*"]
    invitation: str | None = None  # whoever sends it with /start becomes the owner

    def allows(self, user_id: int) -> bool:
        return self.allowed == "*" or user_id in self.allowed

    async def admit(self, database: Database, user_id: int, event: Event) -> bool:
        code = self.invitation
        starting = isinstance(event, Message) and event.command == "start" and event.text.plain
        if code and starting and hmac.compare_digest(starting.encode(), code.encode()):
            owner = await database.transact(lambda db: _claim(db, user_id))
            self.allowed, self.invitation = frozenset({owner}), None
        return self.allows(user_id)


def load(connection: Connection, allowed: frozenset[int] | Literal["*"] | None) -> Access:
    if allowed is not None:
        return Access(allowed)
    if owner := meta.get(connection, "owner"):
        return Access(frozenset({int(owner)}))
    # Kept, so that a link which was printed still works after a restart.
    invitation = meta.get(connection, "invitation") or secrets.token_urlsafe(18)
    meta.put(connection, "invitation", invitation)
    return Access(frozenset(), invitation)


def _claim(connection: Connection, user_id: int) -> int:
    owner = meta.get(connection, "owner") or str(user_id)
    meta.put(connection, "owner", owner)
    return int(owner)
