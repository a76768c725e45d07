"""One of Anki's cards as a question and an answer."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from html import escape, unescape
from itertools import count
from typing import Any

from anki.collection import Collection
from anki.errors import BackendError, DBError
from anki.models import NotetypeId

from bot.content.notes import MAX_SIDE_LENGTH, Face, Media, Side
from bot.content.text import Text, italic, join
from bot.formats.anki import latex
from bot.formats.anki.database import Card, Note
from bot.formats.anki.files import Files, label
from bot.formats.anki.occlusion import Masks
from bot.formats.anki.package import Unusable
from bot.formats.html import side_from_html

_MAX_RENDERED_LENGTH = 100_000_000
_PREPARED_LENGTH = 4_000_000
_TOO_LONG = f"A side is longer than {MAX_SIDE_LENGTH:,} characters"
_ANSWER_LINE = re.compile(r"""<hr\b[^<>]*\bid=["']?answer\b[^<>]*>""", re.IGNORECASE)
_TYPE_IN = re.compile(r"\[\[type:([^\[\]]+)\]\]")
_SOUND = re.compile(r"\[sound:((?:[^\[\]]|\[[^\[\]]*\])+)\]")
_SPEECH = re.compile(r"\[anki:tts[^\[\]]*\]((?:(?!\[anki:tts).)*?)\[/anki:tts\]", re.DOTALL)
_COMPLAINT = re.compile(r"""<a href=['"]https://(docs\.ankiweb\.net|anki\.tenderapp\.com)/[^<>]*>More information""")
_HIDDEN_WORDS = re.compile(r' data-cloze="[^"]*"')
_SOURCE = re.compile(r"\s(?:src|data)\s*=", re.IGNORECASE)
_CSS_COMMENT = re.compile(r"/\*.*?(\*/|$)", re.DOTALL)


@dataclass(frozen=True, slots=True)
class _NoteType:
    fields: tuple[str, ...]
    hidden: frozenset[str]
    definitions: dict[str, str]
    copies: int  # the most times that one card can show a field


class Renderer:
    def __init__(self, collection: Collection, files: Files) -> None:
        self._collection = collection
        self._files = files
        self._masks = Masks(files)
        self._prepared: dict[int, tuple[str, str, bool]] = {}
        self._note_types: dict[int, _NoteType] = {}

    def prepare(self, notes: list[Note]) -> None:
        """Calls into the library are much quicker in a row than between other work."""
        self._prepared.clear()
        room = _PREPARED_LENGTH
        for note in notes:
            for card in note.cards:
                with suppress(Unusable):  # raised again when the card's turn comes
                    self._prepared[card.id] = html = self._html(note, card, self._note_type(note.note_type))
                    room -= len(html[0]) + len(html[1])
                if room < 0:
                    return

    def face(self, note: Note, card: Card, losses: dict[str, str]) -> Face:
        """`losses` gathers the files that could not be had, each with the reason."""
        note_type = self._note_type(note.note_type)
        question_html, answer_html, had_front = self._prepared.get(card.id) or self._html(note, card, note_type)
        if "[[type:" in question_html or "[[type:" in answer_html:
            fields = dict(zip(note_type.fields, note.fields, strict=False))
            answer_html = _typed_in(question_html if had_front else "", answer_html, fields)
            question_html = _TYPE_IN.sub("", question_html)
        question = self._side(question_html, note_type, losses)
        if not question:
            raise Unusable("Its question is blank")

        *above, below = _ANSWER_LINE.split(answer_html, maxsplit=1)
        if not above or not above[0].strip():
            answer = self._side(below, note_type, losses)
            if not had_front and not above:
                answer = _after(question, answer)
        elif had_front:
            answer = self._side(answer_html, note_type, losses)
        else:
            news = _lines_not_in(question, self._side(above[0], note_type, losses))
            rest = self._side(below, note_type, losses)
            answer = Side(join(filter(None, (news.text, rest.text)), "\n\n"), (*news.media, *rest.media))
            if len(answer.text) > MAX_SIDE_LENGTH:
                raise Unusable(_TOO_LONG)
        return Face(question, answer or Side(italic("(no answer)")))

    def _html(self, note: Note, card: Card, note_type: _NoteType) -> tuple[str, str, bool]:
        if note_type.copies * max(map(len, note.fields)) > _MAX_RENDERED_LENGTH:
            raise Unusable(_TOO_LONG)
        try:
            # Unlike Card.render_output, this never runs LaTeX, and it leaves {{FrontSide}} unfilled.
            card_html = self._collection._backend.render_existing_card(
                card_id=card.id, browser=False, partial_render=True
            )
        except (BackendError, DBError) as error:
            raise Unusable(f"Anki cannot show it: {_first_words(str(error))}") from error
        question, _ = _joined(card_html.question_nodes)
        if card_html.is_empty or ("More information" in question and _COMPLAINT.search(question)):
            blank = "No cloze" not in question
            raise Unusable(f"Anki cannot show it: {'its question is blank' if blank else 'its cloze is missing'}")
        return question, *_joined(card_html.answer_nodes)

    def _side(self, html: str, note_type: _NoteType, losses: dict[str, str]) -> Side:
        if "data-cloze" in html:  # the hidden words, which make each cloze's tag a new one to read
            html = _HIDDEN_WORDS.sub("", html)
        if "\\" in html or "[/" in html or "[sound:" in html or ("=" in html and _SOURCE.search(html)):
            side = self._side_with_files(html, note_type, losses)
        else:
            side = side_from_html(html, hidden=note_type.hidden)
        if len(side.text.plain) > MAX_SIDE_LENGTH:
            raise Unusable(_TOO_LONG)
        return side

    def _side_with_files(self, html: str, note_type: _NoteType, losses: dict[str, str]) -> Side:
        lost: list[str] = []

        def find(source: str) -> Media | None:
            try:
                return self._files.media(source)
            except Unusable as reason:
                lost.append(label(source))
                losses[lost[-1]] = str(reason)
                return None

        spoken = " ".join(_SPEECH.findall(html))
        html = _SOUND.sub(lambda sound: _audio(sound[1]), _SPEECH.sub("", self._masks.drawn(html)))
        html = self._tagged_latex(html)
        if "\\" in html:
            html = latex.self_contained(html, note_type.definitions)
        side = side_from_html(html, media=find, hidden=note_type.hidden) or side_from_html(spoken)
        return Side(italic(f"(missing: {lost[0]})")) if lost and not side else side

    def _tagged_latex(self, html: str) -> str:
        """Pictures cannot sit inside a sentence, so a number marks the place of each."""
        if not latex.TAGGED.search(html):
            return html
        in_prose = bool(side_from_html(latex.TAGGED.sub("", html)))
        numbers: dict[str, int] = {}
        counter = count(1)

        def replacement(tagged: re.Match[str]) -> str:
            drawn = self._collection._backend.extract_latex(text=tagged[0], svg=False, expand_clozes=False).latex
            names = [name for formula in drawn for name in (formula.filename, formula.filename[:-3] + "svg")]
            name = next((name for name in names if name in self._files), None)
            if not name:
                return latex.delimited(tagged)
            if name not in numbers:
                numbers[name] = next(counter)
            return f'<img src="{name}">' + (f"<i>(formula {numbers[name]})</i>" if in_prose else "")

        return latex.TAGGED.sub(replacement, html)

    def _note_type(self, note_type_id: int) -> _NoteType:
        if note_type_id not in self._note_types:
            model = self._collection.models.get(NotetypeId(note_type_id))
            if not model:
                raise Unusable("Anki cannot show it: its note type is missing")
            templates = [template["qfmt"] + template["afmt"] for template in model["tmpls"]]
            self._note_types[note_type_id] = _NoteType(
                tuple(field["name"] for field in model["flds"]),
                _hidden_by(model["css"]),
                latex.definitions(re.sub(r"(?<!\\)%.*", "", model["latexPre"]) + unescape("".join(templates))),
                max((template.count("{{") for template in templates), default=0),
            )
        return self._note_types[note_type_id]


