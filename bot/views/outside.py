"""/rate: a review that was done elsewhere."""

from collections.abc import Sequence

from bot.content.labels import shorten
from bot.content.text import bold, code
from bot.language.translation import _
from bot.model.cards import FROM_NOWHERE, Card
from bot.model.conversation import Screen, Verb
from bot.model.session import Rated
from bot.views import review
from bot.views.card_words import label
from bot.views.effects import effect
from bot.views.layout import button, lines, screen
from bot.views.wording import rating_name
from srs.model import Day, Rating


def usage() -> str:
    return _("Name a card and rate it, as in /rate binary search 3. Ratings are 1 Again, 2 Hard, 3 Good and 4 Easy.")


def recorded(card: Card, rated: Rated, review_id: int, today: Day) -> Screen:
    advice, choices = review.leech(card, FROM_NOWHERE) if rated.leech else ([], [])
    return screen(
        lines(bold(_("Recorded: {card}", card=label(card.content, card.ordinal))), effect(rated, today)),
        *advice,
        buttons=[*choices, button(_("Undo"), Verb.UNRATE, card.id, review_id)],
    )


def candidates(name: str, rating: Rating, cards: Sequence[Card], pending_id: int) -> Screen:
    return screen(
        # Translators: {rating} is the name of a rating button, such as Good.
        _("Which card is “{name}”? I will record {rating} for it.", name=shorten(name, 80), rating=rating_name(rating)),
        buttons=[
            *(button(label(card.content, card.ordinal, 40), Verb.RATE_CHOSEN, pending_id, card.id) for card in cards),
            button(_("Cancel"), Verb.DROP, pending_id),
        ],
    )


def no_such_card(name: str) -> str:
    return _("I found no card called “{name}”, so nothing was recorded. Try /find.", name=shorten(name, 80))


def no_rating(name: str) -> Screen:
    return screen(
        _("How did it go? Nothing is recorded until you give a rating: 1 Again, 2 Hard, 3 Good or 4 Easy."),
        code(f"/rate {shorten(name, 80)} 3"),
    )


def undone(card: Card, rating: Rating) -> Screen:
    # Translators: {rating} is the name of the rating button that was taken back, such as Good.
    return screen(_("Undid {rating} for “{card}”.", rating=rating_name(rating), card=label(card.content, card.ordinal)))


def already_undone() -> str:
    return _("That rating is already undone, or can no longer be.")
