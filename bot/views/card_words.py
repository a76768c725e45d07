"""The bot's own words on a card. They are stored and exported in English, and translated when the card is shown."""

from dataclasses import replace

from bot.content import faces, fields, kinds, labels, vocabulary_cards
from bot.content.media import noun
from bot.content.notes import Content, Face, Media, Side
from bot.language.translation import ENGLISH, N_, _, pgettext, spoken

# Translators: this mark and the next five stand for a side of a card that has no text. Keep the brackets.
_EMPTY = N_("[empty]")
_MARKS = (_EMPTY, N_("[photo]"), N_("[audio]"), N_("[voice]"), N_("[video]"), N_("[document]"))


def face(content: Content, ordinal: int) -> Face:
    """Return a card's sides as they are shown."""
    if spoken() == ENGLISH:
        return faces.face(content, ordinal)
    if kinds.of(content).judged and ordinal not in content.faces:
        return kinds.statement_face(content, _verdict(content.truth))
    return faces.face(_with_named_fields(content) if vocabulary_cards.has_example(content) else content, ordinal)


def label(content: Content, ordinal: int = 0, length: int = 48) -> str:
    """Name a card in a line."""
    return worded(labels.label(content, ordinal, length))


def side_label(side: Side, length: int = 48) -> str:
    return worded(labels.side_label(side, length))


def media_mark(media: Media) -> str:
    return worded(f"[{noun(media)}]")


def worded(name: str) -> str:
    """Translate a label or a title that a lower layer made, if it is the bot's own words and not the learner's."""
    if number := labels.damaged_number(name):
        return _("Damaged card {number}", number=number)
    return _(name) if name in _MARKS else name


def field_names(content: Content) -> list[str]:
    if not vocabulary_cards.has_example(content):
        return [each.name for each in content.fields]
    return [
        pgettext("part of a word's card", "Word"),
        pgettext("part of a word's card", "Meaning"),
        pgettext("part of a word's card", "Example"),
    ]


def _with_named_fields(content: Content) -> Content:
    named = (replace(each, name=name) for each, name in zip(content.fields, field_names(content), strict=True))
    return fields.rendered(replace(content, fields=tuple(named)))


def _verdict(truth: bool) -> str:
    return pgettext("the statement is", "True.") if truth else pgettext("the statement is", "False.")
