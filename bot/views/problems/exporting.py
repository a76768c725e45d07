"""Why an export cannot be written."""

from bot.language.translation import _


def disk_full(name: str) -> str:
    # Translators: {name} is a file's name. The disk is that of the computer on which the bot runs.
    return _("Cannot write {name}: No space left on the server's disk.", name=name)


def failed(name: str, detail: str) -> str:
    # Translators: {name} is a file's name, and {detail} is the operating system's own message, in English.
    return _("Cannot write {name}. The system says: {detail}.", name=name, detail=detail)
