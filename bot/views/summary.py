"""The end of a round, and what there is to say when nothing is due."""

from dataclasses import replace

from bot.content.text import Text, bold
from bot.model.conversation import Button, Screen, Verb
from bot.model.session import Mode, Summary
from bot.views import pacing, review
from bot.views.layout import button, lines, screen
from bot.views.wording import are, count, day_name, rating_name
from srs.model import Rating

WEEK = 7


def summary(end: Summary) -> Screen:
    session, standing = end.session, end.standing
    learn_more = end.can_learn_more and not standing.left
    result = screen(
        *review.news(session, end.previous, end.today),
        _work_done(end) if end.cards else _nothing_due(end),
        lines(_remaining(end), pacing.catching_up(standing)),
        _coming(end),
        lines(
            _waiting(end),
            pacing.reason(standing) if end.cards or standing.waiting else None,
            pacing.paused(standing.pause, end.today),
        ),
        buttons=[
            _continue(end),
            (
                review.undo_button(session) if end.cards else None,
                button("Learn more", Verb.LEARN_MORE) if learn_more else None,
            ),
        ],
    )
    refused = button("", Verb.UNSHOWABLE, session.id, session.turn) if end.previous else None
    return replace(result, live=True, if_refused=refused)


def _work_done(end: Summary) -> Text:
    return lines(
        bold(f"Round done: {count(end.cards, 'card')} reviewed"),
        " · ".join(f"{rating_name(rating)} {end.ratings.get(rating, 0)}" for rating in Rating),
        f"{end.repeated} needed repeats",
    )


def _nothing_due(end: Summary) -> Text:
    standing, scope = end.standing, end.session.wish.scope
    if standing.due or standing.left:
        return bold("Ready for the next round" if standing.left else "Today's portion is done")
    if not (end.upcoming.days or standing.waiting or scope.name):
        return lines(bold("Nothing to review yet"), "Make a card with /add question | answer, or send me a file.")
    soonest = min(end.upcoming.days, default=None)
    return lines(
        bold(f"Nothing due{f' in {scope.name}' if scope.name else ''}: you are done for today"),
        f"The next card is due {day_name(end.today + soonest, end.today)}." if soonest else None,
    )


def _remaining(end: Summary) -> str | None:
    standing = end.standing
    if standing.left:
        kinds = ((standing.portion_left, "due"), (standing.new_left, "new"))
        return f"{standing.left:,} more today: {', '.join(f'{number:,} {kind}' for number, kind in kinds if number)}."
    if standing.due:
        return f"That is enough for today. {are(standing.due)} still due, and can wait."
    return "You are done for today. 🎉" if end.cards else None


def _waiting(end: Summary) -> str | None:
    if not end.standing.waiting:
        return None
    held = "" if end.can_learn_more else " for tomorrow: skipped, or a sibling was shown today"
    return f"{count(end.standing.waiting, 'new card')} waiting{held}."


def _coming(end: Summary) -> str | None:
    coming = end.upcoming
    if not coming.days:
        return None
    tomorrow, week, later = coming.between(1, 1), coming.between(2, WEEK), coming.between(WEEK + 1)
    return f"Due tomorrow: {tomorrow:,}\nRest of this week: {week:,} · Later: {later:,}"


def _continue(end: Summary) -> Button | None:
    if end.standing.left or (end.cards and end.session.wish.mode is Mode.DEEP and end.standing.due):
        return button("Continue", Verb.CONTINUE, colour="primary")
    return button("Continue", Verb.CATCH_UP) if end.standing.due else None
