"""The bot's own words on a card. They are stored and exported in English, and translated when the card is shown."""

import re
from dataclasses import replace

from bot.content import faces, fields, kinds, labels, vocabulary_cards
from bot.content.media import noun
from bot.content.notes import Content, Face, Media, Side
from bot.content.text import Span, Text
from bot.language.translation import ENGLISH, N_, _, pgettext, spoken

# Translators: this mark and the next five stand for a side of a card that has no text. Keep the brackets.
_EMPTY = N_("[empty]")
_MARKS = (_EMPTY, N_("[photo]"), N_("[audio]"), N_("[voice]"), N_("[video]"), N_("[document]"))
# English: these are stored, in italics, where a card from Anki lacks something or has a picture of a formula.
_NOTE = re.compile(r"\((?:no answer|missing: (?P<file>.+)|formula (?P<formula>\d+))\)")
# English: these stay, in bold, at the start of the answer when a true/false card is made a plain one.
_VERDICTS = {"True.": True, "False.": False}


def face(content: Content, ordinal: int) -> Face:
    """Return a card's sides as they are shown."""
    if spoken() == ENGLISH:
        return faces.face(content, ordinal)
    if kinds.of(content).judged and ordinal not in content.faces:
        return kinds.statement_face(content, _verdict(content.truth))
    stored = faces.face(_with_named_fields(content) if vocabulary_cards.has_example(content) else content, ordinal)
    return replace(stored, question=_translated(stored.question), answer=_translated(stored.answer))


def label(content: Content, ordinal: int = 0, length: int = 48) -> str:
    """Name a card in a line."""
    return worded(labels.label(content, ordinal, length))


def side_label(side: Side, length: int = 48) -> str:
    return worded(labels.side_label(side, length))


def media_mark(media: Media) -> str:
    return worded(f"[{noun(media)}]")


def worded(name: str) -> str:
    """Translate the bot's own words in a label or a title that a lower layer made."""
    if number := labels.damaged_number(name):
        return _("Damaged card {number}", number=number)
    return _(name) if name in _MARKS else _NOTE.sub(_note, name)


def field_names(content: Content) -> list[str]:
    if not vocabulary_cards.has_example(content):
        return [each.name for each in content.fields]
    return [
        pgettext("part of a word's card", "Word"),
        pgettext("part of a word's card", "Meaning"),
        pgettext("part of a word's card", "Example"),
    ]


def _translated(side: Side) -> Side:
    text = side.text
    found = {(span.start, span.end): Text(words) for span in text.spans if (words := _own_words(text, span))}
    return Side(text.spliced([(*place, found[place]) for place in sorted(found)]), side.media) if found else side


def _own_words(text: Text, span: Span) -> str:
    """Translate a formatted stretch if it is the bot's own words, and return "" otherwise."""
    words = text.plain[span.start : span.end]
    if span.style == "bold" and span.start == 0 and words in _VERDICTS:
        return _verdict(_VERDICTS[words])
    return _note(found) if span.style == "italic" and (found := _NOTE.fullmatch(words)) else ""


def _note(found: re.Match[str]) -> str:
    if found["file"]:
        # Translators: stands for a side of a card whose only picture or sound is lost. {file} is its name.
        return _("(missing: {file})", file=found["file"])
    if found["formula"]:
        # Translators: marks the place in a card's text of a formula that is shown as a picture.
        return _("(formula {number})", number=found["formula"])
    # Translators: stands for a card's empty answer.
    return _("(no answer)")


def _with_named_fields(content: Content) -> Content:
    named = (replace(each, name=name) for each, name in zip(content.fields, field_names(content), strict=True))
    return fields.rendered(replace(content, fields=tuple(named)))


def _verdict(truth: bool) -> str:
    return pgettext("the statement is", "True.") if truth else pgettext("the statement is", "False.")
