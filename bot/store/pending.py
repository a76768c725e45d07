"""Values that buttons refer to by id."""

from typing import TypeVar

from bot.errors import Reason, UserError, because
from bot.store import codec
from bot.store.connection import Connection
from bot.store.tx import Tx

T = TypeVar("T")
KEPT_SECONDS = 30 * 86400


class Settled(UserError):
    """A button whose business is over. The screen is left as it is."""

    def __init__(self, message: str | Reason | None = None) -> None:
        super().__init__(message or because("buttons.settled"))


def put(tx: Tx, value: object) -> int:
    return tx.insert(
        "INSERT INTO pending (user_id, created_at, kind, value) VALUES (:user, :now, :kind, :value)",
        kind=type(value).__name__,
        value=codec.dump(value),
    )


def find(tx: Tx, kind: type[T], pending_id: int) -> T | None:
    text = tx.value(
        "SELECT value FROM pending WHERE user_id = :user AND id = :id AND kind = :kind",
        id=pending_id,
        kind=kind.__name__,
    )
    return None if text is None else codec.load(kind, text)


def get(tx: Tx, kind: type[T], pending_id: int) -> T:
    value = find(tx, kind, pending_id)
    if value is None:
        raise Settled
    return value


def take(tx: Tx, kind: type[T], pending_id: int) -> T:
    """Only the first of two taps gets it."""
    value = get(tx, kind, pending_id)
    drop(tx, pending_id)
    return value


def change(tx: Tx, pending_id: int, value: object) -> None:
    tx.run(
        "UPDATE pending SET value = :value WHERE user_id = :user AND id = :id", id=pending_id, value=codec.dump(value)
    )


def drop(tx: Tx, pending_id: int) -> bool:
    return tx.run("DELETE FROM pending WHERE user_id = :user AND id = :id", id=pending_id).rowcount > 0


def prune(connection: Connection, now: float) -> None:
    """Delete old values, and those that a wrong clock dated far ahead."""
    connection.execute("DELETE FROM pending WHERE abs(created_at - ?) > ?", (now, KEPT_SECONDS))
