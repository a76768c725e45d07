"""Saying why today is as big as it is."""

from bot.language.translation import N_, _, ngettext, npgettext
from bot.model.standing import Pause, Standing
from bot.views import exam_news
from bot.views.wording import day_name
from srs.model import Day
from srs.pacing import Plan, Reason

_SIMPLE_REASONS = {
    # Translators: follows "10 new today:".
    Reason.STARTING: N_("a gentle start, until I know your pace"),
    # Translators: follows "10 new today:".
    Reason.FIXED: N_("the fixed number you chose in /settings"),
    # Translators: follows "10 new today:". The ceiling is the most new cards that a day may have.
    Reason.CEILING: N_("the ceiling you chose in /settings"),
    # Translators: follows "No new cards today:".
    Reason.PAUSED: N_("you are on a break"),
}


def reason_if_it_matters(standing: Standing) -> str:
    """Say the reason, unless it would only tell of room that no waiting card can take."""
    has_room = standing.new_left + standing.introduced < standing.plan.allowance
    return "" if has_room and not (standing.waiting or standing.plan.exams) else reason(standing)


def reason(standing: Standing) -> str:
    """Say how many new cards today's plan has, and why. The digest, the summary and /stats all show this."""
    plan = standing.plan
    if plan.exams:
        return exam_news.given_up(standing)
    why, allowance = _why(standing), plan.allowance
    if not allowance:
        may_follow = plan.extra and not (plan.reason is Reason.BACKLOG and standing.due)
        if may_follow or standing.introduced:
            # Translators: {reason} is a whole clause, such as "you are on a break".
            return _("No new cards in today's plan: {reason}.", reason=why)
        # Translators: {reason} is a whole clause, such as "you are on a break".
        return _("No new cards today: {reason}.", reason=why)
    in_all = standing.new_left + standing.introduced
    if in_all >= allowance:
        # Translators: {n} counts new cards. {reason} is a whole clause, such as "you are just starting and 3 are due".
        return ngettext("{n} new today: {reason}.", "{n} new today: {reason}.", allowance, reason=why)
    # Translators: {n} counts new cards. {reason} is a whole clause, such as "you are just starting and 3 are due".
    room = ngettext("Room for {n} new today: {reason}.", "Room for {n} new today: {reason}.", allowance, reason=why)
    if not standing.kept_back:
        return room
    # Translators: "that" is the number of new cards today.
    return f"{room} " + _("Your decks' limits bring that down to {number}.", number=in_all)


def pace(plan: Plan) -> str | None:
    """Say where the pace comes from, so that the learner can check it."""
    if not plan.usual_days:
        return None
    usual = ngettext("Your pace is {n} review a day.", "Your pace is {n} reviews a day.", plan.usual)
    if plan.usual_days == 1:
        # Translators: "That" is the learner's pace.
        return f"{usual} " + _("That is from your only day of study so far.")
    # Translators: "That" is the learner's pace.
    return f"{usual} " + ngettext(
        "That is the average of your last {n} day of study before today.",
        "That is the average of your last {n} days of study before today.",
        plan.usual_days,
    )


def catching_up(standing: Standing) -> str | None:
    plan = standing.plan
    if plan.portion >= plan.due or standing.due <= standing.portion_left:
        return None
    if plan.exams and plan.exams.reviews_put_off:
        return None
    # Translators: {n} counts the cards to review today, out of a larger backlog.
    portion = ngettext("Today's portion is {n}.", "Today's portion is {n}.", plan.portion)
    if (days := max(plan.catch_up_days, 1)) < 28:
        return f"{portion} " + ngettext(
            "At that rate you catch up in about {n} day, and nothing is reset.",
            "At that rate you catch up in about {n} days, and nothing is reset.",
            days,
        )
    return f"{portion} " + ngettext(
        "At that rate you catch up in about {n} week, and nothing is reset.",
        "At that rate you catch up in about {n} weeks, and nothing is reset.",
        round(days / 7),
    )


def siblings_held(standing: Standing) -> str | None:
    """Account for the cards that the counts of due cards leave out."""
    if not standing.held:
        return None
    held = ngettext(
        "{n} more card is due, {total} in all, but it waits.",
        "{n} more cards are due, {total} in all, but they wait.",
        standing.held,
        total=standing.due + standing.held,
    )
    return f"{held} {related_cards_apart()}"


def related_cards_apart() -> str:
    return _("I show related cards, such as a word and its reverse, on different days.")


def paused(pause: Pause | None, today: Day) -> str | None:
    if pause is None:
        return None
    if not pause.return_day:
        return _("⏸ Paused until you /resume.")
    # Translators: {day} is "tomorrow" or a date, such as "Mon 2 Mar".
    return _("⏸ Paused until {day}.", day=day_name(pause.return_day, today))


def due_count(cards: int) -> str:
    # Translators: an item of a list. It counts the cards that it is time to review.
    return npgettext("cards", "{n} due", "{n} due", cards)


def whole_minutes(seconds: float) -> int:
    return max(1, round(seconds / 60))


def _why(standing: Standing) -> str:
    """Give the reason as clauses that stand by themselves, since one message can agree with only one number."""
    plan = standing.plan
    if plan.reason in _SIMPLE_REASONS:
        return _(_SIMPLE_REASONS[plan.reason])
    pace, due = _habit(plan), _due_at_start(standing)
    if plan.reason is Reason.FORECAST:
        # Translators: {pace} and {due} are whole clauses: "you do about 20 reviews a day", "5 are due".
        # "More" is more new cards.
        return _("{pace}, {due}, and more would crowd the coming weeks", pace=pace, due=due)
    if plan.reason is Reason.BACKLOG:
        # Translators: {pace} and {due} are whole clauses: "you do about 20 reviews a day", "50 are due".
        return _("{pace} and {due}, so those come first", pace=pace, due=due)
    # Translators: {pace} and {due} are whole clauses: "you do about 20 reviews a day", "5 are due".
    return _("{pace} and {due}", pace=pace, due=due)


def _habit(plan: Plan) -> str:
    if plan.reason is Reason.BUDGET:
        # Translators: a clause in the reason for today's new cards. The learner has chosen so many minutes a day.
        return ngettext(
            "your minutes a day fit about {n} review", "your minutes a day fit about {n} reviews", round(plan.capacity)
        )
    if plan.usual:
        # Translators: a clause in the reason for today's new cards.
        return ngettext("you do about {n} review a day", "you do about {n} reviews a day", plan.usual)
    # Translators: a clause in the reason for today's new cards.
    return _("you are just starting")


def _due_at_start(standing: Standing) -> str:
    due = standing.plan.due
    if standing.due != due:
        # Translators: a clause. It counts the cards that were to be reviewed at the start of the day.
        return ngettext("{n} was due", "{n} were due", due) if due else _("nothing was due")
    # Translators: a clause. It counts the cards that it is time to review.
    return ngettext("{n} is due", "{n} are due", due) if due else _("nothing is due")
