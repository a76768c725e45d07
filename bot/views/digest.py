"""The daily digest."""

from bot.content.text import bold
from bot.language.translation import _, ngettext
from bot.language.zone_names import zone_label
from bot.model.conversation import Screen, Verb
from bot.model.standing import Standing
from bot.model.user import Setting
from bot.views import exam_news, pacing
from bot.views.layout import button, lines, screen


def digest(standing: Standing, assumed_zone: str | None) -> Screen:
    invitation, more = exam_news.offer(standing)
    if not standing.left:  # it is sent only because an exam is near, or just over
        return screen(exam_news.of_day(standing), invitation, buttons=[more, *exam_news.shelve_buttons(standing)])
    return screen(
        lines(
            bold(_heading(standing)),
            ngettext(
                "It should take about {n} minute.",
                "It should take about {n} minutes.",
                pacing.whole_minutes(standing.seconds_left),
            ),
        ),
        exam_news.of_day(standing),
        lines(pacing.reason_if_it_matters(standing), pacing.catching_up(standing), pacing.siblings_held(standing)),
        _("I am assuming your time zone is {zone}.", zone=zone_label(assumed_zone)) if assumed_zone else None,
        buttons=[
            button(_("Start review"), Verb.REVIEW, colour="primary"),
            more,
            *exam_news.shelve_buttons(standing),
            button(_("Change time zone"), Verb.SETTING, Setting.ZONE, True) if assumed_zone else None,
        ],
    )


def _heading(standing: Standing) -> str:
    new = ngettext("{n} new card", "{n} new cards", standing.new_left) if standing.new_left else _("no new cards")
    cards = f"{pacing.due_count(standing.portion_left)}, {new}"
    if standing.introduced:
        # Translators: {cards} is a list, such as "10 due, 3 new cards".
        return _("📚 Left today: {cards}", cards=cards)
    # Translators: {cards} is a list, such as "10 due, 3 new cards".
    return _("📚 Today: {cards}", cards=cards)
