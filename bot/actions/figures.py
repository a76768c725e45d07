"""Gathering /stats and /due."""

from bot.actions import planning
from bot.model.cards import Scope
from bot.model.standing import Standing, Upcoming
from bot.model.stats import PAGE_SIZE, Page, Stats
from bot.store import cards, census, exam_cards, plans, queue, reviews
from bot.store.tx import Tx, one_read
from srs.model import Day
from srs.streak import streak

RETENTION_DAYS = 30


def stats(tx: Tx, scope: Scope = planning.EVERYTHING) -> Stats:
    planning.todays_plan(tx)  # which may write, as the read must not
    return _read_stats(tx, scope)


@one_read
def _read_stats(tx: Tx, scope: Scope) -> Stats:
    standing, whole = planning.standing(tx, scope), scope == planning.EVERYTHING
    today, recalled, tested = (
        (reviews.tally_today(tx).answers, *recall(tx))
        if whole
        else census.answers(tx, scope, tx.today - RETENTION_DAYS + 1)
    )
    pauses = plans.pauses(tx)
    return Stats(
        today=tx.today,
        census=census.census(tx, scope),
        standing=standing,
        upcoming=planning.upcoming(tx, standing, scope),
        reviews_today=today,
        streak=streak(reviews.study_days(tx), tx.today, lambda day: any(pause.covers(day) for pause in pauses)),
        recalled=recalled,
        tested=tested,
        easiest=cards.find(tx, census.extreme(tx, False, scope)),
        hardest=cards.find(tx, census.extreme(tx, True, scope)),
        own_targets=planning.has_own_targets(tx),
        name=scope.name,
        paused=0 if whole else census.set_aside(tx, scope).paused,
    )


def recall(tx: Tx) -> tuple[int, int]:
    """Count the recent scheduled reviews that were recalled, and all of them."""
    tallies = reviews.tallies(tx, tx.today - RETENTION_DAYS + 1, tx.today).values()
    return sum(tally.recalled for tally in tallies), sum(tally.scheduled for tally in tallies)


def due_list(tx: Tx, until: Day, number: int, scope: Scope = planning.EVERYTHING) -> tuple[Page, Standing, Upcoming]:
    """List what is due, followed by what falls due up to `until`."""
    standing = planning.standing(tx, scope)
    usual = planning.ordinary(tx, scope)
    load = queue.load(tx, usual, until)
    total = standing.due + sum(count for day, count in load.items() if day > tx.today)
    number = max(0, min(number, (total - 1) // PAGE_SIZE))
    start, end = number * PAGE_SIZE, (number + 1) * PAGE_SIZE
    giving_way = planning.giving_way(planning.new_cards_left(tx, scope)) if standing.held else ()
    due = queue.due(tx, usual, end, without=giving_way) if start < standing.due else []
    if standing.picked.seen:
        due = [*due, *exam_cards.picked(tx, scope, True, end, with_new=False)][:end]
    ids = [entry.card for entry in due[start:]]
    ids += queue.coming(tx, until, PAGE_SIZE - len(ids), max(0, start - standing.due), usual)
    return Page(cards.find_all(tx, ids), number, total), standing, planning.upcoming(tx, standing, scope)
