"""A card's question and answer, from its template, its note's fields and the HTML that Anki made of them.

Nothing here needs the package or an open collection.
"""

import re
from collections.abc import Callable, Mapping
from typing import NamedTuple

from bot.content.notes import MAX_SIDE_LENGTH, Face, Media, Side
from bot.content.text import Text, italic, join
from bot.errors import Reason, because
from bot.formats.anki import gaps, rehearsal, scripted, side_reader, source
from bot.formats.anki.side_reader import Assets, SideReader
from bot.formats.anki.templates import Plan, Template
from bot.formats.anki.unusable import BLANK_QUESTION, Unusable

# Characters that no text holds. They mark where {{FrontSide}} stands in an answer.
FRONT_SIDE, _FRONT_END = "\ufdd0", "\ufdd1"

_ANSWER_LINE = re.compile(r"""<hr\b[^<>]*\bid=["']?answer\b[^<>]*>""", re.IGNORECASE)
_TYPE_IN = re.compile(r"\[\[type:([^\[\]]+)\]\]")
_FURIGANA = re.compile(r" ?(?<![^ >\]])([^ >\[\]]+)\[(?!sound:)([^\[\]]+)\]")
_CONTENT = re.compile(r"""<(?:[^<>]*\bsrc=("[^"]*"))?[^<>]*>|\s+""")


class Rendered(NamedTuple):
    """A card as Anki renders it. The answer holds FRONT_SIDE in place of {{FrontSide}}."""

    question: str
    answer: str


def face(
    template: Template,
    ordinal: int,
    fields: Mapping[str, str],
    rendered: Rendered,
    assets: Assets,
    losses: dict[str, Reason],
) -> Face:
    """Make a card's sides, or raise Unusable with the reason. `losses` gathers the files that could not be had."""
    reader = SideReader(assets, template.definitions, losses)
    front, back = rendered
    if "[[type:" in front or "[[type:" in back:
        back = _typed_in(front if FRONT_SIDE in back else "", back, fields)
        front = _TYPE_IN.sub("", front)
    if template.is_plain and not source.may_hide(front + back):
        question = _asked(reader.read(front))
        answer = _answer(question, back.replace(FRONT_SIDE, ""), FRONT_SIDE in back, reader.read)
    else:
        question, answer = _styled(template, ordinal, fields, Rendered(front, back), reader)
    if len(answer.text.plain) > MAX_SIDE_LENGTH:
        raise Unusable(side_reader.TOO_LONG)
    return Face(question, answer or Side(italic("(no answer)")))


def _styled(
    template: Template, ordinal: int, fields: Mapping[str, str], rendered: Rendered, reader: SideReader
) -> tuple[Side, Side]:
    """Make the sides of a card whose template or fields may hide things, or whose script may draw them."""
    plan = template.plan(fields, ordinal)
    shown, withheld = _shown(template, plan, ordinal, fields, rendered, reader)
    front = shown.question
    question = _asked(reader.laid_out(front + _unseen_sounds(rendered.question, front, fields), rendered.question))

    before, _, rest = shown.answer.partition(FRONT_SIDE)
    repeated, has_front, after = rest.partition(_FRONT_END)
    back = (before + after if has_front else shown.answer).replace(FRONT_SIDE, "").replace(_FRONT_END, "")
    is_same = not has_front or repeated == front or _content(repeated) == _content(front)
    uncovered = Side() if is_same else _lines_not_in(question, reader.laid_out(repeated))
    back += "".join(section for section in withheld if _content(section) not in _content(shown.answer))
    back += _unseen_sounds(rendered.answer, back, fields)
    answer = _joined(uncovered, _answer(question, back, bool(has_front or plan.recipe.answer), reader.laid_out))
    answer = answer or reader.laid_out("", rendered.answer)
    if plan.recipe.needs_answer and (not answer or answer == question):
        raise Unusable(scripted.NO_ANSWER)
    return question, answer


