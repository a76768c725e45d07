"""What a rating did to its card."""

from bot.language.translation import _, ngettext, number, pgettext
from bot.model.session import RECHECK_HOURS, Rated
from bot.views.wording import interval, rating_name, stability
from srs.model import Algorithm, CardState, Day, Rating

_YEAR = 365


def effect(rated: Rated, today: Day) -> str:
    said = _when_it_returns(rated, today)
    if rated.rating is Rating.AGAIN:
        said += " " + _("Forgetting is normal.")
    return f"{said}\n{_figures(rated)}" if rated.shows_figures else said


def _when_it_returns(rated: Rated, today: Day) -> str:
    rating, days = rating_name(rated.rating), (rated.after.due or today) - today
    if rated.recheck:
        # Translators: {rating} is the name of a rating button, such as Good.
        return ngettext(
            "{rating}: that card returns for a re-check in {n} hour.",
            "{rating}: that card returns for a re-check in {n} hours.",
            RECHECK_HOURS,
            rating=rating,
        )
    if days <= 0:
        # Translators: {rating} is the name of a rating button. The card that was just rated is asked again today.
        return _("{rating}: that card returns soon.", rating=rating)
    if days == 1:
        return _("{rating}: that card returns tomorrow.", rating=rating)
    if days < 2 * _YEAR:
        return ngettext(
            "{rating}: that card returns in {n} day.", "{rating}: that card returns in {n} days.", days, rating=rating
        )
    return ngettext(
        "{rating}: that card returns in about {n} year.",
        "{rating}: that card returns in about {n} years.",
        round(days / _YEAR),
        rating=rating,
    )


def _figures(rated: Rated) -> str:
    after = rated.after
    # Translators: the wait between a card's reviews, before and after a rating, such as "3d → 8d".
    change = _("Interval: {before} → {after}", before=_wait(rated.before), after=_wait(after))
    if rated.algorithm is Algorithm.FSRS and after.memory:
        # Translators: the FSRS algorithm's term for how long a memory lasts. {days} is such as "2.3d".
        return f"{change} · " + _("stability {days}", days=stability(after.memory.stability))
    # Translators: the SM-2 algorithm's term for how fast a card's intervals grow. {factor} is such as 2.50.
    return f"{change} · " + _("ease {factor}", factor=number(after.ease / 1000, 2))


def _wait(state: CardState) -> str:
    if state.due is None or state.last_day is None:
        return pgettext("a card is", "new")
    return interval(state.due - state.last_day)
