"""The load ahead: how many new cards it leaves room for, and how long a backlog will last."""

from collections.abc import Sequence
from math import ceil, log
from statistics import fmean

from srs.habits import Habits

WEEK = 7
TODAY_WEIGHT = 2  # today's count is final and includes any arrears, while later days' counts are not
RETURNS_PER_NEW_CARD = 0.95  # within the coming week, averaged over the days on which cards are introduced
# A strong day can use more than its mean, and new cards come last, so a weak day drops only those.
OVERBOOKING = 1.15

# A new card costs reviews for months, so a short burst of zeal is not enough to earn many.
UNEARNED_NEW_CARDS = 10
ANSWERS_TO_EARN_ONE_MORE = 100
MOST_NEW_CARDS = 100

# The share of a catch-up's reviews that goes to cards falling due again grows with the logarithm of its length.
RETURNS_PER_LOG_DAY = 0.1
MOST_RETURNS = 0.5


def bearable_new_cards(habits: Habits, due: int, upcoming: Sequence[int]) -> float:
    """New cards a day, on average, that the coming weeks can take on top of what is scheduled."""
    scheduled = (TODAY_WEIGHT * due + sum(upcoming[: WEEK - 1])) / (TODAY_WEIGHT + WEEK - 1)
    spare = OVERBOOKING * fmean(habits.week) - scheduled * habits.review_cost
    fitting = spare / (habits.new_cost + RETURNS_PER_NEW_CARD * habits.review_cost)
    return min(fitting, UNEARNED_NEW_CARDS + habits.total / ANSWERS_TO_EARN_ONE_MORE, MOST_NEW_CARDS)


def days_to_catch_up(cards_a_day: float, due: int, upcoming: Sequence[int]) -> int:
    """Counts today, the cards that fall due meanwhile, and those that come round again."""
    owed = due
    for days, arriving in enumerate((0, *upcoming), 1):
        owed += arriving
        if _net_progress(cards_a_day, days) * days >= owed:
            return days
    days = len(upcoming) + 1
    while (needed := ceil(owed / _net_progress(cards_a_day, days))) > days:
        days = needed
    return days


def _net_progress(cards_a_day: float, days: int) -> float:
    return cards_a_day * (1 - min(RETURNS_PER_LOG_DAY * log(days), MOST_RETURNS))
