"""What goes wrong in a list of cards."""

from bot.language.translation import _, pgettext


def no_cards() -> str:
    return _("There are no cards in this text. Put one on each line, like this: question | answer")


def no_separator() -> str:
    return pgettext("after a place in a file", "it has no separator, so it continues the answer above")
