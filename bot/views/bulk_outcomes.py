"""How a change to many cards is going, and what it did."""

from bot.content.labels import shorten
from bot.content.text import Text, bold
from bot.language.translation import _, ngettext, pgettext
from bot.model.bulk import KEPT_DAYS, MOST_KEPT, Action, Change, Request, Stage
from bot.model.conversation import Screen, Verb
from bot.views.general import working
from bot.views.layout import button, lines, screen
from bot.views.wording import day_name, tag_line
from srs.model import Day


def progress(change: Change) -> Screen:
    if change.stage is Stage.FORGETTING:
        # Translators: freeing storage.
        return working(pgettext("work in progress", "Making room"))
    if change.stage is Stage.UNDOING:
        return working(pgettext("work in progress", "Undoing"), change.parts_done, change.parts)
    return working(pgettext("work in progress", "Changing your cards"), change.parts_done, change.parts)


def outcome(change: Change, today: Day, short_of_room: bool = False) -> Screen:
    request, can_undo = change.request, change.stage is Stage.DONE and change.touched > 0
    frees_room = can_undo and short_of_room and request.action is Action.DELETE
    onward = button(_("More actions"), Verb.MANY, change.selection_id)
    if request.everywhere:
        onward = button(_("‹ Tags"), Verb.TAGS, 0)
    gone = request.action is Action.DELETE and not change.restored
    undo = button(pgettext("button", "Undo"), Verb.UNDO_MANY, change.id)
    # Translators: "they" are deleted cards, and "Undo" is a button.
    storage = ngettext(
        "They take up storage for the {n} day that Undo lasts.",
        "They take up storage for the {n} days that Undo lasts.",
        KEPT_DAYS,
    )
    return screen(
        _undone(change) if change.stage is Stage.UNDONE else _report(change, today),
        storage if frees_room else None,
        buttons=[
            (undo if can_undo else None, None if gone else onward),
            button(_("Free the storage, with no Undo"), Verb.UNDO_MANY, change.id, True) if frees_room else None,
        ],
    )


def expired() -> str:
    days = ngettext("Undo lasts {n} day.", "Undo lasts {n} days.", KEPT_DAYS)
    # Translators: "it" is Undo.
    changes = ngettext("It covers your last {n} change.", "It covers your last {n} changes.", MOST_KEPT)
    return " ".join((_("That can no longer be undone."), days, changes))


def done(change: Change, today: Day) -> str:
    request, cards = change.request, change.touched
    match request.action:
        case Action.SUSPEND:
            return ngettext("Suspended {n} card.", "Suspended {n} cards.", cards)
        case Action.UNSUSPEND:
            return ngettext("Unsuspended {n} card.", "Unsuspended {n} cards.", cards)
        case Action.ADD_TAG | Action.REMOVE_TAG | Action.RENAME_TAG:
            return _retagged(request, cards)
        case Action.MOVE:
            deck = shorten(request.name, 200)
            return ngettext("Moved {n} card to {deck}.", "Moved {n} cards to {deck}.", cards, deck=deck)
        case Action.PRIORITY:
            return ngettext(
                "Gave {n} card priority {level}.", "Gave {n} cards priority {level}.", cards, level=request.number
            )
        case Action.LEARN_NEXT:
            return ngettext("Put {n} card first in line.", "Put {n} cards first in line.", cards)
        case Action.SET_DUE:
            return _rescheduled(request, cards, today)
        case Action.RESET:
            return ngettext("Reset {n} card.", "Reset {n} cards.", cards)
        case Action.DELETE:
            return ngettext("Deleted {n} card.", "Deleted {n} cards.", cards)


def _retagged(request: Request, cards: int) -> str:
    tags = tag_line(request.tags)
    if request.action is Action.ADD_TAG:
        # Translators: {tags} is one #tag or several.
        return ngettext("Added {tags} to {n} card.", "Added {tags} to {n} cards.", cards, tags=tags)
    if request.action is Action.REMOVE_TAG:
        # Translators: {tags} is one #tag or several.
        return ngettext("Removed {tags} from {n} card.", "Removed {tags} from {n} cards.", cards, tags=tags)
    new = f"#{shorten(request.name, 200)}"
    # Translators: {old} and {new} are #tags.
    return ngettext(
        "Renamed {old} to {new} on {n} card.", "Renamed {old} to {new} on {n} cards.", cards, old=tags, new=new
    )


def _rescheduled(request: Request, cards: int, today: Day) -> str:
    first, last = (day_name(request.number + ahead, today) for ahead in (0, request.span - 1))
    if request.span == 1:
        # Translators: {day} is "tomorrow" or "Mon 2 Mar". It cannot be inflected, so it may follow a colon.
        return ngettext("Made {n} card due {day}.", "Made {n} cards due {day}.", cards, day=first)
    # Translators: each day is "tomorrow" or "Mon 2 Mar". They cannot be inflected, so a dash may join them.
    return ngettext(
        "Made {n} card due between {first} and {last}.",
        "Made {n} cards due between {first} and {last}.",
        cards,
        first=first,
        last=last,
    )


def _report(change: Change, today: Day) -> Text:
    action = change.request.action
    is_due_today = action is Action.SET_DUE and change.request.number == today
    is_next = action is Action.LEARN_NEXT
    return lines(
        bold(done(change, today)) if change.touched else _("No card needed changing."),
        _passed_over(action, change.passed_over) if change.passed_over else None,
        _("They are your next new cards, at your usual pace.") if is_next and change.touched else None,
        # Translators: "any" are cards.
        _("Any that you have recalled today come tomorrow.") if is_due_today and change.touched else None,
        _("That can no longer be undone.") if change.stage in (Stage.FORGETTING, Stage.FINAL) else None,
    )


def _passed_over(action: Action, cards: int) -> str:
    if action is Action.ADD_TAG:
        return ngettext(
            "I left out {n} card with no room for more tags.", "I left out {n} cards with no room for more tags.", cards
        )
    if action is Action.MOVE:
        return ngettext(
            "I left out {n} card, since that deck was deleted meanwhile.",
            "I left out {n} cards, since that deck was deleted meanwhile.",
            cards,
        )
    return ngettext(
        "I left out {n} card that you have rated since you asked.",
        "I left out {n} cards that you have rated since you asked.",
        cards,
    )


def _undone(change: Change) -> Text:
    undone = change.restored + change.passed_on
    passed_on = ngettext(
        "I put the earlier progress back on {n} card that you had imported again.",
        "I put the earlier progress back on {n} cards that you had imported again.",
        change.passed_on,
    )
    return lines(
        bold(ngettext("Undone for {n} card.", "Undone for {n} cards.", undone)),
        passed_on if change.passed_on else None,
        _not_undone(change.request.action, change.touched - undone) if change.touched > undone else None,
    )


def _not_undone(action: Action, cards: int) -> str:
    if action is Action.DELETE:
        return ngettext(
            "I left out {n} card that an import has since brought back, or whose import you undid.",
            "I left out {n} cards that an import has since brought back, or whose import you undid.",
            cards,
        )
    return ngettext(
        "I left alone {n} card that you have rated, changed or deleted since.",
        "I left alone {n} cards that you have rated, changed or deleted since.",
        cards,
    )
