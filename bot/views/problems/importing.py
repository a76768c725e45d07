"""What goes wrong in an import once its cards have been read."""

from bot.errors import Reason
from bot.language.translation import _, pgettext


def still_running() -> str:
    return _("Another import is still running. Try again once it is done.")


def kept_changing() -> str:
    return _("Your cards and decks kept changing while the file was imported, so nothing was imported. Try again.")


def erased_meanwhile() -> str:
    return _("This user's data was erased while the file was imported, so nothing was imported.")


def already_undone() -> str:
    return _("That import is already undone.")


def damaged_profile(fault: Reason | str) -> str:
    # Translators: the profile is the part of an exported file that holds the settings. {fault} names the bad value.
    return _("The export's profile is damaged ({fault}).", fault=fault)


def unknown_zone(zone: str) -> str:
    return _("The export's profile names an unknown time zone, {zone}.", zone=zone)


def bad_weights() -> str:
    return _("The export's profile holds a memory model (FSRS weights) that cannot be used.")


def lost_shared_media(files: int) -> str:
    return pgettext(
        "after a place in a file", "pictures and sounds that its owner no longer has: {number}", number=files
    )
