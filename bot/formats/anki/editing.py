"""Changing one field of an Anki note in the chat, and making all of its cards again from its note type.

Importing this module does not load Anki's library. Only `redrawn` does, so call that in a worker.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from bot.content import cloze, faces
from bot.content.note_types import NoteType
from bot.content.notes import Content, Face, Media, Side
from bot.errors import Reason, UserError, because
from bot.formats.anki import clozes, definitions, field_values, gaps, markup, references, require_extra, sides
from bot.formats.anki.side_reader import Assets
from bot.formats.anki.stock import Sides, Stock
from bot.formats.anki.substitution import Substitution
from bot.formats.anki.templates import Design, Template
from bot.formats.anki.unusable import BLANK_IN_ANKI, BLANK_QUESTION, Unusable

_QUICK_LENGTH = 6_000  # characters of styles, templates and fields, which take a few milliseconds


def edited(content: Content, index: int, side: Side) -> Content:
    """Return the note with one field replaced, and every other as it was. Its cards' sides are still the old ones."""
    old, anki = content.fields[index], content.anki
    assert anki
    if side == old.value:
        return content
    kept, added = _references(old.source, side.media, anki.files)
    write = markup.cloze_field if "{{c" in old.source and gaps.OPENING.search(old.source) else markup.field
    html = "<br>".join(filter(None, (write(Side(side.text, added)), *kept)))
    files = anki.files | {media.name: media for media in added}
    [field], _ = field_values.read([old.name], [html], partial(_media, files))
    fields = (*content.fields[:index], field, *content.fields[index + 1 :])
    known = files | anki.originals
    gone = _files_named(old.source, known).difference(*(_files_named(each.source, known) for each in fields))
    files, originals = ({k: v for k, v in each.items() if k not in gone} for each in (files, anki.originals))
    return replace(content, fields=fields, anki=replace(anki, files=files, originals=originals))


def redrawn_quickly(content: Content, note_type: NoteType, ordinals: Collection[int]) -> Content | None:
    """Make the sides again from the fields, or return None if that takes Anki's library or more than a moment.

    `ordinals` are those of the cards that the note holds.
    """
    design, sources = _design(content, note_type), [field.source for field in content.fields]
    length = len(design.css) + sum(map(len, design.sheets.values()))
    length += sum(len(card.question + card.answer) + sum(map(len, sources)) for card in design.cards)
    return None if length * len(design.cards) > 2 * _QUICK_LENGTH else _substituted(content, design, ordinals)


def redrawn(
    content: Content,
    note_type: NoteType,
    ordinals: Collection[int],
    media_folder: Path,
    tags: Sequence[str] = (),
    deck: str = "",
) -> Content:
    """Make the sides again from the fields, whatever the note type. Pictures that it draws go to `media_folder`."""
    design = _design(content, note_type)
    if made := _substituted(content, design, ordinals):
        return made
    require_extra()
    from bot.formats.anki.lone_note import render

    wanted = _gap_ordinals(content) if design.is_cloze else range(len(design.cards))
    rendered, reasons = render(content, note_type, wanted, media_folder, tags, deck)
    return _with_cards(content, design, ordinals, rendered, reasons)


def _design(content: Content, note_type: NoteType) -> Design:
    try:
        design = definitions.design_of(note_type.definition)
    except Unusable as error:
        raise _refusal(error.reason) from error
    if len(design.fields) != len(content.fields):
        raise UserError(because("anki_edits.unfit_fields"))
    return design


