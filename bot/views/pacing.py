"""Saying why today is as big as it is."""

from bot.model.standing import Pause, Standing
from bot.views.wording import are, count, day_name
from srs.model import Day
from srs.pacing import Reason


def reason(standing: Standing) -> str:
    """One sentence, the same in the digest, the summary and /stats."""
    plan = standing.plan
    habit = f"you do about {count(plan.usual, 'review')} a day" if plan.usual else "you are just starting"
    if plan.usual_today:
        habit = f"you do about {count(plan.usual_today, 'review')} on this day of the week"
    # The plan speaks of the start of the day.
    past = standing.due != plan.due
    due = f"{are(plan.due, past)} due" if plan.due else f"nothing {'was' if past else 'is'} due"
    because = {
        Reason.STARTING: "a gentle start, until I know your pace",
        Reason.ROOM: f"{habit} and {due}",
        Reason.FORECAST: f"{habit}, {due}, and more would crowd the coming weeks",
        Reason.BACKLOG: f"{habit} and {due}, so those come first",
        Reason.FIXED: "the fixed number you chose in /settings",
        Reason.CEILING: "the ceiling you chose in /settings",
        Reason.BUDGET: f"your minutes a day fit about {count(round(plan.capacity), 'review')} and {due}",
        Reason.PAUSED: "you are on a break",
    }[plan.reason]
    if not plan.allowance:
        return f"No new cards today: {because}."
    short = standing.waiting + standing.introduced < plan.allowance
    return f"{'Room for ' if short else ''}{plan.allowance} new today: {because}."


def catching_up(standing: Standing) -> str | None:
    plan = standing.plan
    if plan.portion >= plan.due or standing.due <= standing.portion_left:
        return None
    days = max(plan.catch_up_days, 1)
    duration = count(days, "day") if days < 28 else count(round(days / 7), "week")
    return f"Today's portion is {plan.portion:,}. At that pace you catch up in about {duration}, and nothing is reset."


def paused(pause: Pause | None, today: Day) -> str | None:
    if pause is None:
        return None
    until = f"until {day_name(pause.return_day, today)}" if pause.return_day else "until you /resume"
    return f"⏸ Paused {until}."
