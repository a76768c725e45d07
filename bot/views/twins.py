"""The hint under a question that another card also asks."""

from bot.content.labels import shorten
from bot.content.text import Text, italic
from bot.content.twins import Clue, Mark
from bot.language.translation import _, ngettext


def hint(mark: Mark) -> Text:
    return italic(_words(mark))


def _words(mark: Mark) -> str:
    value = shorten(mark.value, 200)
    if mark.clue is Clue.DECK:
        # Translators: several cards ask the same question, and this says which of them is meant.
        return _("Hint: the one in the deck “{deck}”", deck=value)
    if mark.clue is Clue.BEGINNING:
        # Translators: "it" is the answer.
        return _("Hint: it begins {letters}", letters=value)
    if mark.clue is Clue.ENDING:
        # Translators: "it" is the answer.
        return _("Hint: it ends in {letters}", letters=value)
    if mark.clue is Clue.LENGTH and value == "1":
        # Translators: "it" is the answer, and a character is a letter or a sign.
        return _("Hint: it has one character")
    if mark.clue is Clue.LENGTH:
        # Translators: "it" is the answer, and characters are its letters and signs.
        return ngettext("Hint: it has {n} character", "Hint: it has {n} characters", int(value))
    return _("Card {place} of {total} with this question", place=value, total=mark.total)
