"""Each study day's plan, and pauses."""

from bot.model.standing import Pause
from bot.store import codec
from bot.store.tx import Tx
from srs.model import Day
from srs.pacing import Plan


def today(tx: Tx) -> Plan | None:
    text = tx.value("SELECT plan FROM plans WHERE user_id = :user AND day = :today")
    return codec.load(Plan, text) if text else None


def since(tx: Tx, first: Day) -> dict[Day, tuple[Plan, bool]]:
    """Earlier days' plans, and whether each was finished."""
    rows = tx.run("SELECT * FROM plans WHERE user_id = :user AND day >= :first AND day < :today", first=first)
    return {row["day"]: (codec.load(Plan, row["plan"]), bool(row["finished"])) for row in rows}


def save(tx: Tx, day: Day, plan: Plan, finished: bool = False) -> None:
    tx.run(
        "INSERT INTO plans VALUES (:user, :day, :plan, :finished) ON CONFLICT DO NOTHING",
        day=day,
        plan=codec.dump(plan),
        finished=finished,
    )


def discard_today(tx: Tx) -> None:
    tx.run("DELETE FROM plans WHERE user_id = :user AND day = :today")


def set_finished(tx: Tx, finished: bool) -> None:
    tx.run("UPDATE plans SET finished = :finished WHERE user_id = :user AND day = :today", finished=finished)


def pauses(tx: Tx) -> list[Pause]:
    return [Pause(*row) for row in tx.run("SELECT first_day, return_day FROM pauses WHERE user_id = :user")]


def current_pause(tx: Tx) -> Pause | None:
    return next((pause for pause in pauses(tx) if pause.covers(tx.today)), None)


def save_pause(tx: Tx, pause: Pause) -> None:
    tx.run("REPLACE INTO pauses VALUES (:user, :first, :back)", first=pause.first_day, back=pause.return_day)
