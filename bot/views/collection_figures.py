"""The paragraphs of /stats that count cards and reviews."""

from bot.content.text import Text, bold, italic, styled
from bot.language.translation import ENGLISH, _, ngettext, number, pgettext, spoken
from bot.model.cards import STRONG_STABILITY, Card
from bot.model.stats import Census, Stats
from bot.views import exam_news
from bot.views.card_words import label
from bot.views.layout import lines
from bot.views.summary import WEEK
from bot.views.wording import dated, percent

_MONTH = 30
_BAR = 12


def figure(count: int) -> str:
    """Write a count for a labelled line. The English lines are a released format, which has no separators."""
    return str(count) if spoken() == ENGLISH else number(count)


def card_name(card: Card) -> str:
    return label(card.content, card.ordinal, 36)


def remembered(census: Census) -> Text:
    if not (cards := round(census.remembered)):
        return bold(_("Cards remembered: none yet"))
    return bold(ngettext("You remember about {n} card now.", "You remember about {n} cards now.", cards))


def overview(facts: Stats) -> Text:
    census, standing = facts.census, facts.standing
    return lines(
        bold(facts.name or _("Your cards")),
        _("Total cards: {cards}", cards=figure(census.total)),
        _("Due today: {cards}", cards=figure(standing.due)),
        _("Overdue: {cards}", cards=figure(standing.overdue)),
        # Translators: new cards that have never been shown.
        _("Waiting: {cards}", cards=figure(standing.waiting)),
        _("Suspended: {cards}", cards=figure(census.suspended)) if census.suspended else None,
        _("In paused decks: {cards}", cards=figure(facts.paused)) if facts.paused else None,
        _("Reviews today: {reviews}", reviews=figure(facts.reviews_today)),
        # Translators: days of study in a row.
        ngettext("Streak: {n} day", "Streak: {n} days", facts.streak),
        *_retention(facts),
        # Translators: explains the line "Waiting: 12", so use the same word.
        italic(_("Waiting cards are new ones that you have not seen yet.")) if standing.waiting else None,
    )


def upcoming(facts: Stats) -> Text:
    coming, standing = facts.upcoming, facts.standing
    tomorrow, week = figure(coming.between(1, 1)), figure(coming.between(2, WEEK))
    month, later = figure(coming.between(WEEK + 1, _MONTH)), figure(coming.between(_MONTH + 1))
    return lines(
        bold(pgettext("reviews", "Upcoming")),
        _("Tomorrow: {tomorrow} · Rest of this week: {week}", tomorrow=tomorrow, week=week),
        _("Rest of this month: {month} · Later: {later}", month=month, later=later),
        _forecast(facts) if coming.days or not standing.plan.exams else None,
        exam_news.not_counted(standing),
    )


def maturity(census: Census) -> Text:
    return lines(
        # Translators: cards are grouped by how many times each has been reviewed.
        bold(_("Maturity, by reviews")),
        _("New (0): {new} · Learning (1–3): {learning}", new=figure(census.new), learning=figure(census.learning)),
        _(
            "Established (4–10): {established} · Mature (11+): {mature}",
            established=figure(census.established),
            mature=figure(census.mature),
        ),
    )


def strength(facts: Stats) -> Text:
    census, easiest, hardest = facts.census, facts.easiest, facts.hardest
    return lines(
        bold(_("Strong and weak cards")),
        # Translators: cards that will be remembered for more than so many days.
        _("Strong (stability over {days}d): {cards}", days=STRONG_STABILITY, cards=figure(census.strong)),
        # Translators: cards that have been forgotten at least once.
        _("Struggling (any lapse): {cards}", cards=figure(census.struggling)),
        _("Easiest: {card}", card=card_name(easiest)) if easiest else None,
        _("Hardest: {card}", card=card_name(hardest)) if hardest and hardest != easiest else None,
        italic(_("Stability is how long a memory lasts. A lapse is forgetting a card that you had learnt.")),
    )


def _retention(facts: Stats) -> tuple[Text | str, ...]:
    if not facts.tested:
        # Translators: retention is the share of reviews in which the learner remembered the card.
        return (_("Retention: not measured yet"),)
    share = percent(facts.recalled / facts.tested)
    # Translators: the learner remembered the card in {percent} of {n} reviews.
    measured = ngettext(
        "Retention: {percent} of {n} in 30 days", "Retention: {percent} of {n} in 30 days", facts.tested, percent=share
    )
    meaning = _("Retention is how often you remembered a card when it came back.")
    if facts.own_targets and not facts.standing.plan.exams:
        meaning += " " + _(
            "It is measured when a card is at its weakest, and I let hard cards wait longer to save you time. "
            "About 80% is normal, and means that you know over 90% of your cards."
        )
    return measured, italic(meaning)


def _forecast(facts: Stats) -> Text:
    counts = {dated(facts.today + ahead, "EEE"): facts.upcoming.days.get(ahead, 0) for ahead in range(1, WEEK + 1)}
    most, width = max(_BAR, *counts.values()), max(map(len, counts))
    rows = (f"{day.ljust(width)} {'▇' * -(-due * _BAR // most) or '·'} {figure(due)}" for day, due in counts.items())
    return styled("pre", "\n".join(rows))
