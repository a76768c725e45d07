"""Writing an import. Its rows stay hidden until `publish`, so it may take as many transactions as it likes."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain

from bot.actions.matching import Matching, Update, fingerprint
from bot.content import faces
from bot.content.drafts import CardDraft, Draft, Problem
from bot.content.labels import side_label
from bot.model.imports import Report
from bot.store import cards, decks, imports, notes, plans, reviews
from bot.store.tx import Tx

PROBLEMS_KEPT = 200
_SAMPLES, _DECKS_NAMED = 3, 6


def report(format: str, drafts: Sequence[Draft], problems: Sequence[Problem], matching: Matching) -> Report:
    added = [card for draft in matching.new for card in notes.card_drafts(draft)]
    new_siblings = [card for update in matching.updates for card in _new_siblings(update)]
    added += new_siblings
    shown = (faces.face(draft.content, notes.card_drafts(draft)[0].ordinal) for draft in drafts[:_SAMPLES])
    return Report(
        format=format,
        added=len(added),
        updated=sum(len(notes.card_drafts(update.draft)) for update in matching.updates) - len(new_siblings),
        unchanged=sum(len(notes.card_drafts(draft)) for draft in matching.unchanged),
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


def writes(matching: Matching, import_id: int) -> Iterator[Callable[[Tx], None]]:
    """One short write for each note."""
    return chain(
        (partial(_add, import_id, draft.deck or matching.deck, draft) for draft in matching.new),
        (partial(_update, import_id, update) for update in matching.updates),
    )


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


def _add(import_id: int, deck: str, draft: Draft, tx: Tx) -> None:
    note_id = notes.insert(tx, draft, import_id, fingerprint(draft.content))
    for card in notes.card_drafts(draft):
        _add_card(tx, import_id, note_id, deck, draft, card)


def _update(import_id: int, update: Update, tx: Tx) -> None:
    if imports.stage_update(tx, import_id, update.note_id, update.new, fingerprint(update.draft.content)):
        for card in _new_siblings(update):
            if card.ordinal not in cards.siblings(tx, update.note_id):
                _add_card(tx, import_id, update.note_id, update.deck, update.draft, card)


def _add_card(tx: Tx, import_id: int, note_id: int, deck: str, draft: Draft, card: CardDraft) -> None:
    card_id = notes.insert_card(tx, note_id, decks.ensure(tx, card.deck or deck, import_id), draft, card, import_id)
    if card.history:
        reviews.append_history(tx, card_id, card.history, import_id)


def _new_siblings(update: Update) -> list[CardDraft]:
    gained = set(faces.ordinals(update.new)) - set(faces.ordinals(update.old))
    return [card for card in notes.card_drafts(update.draft) if card.ordinal in gained]
