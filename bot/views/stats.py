"""/stats and /due."""

from math import ceil

from bot.content.labels import shorten
from bot.content.text import bold
from bot.language.translation import _, ngettext
from bot.model.cards import Card
from bot.model.conversation import Button, Screen, Verb
from bot.model.standing import Standing, Upcoming
from bot.model.stats import PAGE_SIZE, Page, Stats
from bot.views import collection_figures as figures
from bot.views import exam_news, pacing
from bot.views.layout import button, lines, pager, screen
from bot.views.wording import day_name
from srs.model import Day


def stats(facts: Stats, scope_id: int = 0) -> Screen:
    standing = facts.standing
    return screen(
        figures.remembered(facts.census),
        figures.overview(facts),
        exam_news.of_day(standing),
        pacing.siblings_held(standing),
        lines(*_plan(standing, whole=not scope_id), pacing.paused(standing.pause, facts.today)),
        figures.upcoming(facts),
        figures.maturity(facts.census),
        figures.strength(facts),
        buttons=[
            _start_review(standing, scope_id),
            *exam_news.shelve_buttons(standing),
            button(_("All cards"), Verb.STATS, 0)
            if scope_id
            else (button(_("Charts"), Verb.CHARTS), button(_("Details"), Verb.DETAILS)),
        ],
    )


def due_list(
    page: Page,
    standing: Standing,
    coming: Upcoming,
    today: Day,
    until: Day,
    everything: bool,
    name: str = "",
    scope_id: int = 0,
) -> Screen:
    """List due cards: all of them, or those of the deck or tag with that `name` and `scope_id`."""
    ahead = coming.between(1, until - today)
    outlook = None
    if everything:
        outlook = _("Coming later: {cards}", cards=ahead)
    elif until > today:
        outlook = _outlook(standing, ahead, today, until)
    unlisted = _unlisted(ahead - (page.total - standing.due)) if outlook else pacing.siblings_held(standing)
    catching_up = None if scope_id else pacing.catching_up(standing)
    paging = (Verb.DUE_SCOPE, scope_id) if scope_id else (Verb.DUE,)
    return screen(
        lines(
            bold(name),
            bold(_("Due today: {cards}", cards=figures.figure(standing.due))),
            outlook,
            unlisted,
            catching_up,
            exam_news.not_counted(standing) if outlook else None,
        ),
        lines(*(_due_line(card, today) for card in page.cards)) or _("Nothing is due. /due all shows what is coming."),
        _("Page {page} of {pages}", page=page.number + 1, pages=-(-page.total // PAGE_SIZE))
        if page.total > PAGE_SIZE
        else None,
        buttons=[
            pager(page.number, page.total, PAGE_SIZE, *paging, until),
            _start_review(standing, scope_id),
        ],
    )


def not_a_day_or_name(typed: str) -> str:
    # Translators: "spanish" is a deck's name, and "friday" a day. The bot understands both days and "all" translated.
    return _(
        "“{typed}” is not a deck, a tag or a day that is still ahead. "
        "Try /due spanish, /due friday, /due 2027-03-20 or /due all.",
        typed=shorten(typed, 60),
    )


def _outlook(standing: Standing, ahead: int, today: Day, until: Day) -> str:
    daily = ceil((standing.due + ahead) / (until - today + 1))
    minutes = pacing.whole_minutes(daily * standing.seconds_per_answer)
    sentences = (
        # Translators: {n} counts the cards that fall due by then. {day} is "tomorrow" or a date, such as "Mon 2 Mar".
        ngettext("By {day}: {n} more.", "By {day}: {n} more.", ahead, day=day_name(until, today)),
        ngettext("With today's, that is {n} card a day.", "With today's, that is {n} cards a day.", daily),
        ngettext(
            "Allow about {n} minute a day, before second tries and new cards.",
            "Allow about {n} minutes a day, before second tries and new cards.",
            minutes,
        ),
    )
    return " ".join(sentences if daily else sentences[:1])


def _unlisted(cards: int) -> str | None:
    if not cards:
        return None
    waiting = ngettext(
        "{n} card is not listed, and waits until tomorrow: you skipped it, or a related card comes first.",
        "{n} cards are not listed, and wait until tomorrow: you skipped them, or related cards come first.",
        cards,
    )
    return f"{waiting} {pacing.related_cards_apart()}"


def _plan(standing: Standing, whole: bool) -> tuple[str | None, ...]:
    if whole:
        return pacing.reason(standing), pacing.catching_up(standing), pacing.pace(standing.plan)
    room = ngettext(
        "A review of these today has room for {n} new card.",
        "A review of these today has room for {n} new cards.",
        standing.new_left,
    )
    return (room if standing.waiting else None,)


def _start_review(standing: Standing, scope_id: int) -> Button | None:
    if not standing.left:
        return None
    if scope_id:
        return button(_("Start review"), Verb.REVIEW_SCOPE, scope_id, colour="primary")
    return button(_("Start review"), Verb.REVIEW, colour="primary")


def _due_line(card: Card, today: Day) -> str:
    due = card.state.due or today
    when = ngettext("{n} day late", "{n} days late", today - due) if due < today else day_name(due, today)
    priority = {1: _("high priority"), 3: _("low priority")}.get(card.priority)
    return " · ".join(filter(None, (f"• {figures.card_name(card)}", when, priority)))
