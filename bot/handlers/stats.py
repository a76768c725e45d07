"""/stats and /due."""

from collections.abc import Iterator

from bot.actions import figures
from bot.actions.naming import meanings
from bot.actions.planning import LAST_DAY
from bot.errors import UserError
from bot.handlers import naming
from bot.language import vocabulary
from bot.model.cards import Scope
from bot.model.conversation import Reply, Screen, Verb
from bot.model.incoming import Message
from bot.model.jobs import Insights
from bot.parsing.times import parse_day
from bot.store import journal
from bot.store.pending import Settled
from bot.store.tx import Tx
from bot.views import insights as insight_views
from bot.views import stats as views
from bot.views.general import working

_MOST_WORDS_IN_A_DAY = 4


def command(tx: Tx, message: Message) -> Screen:
    found = naming.scope_or_question(tx, message.text.plain, Verb.STATS)
    return views.stats(figures.stats(tx, found), naming.remembered(tx, found)) if isinstance(found, Scope) else found


def of_scope(tx: Tx, scope_id: int) -> Screen:
    return views.stats(figures.stats(tx, naming.chosen(tx, scope_id)), scope_id)


def charts(tx: Tx) -> Reply:
    return _insights(tx, Insights(charts=True), insight_views.drawing())


def details(tx: Tx) -> Reply:
    return _insights(tx, Insights(charts=False), insight_views.reading())


def due_command(tx: Tx, message: Message) -> Screen:
    typed = " ".join(message.text.plain.split())
    for name, day in _readings(typed):
        until = LAST_DAY if vocabulary.means(day, "all") else {"": 0, "today": 0}.get(day.lower())
        if until is None and ((until := parse_day(day, tx.today)) is None or until < tx.today):
            continue
        found = meanings(tx, name) if name else [Scope()]
        if len(found) == 1:
            return _due_list(tx, found[0], naming.remembered(tx, found[0]), until, 0)
        if found:
            return naming.which(tx, name, found, Verb.DUE_SCOPE, until, 0)
    raise UserError(views.not_a_day_or_name(typed))


def due_page(tx: Tx, until: int, number: int) -> Screen:
    return due_in_scope(tx, 0, until, number)


def due_in_scope(tx: Tx, scope_id: int, until: int, number: int) -> Screen:
    return _due_list(tx, naming.chosen(tx, scope_id), scope_id, until, number)


def _readings(typed: str) -> Iterator[tuple[str, str]]:
    """Yield the ways to read the text as a name and a day, likeliest first. Either may be missing."""
    yield from (("", typed), (typed, ""))
    words = typed.split()
    for length in range(min(_MOST_WORDS_IN_A_DAY, len(words) - 1), 0, -1):
        yield " ".join(words[:-length]), " ".join(words[-length:])
        yield " ".join(words[length:]), " ".join(words[:length])


def _due_list(tx: Tx, scope: Scope, scope_id: int, until: int, number: int) -> Screen:
    until = max(until, tx.today)
    facts = figures.due_list(tx, until, number, scope)
    return views.due_list(*facts, tx.today, until, until == LAST_DAY, scope.name, scope_id)


def _insights(tx: Tx, job: Insights, doing: str) -> Reply:
    if journal.has_job(tx, job):
        raise Settled(insight_views.on_its_way())
    return Reply((working(doing, fresh=True),), job=job)
