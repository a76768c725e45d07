"""/stats and /due."""

from bot.actions import figures
from bot.actions.planning import LAST_DAY
from bot.errors import UserError
from bot.model.conversation import Reply, Screen
from bot.model.incoming import Message
from bot.model.jobs import Insights
from bot.parsing.times import parse_day
from bot.store import journal
from bot.store.pending import Settled
from bot.store.tx import Tx
from bot.views import stats as views
from bot.views.general import working


def command(tx: Tx, message: Message) -> Screen:
    return views.stats(figures.stats(tx))


def charts(tx: Tx) -> Reply:
    return _insights(tx, Insights(charts=True), "Drawing")


def details(tx: Tx) -> Reply:
    return _insights(tx, Insights(charts=False), "Reading your history")


def due_command(tx: Tx, message: Message) -> Screen:
    wanted = message.text.plain.strip().lower()
    until = {"": 0, "today": 0, "all": LAST_DAY}.get(wanted)
    if until is None:
        until = parse_day(wanted, tx.today)
        if until is None or until < tx.today:
            raise UserError("Give a day that is still ahead, as in /due 2027-03-20 or /due friday; or /due all.")
    return due_page(tx, until, 0)


def due_page(tx: Tx, until: int, number: int) -> Screen:
    until = max(until, tx.today)
    return views.due_list(*figures.due_list(tx, until, number), tx.today, until, everything=until == LAST_DAY)


def _insights(tx: Tx, job: Insights, doing: str) -> Reply:
    if journal.has_job(tx, job):
        raise Settled("On its way.")
    return Reply((working(doing, fresh=True),), job=job)
