"""What there is to say when a review finds no card to show."""

from bot.content.text import Text, bold
from bot.language.translation import _, ngettext
from bot.model.cards import Scope
from bot.model.session import Summary
from bot.model.standing import SetAside
from bot.views.layout import lines
from bot.views.wording import day_name


def nothing_due(end: Summary) -> Text:
    standing, scope = end.standing, end.session.wish.scope
    if end.set_aside:
        return _all_set_aside(end.set_aside, scope)
    if standing.due or standing.left:
        return bold(_("Ready for the next round") if standing.left else _("Today's portion is done"))
    if not (end.upcoming.days or standing.waiting or scope.name or standing.exams):
        return lines(bold(_("Nothing to review yet")), _("Make a card with /add question | answer, or send me a file."))
    soonest = min(end.upcoming.days, default=None)
    return lines(
        bold(_heading(scope.name, done=not (end.day.left or end.day.due))),
        # Translators: {day} is "tomorrow" or a date, such as "Mon 2 Mar".
        _("The next card is due {day}.", day=day_name(end.today + soonest, end.today)) if soonest else None,
    )


def _heading(name: str, done: bool) -> str:
    if not name:
        return _("Nothing due: you are done for today") if done else _("Nothing due")
    if done:
        # Translators: {name} is a deck or a tag.
        return _("Nothing due in {name}: you are done for today", name=name)
    # Translators: {name} is a deck or a tag.
    return _("Nothing due in {name}", name=name)


def _all_set_aside(cards: SetAside, scope: Scope) -> Text:
    suspended, paused = cards.suspended, cards.paused
    return lines(
        bold(_part_set_aside(cards, scope) if scope.name else _everything_set_aside(cards)),
        ngettext("You can bring back the {n} suspended card.", "You can bring back the {n} suspended cards.", suspended)
        if suspended
        else None,
        ngettext("Resume in /decks to bring back {n} card.", "Resume in /decks to bring back {n} cards.", paused)
        if paused
        else None,
    )


def _part_set_aside(cards: SetAside, scope: Scope) -> str:
    if not cards.paused:
        # Translators: {name} is a deck or a tag.
        return _("Every card in {name} is suspended.", name=scope.name)
    if cards.suspended:
        # Translators: {name} is a deck or a tag.
        return _("Every card in {name} is suspended or paused.", name=scope.name)
    if scope.decks:
        return _("{deck} is paused.", deck=scope.name)
    return _("Every card in {tag} is in a paused deck.", tag=scope.name)


def _everything_set_aside(cards: SetAside) -> str:
    if not cards.paused:
        return _("All of your cards are suspended.")
    if cards.suspended:
        return _("All your cards are suspended or paused.")
    return _("All of your cards are in paused decks.")
