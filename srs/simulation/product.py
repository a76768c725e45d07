"""A learner's days with the real throttle, queue and scheduler, called as the bot calls them."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, fields

from srs.model import CardState, Day, Rating
from srs.pacing import HISTORY_DAYS, Offer, Overrides, PastDay, Plan, Workload, plan_day
from srs.queue import ROUND_SIZE, Answer, next_card, serving_order
from srs.scheduler import FIRST_WEEK, Rules, outcomes
from srs.simulation.figures import DayResult
from srs.simulation.learners import Mind
from srs.spread import HORIZON, Calendar


@dataclass
class Account:
    """What the bot would store about one learner."""

    mind: Mind
    overrides: Overrides = field(default_factory=Overrides)
    cards: dict[int, CardState] = field(default_factory=dict)
    by_due_day: defaultdict[Day, set[int]] = field(default_factory=lambda: defaultdict(set))
    history: list[PastDay] = field(default_factory=list)
    plans: list[Plan] = field(default_factory=list)
    first_day: Day | None = None


def study_day(account: Account, today: Day, capacity: int, waiting: int) -> DayResult:
    """The digest makes a plan, and the learner follows it for `capacity` answers."""
    due = _due_cards(account, today)
    load = [len(due), *(len(account.by_due_day[today + ahead]) for ahead in range(1, HORIZON))]
    first_day = account.first_day or today
    workload = Workload(len(due), waiting, load[1:])
    plan = plan_day(today, first_day, account.history[-HISTORY_DAYS:], workload, account.overrides)

    known = len(account.cards)
    offered = [*due[: plan.portion], *range(known, known + min(plan.allowance, waiting))]
    ratings = _ratings_within(capacity, offered, account.mind, today)
    rules = Rules(retention=plan.retention, first_week=today - first_day < FIRST_WEEK)
    begun = list(ratings)
    for start in range(0, len(begun), ROUND_SIZE):
        _play_round(account, begun[start : start + ROUND_SIZE], ratings, today, rules, load, plan)

    answers = sum(map(len, ratings.values()))
    introduced = len(account.cards) - known
    account.history.append(PastDay(today, answers, introduced, offer_of(plan, finished=begun == offered)))
    account.plans.append(plan)
    if answers:
        account.first_day = first_day
    return DayResult(answers, left=len(due) - (len(begun) - introduced))


def offer_of(plan: Plan, finished: bool) -> Offer:
    shared = {each.name: getattr(plan, each.name) for each in fields(Offer) if each.name != "finished"}
    return Offer(**shared, finished=finished)


def _due_cards(account: Account, today: Day) -> list[int]:
    def order(number: int) -> tuple[float, int]:
        card = account.cards[number]
        assert card.memory and card.last_day
        return serving_order(today - card.last_day, card.memory.stability, card.memory.difficulty), number

    return sorted((card for day, cards in account.by_due_day.items() if day <= today for card in cards), key=order)


def _ratings_within(capacity: int, offered: Sequence[int], mind: Mind, today: Day) -> dict[int, list[Rating]]:
    """A card's repeats are charged when it is begun, as in the baselines, so putting them off gains no answers."""
    ratings = {}
    for card in offered:
        if capacity <= 0:
            break
        ratings[card] = mind.study(card, today)
        capacity -= len(ratings[card])
    return ratings


def _play_round(
    account: Account,
    cards: Sequence[int],
    ratings: dict[int, list[Rating]],
    today: Day,
    rules: Rules,
    load: list[int],
    plan: Plan,
) -> None:
    calendar = Calendar(today, load, plan.week)
    to_give = {card: iter(ratings[card]) for card in cards}
    answers: list[Answer] = []
    while (card := next_card(cards, answers)) is not None:
        before = account.cards.get(card, CardState())
        rating = next(to_give[card])
        after = account.cards[card] = outcomes(before, today, rules, card, calendar)[rating]
        answers.append(Answer(card, rating, after.repeats))
        if before.due is not None:
            account.by_due_day[before.due].remove(card)
            load[0] -= 1
        assert after.due is not None
        account.by_due_day[after.due].add(card)
        if after.due - today < HORIZON:
            load[after.due - today] += 1