def _shown(
    template: Template, plan: Plan, ordinal: int, fields: Mapping[str, str], rendered: Rendered, reader: SideReader
) -> tuple[Rendered, list[str]]:
    """Give both sides as plain HTML, and the sections of the question that must wait for the answer."""
    recipe, number = plan.recipe, template.gap_number(ordinal)
    built_front, built_back = scripted.built(recipe, _as_asked(template, recipe, fields), fields, number)
    front, front_styles = source.separated(built_front or rendered.question)
    back, back_styles = source.separated(built_back or rendered.answer)
    front, back = reader.expanded(front), reader.expanded(back)
    if FRONT_SIDE in back and not built_front:  # the back's styles may uncover more of it
        back, back_styles = back.replace(FRONT_SIDE, FRONT_SIDE + front + _FRONT_END, 1), front_styles + back_styles

    # A side that was built from fields has none of the elements that the styles were written for.
    styles = None if built_front else front_styles + template.question_styles
    asking = template.view(front, styles, ordinal, template.origins(fields, plan.secret, plan.bare_question), True)
    styles = None if built_back else back_styles
    answering = template.view(back, styles, ordinal, template.origins(fields, bare=plan.bare_answer), False)
    front, back = asking.html, answering.html

    if template.has_script and ((recipe.cloze and built_front) or gaps.OPENING.search(front)):
        has_gap = number in gaps.numbers(front) or (template.design.is_cloze and not built_front)
        front, back = gaps.filled(front, number, asking=True), gaps.filled(back, number, asking=False)
        if not has_gap or _content(front) == "[...]":
            raise Unusable(because("anki_cards.scripted_gap"))
    elif recipe.cloze and built_back:
        back = gaps.filled(back, number, asking=False)
    return Rendered(front, back), asking.withheld


def _as_asked(template: Template, recipe: scripted.Recipe, fields: Mapping[str, str]) -> dict[str, str]:
    """Give the fields of a built question, without the readings or the kanji that its template filters out."""
    asked = {}
    for name in recipe.question:
        used = rehearsal.filters(template.card.question, name) if "[" in fields[name] else set()
        kept = r"\1" if "kanji" in used else r"\2" if "kana" in used else ""
        asked[name] = _FURIGANA.sub(kept, fields[name]) if kept else fields[name]
    return asked


def _unseen_sounds(rendered: str, shown: str, fields: Mapping[str, str]) -> str:
    """Anki plays a field's sound even where it is hidden. A name that begins with _ is a template's own file."""
    heard = (name for name in side_reader.sounds(rendered) if name[0] != "_" and name in "".join(fields.values()))
    return "".join(tag for tag in map(side_reader.audio, heard) if tag not in shown)


def _content(html: str) -> str:
    return _CONTENT.sub(r"\1", html)


def _asked(question: Side) -> Side:
    if not question:
        raise Unusable(BLANK_QUESTION)
    return question


def _answer(question: Side, html: str, is_apart: bool, read: Callable[[str], Side]) -> Side:
    """Read an answer without its question. `is_apart` says that the question is known not to be in the HTML."""
    *above, below = _ANSWER_LINE.split(html, maxsplit=1)
    if not above or not above[0].strip():
        return read(below) if is_apart or above else _after(question, read(below))
    if is_apart:
        return read(html)
    return _joined(_lines_not_in(question, read(above[0])), read(below))


def _joined(first: Side, second: Side) -> Side:
    if not first:
        return second
    return Side(join(filter(None, (first.text, second.text)), "\n\n"), tuple(dict.fromkeys(first.media + second.media)))


def _typed_in(repeated_question: str, answer: str, fields: Mapping[str, str]) -> str:
    """Anki reveals what was to be typed wherever the marker is, and that may be inside {{FrontSide}}."""
    asked = (marker for marker in _TYPE_IN.finditer(repeated_question) if _typed(marker, fields, answer) not in answer)
    whole = "".join(marker[0] for marker in asked) + answer
    return _TYPE_IN.sub(lambda marker: f"<div>{_typed(marker, fields, answer)}</div>", whole)


def _typed(marker: re.Match[str], fields: Mapping[str, str], answer: str) -> str:
    value = fields.get(marker[1].rpartition(":")[2], "")
    if not marker[1].startswith("cloze:"):
        return value
    return "" if 'class="cloze"' in answer else re.sub(r"\{\{c\d+::|(::[^{}]*)?\}\}", "", value)


def _after(question: Side, answer: Side) -> Side:
    """Return the answer without the question, where a template begins by repeating it."""
    asked, text = question.text.plain, answer.text
    if asked and not (text.plain + "\n").startswith(asked + "\n"):
        return answer
    return Side(text[len(asked) :].strip(), _new_media(question, answer)) or answer


def _lines_not_in(question: Side, above: Side) -> Side:
    """Above the answer line is mostly the question again, but it may have gained a reading or a filled gap."""
    asked = set(question.text.plain.splitlines())
    lines = re.finditer(r".+", above.text.plain)
    new: list[Text] = [above.text[line.start() : line.end()] for line in lines if line[0] not in asked]
    is_cloze = "[" in question.text.plain and bool(new)
    return Side(above.text if is_cloze else join(new, "\n"), _new_media(question, above))


def _new_media(question: Side, answer: Side) -> tuple[Media, ...]:
    return tuple(media for media in answer.media if media not in question.media)
