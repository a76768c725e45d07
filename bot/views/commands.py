"""What each command does, as /help and Telegram's menu say it."""

from bot.language.translation import N_, _

DESCRIPTIONS = {
    # Translators: this and the following describe commands in Telegram's menu. Keep them to about 40 characters.
    "review": N_("Review what is due"),
    "add": N_("Make a card: question | answer"),
    "stats": N_("Your numbers and charts"),
    "undo": N_("Take back the last rating"),
    "due": N_("List what is due"),
    "decks": N_("Choose, rename, pause or delete decks"),
    "find": N_("Search cards, and change one or all"),
    "tags": N_("Browse, rename or remove tags"),
    "exam": N_("Plan for an exam date"),
    "drill": N_("Practise without touching the schedule"),
    "levels": N_("How well you know each topic"),
    "rate": N_("Record a review done elsewhere"),
    "pause": N_("Take a break"),
    "resume": N_("End the break"),
    "settings": N_("Pace, reminders and more"),
    "language": N_("Choose the language that I speak"),
    "timezone": N_("Set your time zone"),
    "remind": N_("Time of the daily digest, or off"),
    "export": N_("Take your cards with you"),
    "share": N_("Give a deck to someone"),
    "deleteme": N_("Erase all of your data"),
    "cancel": N_("Drop the question I asked"),
    "help": N_("What I can do"),
    "start": N_("The introduction"),
}


def translated(description: str) -> str:
    return _(description)
