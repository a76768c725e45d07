"""Why what was typed made no card."""

from bot.language.translation import _


def no_verdict() -> str:
    # Translators: keep "/add" and "tf:". For true and false, use the words on a true/false card's buttons.
    return _(
        "The answer to a true/false card begins with true or false, as in /add tf: Bats are blind | false. "
        "For an ordinary card, leave out “tf:”."
    )


def one_side() -> str:
    return _("I need both sides, as question | answer. To change one part, tap its button first.")
