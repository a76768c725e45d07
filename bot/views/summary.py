"""The end of a round, and what there is to say when nothing is due."""

from dataclasses import replace

from bot.content.text import Text, bold, italic
from bot.language.translation import _, ngettext, npgettext, number, pgettext
from bot.model.conversation import Asked, Button, Screen, Verb
from bot.model.session import Mode, Summary
from bot.views import exam_news, pacing, review
from bot.views.layout import Row, ask, button, lines, screen
from bot.views.nothing_due import nothing_due
from bot.views.settings import UNSET
from bot.views.wording import rating_name
from srs.forecast import ANSWERS_IN_FIRST_MONTH
from srs.model import Rating

WEEK = 7
_MINUTES_TO_CHOOSE = (10, 15, 20, 30)


def summary(end: Summary, note: str = "") -> Screen:
    session, day = end.session, end.day
    invitation, learn_more = exam_news.offer(day) if day.picked.offered else _more_new_cards(end)
    question, choices = _minutes_question(session.long_day_seconds)
    result = screen(
        *review.news(session, end.previous, end.today),
        italic(note),
        _work_done(end) if end.cards else nothing_due(end),
        lines(_remaining(end), pacing.catching_up(day)),
        _coming(end),
        None if day.left else exam_news.of_day(day),
        lines(
            _waiting(end),
            pacing.reason_if_it_matters(day) if end.cards or end.standing.waiting else None,
            # Translators: {n} counts today's new cards.
            ngettext("You have started {n} in all.", "You have started {n} in all.", day.introduced)
            if day.introduced > day.plan.allowance and not day.plan.exams
            else None,
            pacing.paused(day.pause, end.today),
        ),
        invitation,
        question,
        buttons=[
            button(_("Unsuspend or change them…"), Verb.SELECT, -session.id)
            if end.set_aside and end.set_aside.suspended and not end.cards
            else None,
            _continue(end),
            learn_more,
            # Translators: a button that reviews cards before they are due.
            button(_("Review ahead"), Verb.REVIEW_AHEAD) if end.can_review_ahead else None,
            *(() if day.left else exam_news.shelve_buttons(day)),
            *choices,
            review.undo_button(session) if end.cards else None,
        ],
        asks=ask(Asked.MINUTES) if question else None,
    )
    refused = button("", Verb.UNSHOWABLE, session.id, session.turn) if end.previous else None
    return replace(result, live=True, if_refused=refused)


def minutes_saved(chosen: int | None) -> str:
    if chosen is None:
        return _("I will go on following your pace. /settings can set minutes a day later.")
    return ngettext(
        "I will plan for {n} minute a day. /settings changes that.",
        "I will plan for {n} minutes a day. /settings changes that.",
        chosen,
    )


def _work_done(end: Summary) -> Text:
    return lines(
        bold(ngettext("Round done: {n} card reviewed", "Round done: {n} cards reviewed", end.cards)),
        " · ".join(f"{rating_name(rating)} {number(end.ratings.get(rating, 0))}" for rating in Rating),
        ngettext("{n} card needed another try.", "{n} cards needed another try.", end.repeated)
        if end.repeated
        else None,
    )


def _remaining(end: Summary) -> str | None:
    """Say what is left of the whole day, whatever part of the collection the round covered."""
    here, day, name = end.standing, end.day, end.session.wish.scope.name
    if day.left:
        due = pacing.due_count(day.portion_left) if day.portion_left else None
        new = npgettext("cards", "{n} new", "{n} new", day.new_left) if day.new_left else None
        kinds = ", ".join(filter(None, (due, new)))
        # Translators: {n} counts cards. {kinds} is a list, such as "10 due, 3 new".
        left = ngettext("{n} more today: {kinds}.", "{n} more today: {kinds}.", day.left, kinds=kinds)
        if here.left >= day.left:
            return left
        if not here.left:
            # Translators: none of today's cards. {name} is a deck or a tag.
            return f"{left} " + _("None is in {name}.", name=name)
        # Translators: "those" are today's cards. {name} is a deck or a tag.
        return f"{left} " + ngettext(
            "Of those, {n} is in {name}.", "Of those, {n} are in {name}.", here.left, name=name
        )
    if day.due:
        # Translators: {n} counts cards.
        return ngettext(
            "That is enough for today. {n} is still due, and can wait.",
            "That is enough for today. {n} are still due, and can wait.",
            day.due,
        )
    return _("You are done for today. 🎉") if end.cards else None


