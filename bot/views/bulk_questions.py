"""Asking for what a change to many cards needs."""

from collections.abc import Sequence
from dataclasses import replace

from bot.content import tags
from bot.content.labels import shorten
from bot.content.text import bold
from bot.language.translation import _, ngettext, npgettext, number, pgettext
from bot.model.bulk import KEPT_DAYS, TAGS_A_PAGE, Action, Selection, TagCount, Tally
from bot.model.conversation import Asked, Button, Colour, Screen, Verb
from bot.model.stats import DeckLevel
from bot.views import deck_lists
from bot.views.bulk import labels, reach
from bot.views.layout import ask, button, grid, lines, pager, screen

# Buttons carry a position in this list. Each choice is a first and a last day, counted from today.
DAY_CHOICES = ((0, 0), (1, 1), (1, 7), (1, 30))
_TAG_LABEL = 28


def is_cut(tag: str) -> bool:
    return tag.startswith(tags.CUT) or tag.endswith(tags.CUT)


def unclear_tag(tag: str) -> str:
    return _(
        "I cannot tell which tag #{tag} is short for. Send its whole name, which /tags shows.", tag=shorten(tag, 60)
    )


def no_tags() -> str:
    return _("None of these cards has a tag.")


def tag_gone() -> str:
    return _("No card has that tag any more.")


def how_to_tag() -> str:
    # Translators: the examples may be translated. Keep the ::, and put no space in them.
    return _("Send a tag as text, such as cardio or Step1::Cardio.")


def how_to_date() -> str:
    # Translators: the examples are typed. Translate "friday", and keep the others.
    return _("Send a number of days such as 3, a range such as 1-7, or a day to come such as friday or 2027-03-20.")


def deck(selection: Selection, tally: Tally, level: DeckLevel) -> Screen:
    picker = deck_lists.picker(
        ngettext(
            "Move {n} card to which deck? Tap one, or send a name, which may be new.",
            "Move {n} cards to which deck? Tap one, or send a name, which may be new.",
            tally.cards,
        ),
        level,
        lambda text, deck_id, page: button(text, Verb.ASK_MANY, selection.id, Action.MOVE, page, deck_id),
        lambda text, deck_id: _choice(text, selection, Action.MOVE, deck_id),
        "",
        _cancel(selection),
    )
    return replace(picker, prompt=ask(Asked.MANY, selection.id, Action.MOVE))


def tag_to_remove(selection: Selection, found: Sequence[TagCount], page: int, total: int) -> Screen:
    names = {each.name: f"#{tags.cut(each.name, _TAG_LABEL)} ({number(each.cards)})" for each in found}
    return screen(
        lines(
            bold(_("Remove which tag from these cards?")), _("Tap one, or send it. The tags nested under it go too.")
        ),
        lines(*(f"#{each.name}" for each in found if len(each.name) > _TAG_LABEL)),
        buttons=[
            *(_choice(label, selection, Action.REMOVE_TAG, tags.number(name)) for name, label in names.items()),
            pager(page, total, TAGS_A_PAGE, Verb.ASK_MANY, selection.id, Action.REMOVE_TAG),
            _cancel(selection),
        ],
        asks=ask(Asked.MANY, selection.id, Action.REMOVE_TAG),
    )


def other(action: Action, selection: Selection, tally: Tally, latest_review: int) -> Screen:
    """Ask about an action that needs no list of decks or tags."""
    cards, cancel = reach(action, tally), _cancel(selection)
    if action is Action.ADD_TAG:
        request = ngettext("Send the tag to add to {n} card.", "Send the tag to add to {n} cards.", cards)
        return screen(bold(request), how_to_tag(), buttons=[cancel], asks=ask(Asked.MANY, selection.id, action))
    if action is Action.PRIORITY:
        choices = [_choice(_("Priority {level}", level=level), selection, action, level) for level in (1, 2, 3)]
        question = ngettext("Which priority for {n} card?", "Which priority for {n} cards?", cards)
        return screen(bold(question), _("Priority 1 comes first."), buttons=[choices, cancel])
    if action is Action.SET_DUE:
        return _due_day(selection, cards, tally.cards - tally.seen)
    if action is Action.RESET:
        question = ngettext("Reset {n} card?", "Reset {n} cards?", cards)
        return screen(
            lines(bold(question), _("They start again as new cards. Their history stays.")),
            buttons=[(_choice(labels()[action], selection, action, latest_review, "danger"), cancel)],
        )
    return _deletion(selection, cards, tally.with_siblings - tally.cards)


def _due_day(selection: Selection, cards: int, unseen: int) -> Screen:
    choices = [
        _choice(_days(last), selection, Action.SET_DUE, place) for place, (_first, last) in enumerate(DAY_CHOICES)
    ]
    question = ngettext("When should {n} card be due?", "When should {n} cards be due?", cards)
    left_out = ngettext(
        "This leaves out {n} card that you have not seen yet.",
        "This leaves out {n} cards that you have not seen yet.",
        unseen,
    )
    return screen(
        lines(bold(question), how_to_date()),
        left_out if unseen else None,
        buttons=[*grid(choices, 2), _cancel(selection)],
        asks=ask(Asked.MANY, selection.id, Action.SET_DUE),
    )


def _days(last: int) -> str:
    if last < 2:
        return pgettext("button", "Tomorrow") if last else pgettext("button", "Today")
    # Translators: the cards are spread over so many days.
    return npgettext("button", "Over {n} day", "Over {n} days", last)


def _deletion(selection: Selection, cards: int, siblings: int) -> Screen:
    others = ngettext(
        "That includes {n} card that the search did not find, since it is made from the same text as one that it did.",
        "That includes {n} cards that the search did not find, since they are made from the same text as ones that it "
        "did.",
        siblings,
    )
    return screen(
        lines(
            bold(ngettext("Delete {n} card?", "Delete {n} cards?", cards)),
            others if siblings else None,
            ngettext("You can undo this for {n} day.", "You can undo this for {n} days.", KEPT_DAYS),
        ),
        buttons=[(_choice(labels()[Action.DELETE], selection, Action.DELETE, 0, "danger"), _cancel(selection))],
    )


def _choice(label: str, selection: Selection, action: Action, value: int, colour: Colour | None = None) -> Button:
    return button(label, Verb.CHANGE_MANY, selection.id, selection.latest_change, action, value, colour=colour)


def _cancel(selection: Selection) -> Button:
    return button(pgettext("button", "Cancel"), Verb.MANY, selection.id)
