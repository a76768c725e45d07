"""Numbers, dates and intervals, as every screen writes them."""

from datetime import date

from bot.content import tags as tag_names
from bot.language.translation import N_, _, ngettext, number, pgettext, spoken
from bot.model.cards import Card
from srs.model import Day, Rating

FLAGS = ("", "🔴", "🟠", "🟢", "🔵", "🩷", "🩵", "🟣")  # by Anki's numbers
_NEAR_DAYS = {-1: N_("yesterday"), 0: N_("today"), 1: N_("tomorrow")}
_SHORT_LINE = 32  # characters, which fit across a phone


# English: the views use `ngettext`, and this stays for programs that call it.
def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


# English: as `count`.
def are(number: int, past: bool = False) -> str:
    one, several = ("was", "were") if past else ("is", "are")
    return f"{number:,} {one if number == 1 else several}"


def card_count(n: int) -> str:
    """Count cards for a list or a label. A sentence that counts them needs its own `ngettext`."""
    return ngettext("{n} card", "{n} cards", n)


def with_colon(name: str) -> str:
    # Translators: a name before what it stands for, as in "Spanish: 12 cards".
    return _("{name}:", name=name)


def percent(share: float, decimals: int = 0) -> str:
    # Translators: a percentage, such as 85%.
    return _("{number}%", number=number(100 * share, decimals))


def interval(days: int) -> str:
    if days <= 0:
        # Translators: on a rating button: the card returns within this review. Keep it short.
        return pgettext("interval", "soon")
    if days < 365:
        # Translators: days, on a rating button. Keep it short.
        return pgettext("interval", "{days}d", days=days)
    # Translators: years, such as 1.5, on a rating button. Keep it short.
    return pgettext("interval", "{years}y", years=number(days / 365, 1))


def stability(days: float) -> str:
    if days < 0.1:
        return pgettext("interval", "under {days}d", days=number(0.1, 1))
    return pgettext("interval", "{days}d", days=number(days, 1))


def day_name(day: Day, today: Day) -> str:
    """Name a day: "tomorrow", "Mon 2 Mar" or "2 Mar 2027"."""
    if near := _NEAR_DAYS.get(day - today):
        return _(near)
    if abs(day - today) < 180:
        # Translators: a date within half a year, as a CLDR pattern.
        return dated(day, pgettext("date pattern", "EEE d MMM"))
    # Translators: a date with its year, as a CLDR pattern.
    return dated(day, pgettext("date pattern", "d MMM y"))


def dated(day: Day, pattern: str) -> str:
    from babel.dates import format_date  # 6 MB, which an idle bot does not need

    return format_date(date.fromordinal(day), pattern, spoken())


def minutes(seconds: float) -> str:
    return ngettext("about {n} minute", "about {n} minutes", max(1, round(seconds / 60)))


def rating_name(rating: Rating) -> str:
    if rating is Rating.AGAIN:
        return pgettext("rating", "Again")
    if rating is Rating.HARD:
        return pgettext("rating", "Hard")
    return pgettext("rating", "Good") if rating is Rating.GOOD else pgettext("rating", "Easy")


def tag_line(tags: tuple[str, ...], most: int = 5) -> str:
    return " ".join(f"#{tag}" for tag in tags[:most]) + (" …" if len(tags) > most else "")


def short_tag_line(tags: tuple[str, ...], length: int = _SHORT_LINE) -> str:
    """Print as many tags as fit in one line, a long one by its last parts, and count the others."""
    shown: list[str] = []
    for tag in tags:
        printed = f"#{tag_names.cut(tag, length - (1 if len(tags) == 1 else len(f'# +{len(tags)}')))}"
        others = len(tags) - len(shown) - 1
        if shown and len(" ".join([*shown, printed, f"+{others}" * bool(others)]).rstrip()) > length:
            return " ".join([*shown, f"+{others + 1}"])
        shown.append(printed)
    return " ".join(shown)


def status(card: Card, today: Day) -> str:
    if card.suspended:
        return pgettext("a card is", "suspended")
    if card.state.due is None:
        return pgettext("a card is", "waiting")
    return pgettext("a card is", "due {day}", day=day_name(card.state.due, today))
