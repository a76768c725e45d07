"""One line on what was just done to a card, for a toast or the top of its menu."""

from bot.content.labels import shorten
from bot.language.translation import _, pgettext
from bot.views.wording import FLAGS


def saved() -> str:
    return _("Saved.")


def kept() -> str:
    return _("Kept as it is.")


def flagged(flag: int) -> str:
    if not flag:
        return _("Flag removed.")
    # Translators: {colour} is a coloured circle. "/find flag:" is a command, and stays as it is.
    return _("Flagged {colour}. /find flag:{number} lists such cards.", colour=FLAGS[flag], number=flag)


def priority_set() -> str:
    return _("Cards with priority 1 are asked first, and those with priority 3 last.")


def moved(deck: str) -> str:
    return _("Moved to {deck}.", deck=shorten(deck, 100))


def skipped() -> str:
    return _("Skipped until tomorrow.")


def suspended() -> str:
    # Translators: "/find is:suspended" is a command, and stays as it is.
    return _("Suspended. I will stop asking it. /find is:suspended brings it back.")


def unsuspended() -> str:
    return _("Back in your reviews.")


def reset() -> str:
    return _("Reset. It is a new card again.")


def deleted() -> str:
    return pgettext("a card was", "Deleted.")


def media_removed() -> str:
    # Translators: the pictures and recordings on one side of a card.
    return _("Media removed.")
