"""Writing an import. Its rows stay hidden until `publish`, so it may take as many transactions as it likes."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import TypeVar

from bot.actions.matching import Matching, Update, fingerprint
from bot.content import faces
from bot.content.drafts import CardDraft, Draft, Problem
from bot.content.labels import side_label
from bot.model.imports import Report
from bot.store import cards, imports, insertion, plans
from bot.store.tx import Tx

T = TypeVar("T")
PROBLEMS_KEPT = 200
LARGE_IMPORT = 5000  # notes; past this the search index is left to catch up in the background
_CHUNK_WEIGHT = 4000  # in short notes without a history
_SAMPLES, _DECKS_NAMED = 3, 6


def report(format: str, drafts: Sequence[Draft], problems: Sequence[Problem], matching: Matching) -> Report:
    added = [card for draft in matching.new for card in insertion.card_drafts(draft)]
    new_siblings = [card for update in matching.updates for card in _new_siblings(update)]
    added += new_siblings
    shown = (faces.face(draft.content, insertion.card_drafts(draft)[0].ordinal) for draft in drafts[:_SAMPLES])
    return Report(
        format=format,
        added=len(added),
        updated=sum(len(insertion.card_drafts(update.draft)) for update in matching.updates) - len(new_siblings),
        unchanged=sum(len(insertion.card_drafts(draft)) for draft in matching.unchanged),
        skipped=sum(problem.skipped_cards for problem in problems),
        unseen=sum(card.state.due is None for card in added),
        reviews=sum(len(card.history) for card in added),
        problems=tuple(sorted(problems, key=lambda problem: not problem.skipped_cards)[:PROBLEMS_KEPT]),
        problem_count=len(problems),
        decks=tuple(dict.fromkeys(draft.deck or matching.deck for draft in matching.new))[:_DECKS_NAMED],
        samples=tuple((side_label(face.question, 60), side_label(face.answer, 60)) for face in shown),
        changes=tuple(
            (side_label(update.new.front, 40), side_label(update.old.back, 40), side_label(update.new.back, 40))
            for update in matching.updates[:_SAMPLES]
        ),
    )


def writes(matching: Matching, import_id: int) -> Iterator[tuple[Callable[[Tx], object], int]]:
    """Each takes about a tenth of a second, and comes with the number of notes that it covers."""
    large = len(matching.new) > LARGE_IMPORT
    for drafts in _chunks(matching.new, lambda draft: draft):
        new = [insertion.new_note(draft, draft.deck or matching.deck, fingerprint(draft.content)) for draft in drafts]
        yield partial(insertion.insert_notes, new=new, import_id=import_id, index_later=large), len(new)
    for updates in _chunks(matching.updates, lambda update: update.draft):
        yield partial(_update, import_id, updates), len(updates)


def publish(tx: Tx, import_id: int, result: Report) -> Report:
    result = replace(result, import_id=import_id)
    imports.publish(tx, import_id, result)
    _replan(tx, result)
    return result


def undo(tx: Tx, import_id: int) -> None:
    _replan(tx, imports.report(tx, import_id))
    imports.discard(tx, import_id)


def _replan(tx: Tx, result: Report) -> None:
    # Unseen cards change nothing about today; cards with a past change what is due, and what is known of the pace.
    if result.unseen < result.added:
        plans.discard_today(tx)


def _chunks(items: Sequence[T], draft_of: Callable[[T], Draft]) -> Iterator[Sequence[T]]:
    start, weight = 0, 0.0
    for end, draft in enumerate(map(draft_of, items), 1):
        weight += 1 + sum(len(side.text) for side in draft.content.sides) / 200
        weight += sum(1 + len(card.history) for card in draft.cards) / 5
        if weight >= _CHUNK_WEIGHT or end == len(items):
            yield items[start:end]
            start, weight = end, 0.0


def _update(import_id: int, updates: Sequence[Update], tx: Tx) -> None:
    gained = []
    for update in updates:
        if imports.stage_update(tx, import_id, update.note_id, update.new, fingerprint(update.draft.content)):
            unborn = (card for card in _new_siblings(update) if card.ordinal not in cards.siblings(tx, update.note_id))
            gained += [(update.note_id, insertion.new_card(update.draft, card, update.deck)) for card in unborn]
    insertion.insert_cards(tx, gained, import_id)


def _new_siblings(update: Update) -> list[CardDraft]:
    gained = set(faces.ordinals(update.new)) - set(faces.ordinals(update.old))
    return [card for card in insertion.card_drafts(update.draft) if card.ordinal in gained]
