"""One Markdown note as every app's reader sees it, and a card as they all describe it."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import PurePosixPath
from typing import Any

from bot.content.notes import Kind, NoteField
from bot.content.text import Text
from bot.errors import UserError, because
from bot.formats import limits
from bot.formats.lists.source import Line
from bot.formats.markdown import html_blocks, wiki
from bot.formats.schedules import Stated
from bot.formats.textfile import require_size

_FRONT_MATTER = re.compile(
    r"\s*+(?:---|\+\+\+)[ \t]*\n(?![QAC]:)(?=[\w\"'-][^\n]*[:=]).*?\n(?:---|\.\.\.|\+\+\+)[ \t]*(?:\n|\Z)", re.DOTALL
)
# Between two rules, "dog: Hund" may as well be a card.
_NAMES_A_PAGE = re.compile(r"(?im)^(?:title|layout|tags|date|created|aliases|author|permalink) ?[:=]")
# YAML's list in either form, or Logseq's page property.
_TAGS = re.compile(r"(?im)^tags?::?([^\n]*(?:\n[ \t]*-[ \t][^\n]*)*)")
_DECK = re.compile(r"""(?im)^(?:name *=|(?:cards-)?deck::?) *["']?([^\n]*?)["']? ?$""")
_PAGE_PROPERTIES = re.compile(r"(?:[\w-]+:: [^\n]*\n)*+")
_HEADING = re.compile(r" {0,3}(#{1,6})[ \t]+")
_NO_TOPIC = re.compile(r"(?i).*flash.?cards?.*|cards?|questions?|review|anki|notes?|q.?a")
_LONGEST_TOPIC = 40


@dataclass(frozen=True)
class Note:
    path: str  # within what was sent
    source: str  # without its front matter and comments, but with its lines where they were
    tags: tuple[str, ...] = ()
    deck: str = ""  # if it names one
    definitions: dict[str, Any] = field(default_factory=dict)  # of its links, which the parser fills in

    @property
    def name(self) -> str:
        return PurePosixPath(self.path).stem

    @cached_property
    def lines(self) -> list[Line]:
        found: list[Line] = []
        number, position, gap = 1, 0, 0
        for mask in wiki.mask(self.source).split("\n"):
            text = self.source[position : position + len(mask)]
            if mask.strip().strip(f" {wiki.REMOVED}"):
                found.append(Line(number, Text(text), mask, gap))
                gap = 0
            elif wiki.REMOVED not in mask:
                gap += 1
            number, position = number + 1 + text.count("\n"), position + len(mask) + 1
        return found


@dataclass(frozen=True, slots=True)
class Written:
    """A card as its note has it. The sides are still Markdown."""

    line: int
    question: str
    answer: str = ""
    kind: Kind = Kind.BASIC
    deck: str = ""  # empty: the note's own
    tags: tuple[str, ...] = ()
    identity: str = ""
    schedules: tuple[Stated | None, ...] = ()  # of its cards in order; None for one that is unseen
    fields: tuple[NoteField, ...] = ()  # the cells of a table's row, of which the sides are made


@dataclass(slots=True)
class Outline:
    """The headings above the line that is being read."""

    _above: dict[int, tuple[str, ...]] = field(default_factory=dict)

    def follow(self, line: str, note: Note) -> None:
        if heading := _HEADING.match(line):
            self._above = {level: tags for level, tags in self._above.items() if level < len(heading[1])}
            self._above[len(heading[1])] = heading_tags(line, note)

    @property
    def tags(self) -> tuple[str, ...]:
        return tuple(tag for tags in self._above.values() for tag in tags)


def heading_tags(line: str, note: Note) -> tuple[str, ...]:
    """Return the #tags in a heading, led by its own words where they name a topic."""
    if not (heading := _HEADING.match(line)):
        return ()
    words = wiki.as_markdown(wiki.replaced(line[heading.end() :][:1000], wiki.TAG, lambda found: ""))
    topic = "_".join(re.findall(r"[\w+-]+", re.sub(r"^\W*\d+[.)] ", "", words))).strip("_-")
    says_nothing = _NO_TOPIC.fullmatch(topic) or words.strip() == note.name or "?" in words
    tags = tuple(wiki.tags_in(line[:1000]))
    return (topic, *tags) if 0 < len(topic) <= _LONGEST_TOPIC and not says_nothing else tags


def is_too_large(lines: list[str]) -> bool:
    return len(lines) > limits.MAX_NOTE_LINES or sum(map(len, lines)) > limits.MAX_NOTE_BYTES


def open_note(path: str, lines: list[str]) -> Note:
    most = limits.MAX_NOTE_BYTES
    require_size(sum(map(len, lines)), most, because("markdown.too_large", limit=most))
    if len(lines) > limits.MAX_NOTE_LINES:
        raise UserError(because("markdown.too_many_lines", most=limits.MAX_NOTE_LINES))
    source = "".join(lines)
    opening = _FRONT_MATTER.match(source) or _PAGE_PROPERTIES.match(source)
    head = opening[0] if opening else ""
    # Where "dog:: Hund" opens a note, it is a card.
    if not re.search(r"(?m)^(?:---|\+\+\+|(?:tags|alias|title|deck|public|type)::)", head):
        head = ""
    deck = _DECK.search(head)
    body = wiki.without_comments("\n" * head.count("\n") + source[len(head) :])
    return Note(path, html_blocks.as_markdown(body, wiki.REMOVED), _tags(head), deck[1] if deck else "")


def body_lines(lines: list[str]) -> list[str]:
    """Prepare a note for a reader of lists: blank its front matter, and rewrite its HTML tables."""
    if is_too_large(lines):
        return lines
    source = "".join(lines)
    head = found[0] if (found := _FRONT_MATTER.match(source)) and _NAMES_A_PAGE.search(found[0]) else ""
    body = html_blocks.as_markdown("\n" * head.count("\n") + source[len(head) :], "")
    return lines if body == source else re.findall(r"[^\n]*\n|[^\n]+", body)


def _tags(front_matter: str) -> tuple[str, ...]:
    listed = _TAGS.search(front_matter)
    items = re.split(r",|\n[ \t]*-" if re.search(r"[,\n]|\[\[", listed[1]) else r"\s", listed[1]) if listed else []
    return tuple(tag for item in items if (tag := item.strip(" \t[]\"'#")) and not re.search(r"\{\{|<%", tag))
