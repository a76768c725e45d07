"""What can be done to all the cards of a search."""

from bot.content.text import bold, italic
from bot.language.translation import _, ngettext, npgettext, number, pgettext
from bot.model.bulk import Action, Change, Selection, Stage, Tally
from bot.model.conversation import Button, Screen, Verb
from bot.views.bulk_outcomes import done
from bot.views.deck_lists import due_and_waiting
from bot.views.layout import button, grid, lines, screen
from srs.model import Day

_AT_ONE_TAP = (Action.SUSPEND, Action.UNSUSPEND, Action.LEARN_NEXT)


def reach(action: Action, tally: Tally) -> int:
    """Say how many cards an action would touch at most. Tags, priority and deleting reach a card's siblings too."""
    return {
        Action.SUSPEND: tally.cards - tally.suspended,
        Action.UNSUSPEND: tally.to_unsuspend,
        Action.MOVE: tally.cards,
        Action.LEARN_NEXT: tally.waiting,
        Action.SET_DUE: tally.seen,
        Action.RESET: tally.seen,
    }.get(action, tally.with_siblings)


def labels() -> dict[Action, str]:
    """Name the actions, in the order of their buttons."""
    return {
        # Translators: keep cards out of reviews until they are unsuspended. These ten labels get a count, so be short.
        Action.SUSPEND: pgettext("button", "Suspend"),
        Action.UNSUSPEND: pgettext("button", "Unsuspend"),
        Action.ADD_TAG: pgettext("button", "Add tag"),
        Action.REMOVE_TAG: pgettext("button", "Remove tag"),
        # Translators: move cards to another deck.
        Action.MOVE: pgettext("button", "Move"),
        Action.PRIORITY: pgettext("button", "Priority"),
        # Translators: make these the next new cards.
        Action.LEARN_NEXT: pgettext("button", "Learn next"),
        # Translators: choose the day of the cards' next review.
        Action.SET_DUE: pgettext("button", "Set due"),
        # Translators: start cards again as new ones.
        Action.RESET: pgettext("button", "Reset"),
        Action.DELETE: pgettext("button", "Delete"),
    }


def select_button(cards: int, search_id: int) -> Button:
    if cards == 1:
        # Translators: a button that offers what can be done to the one card that was found.
        return button(pgettext("button", "Change it…"), Verb.SELECT, search_id)
    # Translators: a button that selects all these cards, and then offers what can be done to them.
    return button(npgettext("button", "All {n}…", "All {n}…", cards), Verb.SELECT, search_id)


def everything() -> str:
    # Translators: it stands where a deck's name would, for all of the learner's cards. Write it as a name.
    return pgettext("in place of a deck's name", "your collection")


def menu(selection: Selection, tally: Tally, latest: Change | None = None, today: Day = 0) -> Screen:
    def offer(action: Action, name: str) -> Button:
        label = name if action is Action.REMOVE_TAG else _counted(name, reach(action, tally))
        if action in _AT_ONE_TAP:
            return button(label, Verb.CHANGE_MANY, selection.id, selection.latest_change, action)
        return button(label, Verb.ASK_MANY, selection.id, action)

    siblings = tally.with_siblings - tally.cards
    undoable = latest if latest and latest.stage is Stage.DONE and latest.touched else None
    heading = ngettext("{n} card selected", "{n} cards selected", tally.cards)
    return screen(
        lines(bold(heading), italic(selection.name), states(tally)),
        # Translators: "Suspend", "Learn next" and "Set due" are buttons.
        _(
            "Suspend keeps cards out of your reviews. Learn next puts unseen cards first in line. "
            "Set due chooses the day of the next review."
        ),
        _also_reached(siblings) if siblings else None,
        lines(italic(_("Your last change:")), done(undoable, today)) if undoable else None,
        buttons=[
            *grid([offer(action, name) for action, name in labels().items()], 2),
            (
                button(
                    _counted(pgettext("button", "Review"), tally.due + tally.waiting),
                    Verb.REVIEW_SCOPE,
                    selection.scope_id,
                ),
                button(_counted(pgettext("button", "Export"), tally.cards), Verb.EXPORT_SCOPE, selection.scope_id),
            ),
            (
                button(pgettext("button", "Undo"), Verb.UNDO_MANY, undoable.id) if undoable else None,
                button(_("‹ Back"), Verb.FIND_PAGE, selection.search_id, 0),
            ),
        ],
    )


def states(tally: Tally) -> str:
    # Translators: in a list of counts: cards that are kept out of reviews.
    suspended = ngettext("{n} suspended", "{n} suspended", tally.suspended)
    return " · ".join((due_and_waiting(tally.due, tally.waiting), suspended))


def nothing_to_do(action: Action, tally: Tally) -> str:
    if not tally.cards:
        return _("These cards have been deleted.")
    if action is Action.SUSPEND:
        return _("These cards are all suspended already.")
    if action is Action.UNSUSPEND and tally.suspended:
        return _("These cards stay suspended, since what they asked has been edited away.")
    if action is Action.UNSUSPEND:
        return _("None of these cards is suspended.")
    if action is not Action.LEARN_NEXT:
        # Translators: "Learn next" is a button.
        return _("You have not seen any of these cards yet. Learn next puts them first in line.")
    if tally.seen < tally.cards:
        return _("The unseen cards here are suspended. Unsuspend them first.")
    # Translators: "Set due" is a button.
    return _("You have seen all of these cards. Set due brings them forward.")


def none_left() -> str:
    return _("That search finds no cards now.")


def busy() -> str:
    return _("I am still changing your cards. Try again when that is done.")


def _counted(label: str, cards: int) -> str:
    return f"{label} ({number(cards)})"


def _also_reached(siblings: int) -> str:
    return ngettext(
        "Tags, priority and deleting also reach {n} other card made from the same text, such as a reverse card.",
        "Tags, priority and deleting also reach {n} other cards made from the same text, such as reverse cards.",
        siblings,
    )
