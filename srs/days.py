"""Study days, which start at 04:00 on the learner's clock."""

from datetime import date, datetime, time, timedelta, tzinfo

from srs.model import Day

DAY_STARTS = time(4)


def study_day(moment: float, zone: tzinfo) -> Day:
    wall_clock = datetime.fromtimestamp(moment, zone)
    return (wall_clock - timedelta(hours=DAY_STARTS.hour)).toordinal()


def moment_on(day: Day, at: time, zone: tzinfo) -> float:
    """When the clock shows `at` during a study day. A repeated hour means its first pass."""
    calendar_day = day + 1 if at < DAY_STARTS else day
    return datetime.combine(date.fromordinal(calendar_day), at, zone).timestamp()


def day_start(day: Day, zone: tzinfo) -> float:
    return moment_on(day, DAY_STARTS, zone)


def weekday(day: Day) -> int:
    """Monday is 0."""
    return (day - 1) % 7
