"""When a user's digest goes out, and recording that it did."""

from bot.actions import planning
from bot.model.standing import Standing
from bot.store import plans, users
from bot.store.tx import Tx
from srs.days import moment_on, study_day
from srs.model import Day

LATEST_SECONDS = 6 * 3600


def schedule(tx: Tx) -> None:
    """The first digest time still ahead, on a study day that has not had one."""
    at = tx.preferences.digest
    first = tx.today if tx.user.digest_day is None else max(tx.today, tx.user.digest_day + 1)
    moments = (moment_on(day, at, tx.zone) for day in range(first, first + 3)) if at is not None else ()
    users.update(tx, next_digest_at=next((moment for moment in moments if moment > tx.now), None))


def stop(tx: Tx) -> None:
    users.update(tx, next_digest_at=None)


def note_activity(tx: Tx) -> None:
    users.update(tx, ignored_digests=0)
    if tx.user.next_digest_at is None:
        schedule(tx)


def claim(tx: Tx) -> Standing | None:
    """Records the digest as sent before it is, since a send cannot be repeated safely. None if none is owed."""
    at = tx.preferences.digest
    if at is None or tx.user.next_digest_at is None or tx.user.next_digest_at > tx.now:
        return None
    # After days of downtime it is the latest one that may still be worth sending.
    today = study_day(tx.now, tx.zone)
    day = today if moment_on(today, at, tx.zone) <= tx.now else today - 1
    moment = moment_on(day, at, tx.zone)
    standing = None
    if tx.now - moment <= LATEST_SECONDS and _wanted(tx, day):
        standing = planning.standing(tx)
        plans.set_finished(tx, standing.left == 0)
    if standing and standing.left:
        users.update(tx, digest_day=day, ignored_digests=tx.user.ignored_digests + 1)
    schedule(tx)
    return standing if standing and standing.left else None


def release(tx: Tx, previous_day: Day | None, retry_at: float) -> None:
    """Undoes a claim whose send certainly failed."""
    ignored = max(0, tx.user.ignored_digests - 1)
    users.update(tx, digest_day=previous_day, ignored_digests=ignored, next_digest_at=retry_at)


def _wanted(tx: Tx, day: Day) -> bool:
    if plans.current_pause(tx):
        return False
    ignored = tx.user.ignored_digests
    # A week of ignored digests thins them to every third day, and another fortnight to weekly.
    gap = 1 if ignored < 7 else 3 if ignored < 12 else 7
    return tx.user.digest_day is None or day - tx.user.digest_day >= gap
