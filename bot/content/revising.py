"""A note with one of its parts replaced."""

from dataclasses import replace

from bot.content import cloze
from bot.content.notes import Content, Face, Kind, Side
from bot.content.text import join


def editable(content: Content, ordinal: int) -> Face:
    """The two sides as they were written, in the order in which this card shows them."""
    if ordinal in content.faces:
        return content.faces[ordinal]
    if content.kind is Kind.BOTH and ordinal == 1:
        return Face(content.back, content.front)
    return Face(content.front, content.back)


def with_sides(content: Content, ordinal: int, question: Side, answer: Side) -> Content:
    if cloze.numbers(question.text) and question.text != editable(content, ordinal).question.text:
        # An imported cloze arrives as its rendered cards, which this one source now replaces.
        return replace(content, front=question, back=answer, kind=Kind.CLOZE, faces={})
    if ordinal in content.faces:
        return replace(content, faces={**content.faces, ordinal: Face(question, answer)})
    if content.kind is Kind.BOTH and ordinal == 1:
        return replace(content, front=answer, back=question)
    return replace(content, front=question, back=answer)


def overwritten(old: Side, sent: Side) -> Side:
    """Words replace the words and media the media, so that fixing a typo keeps the picture."""
    return Side(sent.text if sent.text else old.text, sent.media or old.media)


def extended(old: Side, more: Side) -> Side:
    text = join(filter(None, (old.text, more.text)), "\n")
    return Side(text, tuple(dict.fromkeys((*old.media, *more.media))))