def _joined(nodes: Iterable[Any]) -> tuple[str, bool]:
    """The HTML, and whether {{FrontSide}} was left out. A field that an add-on would filter is shown as it is."""
    html, had_front = "", False
    for node in nodes:
        if text := node.text:
            html += text
        else:
            field = node.replacement
            had_front = had_front or field.field_name == "FrontSide"
            html += field.current_text
    return html, had_front


def _first_words(complaint: str) -> str:
    lines = side_from_html(complaint).text.plain.replace("\u2068", "").replace("\u2069", "").splitlines()
    return " ".join(line for line in lines if line != "More information")[:200]


def _audio(name: str) -> str:
    return f'<audio src="{escape(unescape(name))}"></audio>'


def _typed_in(repeated_question: str, answer: str, fields: dict[str, str]) -> str:
    """Anki reveals what was to be typed wherever the marker is, and that may be inside {{FrontSide}}."""
    asked = (marker for marker in _TYPE_IN.finditer(repeated_question) if _typed(marker, fields, answer) not in answer)
    whole = "".join(marker[0] for marker in asked) + answer
    return _TYPE_IN.sub(lambda marker: f"<div>{_typed(marker, fields, answer)}</div>", whole)


def _typed(marker: re.Match[str], fields: dict[str, str], answer: str) -> str:
    value = fields.get(marker[1].rpartition(":")[2], "")
    if not marker[1].startswith("cloze:"):
        return value
    return "" if 'class="cloze"' in answer else re.sub(r"\{\{c\d+::|(::[^{}]*)?\}\}", "", value)


def _hidden_by(css: str) -> frozenset[str]:
    """Only plain rules count: those for one class or id, outside any @media block."""
    hidden: set[str] = set()
    depth, selectors = 0, ""
    for text, brace in re.findall(r"([^{}]*)([{}]|$)", _CSS_COMMENT.sub("", css)):
        if brace == "{":
            depth, selectors = depth + 1, text.rpartition(";")[2]
            continue
        if depth == 1 and (display := re.findall(r"display\s*:\s*([\w-]+)", text)):
            change = hidden.update if display[-1] == "none" else hidden.difference_update
            change(selector.strip() for selector in selectors.split(","))
        depth = max(depth - 1, 0)
    return frozenset(hidden)


def _after(question: Side, answer: Side) -> Side:
    """The answer without the question, where a template begins by repeating it."""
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
