"""A card in brief, as the screens for making and changing it show it."""

from bot.content import faces
from bot.content.notes import DEFAULT_PRIORITY, Content, Side
from bot.content.text import Text, bold, italic
from bot.language.translation import _, pgettext
from bot.model.cards import Card, Field
from bot.views import card_words
from bot.views.kinds import kind_name
from bot.views.layout import lines
from bot.views.wording import card_count, day_name, tag_line
from srs.model import Day

_EXCERPT = 600


def part_name(field: Field) -> str:
    """Name a part of a card, for the button that edits it."""
    return {
        Field.QUESTION: pgettext("part of a card", "Question"),
        Field.ANSWER: pgettext("part of a card", "Answer"),
        Field.TAGS: pgettext("part of a card", "Tags"),
        Field.TITLE: pgettext("part of a card", "Title"),
        # Translators: a follow-up question that probes the answer.
        Field.INTERROGATE: pgettext("part of a card", "Interrogate"),
        # Translators: a note on when the method that a card teaches is the one to use.
        Field.CUE: pgettext("part of a card", "When to reach for it"),
    }[field]


def as_question(text: Text) -> Text:
    return bold(pgettext("short for Question", "Q:") + " ") + text


def as_answer(text: Text) -> Text:
    return bold(pgettext("short for Answer", "A:") + " ") + text


def sides(content: Content, ordinal: int | None = None) -> Text:
    """Both sides in brief, with media named and not shown, so that it always fits one editable message."""
    face = card_words.face(content, faces.ordinals(content)[0] if ordinal is None else ordinal)
    return lines(as_question(excerpt(face.question)), as_answer(excerpt(face.answer)))


def excerpt(side: Side, length: int = _EXCERPT) -> Text:
    cut = Text(side.text.plain[:length], side.text[:length].spans[:30]) + ("…" if len(side.text) > length else "")
    attached = " ".join(map(card_words.media_mark, side.media[:5]))
    return cut + italic(f"{' ' if cut else ''}{attached}") if attached else cut


def deep_parts(content: Content, length: int | None = None) -> list[Text]:
    """Label the note's follow-up question and its cue, each cut to `length` if there is one."""
    if not content.deep:
        return []
    # Translators: before a follow-up question that probes the answer.
    interrogate = _("Interrogate:")
    # Translators: before a note on when the method that a card teaches is the one to use.
    cue = _("When to reach for it:")
    parts = ((interrogate, content.interrogate), (cue, content.cue))
    return [bold(f"{name} ") + (excerpt(Side(text), length) if length else text) for name, text in parts if text]


def facts(content: Content, tags: tuple[str, ...], priority: int) -> str:
    siblings = len(faces.ordinals(content))
    parts = (
        kind_name(content.kind),
        card_count(siblings) if siblings > 1 else None,
        _("priority {level}", level=priority) if priority != DEFAULT_PRIORITY else None,
        tag_line(tags),
    )
    return " · ".join(filter(None, parts))


def where_and_when(card: Card, today: Day) -> str:
    if card.state.due is None:
        return f"{card.deck} · " + pgettext("a card is", "waiting")
    return f"{card.deck} · " + pgettext("a card is", "due {day}", day=day_name(card.state.due, today))
