"""Work that replays a learner's whole history: fitting, judging the models, and charts."""

from functools import partial
from pathlib import Path

from bot.actions import figures, planning
from bot.home import Home
from bot.model.insights import Details, Trends
from bot.offline.account import Account, opened
from bot.store import census, collection, queue, reviews, users
from srs import fitting

_REFIT_GROWTH = 1.25
_CARDS_AT_ONCE = 400
_FORECAST_DAYS = 30
_ACTIVITY_DAYS = 371
_CURVE_POINTS = 60


def ready_for_fitting(home: Home) -> list[int]:
    with opened(home) as connection:
        return users.with_grown_log(connection, fitting.MIN_REVIEWS, _REFIT_GROWTH)


def refit(account: Account) -> bool:
    """Whether new weights won on reviews that they were not trained on. Due dates are left as they are."""
    with account.open() as desk:
        with desk.transaction(write=False) as tx:
            histories, latest, length = collection.histories(tx), collection.latest_review(tx), reviews.count(tx)
        # Recorded first, so that a history which breaks the optimiser is not tried every hour.
        with desk.transaction() as tx:
            users.update(tx, fitted_reviews=length)
        weights = fitting.fit(list(histories.values()), tx.weights)
        if weights is None:
            return False
        memories = [(card_id, fitting.replay(history, weights)) for card_id, history in histories.items()]
        with desk.transaction() as tx:
            users.update(tx, weights=weights)
        desk.in_batches(
            partial(collection.set_memories, memories=memories[start : start + _CARDS_AT_ONCE], as_of_review=latest)
            for start in range(0, len(memories), _CARDS_AT_ONCE)
        )
        return True


def details(account: Account) -> Details:
    with account.open() as desk:
        with desk.transaction() as tx:
            plan = planning.todays_plan(tx)
        with desk.transaction(write=False) as tx:
            recalled, tested = figures.recall(tx)
            histories, burden = list(collection.histories(tx).values()), queue.burden(tx)
            fitted, own_targets = tx.user.weights is not None, planning.has_own_targets(tx)
    evaluation = fitting.evaluate(histories, tx.weights)
    return Details(recalled, tested, plan.retention, burden, evaluation, fitted, own_targets)


def draw_charts(account: Account, folder: Path) -> list[Path]:
    from bot.pictures import charts  # matplotlib stays out of the bot's own process

    trends = _trends(account)
    return [charts.workload(trends, folder / "workload.png"), charts.memory(trends, folder / "memory.png")]


def _trends(account: Account) -> Trends:
    with account.open() as desk:
        with desk.transaction() as tx:
            standing = planning.standing(tx)
        with desk.transaction(write=False) as tx:
            today, coming = tx.today, planning.upcoming(tx, standing)
            # An imported card may lack its history, so the curve ends on the stored memories, which /stats counts.
            histories, latest = list(collection.histories(tx).values()), census.memories(tx)
            activity = {day: tally.answers for day, tally in reviews.tallies(tx, today - _ACTIVITY_DAYS, today).items()}
    first = min([today, *(history[0].day for history in histories), *(day for day, _ in latest)])
    days = sorted(range(today, first - 2, -max(1, (today - first) // _CURVE_POINTS)))
    remembered = fitting.remembered_over_time(histories, tx.weights, days, latest) if latest else []
    return Trends(
        today=today,
        activity=activity,
        forecast=[standing.due, *(coming.days.get(ahead, 0) for ahead in range(1, _FORECAST_DAYS))],
        capacity=[standing.plan.usual] * _FORECAST_DAYS,
        remembered=dict(zip(days, remembered, strict=False)),
        evaluation=fitting.evaluate(histories, tx.weights),
    )