def _substituted(content: Content, design: Design, held: Collection[int]) -> Content | None:
    """Make the sides without the library, if the templates only put fields in their places."""
    assert content.anki
    media, sources = partial(_media, content.anki.files), [field.source for field in content.fields]
    fields, is_whole = field_values.read(design.fields, sources, media)
    wanted = _gap_ordinals(content) if design.is_cloze else range(len(design.cards))
    if is_whole and wanted and (stock := Stock.of(design)) and (made := stock.sides(fields, wanted)):
        return _with_sides(content, made)
    # These need files that are made or found while rendering.
    everything = "".join((*sources, *(card.question + card.answer for card in design.cards)))
    if any(sign in everything for sign in ("[/", "data:", "image-occlusion", "io-overlay")):
        return None
    rendered, reasons, losses = {}, {}, dict[str, Reason]()
    for ordinal, card in enumerate(design.cards):
        if not (substitution := Substitution.of(design, card)) or not (html := substitution.rendered(sources)):
            return None
        by_name = dict(zip(design.fields, sources, strict=True))
        try:
            rendered[ordinal] = sides.face(Template(design, ordinal), ordinal, by_name, html, Assets(media), losses)
        except Unusable as error:
            reasons[ordinal] = error.reason
    if any(name not in "".join(sources) for name in losses):  # the template's own file, or a name that it makes
        return None
    return _with_cards(content, design, held, rendered, reasons)


def _with_cards(
    content: Content, design: Design, held: Collection[int], rendered: Mapping[int, Face], reasons: Mapping[int, Reason]
) -> Content:
    """`reasons` say why each of the other cards could not be made. One whose question is now blank simply goes."""
    asked = faces.asked(content, held) & set(held)
    for ordinal, reason in reasons.items():
        # A note's front and back are its first card's, so that card cannot go.
        is_first = ordinal in asked and ordinal not in content.faces
        is_blank = reason in (BLANK_QUESTION, BLANK_IN_ANKI)
        if design.is_cloze or not rendered or is_first or (ordinal in asked and not is_blank):
            raise _refusal(reason)
    if not rendered:
        raise UserError(because("anki_edits.nothing_hidden"))
    first = 0 if 0 in rendered else min(asked - content.faces.keys() or rendered)
    in_order = {ordinal: rendered[ordinal] for ordinal in sorted(rendered, key=lambda each: (each != first, each))}
    return _with_sides(content, clozes.assembled(content.fields, in_order, design.makes_gaps))


def _with_sides(content: Content, made: Sides) -> Content:
    return replace(content, front=made.front, back=made.back, kind=made.kind, faces=made.faces)


def _gap_ordinals(content: Content) -> list[int]:
    """List the cards that a cloze's fields make. A gap in a field that is not asked makes none."""
    numbers: set[int] = set()
    for field in content.fields:
        if "{{c" in field.source:
            numbers |= gaps.numbers(field.source)
            hides_a_file = any(references.found("".join(gaps.hidden(field.source))))
            if not hides_a_file and (empty := cloze.empty_gaps(field.value.text)):
                raise UserError(because("anki_edits.empty_gap", gap=empty[0]))
    return sorted(number - 1 for number in numbers if number)


def _refusal(reason: Reason) -> UserError:
    return UserError(because("anki_edits.spoils_card", fault=reason))


def _references(old: str, wanted: Sequence[Media], files: Mapping[str, Media]) -> tuple[list[str], tuple[Media, ...]]:
    """Return the references of a field's old HTML that stay as they are, and the wanted files that have none yet."""
    in_gaps, kept, found = "".join(gaps.hidden(old)), [], set()
    for reference, source in references.found(old):
        media = files.get(references.file_name(source, files))
        # The chat never showed a file that the package lacked, so an edit does not mean to remove it.
        if media in wanted or not (media or source.startswith("data:")):
            if reference in in_gaps:
                raise UserError(because("anki_edits.file_in_gap"))
            kept.append(references.closed(reference))
            found.add(media)
    return kept, tuple(media for media in wanted if media not in found)


def _files_named(html: str, files: Mapping[str, Media]) -> set[str]:
    return {references.file_name(source, files) for _, source in references.found(html)}


def _media(files: Mapping[str, Media], source: str) -> Media:
    if media := files.get(references.file_name(source, files)):
        return media
    raise Unusable(because("anki_files.missing"))
