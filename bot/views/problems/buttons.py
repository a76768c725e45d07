"""Why a button does nothing."""

from bot.language.translation import _


def settled() -> str:
    # Translators: a toast, after a tap on a button whose business is over.
    return _("That is already done, or has expired.")
