"""The verdict on a typed attempt, and the buttons that go with it."""

from bot.content.labels import shorten
from bot.content.text import Span, Text, italic
from bot.language.translation import N_, _
from bot.model.cards import Card
from bot.model.checks import Feedback, Finding, Stretch
from bot.model.conversation import Button, Verb
from bot.views.layout import Block, button, lines
from bot.views.wording import rating_name

_ATTEMPT_LENGTH = 1500

_VERDICTS = {
    Finding.SAME: N_("✓ Right."),
    Finding.ACCEPTED: N_("✓ Right. You have accepted that answer for this card."),
    Finding.GAVE_UP: N_("✗ Not this time."),
    Finding.NUMBER: N_("✗ The number is different."),
    Finding.OPPOSITE: N_("✗ That says the opposite."),
    Finding.OTHER_CARD: N_("✗ That is the answer to another card."),
    # Translators: a grammatical article, such as der or la.
    Finding.ARTICLE: N_("The article is different."),
    # Translators: the two are the typed answer and the card's answer.
    Finding.NO_ARTICLE: N_("Only one of the two has an article."),
    Finding.ACCENT: N_("An accent is different."),
    Finding.CAPITALS: N_("The capitals are different."),
    Finding.SPACING: N_("A space or a hyphen is different."),
    Finding.LETTER: N_("A letter is different, which may be a slip or another word."),
    Finding.SPELLING: N_("The spelling is different, so it may be another word."),
    # Translators: a symbol, such as + or %.
    Finding.SYMBOL: N_("A sign is different."),
    Finding.WORDS: N_("The wording is different, so you decide."),
    Finding.PART: N_("That is a part of the answer, so you decide."),
    Finding.UNKNOWN: N_("I am not sure about that one, so you decide."),
}


def i_was_right_label() -> str:
    # Translators: a button by which the learner overrules the verdict. Avoid a gender, and keep it short.
    return _("I was right")


def auto_rate_label() -> str:
    # Translators: a setting and its button: the bot itself rates a right typed answer. Keep it short.
    return _("Auto-rate")


def auto_rate_on() -> str:
    return _("Auto-rate is on. /settings turns it off.")


def answer_or_rating() -> str:
    return _("That is this card's answer, but it is also a rating. Tap the rating that you mean.")


def attempt(said: str, feedback: Feedback) -> Block:
    """Show the attempt with its verdict, and underline where a near miss differs."""
    check = feedback.check
    difference = check.difference if check else None
    shown = Text(said if len(said) <= _ATTEMPT_LENGTH else shorten(said, _ATTEMPT_LENGTH))
    if difference:
        shown = _marked(difference.attempt, difference.in_attempt)
    also = "; ".join(shorten(each, 40) for each in feedback.accepted)
    return lines(
        italic(_("You said:") + " ") + shown if said else None,
        italic(_("Expected:") + " ") + _marked(difference.answer, difference.in_answer) if difference else None,
        _(_VERDICTS[check.finding]) if check else None,
        # Translators: {rating} is the name of a rating button, such as Good.
        _("I suggest {rating}.", rating=rating_name(feedback.suggested)) if feedback.suggested else None,
        italic(_("Also accepted:") + " ") + also if also and not check else None,
    )


def offer(feedback: Feedback) -> Block:
    if not feedback.offers_auto_rate:
        return None
    return italic(_("With Auto-rate I rate a right answer Good and go straight on. /settings turns it on and off."))


def buttons(feedback: Feedback, round_id: int, turn: int, in_drill: bool) -> list[Button | None]:
    place = (round_id, turn, in_drill)
    return [
        button(i_was_right_label(), Verb.ACCEPT_ATTEMPT, *place, True) if feedback.can_accept else None,
        button(_("Forget my answers"), Verb.ACCEPT_ATTEMPT, *place, False) if feedback.accepted else None,
        button(auto_rate_label(), Verb.AUTO_RATE, *place) if feedback.offers_auto_rate else None,
    ]


def auto_rated(card: Card, coming: Card | None) -> str:
    """Confirm an answer that Auto-rate took, without giving away the card that comes next."""
    if coming and coming.note_id == card.note_id:
        return _(_VERDICTS[Finding.SAME])
    return _("✓ Right: {answer}", answer=shorten(card.expected, 60))


def _marked(text: str, stretches: tuple[Stretch, ...]) -> Text:
    return Text(text, tuple(Span(style, *stretch) for stretch in stretches for style in ("bold", "underline")))
