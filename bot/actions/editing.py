"""Changing a card or its note. Progress is kept unless it is what is being reset."""

from dataclasses import replace

from bot.actions.adding import check_gaps, check_size, check_tags
from bot.content import cloze, faces, fields, kinds, revising
from bot.content.drafts import CardDraft, Draft
from bot.content.labels import label
from bot.content.notes import Content, Kind
from bot.errors import UserError, because
from bot.model.cards import Card, Schedule
from bot.parsing.cards import take_verdict
from bot.store import cards, imports, insertion, notes, reviews
from bot.store.tx import Tx
from srs.days import day_start
from srs.model import CardState


def require(tx: Tx, card_id: int) -> Card:
    card = cards.find(tx, card_id)
    if card is None:
        raise UserError(because("editing.card_deleted"))
    return card


def set_content(tx: Tx, card: Card, content: Content) -> Card:
    """Store the content, adding, renumbering and removing siblings. Return the card, or a sibling if it is gone."""
    check_size(content)
    check_gaps(content, before=card.content)
    held = cards.siblings(tx, card.note_id)
    before, after = faces.asked(card.content, held), faces.asked(content, held)
    if not after:
        raise UserError(because("editing.nothing_hidden"))
    if fields.are_placed(content):
        _require_sides(content)
    moves = {}
    if card.content.kind is content.kind is Kind.CLOZE:
        moves = cloze.renumbering(kinds.gapped_text(card.content), kinds.gapped_text(content))
    _drop(tx, [held[ordinal] for ordinal in before & held.keys() if moves.get(ordinal, ordinal) not in after])
    cards.renumber(tx, card.note_id, {old: new for old, new in moves.items() if old in held and new in after})
    # A card that went with a deleted deck does not come back.
    known = {moves.get(ordinal, ordinal) for ordinal in before} | cards.siblings(tx, card.note_id).keys()
    draft = Draft(content, priority=card.priority, source=card.source)
    gained = [insertion.new_card(draft, CardDraft(ordinal), card.deck) for ordinal in sorted(after - known)]
    insertion.insert_siblings(tx, [(card.note_id, each) for each in gained])
    notes.set_content(tx, card.note_id, content)
    imports.exempt(tx, card.note_id)
    remaining = cards.siblings(tx, card.note_id).values()
    if not remaining:
        raise UserError(because("editing.no_card_left"))
    return require(tx, card.id if card.id in remaining else min(remaining))


def _require_sides(content: Content) -> None:
    written = revising.editable(content, 0)
    if not written.question:
        raise UserError(because("editing.empty_question"))
    if not written.answer and kinds.of(content).needs_answer:
        raise UserError(because("editing.empty_answer"))


def _drop(tx: Tx, card_ids: list[int]) -> None:
    for card in cards.find_all(tx, card_ids):
        if card.state.reviews:
            name = label(card.content, card.ordinal)
            if card.content.kind is Kind.CLOZE:
                raise UserError(because("editing.studied_gap", card=name))
            raise UserError(because("editing.studied_card", card=name))
        cards.delete(tx, card.id)


def other_kinds(tx: Tx, card: Card) -> dict[Kind, Content]:
    """Return what the note would be as each kind that it can become without losing progress."""
    content, found = card.content, {}
    if content.kind is Kind.BASIC and not content.faces and card.ordinal == 0:
        found[Kind.BOTH] = fields.with_kind(content, Kind.BOTH)
        if not fields.are_placed(content) and (verdict := take_verdict(content.back)):
            found[Kind.TRUE_FALSE] = replace(content, kind=Kind.TRUE_FALSE, truth=verdict[0], back=verdict[1])
    elif content.kind is Kind.TRUE_FALSE:
        found[Kind.BASIC] = replace(content, kind=Kind.BASIC, truth=True, back=card.face.answer)
    elif content.kind is Kind.BOTH:
        reverse = cards.find(tx, cards.siblings(tx, card.note_id).get(1))
        if reverse is None or not reverse.state.reviews:
            found[Kind.BASIC] = fields.with_kind(content, Kind.BASIC)
    return found


def set_tags(tx: Tx, card: Card, tags: tuple[str, ...]) -> None:
    check_tags(tags, had=card.tags)
    notes.set_tags(tx, card.note_id, tags)


def update_note_cards(tx: Tx, card: Card, **columns: object) -> Card:
    for sibling in cards.siblings(tx, card.note_id).values():
        cards.update(tx, sibling, **columns)
    return require(tx, card.id)


def skip_today(tx: Tx, card: Card) -> None:
    not_before = max(card.schedule.not_before, day_start(tx.today + 1, tx.zone))
    cards.set_schedule(tx, card.id, replace(card.schedule, not_before=not_before))


def reset(tx: Tx, card: Card) -> None:
    """Make the card wait as a new one again. Its history stays in the log."""
    cards.set_schedule(tx, card.id, Schedule(CardState()))
    reviews.forbid_undo(tx, card.id)
