"""A small deck to try the bot on."""

from bot.actions import adding
from bot.content.drafts import Draft
from bot.content.notes import Content, Kind, Side
from bot.content.text import Text
from bot.store.tx import Tx

DECK = "Sample"
_NOTES = (
    ("What is the capital of Australia?", "Canberra", Kind.BASIC),
    ("Which planet is closest to the Sun?", "Mercury", Kind.BASIC),
    ("At sea level, water boils at {{c1::100}} °C.", "", Kind.CLOZE),
    ("How do you say “thank you” in Portuguese?", "Obrigado, or obrigada", Kind.BASIC),
    ("How many bits are in a byte?", "Eight", Kind.BASIC),
    (
        "Why does a card come back just as you start to forget it?",
        "A recall that takes effort lasts longer.",
        Kind.BASIC,
    ),
)


def add(tx: Tx) -> int:
    """How many cards the deck has. Those that the user already owns are not added again."""
    for question, answer, kind in _NOTES:
        content = Content(Side(Text(question)), Side(Text(answer)), kind)
        if adding.duplicate_of(tx, content) is None:
            adding.save(tx, Draft(content, DECK))
    return len(_NOTES)
