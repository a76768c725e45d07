"""The readers of text files, and how one of them is chosen.

To read another kind of text, add a row to READERS.
"""

import re
from dataclasses import replace

from bot.errors import UserError, because
from bot.formats import lists
from bot.formats.judging import judge
from bot.formats.markdown import card_file, note, notes
from bot.formats.markdown.notes_folder import is_notes_file
from bot.formats.model import Claim, Glance, Intake, Reader, Reading
from bot.formats.tables import anki_text, delimited, text_table

_TRIAL_LINES = 2000


def _claims_review_log(file: Glance) -> Claim:
    return Claim.SURE if {"card_id", "review_rating"} <= set(re.findall(r"\w+", file.sample[0])) else Claim.NO


def _refuse_review_log(lines: list[str], intake: Intake) -> Reading:
    raise UserError(because("files.review_log"))


def _claims_card_file(file: Glance) -> Claim:
    return Claim.SURE if not file.is_named_table and card_file.is_card_file(file.lines) else Claim.NO


def _claims_notes(file: Glance) -> Claim:
    if file.is_named_table or file.separator:
        return Claim.NO
    if notes.has_written_cards(file):
        return Claim.SURE
    has_sections, is_listed = notes.has_sections(file.lines), lists.listed_share(file.sample)
    if is_notes_file(file.name) and (topics := notes.listed_topics(file)):
        return Claim.LIKELY if topics > 1 else Claim.MAYBE  # read as a list, one table lets the user choose its columns
    if is_notes_file(file.name):
        return Claim.LIKELY if has_sections or not is_listed else Claim.NO
    return Claim.NO if not has_sections else Claim.MAYBE if is_listed else Claim.LIKELY


def _claims_list(file: Glance) -> Claim:
    if file.separator or text_table.is_typed(file):
        return Claim.LIKELY
    # Split once at its own delimiter, any table would pass for a list.
    is_listed = lists.listed_share(file.sample) > 0.9 if text_table.is_plain_table(file) else lists.is_list(file)
    return Claim.MAYBE if is_listed else Claim.NO


def _claims_list_unlike_a_table(file: Glance) -> Claim:
    return Claim.NO if text_table.is_plain_table(file) else lists.claims_before_tables(file)


def _as_list(lines: list[str], intake: Intake) -> list[str]:
    return note.body_lines(lines) if is_notes_file(intake.name) else lines


def _read_list(lines: list[str], intake: Intake) -> Reading:
    return lists.read_typed(_as_list(lines, intake), intake)


# Among equal claims the earlier row is tried first, so the more particular kinds come first.
READERS = (
    Reader(_claims_review_log, _refuse_review_log),
    Reader(text_table.claims_export, text_table.read_text_table),
    Reader(anki_text.claims, anki_text.read_anki_text),
    Reader(_claims_card_file, card_file.read_card_file),
    Reader(_claims_notes, notes.read_notes),
    Reader(_claims_list_unlike_a_table, _read_list),
    Reader(text_table.claims, text_table.read_text_table),
    Reader(_claims_list, _read_list),
    Reader(text_table.claims_second_delimiter, text_table.read_with_second_delimiter),
)


def read_text(lines: list[str], intake: Intake) -> Reading:
    """Return the first reading that is convincing, or else the likeliest one with its doubt."""
    file = Glance(intake.name, lines, delimited.sample_of(lines), intake.choices.separator)
    if not file.sample:
        raise UserError(because("files.empty"))
    plain = _as_list(lines, intake)
    body = file if plain is lines else replace(file, lines=plain, sample=delimited.sample_of(plain) or ["\n"])
    claims = []
    for reader in READERS:
        if (claim := reader.claims(body if reader.read is _read_list else file)) is Claim.SURE:
            return reader.read(lines, intake)
        if claim:
            claims.append((claim, reader))
    if not claims:
        raise UserError(because("lists.no_cards"))
    readers = [reader for _, reader in sorted(claims, key=lambda pair: -pair[0])]
    # Columns chosen in the chat are those of the reading that was shown there, so they play no part in the choice.
    trial = replace(intake, columns=None, choices=replace(intake.choices, places=()), progress=lambda done, total: None)
    chosen = _best(readers, lines[:_TRIAL_LINES], trial)
    reading = chosen.read(list(lines), intake)
    return replace(reading, doubt=judge(reading, plain), is_text=True)


def _best(readers: list[Reader], lines: list[str], intake: Intake) -> Reader:
    """Choose the first reader that is convincing, or else the first that has cards or a refusal to show."""
    needs_columns, others = bool(intake.choices.named_columns), []
    for reader in readers if len(readers) > 1 else ():
        try:
            reading = reader.read(list(lines), intake)
        except UserError:
            others += [] if needs_columns else [reader]
            continue
        if reading.drafts and (reading.columns or not needs_columns):
            if judge(reading, _as_list(lines, intake)) is None:
                return reader
            others.append(reader)
    return (others or readers)[0]
