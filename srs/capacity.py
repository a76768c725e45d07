"""How many answers a learner has time for on each weekday.

A Kalman filter over the logarithms of the seven capacities. A day left unfinished measures its weekday's capacity.
A finished day only bounds it from below, so an easy one says next to nothing.
"""

from collections.abc import Iterable
from math import exp, log, sqrt
from statistics import NormalDist

from srs.days import weekday
from srs.history import PastDay

STARTING_CAPACITY = 30
SATURDAY = 5

# Standard deviations of logarithms, where 0.25 is about a quarter more or less.
DAILY_NOISE = 0.27
# Each triple holds what all days share, what the weekend or the working week shares, and what is one day's own.
STARTING_DOUBT = (0.5, 0.4, 0.15)
DAILY_DRIFT = (0.025, 0.01, 0.01)
# A day this many deviations off may be an accident or a change of life. It moves the estimate no further than a day
# at this limit would, but it adds doubt, so that the next days count for much more.
SURPRISE = 2.2
DOUBT_AFTER_SURPRISE = (0.3, 0.15, 0.1)

_NORMAL = NormalDist()


def weekly_capacity(studied: Iterable[PastDay]) -> list[float]:
    """Monday first. `studied` are days with answers, oldest first."""
    means = [log(STARTING_CAPACITY)] * 7
    doubt, drift, shock = map(_covariance, (STARTING_DOUBT, DAILY_DRIFT, DOUBT_AFTER_SURPRISE))
    for past in studied:
        day = weekday(past.day)
        spread = sqrt(doubt[day][day] + DAILY_NOISE**2)
        gap = (log(past.answers) - means[day]) / spread
        surprising = gap > SURPRISE or (gap < -SURPRISE and not past.finished)
        gap = min(gap, SURPRISE)
        shift, learned = _beyond(gap) if past.finished else (max(gap, -SURPRISE), 1.0)
        gains = [each / spread for each in doubt[day]]
        means = [mean + gain * shift for mean, gain in zip(means, gains, strict=True)]
        change = shock if surprising else drift
        doubt = [[doubt[a][b] - learned * gains[a] * gains[b] + change[a][b] for b in range(7)] for a in range(7)]
    return [exp(mean) for mean in means]


def _covariance(deviations: tuple[float, float, float]) -> list[list[float]]:
    whole, part, single = (each**2 for each in deviations)
    return [[whole + part * ((a < SATURDAY) == (b < SATURDAY)) + single * (a == b) for b in range(7)] for a in range(7)]


def _beyond(bound: float) -> tuple[float, float]:
    """The mean of a standard normal known to exceed `bound`, and the share of its variance that this removes."""
    mean = _NORMAL.pdf(bound) / _NORMAL.cdf(-bound)
    return mean, mean * (mean - bound)
