"""A card's question and answer, as reviews and drills both show them."""

from collections.abc import Mapping, Sequence

from bot.content import kinds, paths
from bot.content.labels import shorten
from bot.content.notes import Face, Media, Side
from bot.content.text import Text, bold, italic
from bot.language.translation import _, pgettext
from bot.model.cards import Card
from bot.model.checks import NO_FEEDBACK, Feedback
from bot.model.conversation import Button, Colour, Verb
from bot.views import card_words, checks, twins
from bot.views.card_words import label
from bot.views.layout import RULE, Block, button, grid, headed, lines
from bot.views.wording import FLAGS, rating_name, short_tag_line
from srs.model import Rating

_COLOURS: dict[Rating, Colour] = {Rating.AGAIN: "danger", Rating.GOOD: "primary", Rating.EASY: "success"}
_PASS_OR_FAIL = (Rating.AGAIN, Rating.GOOD)
_DECK_LENGTH = 24


def of(card: Card) -> Face:
    return card_words.face(card.content, card.ordinal)


def heading(card: Card, position: Text, topic: str = "") -> Text:
    """Add the card's deck and flag to its `position` in the round, and below them one short line of its tags.

    A deck that is the round's `topic` has been named already.
    """
    endings = [card.deck, *(card.deck[len(above) + len(paths.SEPARATOR) :] for above in paths.ancestors(card.deck))]
    deck = next((name for name in endings if 0 < len(name) <= _DECK_LENGTH), paths.leaf(card.deck))
    place = "" if card.deck == topic else f" · {shorten(deck, _DECK_LENGTH)}"
    return lines(position + f"{place} {FLAGS[card.flag]}".rstrip(), italic(short_tag_line(card.tags)))


def question(card: Card, heading: Text) -> Side:
    asked = headed(lines(heading, _("True or false?") if kinds.of(card.content).judged else None), of(card).question)
    return Side(lines(asked.text, twins.hint(card.mark)), asked.media) if card.mark else asked


def essential(card: Card) -> tuple[Media, ...]:
    """Return the media without which the card's question makes no sense."""
    asked = card.face.question
    return tuple(media for media in asked.media if media.kind == "photo" or not asked.text)


def answer(
    card: Card, heading: Text, attempt: str = "", asked: Side | None = None, feedback: Feedback = NO_FEEDBACK
) -> list[Block]:
    face, content = of(card), card.content
    asked = asked or face.question
    # A cloze's answer is its question with the gap filled.
    above = Side(media=asked.media) if kinds.of(content).answer_holds_question else asked
    below = headed(lines(RULE if above.text else None, bold(card_words.worded(content.title))), face.answer)
    return [
        Side(lines(heading, above.text, below.text), (*above.media, *below.media)),
        checks.attempt(attempt, feedback),
        follow_up(content.interrogate) if content.interrogate else None,
        # Translators: a label before the signs that a technique suits a problem.
        Side(bold(_("When to reach for it:") + " ") + content.cue) if content.cue else None,
    ]


def follow_up(question: Text) -> Side:
    # Translators: a label before a follow-up question, which probes the answer.
    return Side(bold(_("Interrogate:") + " ") + question)


def verdict(card: Card, right: bool) -> Side:
    """The outcome of a true/false card, shown above the next one."""
    # Translators: each is a label before the statement that the learner judged.
    outcome = _("✅ Right:") if right else _("❌ Not quite:")
    heading = bold(f"{outcome} ") + label(card.content, card.ordinal, 80)
    return headed(heading, of(card).answer)


def unshowable(names: Sequence[str]) -> str:
    return "\n".join(
        _("⚠️ I could not show “{card}”, so I skipped it. /find lets you mend it.", card=card_words.worded(name))
        for name in names[-3:]
    )


def reveal_buttons(card: Card, reveal: Verb, judge: Verb, *args: int) -> list[Button]:
    if kinds.of(card.content).judged:
        return [
            button(pgettext("the statement is", "True"), judge, *args, True),
            button(pgettext("the statement is", "False"), judge, *args, False),
        ]
    return [button(_("Show answer"), reveal, *args)]


def rating_buttons(
    effects: Mapping[Rating, str], verb: Verb, *args: int, feedback: Feedback = NO_FEEDBACK
) -> list[Sequence[Button]]:
    """Lay the ratings out two to a row, since four across would cut the intervals off on a phone."""
    suggested = feedback.suggested
    colours: dict[Rating, Colour] = {suggested: _COLOURS.get(suggested, "primary")} if suggested else _COLOURS
    offered = _PASS_OR_FAIL if feedback.two_buttons else tuple(Rating)
    labels = {rating: " · ".join(filter(None, (rating_name(rating), effects.get(rating)))) for rating in offered}
    return grid([button(text, verb, *args, rating, colour=colours.get(rating)) for rating, text in labels.items()], 2)
