"""What a learner's recent days say about the coming ones."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import fmean

from srs.capacity import SATURDAY, STARTING_CAPACITY, weekly_capacity
from srs.days import weekday
from srs.history import PastDay
from srs.model import Day

# Answers on the day a card is shown, repeats included, for the typical Anki user.
ANSWERS_PER_REVIEW = 1.2
ANSWERS_PER_NEW_CARD = 1.65
ASSUMED_ANSWERS = 100  # how much evidence those two are worth

LEAST_CAPACITY = 5
MOST_OVER_BUSIEST = 1.5  # capacity stays tied to volume really seen
RECENT_DAYS = 28  # of study
USUAL_DAYS = 14

ASSUMED_ATTENDANCE = 0.9
ASSUMED_DAYS = 4
LONGEST_HABITUAL_GAP = 7  # a longer absence is a break, and says nothing about ordinary weeks


@dataclass(frozen=True, slots=True)
class Habits:
    capacity: tuple[int, ...]  # answers on each weekday, if the learner comes; Monday first
    attendance: tuple[float, ...]
    effort: float  # answers per card, relative to the typical user's
    usual: int  # answers on a day of study
    usual_today: int  # the same for today's weekday, where that is far from `usual`; else 0
    busiest: int
    total: int

    @property
    def week(self) -> tuple[float, ...]:
        return tuple(answers * share for answers, share in zip(self.capacity, self.attendance, strict=True))

    @property
    def review_cost(self) -> float:
        return max(1, self.effort * ANSWERS_PER_REVIEW)

    @property
    def new_cost(self) -> float:
        return max(1, self.effort * ANSWERS_PER_NEW_CARD)


def learn_habits(history: Sequence[PastDay], today: Day) -> Habits:
    studied = [past for past in history if past.answers and not past.paused]
    recent = studied[-RECENT_DAYS:]
    busiest = max((past.answers for past in recent), default=0)
    most = max(STARTING_CAPACITY, MOST_OVER_BUSIEST * busiest)
    usual = _mean_answers(studied[-USUAL_DAYS:])
    usual_today = _mean_answers([past for past in recent if weekday(past.day) == weekday(today)])
    return Habits(
        capacity=tuple(round(max(LEAST_CAPACITY, min(each, most))) for each in weekly_capacity(studied)),
        attendance=_attendance([past.day for past in studied], _missed_days(history, today)),
        effort=_effort(studied),
        usual=usual,
        usual_today=0 if usual / 1.5 <= usual_today <= usual * 1.5 else usual_today,
        busiest=busiest,
        total=sum(past.answers for past in studied),
    )


def _mean_answers(days: Sequence[PastDay]) -> int:
    return round(fmean(past.answers for past in days)) if days else 0


def _effort(studied: Iterable[PastDay]) -> float:
    given = typical = float(ASSUMED_ANSWERS)
    for past in studied:
        # Only on these days is the number of cards known.
        if past.offer and past.offer.finished and past.offer.portion == past.offer.due:
            given += past.answers
            typical += past.offer.due * ANSWERS_PER_REVIEW + past.introduced * ANSWERS_PER_NEW_CARD
    # Practice ahead of the schedule also adds answers, and would pass for effort.
    return min(given / typical, 1.5)


def _missed_days(history: Sequence[PastDay], today: Day) -> Iterator[Day]:
    known = {past.day: past for past in history}
    for before, after in pairwise([*(past for past in history if past.answers), PastDay(today)]):
        if after.day - before.day > LONGEST_HABITUAL_GAP:
            continue
        # Once cards have run out, a day that left no trace may have had nothing to do.
        ran_out = before.offer and before.finished and before.introduced < before.offer.allowance
        for day in range(before.day + 1, after.day):
            past = known.get(day)
            if not ((past.paused or past.finished) if past else ran_out):
                yield day


def _attendance(attended: Iterable[Day], missed: Iterable[Day]) -> tuple[float, ...]:
    """Each weekday leans on its part of the week, and that on the whole week."""
    came, stayed_away = Counter(map(weekday, attended)), Counter(map(weekday, missed))

    def share(days: Sequence[int], assumed: float) -> float:
        visits = sum(came[day] for day in days)
        return (visits + assumed * ASSUMED_DAYS) / (visits + sum(stayed_away[day] for day in days) + ASSUMED_DAYS)

    overall = share(range(7), ASSUMED_ATTENDANCE)
    return tuple(share([day], share(part, overall)) for part in (range(SATURDAY), range(SATURDAY, 7)) for day in part)
