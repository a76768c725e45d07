"""A user's one drill."""

from dataclasses import replace

from bot.model.drill import Drill
from bot.store import codec
from bot.store.tx import Tx


def create(tx: Tx, drill: Drill) -> Drill:
    drill_id = tx.insert("REPLACE INTO drills (user_id, state) VALUES (:user, :state)", state=codec.dump(drill))
    return replace(drill, id=drill_id)


def current(tx: Tx) -> Drill | None:
    state = tx.value("SELECT state FROM drills WHERE user_id = :user")
    return codec.load(Drill, state) if state else None


def save(tx: Tx, drill: Drill) -> None:
    tx.run("UPDATE drills SET state = :state WHERE user_id = :user", state=codec.dump(replace(drill, shown_at=tx.now)))


def delete(tx: Tx) -> None:
    tx.run("DELETE FROM drills WHERE user_id = :user")
