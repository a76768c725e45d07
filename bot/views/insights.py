"""What stands behind Charts and Details."""

from collections.abc import Sequence

from bot.content.text import Text, bold, italic
from bot.language.translation import _, ngettext, number, pgettext
from bot.model.conversation import Screen, Upload
from bot.model.insights import Details
from bot.views.layout import lines, screen
from bot.views.wording import percent
from srs.targets import TARGETS


def drawing() -> str:
    # Translators: a progress line, while charts are being drawn.
    return _("Drawing")


def reading() -> str:
    # Translators: a progress line, while the bot goes through the learner's past reviews.
    return _("Reading your history")


def on_its_way() -> str:
    # Translators: what the learner has asked for a second time is already being made.
    return _("On its way.")


def charts(pictures: Sequence[Upload]) -> list[Screen]:
    captions = (
        _("Your reviews, and what is coming beside your pace."),
        _("What you remember, and how well I predict it."),
    )
    return [Screen(Text(caption), media=(picture,)) for caption, picture in zip(captions, pictures, strict=True)]


def details(facts: Details) -> Screen:
    burden = number(facts.burden, 1)
    return screen(
        _forgetting(facts),
        lines(
            # Translators: {reviews} has a decimal, such as 12.5.
            bold(pgettext("daily work", "Burden:") + " ") + _("{reviews} reviews a day", reviews=burden),
            italic(_("The work that your cards bring, if each goes on returning as often as it does now.")),
        ),
        _predictions(facts),
        _("FSRS is tuned to your own history, since that predicted your later reviews better.")
        if facts.fitted
        else _("FSRS uses its standard settings, until ones tuned to your history predict your later reviews better."),
    )


def _forgetting(facts: Details) -> Text:
    if facts.own_targets:
        least, most = percent(1 - TARGETS[-1] / 100), percent(1 - TARGETS[0] / 100)
        aim = _(
            "Each card has its own aim, from {least} for a solid one to {most} for a hard one.", least=least, most=most
        )
    else:
        aim = _("The aim is {percent}.", percent=percent(1 - facts.retention))
    forgotten = percent(1 - facts.recalled / facts.tested, 1) if facts.tested else _("not measured yet")
    return lines(
        bold(_("Forgetting index:") + " ") + forgotten,
        italic(_("Scheduled reviews that you forgot in the last 30 days.") + f" {aim}"),
    )


def _predictions(facts: Details) -> Text:
    # Translators: a statistical measure of how far predictions were from what happened.
    heading, losses = bold(_("Log loss:") + " "), facts.evaluation
    meaning = _(
        "FSRS and SM-2 are two ways to time reviews. This is how far off each is in predicting what you recall."
    )
    if losses is None:
        return lines(heading + _("not measured yet"), italic(meaning))
    basis = ngettext(
        "It is measured on {n} review of yours. Lower is better.",
        "It is measured on {n} reviews of yours. Lower is better.",
        losses.reviews,
    )
    scores = f"FSRS {number(losses.fsrs_log_loss, 3)}, SM-2 {number(losses.sm2_log_loss, 3)}"
    return lines(heading + scores, italic(f"{meaning} {basis}"))
