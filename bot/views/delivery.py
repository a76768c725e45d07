"""What the bot says about itself, and about screens that are late."""

from dataclasses import replace
from math import ceil

from bot.content.text import italic
from bot.language.translation import _, ngettext
from bot.model.conversation import Screen


def description() -> str:
    # Translators: Telegram shows this before the first message, and allows 512 characters.
    # Start is Telegram's own button.
    return _(
        "I help you remember things.\n\n"
        "Make flashcards here in the chat, or send me an Anki deck, a spreadsheet or your notes. I bring each card "
        "back just before you would forget it, and add new ones only as fast as you really review.\n\n"
        "Tap Start to begin."
    )


def short_description() -> str:
    # Translators: Telegram shows this in the bot's profile, and allows 120 characters.
    return _("Flashcards with spaced repetition, at a pace that never buries you.")


def unseen() -> str:
    return _("This may not have been on your screen when you wrote, so I did not take that as an answer.")


def held_back(seconds: float) -> str:
    return ngettext(
        "Telegram is slowing this chat down. The screen will catch up in {n} second.",
        "Telegram is slowing this chat down. The screen will catch up in {n} seconds.",
        max(1, ceil(seconds)),
    )


def with_unseen_note(screen: Screen) -> Screen:
    return replace(screen, text=screen.text + "\n\n" + italic(unseen()))
