"""The offer to move due dates, which follows a change of retention or maximum interval."""

from dataclasses import replace

from bot.actions import due_dates
from bot.model.conversation import Reply, Screen
from bot.model.due_dates import DueDateOffer, Stage
from bot.model.jobs import MoveDueDates, RestoreDueDates
from bot.model.user import Preferences, Setting
from bot.store import due_dates as stored
from bot.store import exams, pending
from bot.store.pending import Settled
from bot.store.tx import Tx
from bot.views import due_dates as views
from bot.views import settings as settings_views
from bot.views.general import working
from srs.model import Algorithm


def offer(tx: Tx, setting: Setting, after: Preferences) -> Screen | None:
    """Offer to fit the dates to a setting that is about to change. Return None if none would move.

    This comes before the change is written, so that its slow reads can leave the shared thread.
    """
    before, tx = tx.preferences, replace(tx, user=replace(tx.user, preferences=after))
    if setting is Setting.MAX_INTERVAL:
        wanted = due_dates.offer_for(tx, kept_below=before.max_interval)
    elif setting is Setting.RETENTION and tx.preferences.algorithm is Algorithm.FSRS:
        wanted = due_dates.offer_for(tx)
    else:
        return None
    effect = due_dates.effect(tx, due_dates.rules_for(tx, wanted), wanted.kept_below)
    if not (effect.earlier or effect.later):
        return None
    chosen = settings_views.named(tx.preferences, setting)
    return views.offer(chosen, effect, pending.put(tx, wanted), has_exams=bool(exams.running(tx)))


def move(tx: Tx, offer_id: int) -> Reply:
    wanted = _at_stage(tx, offer_id, Stage.OFFERED)
    if not due_dates.is_current(tx, wanted):
        raise Settled(views.outdated())
    job = MoveDueDates(offer_id, due_dates.rules_for(tx, wanted), wanted.kept_below)
    pending.change(tx, offer_id, replace(wanted, stage=Stage.MOVED))
    return Reply((working(views.moving()),), job=job)


def undo(tx: Tx, offer_id: int) -> Reply:
    wanted = _at_stage(tx, offer_id, Stage.MOVED)
    if not any(stored.tally(tx, offer_id)):
        raise Settled(views.only_the_latest())
    pending.change(tx, offer_id, replace(wanted, stage=Stage.UNDONE))
    return Reply((working(views.restoring()),), job=RestoreDueDates(offer_id))


def _at_stage(tx: Tx, offer_id: int, stage: Stage) -> DueDateOffer:
    wanted = pending.get(tx, DueDateOffer, offer_id)
    if wanted.stage is not stage:
        raise Settled
    return wanted
