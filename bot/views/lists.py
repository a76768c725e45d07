"""What is said about a pasted list that makes no cards."""

from bot.content.text import code
from bot.language.translation import _
from bot.model.conversation import Screen
from bot.views.layout import lines, screen


def cannot_split() -> Screen:
    return screen(
        lines(
            _(
                "If this is a list of cards, I cannot tell where each question ends. "
                "Telegram turns pasted tabs into spaces."
            ),
            "",
            _("Send it as a .txt or .csv file, or put a bar between the sides:"),
            code(_("the dog | der Hund")),
            "",
            # Translators: "Custom" is an option on Quizlet's export page.
            _("In Quizlet's export, choose Custom between term and definition, and type | there."),
        )
    )
