"""Users."""

from dataclasses import replace
from datetime import UTC
from math import inf
from sqlite3 import Row
from typing import Any

from bot.language.translation import ENGLISH, supported
from bot.model.conversation import Live, Prompt, Sighting
from bot.model.user import Host, Preferences, User
from bot.store import codec
from bot.store.connection import Connection
from bot.store.tx import Tx
from srs.days import study_day
from srs.fsrs import Weights

_JSON_COLUMNS: dict[str, Any] = {"preferences": Preferences, "weights": Weights, "prompt": Prompt, "live": Live}


def find(connection: Connection, user_id: int, now: float, host: Host) -> Tx | None:
    row = _row(connection, user_id)
    return Tx(connection, _user(row, now), now, host) if row else None


def enter(connection: Connection, user_id: int, now: float, host: Host, language: str = ENGLISH) -> Tx:
    """Return the user's side of this transaction. One who is new is created, with this language."""
    if row := _row(connection, user_id):
        if _has_impossible_day(row, now):
            connection.execute("UPDATE users SET earliest_day = 0 WHERE id = ?", (user_id,))
        return Tx(connection, _user(row, now), now, host)
    connection.execute("INSERT INTO users (id) VALUES (?)", (user_id,))
    tx = Tx(connection, User(user_id), now, host)
    if language != ENGLISH:
        update(tx, preferences=Preferences(language=language))
    return tx


def update(tx: Tx, **fields: Any) -> None:
    changed = {name: value for name, value in fields.items() if getattr(tx.user, name) != value}
    if not changed:
        return
    tx.user = replace(tx.user, **changed)
    stored = {
        name: codec.dump(value, _JSON_COLUMNS[name]) if name in _JSON_COLUMNS and value is not None else value
        for name, value in changed.items()
    }
    tx.run(f"UPDATE users SET {', '.join(f'{name} = :{name}' for name in stored)} WHERE id = :user", **stored)


def with_digest_due(connection: Connection, now: float, furthest_seconds: float = inf) -> list[int]:
    """Return those whose digest is due, and those whose digest is too far off to be right."""
    rows = connection.execute(
        "SELECT id FROM users WHERE next_digest_at <= ? OR next_digest_at > ? ORDER BY +next_digest_at",
        (now, now + furthest_seconds),
    )
    return [row[0] for row in rows]


def everyone(connection: Connection) -> list[int]:
    return [row[0] for row in connection.execute("SELECT id FROM users")]


def languages(connection: Connection) -> dict[int, str]:
    rows = connection.execute("SELECT id, json_extract(preferences, '$.language') FROM users")
    return {user_id: supported(language) or ENGLISH for user_id, language in rows}


def set_live(connection: Connection, user_id: int, live: Live | None) -> None:
    connection.execute("UPDATE users SET live = ? WHERE id = ?", (live and codec.dump(live), user_id))


def set_shown(connection: Connection, user_id: int, view: str, shown: Sighting) -> None:
    """Record when that side of a card first came on screen, if the user is still being asked about it."""
    connection.execute(
        """UPDATE users SET prompt = json_insert(prompt, '$.shown', json(?))
        WHERE id = ? AND json_extract(prompt, '$.view') = ?""",
        (codec.dump(shown), user_id, view),
    )


def with_grown_log(connection: Connection, at_least: int, growth: float) -> list[int]:
    """Return those whose review log has grown by that factor since weights were last fitted to it."""
    rows = connection.execute(
        """SELECT id FROM users
        WHERE (SELECT count(*) FROM visible_reviews WHERE user_id = users.id) >= max(?, fitted_reviews * ?)""",
        (at_least, growth),
    )
    return [row[0] for row in rows]


def _row(connection: Connection, user_id: int) -> Any:
    return connection.execute("SELECT * FROM users WHERE id = ?", (user_id,)).fetchone()


def _user(row: Row, now: float) -> User:
    fields = dict(zip(row.keys(), row, strict=True))
    fields |= {name: codec.load(kind, fields[name]) for name, kind in _JSON_COLUMNS.items() if fields[name]}
    if _has_impossible_day(row, now):
        fields["earliest_day"] = 0
    return User(**fields)


def _has_impossible_day(row: Row, now: float) -> bool:
    """Whether a wrong clock stored a study day that no time zone has reached yet."""
    return bool(row["earliest_day"] and row["earliest_day"] > study_day(now, UTC) + 1)