def _more_new_cards(end: Summary) -> tuple[str | None, Button | None]:
    """Offer what the coming weeks can bear. Beyond that, say what going on would cost."""
    if end.on_offer:
        room = ngettext(
            "If you have time, the coming weeks have room for {n} more new card.",
            "If you have time, the coming weeks have room for {n} more new cards.",
            end.on_offer,
        )
        return room, button(_("Learn more cards ({number})", number=end.on_offer), Verb.TAKE_OFFER)
    if not end.can_learn_more or end.standing.left:
        return None, None
    answers = round(end.to_learn * ANSWERS_IN_FIRST_MONTH)
    minutes = pacing.whole_minutes(answers * end.day.seconds_per_answer)
    cost = (
        ngettext("You can still learn {n} more card.", "You can still learn {n} more cards.", end.to_learn),
        ngettext(
            "That would add about {n} review to the coming month.",
            "That would add about {n} reviews to the coming month.",
            answers,
        ),
        # Translators: "They" are the added reviews.
        ngettext("They would take about {n} minute in all.", "They would take about {n} minutes in all.", minutes),
    )
    return " ".join(cost), button(pgettext("start more new cards", "Learn more"), Verb.LEARN_MORE)


def _minutes_question(seconds: int | None) -> tuple[Text | None, list[Row]]:
    if seconds is None:
        return None, []
    question = lines(
        bold(_("How many minutes a day do you want to give?")),
        ngettext(
            "A day now takes you up to {n} minute. Tap or type a number, and I will fit each day to it.",
            "A day now takes you up to {n} minutes. Tap or type a number, and I will fit each day to it.",
            round(seconds / 60),
        ),
    )
    choices = [button(_("{minutes} min", minutes=each), Verb.GIVE_MINUTES, each) for each in _MINUTES_TO_CHOOSE]
    return question, [choices, button(_("No limit"), Verb.GIVE_MINUTES, UNSET)]


def _waiting(end: Summary) -> str | None:
    if not end.standing.waiting:
        return None
    waiting = ngettext("{n} new card waiting.", "{n} new cards waiting.", end.standing.waiting)
    if end.can_learn_more:
        return waiting
    if end.standing.kept_back:
        return f"{waiting} " + _("Your decks' limits keep them back; /decks changes them.")
    return ngettext(
        "{n} new card waiting for tomorrow: you skipped it, or saw a related card today.",
        "{n} new cards waiting for tomorrow: you skipped them, or saw related cards today.",
        end.standing.waiting,
    )


def _coming(end: Summary) -> str | None:
    coming = end.upcoming
    if not coming.days or end.day.plan.exams:  # exam cards have no dates to count by
        return None
    tomorrow, week, later = coming.between(1, 1), coming.between(2, WEEK), coming.between(WEEK + 1)
    return "\n".join(
        (
            _("Due tomorrow: {cards}", cards=tomorrow),
            _("Rest of this week: {week} · Later: {later}", week=week, later=later),
        )
    )


def _continue(end: Summary) -> Button | None:
    if end.standing.left or (end.cards and end.session.wish.mode is Mode.DEEP and end.standing.due):
        return button(_("Continue"), Verb.CONTINUE, colour="primary")
    if end.day.left:
        return button(_("Continue"), Verb.REVIEW, colour="primary")
    return button(_("Continue"), Verb.CATCH_UP) if end.day.due else None
