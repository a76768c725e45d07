"""The kinds of note, and all that differs between them apart from wording. A new kind is a new row of `KINDS`."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.content import cloze
from bot.content.notes import Content, Face, Kind, Media, Role, Side
from bot.content.text import Text, bold, join


def _own_cards(content: Content) -> list[int]:
    return [0, *sorted(content.faces)]


def _as_stored(content: Content, ordinal: int = 0) -> Face:
    return Face(content.front, content.back)


def _bare_question(content: Content, ordinal: int) -> tuple[str, tuple[Media, ...]]:
    side = content.back if ordinal == of(content).reverse else content.front
    return side.text.plain, side.media


def _answer_alone(content: Content, ordinal: int, face: Face) -> str:
    """Return the answer without the extra fields under it. Of several that a template shows, that is the first."""
    if content.anki:
        shown, values = face.answer.text.plain, (each.value.text.plain.strip() for each in content.fields)
        return max((value for value in values if value and shown.startswith(value + "\n")), key=len, default=shown)
    role = Role.QUESTION if ordinal else Role.ANSWER
    placed = [each.value.text for each in content.fields if each.role is role and each.value.text]
    return (join(placed, "\n") if placed else face.answer.text).plain


@dataclass(frozen=True, slots=True)
class Rules:
    ordinals: Callable[[Content], list[int]] = _own_cards  # the cards that a note makes
    face: Callable[[Content, int], Face] = _as_stored  # the sides of a card that has none in `Content.faces`
    expected: Callable[[Content, int, Face], str] = _answer_alone  # what a typed attempt is checked against
    written: Callable[[Content], Face] = _as_stored  # the note spelled out in two cells, for CSV and Markdown
    # The question's words and files. Every imported card needs them, and making its whole face may be slow.
    asks: Callable[[Content, int], tuple[str, tuple[Media, ...]]] = _bare_question
    reverse: int | None = None  # the ordinal of the card that shows the back first
    needs_answer: bool = True  # it is incomplete without a back
    derived: bool = False  # its cards show something other than its front and back as they are stored
    answer_holds_question: bool = False  # so the question is not shown again above the answer
    judged: bool = False  # it is answered with True or False, and rated by that
    generated_question: bool = False  # a language model may write its question


def _either_way(content: Content, ordinal: int) -> Face:
    return Face(content.back, content.front) if ordinal == 1 else _as_stored(content)


def _gap_cards(content: Content) -> list[int]:
    return sorted(content.faces) or [number - 1 for number in cloze.numbers(content.front.text)]


def _gap_face(content: Content, ordinal: int) -> Face:
    front, back = content.front, content.back
    if ordinal not in _gap_cards(content):  # an import took this gap away
        return Face(Side(), front)
    answer = join(filter(None, (cloze.reveal(front.text, ordinal + 1), back.text)), "\n\n")
    return Face(Side(cloze.ask(front.text, ordinal + 1), front.media), Side(answer, back.media))


def _hidden_words(content: Content, ordinal: int, face: Face) -> str:
    return ", ".join(dict.fromkeys(cloze.hidden(gapped_text(content)).get(ordinal + 1, ())))


def _gaps_written(content: Content) -> Face:
    return Face(Side(cloze.spelled_out(content.front.text), content.front.media), content.back)


def _truth(content: Content, ordinal: int = 0, face: Face | None = None) -> str:
    return "True" if content.truth else "False"


def statement_face(content: Content, verdict: str) -> Face:
    """Return the sides of a true/false card, with the `verdict` before its explanation."""
    answer = join(filter(None, (bold(verdict), content.back.text)), " ")
    return Face(content.front, Side(answer, content.back.media))


def _statement_face(content: Content, ordinal: int = 0) -> Face:
    return statement_face(content, f"{_truth(content)}.")


def _statement_written(content: Content) -> Face:
    return Face(content.front, Side((f"{_truth(content)}. " + content.back.text).strip(), content.back.media))


KINDS = {
    Kind.BASIC: Rules(),
    Kind.BOTH: Rules(lambda content: [0, 1], _either_way, reverse=1),
    Kind.CLOZE: Rules(
        _gap_cards,
        _gap_face,
        _hidden_words,
        _gaps_written,
        lambda content, ordinal: (cloze.ask_plainly(content.front.text, ordinal + 1), content.front.media),
        needs_answer=False,
        derived=True,
        answer_holds_question=True,
    ),
    Kind.TRUE_FALSE: Rules(
        face=_statement_face, expected=_truth, written=_statement_written, needs_answer=False, derived=True, judged=True
    ),
    Kind.SECTION: Rules(generated_question=True),
}


def of(content: Content) -> Rules:
    return KINDS[content.kind]


def gapped_text(content: Content) -> Text:
    """Return the text that holds a note's gaps. Where its cards were rendered one by one, that is in its fields."""
    if content.anki and (content.faces or content.kind is not Kind.CLOZE):
        return Text("\n".join(each.value.text.plain for each in content.fields))
    return content.front.text if content.kind is Kind.CLOZE else Text()
