"""The ways in which notes hold cards, and reading one note or a whole vault by them.

To read another app's cards, write a function from a Note to its Written cards, and add a row to DIALECTS.
"""

import re
from bisect import bisect
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from datetime import UTC
from functools import partial
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from bot.content.choices import Doubt
from bot.errors import because
from bot.formats.collecting import Harvest
from bot.formats.judging import judge
from bot.formats.lists.separated import listed_share
from bot.formats.markdown import callouts, folds, glossaries, hashcards, logseq, obsidian, sections
from bot.formats.markdown.drafting import Attach, add_card
from bot.formats.markdown.note import Note, Written, is_too_large, open_note
from bot.formats.markdown.vault import Vault
from bot.formats.model import Glance, Intake, Reading
from srs.fsrs import DEFAULT_WEIGHTS

FORMAT = "Markdown notes"
_SECTION = re.compile(r" {0,3}##[ \t]")
_MARK = re.compile(r"<!--SR:|#flashcards|^- .* #card")
_ADDRESS = re.compile(r"\]\([^()\n]*+\)|!\[\[[^\[\]\n]*+\]\]|<img [^<>]*+>")  # of a link or a picture
_SAMPLED_LINES, _FEWEST_LISTED = 200, 12
_TEMPLATES = re.compile(r"(?i)(?:^|/)[^/]{0,12}(?:templates?|vorlagen|plantillas|шаблоны|模板)/")


class Dialect(NamedTuple):
    cards: Callable[[Note, Vault], list[Written]]
    # The share of a vault's notes that must be written so for it to count as marking its cards. None: it never does.
    marks_from: float | None = None
    is_syntax: bool = True  # and not only a layout, which another reader may understand better


# A note is read by the first that finds a card in it.
DIALECTS = (
    Dialect(obsidian.marked_cards, marks_from=0),
    Dialect(logseq.cards, marks_from=0),
    Dialect(hashcards.cards, marks_from=1 / 3),
    Dialect(obsidian.unmarked_cards),
    Dialect(folds.cards),
    Dialect(callouts.cards),
    Dialect(glossaries.cards, is_syntax=False),
    Dialect(sections.cards, is_syntax=False),
)


def has_sections(lines: list[str]) -> bool:
    return any(map(_SECTION.match, lines))


def has_written_cards(file: Glance) -> bool:
    """Whether a file has cards in an app's syntax, and not merely sections."""
    is_note = file.name.lower().endswith((".md", ".markdown")) or any(map(_MARK.search, file.sample))
    if not is_note or is_too_large(file.lines):
        return False
    note = open_note(file.name, file.lines)
    return _first_cards(note, _alone(note), tuple(dialect for dialect in DIALECTS if dialect.is_syntax))[0] is not None


def listed_topics(file: Glance) -> int:
    """Count the headings that have rows of cards under them, in a note that consists of such rows."""
    if is_too_large(file.lines):
        return 0
    note = open_note(file.name, file.lines[:2000])
    headings = [line.number for line in note.lines if line.is_heading]
    return len({bisect(headings, card.line) for card in glossaries.cards(note, _alone(note)) if card.answer})


def add_sections(lines: list[str], harvest: Harvest, deck: str, name: str, picture: Attach) -> None:
    """Add each ## section of one note as a card, whatever else the note holds."""
    note = open_note(name, lines)
    vault = _alone(note)
    for card in sections.cards(note, vault):
        add_card(card, note, vault, deck, harvest, picture)


def read_notes(lines: list[str], intake: Intake) -> Reading:
    harvest, note = Harvest(), open_note(PurePosixPath(intake.name).name, lines)
    doubt = add_vault(Vault([note], intake), {note.path: note.name}, harvest)
    return Reading(FORMAT, harvest.drafts, harvest.problems, is_text=True, doubt=doubt, files=(note.path,))


def add_vault(vault: Vault, decks: dict[str, str], harvest: Harvest) -> Doubt | None:
    """Add the cards of every note, or only the marked ones where the vault marks its cards, and judge the result."""
    marking = tuple(dialect for dialect in DIALECTS if dialect.marks_from is not None)
    found = [_first_cards(note, vault, marking) for note in vault.notes]
    uses = Counter(dialect for dialect, _ in found if dialect)
    marks = {dialect for dialect, count in uses.items() if count >= (dialect.marks_from or 0) * len(found)}
    identities: set[str] = set()
    left_out, meant = [], []
    drafts_before, problems_before = len(harvest.drafts), len(harvest.problems)
    for done, (note, (dialect, cards)) in enumerate(zip(vault.notes, found, strict=True)):
        vault.intake.progress(done, len(found))
        if marks and (dialect not in marks or _is_template(note, cards)):
            left_out.append(note.path)
            continue
        if not (cards := cards or _first_cards(note, vault, DIALECTS[len(marking) :])[1]):
            harvest.note(note.path, because("markdown.no_headings"))
        meant += _meant_as_cards(note, dialect, cards)
        for card in cards:
            # A block that was copied has its id twice.
            own = replace(card, identity="") if card.identity in identities else card
            identities.add(card.identity)
            add_card(own, note, vault, decks[note.path], harvest, partial(vault.attachment, note))
    doubt = judge(Reading(FORMAT, harvest.drafts[drafts_before:], harvest.problems[problems_before:]), meant)
    if left_out:
        others = f" and {len(left_out) - 1:,} more" if len(left_out) > 1 else ""
        harvest.note(left_out[0] + others, because("markdown.unmarked"))
        harvest.problems.insert(0, harvest.problems.pop())  # a report shows only the first few
    return doubt if len(harvest.drafts) > 2 * drafts_before else None  # card files may be most of a folder


def _meant_as_cards(note: Note, dialect: Dialect | None, cards: list[Written]) -> list[str]:
    """Return the lines that should be on cards. Where cards are marked, the prose around them is not."""
    if dialect and dialect.marks_from == 0:
        body = [line for line in note.lines[:_SAMPLED_LINES] if not line.is_heading and "<!--SR:" not in line.mask]
        is_studied = any(any(card.schedules) for card in cards)
        is_list = len(body) >= max(_FEWEST_LISTED, 4 * len(cards)) and listed_share(body, doubtful=False) > 0.7
        if is_studied or not is_list:
            return [_ADDRESS.sub("", line) for card in cards for line in f"{card.question}\n{card.answer}".split("\n")]
    return [_ADDRESS.sub("", line.text.plain) for line in note.lines]


def _first_cards(note: Note, vault: Vault, dialects: tuple[Dialect, ...]) -> tuple[Dialect | None, list[Written]]:
    for dialect in dialects:
        cards = dialect.cards(note, vault)
        if any(card.answer.strip() or "{{c" in card.question for card in cards) or (cards and dialect is DIALECTS[-1]):
            return dialect, cards
    return None, []


def _alone(note: Note) -> Vault:
    """Make a vault for work that needs no files and no dates."""
    return Vault([note], Intake(note.path, Path(), UTC, 0, DEFAULT_WEIGHTS))


def _is_template(note: Note, cards: list[Written]) -> bool:
    return bool(_TEMPLATES.search(note.path)) and not any(any(card.schedules) for card in cards)
