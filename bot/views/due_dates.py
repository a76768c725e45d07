"""The offer to move due dates, and its results."""

from bot.content.text import bold, italic
from bot.language.translation import _, ngettext, number, pgettext
from bot.model.conversation import Screen, Verb
from bot.model.due_dates import DAYS_SHOWN, Effect
from bot.views.layout import button, lines, screen
from bot.views.wording import with_colon


def offer(chosen: str, effect: Effect, offer_id: int, has_exams: bool) -> Screen:
    return screen(
        lines(italic(_("Saved.")), chosen),
        lines(
            bold(_("Move your existing due dates to match?")),
            ngettext("{n} card would come earlier.", "{n} cards would come earlier.", effect.earlier)
            if effect.earlier
            else None,
            ngettext("{n} card would come later.", "{n} cards would come later.", effect.later)
            if effect.later
            else None,
        ),
        lines(
            bold(_("Cards due, now → after")),
            *(
                f"{with_colon(name)} {number(sum(effect.load[start:end]))} → {number(sum(effect.new_load[start:end]))}"
                for name, start, end in _periods()
            ),
        ),
        lines(
            _("A day's plan still holds only what fits your pace.") if effect.new_load[0] > effect.load[0] else None,
            _("An exam's cards follow its own plan until it is over.") if has_exams else None,
            _("You can undo the move. If you keep the dates, each card changes at its next review."),
        ),
        buttons=[
            [
                button(_("Move due dates"), Verb.MOVE_DUE_DATES, offer_id),
                button(pgettext("due dates", "Keep them"), Verb.SETTINGS),
            ]
        ],
    )


def moved(offer_id: int, cards: int) -> Screen:
    if not cards:
        return screen(_("Your due dates fit your settings already, so I moved none."))
    return screen(
        ngettext(
            "I moved {n} due date. /due all shows what is coming.",
            "I moved {n} due dates. /due all shows what is coming.",
            cards,
        ),
        buttons=[button(_("Undo"), Verb.RESTORE_DUE_DATES, offer_id)],
    )


def restored(moved_cards: int, cards: int) -> Screen:
    changed = moved_cards - cards
    return screen(
        lines(
            ngettext("I put back {n} due date.", "I put back {n} due dates.", cards),
            ngettext(
                "I left alone {n} card that you have rated or changed since.",
                "I left alone {n} cards that you have rated or changed since.",
                changed,
            )
            if changed
            else None,
        ),
        _("The setting stays as you chose it. /settings changes it."),
    )


def moving() -> str:
    return _("Moving due dates")


def restoring() -> str:
    return _("Putting due dates back")


def outdated() -> str:
    return _("Your settings have changed since. Choose the setting again in /settings for a new offer.")


def only_the_latest() -> str:
    return _("Due dates have been moved again since, and only the latest move can be undone.")


def _periods() -> list[tuple[str, int, int]]:
    """Name each stretch of the coming days, with its start and its end."""
    longer = [(ngettext("Within {n} day", "Within {n} days", days), 0, days) for days in (7, DAYS_SHOWN)]
    return [(_("Today"), 0, 1), (_("Tomorrow"), 1, 2), *longer]
