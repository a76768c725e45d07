"""The sample deck, which teaches by being used: a few easy cards, and two about the bot."""

from bot.content.drafts import Draft
from bot.content.notes import Content, Kind, Side
from bot.content.text import Text
from bot.language.translation import _, languages, pgettext, speaking, spoken
from bot.views.wording import rating_name
from srs.model import Rating

_IN_ITALIAN = "Grazie"  # English: it is Italian, whatever language is spoken.


def editions() -> list[list[Draft]]:
    """Return the sample's notes in each language, beginning with the one being spoken."""
    found = []
    for language in dict.fromkeys((spoken(), *languages())):
        with speaking(language):
            deck = pgettext("name of the sample deck", "Sample")
            found.append([Draft(content, deck) for content in _notes()])
    return found


def _notes() -> list[Content]:
    # Translators: a sample card. {gap} is the number 100, which the card hides.
    boiling = _("At sea level, water boils at {gap} °C.", gap="{{c1::100}}")
    return [
        _note(pgettext("sample card", "What is the capital of Australia?"), pgettext("sample card", "Canberra")),
        _note(
            # Translators: the answer is the rating Again.
            pgettext("sample card", "You could not recall an answer. Which button do you tap?"),
            rating_name(Rating.AGAIN)
            + "\n\n"
            + pgettext(
                "sample card", "The card then comes back soon. The better you know one, the longer it stays away."
            ),
        ),
        _note(
            pgettext(
                "sample card", "Which planet is closest to the Sun? You can type your answer, and I will check it."
            ),
            # Translators: the planet.
            pgettext("sample card", "Mercury"),
        ),
        Content(Side(Text(boiling)), kind=Kind.CLOZE),
        # Translators: the answer is "Grazie".
        _note(pgettext("sample card", "How do you say “thank you” in Italian?"), _IN_ITALIAN),
        _note(
            pgettext("sample card", "How do you make a card of your own?"),
            # Translators: "/add" and the bar "|" between the question and the answer must stay.
            pgettext("sample card", "Send /add, the question, a bar and the answer:\n/add capital of Peru | Lima"),
        ),
    ]


def _note(question: str, answer: str) -> Content:
    return Content(Side(Text(question)), Side(Text(answer)))
