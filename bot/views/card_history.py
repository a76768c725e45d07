"""A card's past reviews, and the figures that its schedule rests on."""

from collections.abc import Sequence

from bot.content.drafts import PastReview
from bot.content.text import Text, bold, italic
from bot.language.translation import _, ngettext, number
from bot.model.cards import Card
from bot.model.conversation import Screen, Verb
from bot.views.card_words import label
from bot.views.layout import button, lines, screen
from bot.views.wording import day_name, interval, rating_name, stability, status
from srs.model import CardState, Day, Phase

_SHOWN = 25


def history(card: Card, origin: int, reviews: Sequence[PastReview], today: Day) -> Screen:
    state, earlier = card.state, len(reviews) - _SHOWN
    rows = [_row(review, today, is_first=not place) for place, review in enumerate(reviews)]
    # Translators: below a list of a card's latest reviews.
    more = ngettext("…and {n} earlier", "…and {n} earlier", earlier) if earlier > 0 else None
    totals = (
        ngettext("{n} review", "{n} reviews", state.reviews),
        # Translators: how often the learner forgot this card after having learnt it.
        ngettext("forgotten {n} time", "forgotten {n} times", state.lapses) if state.lapses else None,
        status(card, today),
    )
    return screen(
        bold(label(card.content, card.ordinal)),
        lines(*reversed(rows[-_SHOWN:]), more) or _("No reviews yet."),
        " · ".join(filter(None, totals)),
        _memory(state),
        buttons=[button(_("‹ Back"), Verb.CARD, card.id, origin)],
    )


def _row(review: PastReview, today: Day, is_first: bool) -> str:
    day, rating, wait = day_name(review.day, today), rating_name(review.rating), interval(review.interval)
    if review.phase is Phase.NEW and not is_first:
        # Translators: a past review of a card that had been reset, such as "today: Good → 3d (as new)".
        return _("{day}: {rating} → {interval} (as new)", day=day, rating=rating, interval=wait)
    # Translators: a past review, such as "today: Good → 3d".
    return _("{day}: {rating} → {interval}", day=day, rating=rating, interval=wait)


def _memory(state: CardState) -> Text | None:
    if state.memory is None:
        return None
    figures = _(
        "Stability {stability} · difficulty {difficulty} · ease {ease}",
        stability=stability(state.memory.stability),
        difficulty=number(state.memory.difficulty, 1),
        ease=number(state.ease / 1000, 2),
    )
    meaning = _(
        "Stability is how many days pass before your chance of recalling it falls to 90%. Difficulty runs from 1 to "
        "10. Ease is how many times longer each wait gets, if you choose SM-2 in /settings."
    )
    return lines(figures, italic(meaning))
