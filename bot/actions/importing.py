"""Writing an import. Its rows stay hidden until `publish`, so it may take as many transactions as it likes."""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, count
from typing import TypeVar

from bot.actions import offers, restoring
from bot.actions.matching import SHOWN, Matching, Update, fingerprint
from bot.actions.merging import reporting
from bot.actions.merging.comparing import Merge
from bot.actions.merging.places import Places
from bot.content import faces, paths
from bot.content.drafts import Draft, Problem
from bot.content.labels import side_label
from bot.content.notes import Side
from bot.content.text import Text
from bot.model.imports import Aspect, Change, Report
from bot.model.jobs import EraseUser
from bot.store import cards, import_changes, imports, insertion, journal, plans, tidying, usage
from bot.store.tx import Tx

T = TypeVar("T")
PROBLEMS_KEPT = 200
LARGE_IMPORT = 5000  # notes; past this the search index is left to catch up in the background
_CHUNK_WEIGHT = 4000  # in short notes without a history
_DECKS_NAMED = 6
_AFFECTING_TODAY = {Aspect.REVIEWS, Aspect.SCHEDULE, Aspect.SUSPENDED, Aspect.RESUMED, Aspect.DECK}


class Unwanted(Exception):
    """The import's user has asked to be erased."""


def report(format: str, drafts: Sequence[Draft], problems: Sequence[Problem], matching: Matching) -> Report:
    added = [card for draft in matching.new for card in insertion.card_drafts(draft)]
    added += [card for update in matching.updates for card in update.gained]
    shown = (faces.face(draft.content, insertion.card_drafts(draft)[0].ordinal) for draft in matching.new[:SHOWN])
    updated, unchanged = reporting.card_counts(matching)
    renamed = {each.old["deck"]: each.new["deck"] for each in matching.places.renames}
    homes = map(matching.places.home, dict.fromkeys(draft.deck or matching.deck for draft in matching.new))
    return Report(
        format=format,
        added=len(added),
        updated=updated,
        unchanged=unchanged,
        skipped=sum(problem.skipped_cards for problem in problems),
        unseen=sum(card.state.due is None for card in added),
        reviews=sum(len(card.history) for card in added),
        problems=tuple(sorted(problems, key=lambda problem: not problem.skipped_cards)[:PROBLEMS_KEPT]),
        problem_count=len(problems),
        decks=tuple(renamed.get(name, name) for name in homes)[:_DECKS_NAMED],
        samples=tuple((side_label(face.question, 60), _answer_label(face.answer)) for face in shown),
        changes=reporting.rewordings(matching),
        repeats=sum(len(insertion.card_drafts(draft)) for draft in matching.repeats),
        merged=reporting.merged(matching),
    )


def _answer_label(answer: Side) -> str:
    """Put an answer on one line, with a dot where its extra fields begin."""
    return side_label(Side(Text(answer.text.plain.replace("\n\n", " · ")), answer.media), 60)


def writes(matching: Matching, import_id: int, brief: bool = False) -> Iterator[tuple[Callable[[Tx], object], int]]:
    """Yield writes of about a tenth of a second each, with the number of notes that each covers.

    `brief` writes are a tenth of that. They make the import slower, and the taps that wait for them quicker.
    """
    most = _CHUNK_WEIGHT / 10 if brief else _CHUNK_WEIGHT
    large = len(matching.new) > LARGE_IMPORT
    for drafts in _chunks(matching.new, lambda draft: draft, most):
        new = [_new_note(draft, matching) for draft in drafts]
        yield partial(insertion.insert_notes, new=new, import_id=import_id, index_later=large), len(new)
    if matching.places.renames:
        yield partial(import_changes.stage, import_id=import_id, changes=matching.places.renames), 0
    for merges in _chunks(matching.merges, lambda merge: merge.draft, most):
        yield partial(_stage, import_id, merges, matching.places), len(merges)
    for start in range(0, len(matching.missing), step := math.ceil(most)):
        yield partial(import_changes.stage, import_id=import_id, changes=matching.missing[start : start + step]), 0


def size(matching: Matching) -> int:
    """Estimate the bytes that the import adds, its media files apart."""
    gained = (replace(update.draft, cards=update.gained) for update in matching.updates if update.gained)
    changes = ((update.old, update.new) for update in matching.updates)
    merged = usage.of_merges(_changes(matching), sum(len(merge.reviews) for merge in matching.merges))
    # Decks that exist already are charged too, until the next measurement.
    decks = usage.of_decks(len(paths.with_ancestors(list({draft.deck for draft in matching.new}))))
    return usage.of_drafts(matching.new) + usage.of_drafts(gained) + usage.of_changes(changes) + merged + decks


def is_written(tx: Tx, matching: Matching, import_id: int) -> bool:
    """Whether all of the import's hidden cards are there, in their decks, and all of its changes still apply."""
    decks = [
        card.deck or draft.deck or matching.deck for draft in matching.new for card in insertion.card_drafts(draft)
    ]
    decks += [card.deck or update.deck for update in matching.updates for card in update.gained]
    expected = Counter(matching.places.home(name).casefold() for name in decks)
    return (
        imports.cards_by_deck(tx, import_id) == expected
        and imports.updates_ready(tx, import_id) == len(matching.updates)
        and import_changes.count(tx, import_id) == sum(1 for _ in _changes(matching))
    )


def is_wanted(tx: Tx, import_id: int) -> bool:
    """Whether the import may go on, which it may not once its user has asked to be erased."""
    return imports.state(tx, import_id) is not None and not journal.has_job(tx, EraseUser())


def require_wanted(tx: Tx, import_id: int) -> None:
    if not is_wanted(tx, import_id):
        raise Unwanted


def publish(tx: Tx, import_id: int, result: Report) -> Report:
    result = replace(result, import_id=import_id)
    imports.publish(tx, import_id, result)
    tidying.apply_urgent(tx, import_id)
    _replan(tx, result)
    return result


def remaining(tx: Tx, import_id: int) -> Report:
    """Return the import's report, counting only the cards that Undo would now remove or put back."""
    result = imports.report(tx, import_id)
    if not imports.is_disturbed(tx, import_id):
        return result
    added = sum(imports.cards_by_deck(tx, import_id).values())
    return replace(result, added=added, updated=min(result.updated, imports.updated_cards(tx, import_id)))


def undo(tx: Tx, import_id: int) -> bool:
    """Hide the import's rows and take back the profile that it restored. Return whether a setting changed."""
    _replan(tx, result := imports.report(tx, import_id))
    settings = offers.take_back(tx, result) | restoring.take_back(tx, import_id)
    imports.discard(tx, import_id)
    tidying.apply_urgent(tx, import_id, offers.BRIEF_SLICE)
    return settings


def _replan(tx: Tx, result: Report) -> None:
    # Unseen cards change nothing about today; cards with a past change what is due, and what is known of the pace.
    if result.unseen < result.added or result.merged.counts.keys() & _AFFECTING_TODAY:
        plans.discard_today(tx)


def _chunks(items: Sequence[T], draft_of: Callable[[T], Draft], most: float) -> Iterator[Sequence[T]]:
    start, weight = 0, 0.0
    for end, draft in enumerate(map(draft_of, items), 1):
        weight += 1
        for side in draft.content.sides:
            weight += len(side.text.plain) / 200
        for card in draft.cards:
            weight += (1 + len(card.history)) / 5
        if weight >= most or end == len(items):
            yield items[start:end]
            start, weight = end, 0.0


def _changes(matching: Matching) -> Iterator[Change]:
    return chain(matching.places.renames, matching.missing, *(merge.changes for merge in matching.merges))


def _new_note(draft: Draft, matching: Matching) -> insertion.NewNote:
    sent, places = matching.origins, matching.places
    note = insertion.new_note(
        draft, draft.deck or matching.deck, fingerprint(draft.content), sent.of(draft), sent.bundle
    )
    if not places.homes:
        return note
    return note._replace(cards=[card._replace(deck=places.home(card.deck)) for card in note.cards])


def _stage(import_id: int, merges: Sequence[Merge], places: Places, tx: Tx) -> None:
    gained = [
        (merge.note_id, card) for merge in merges if merge.update for card in _update(tx, import_id, merge.update)
    ]
    at_home = [(note_id, card._replace(deck=places.home(card.deck))) for note_id, card in gained]
    insertion.insert_siblings(tx, at_home, import_id)
    import_changes.stage(tx, import_id, [change for merge in merges for change in merge.changes])
    import_changes.stage_reviews(tx, import_id, [review for merge in merges for review in merge.reviews])


def _update(tx: Tx, import_id: int, update: Update) -> list[insertion.NewCard]:
    """Stage a change of content, and return the rows of the cards that the note gains."""
    held = cards.siblings(tx, update.note_id) if update.gained else {}
    # A new card whose place is not free yet waits at a spare ordinal, and moves when the others do.
    spares = count(1 + max([*held, *chain(*update.moves), *(card.ordinal for card in update.gained)], default=0))
    waiting = {card.ordinal: next(spares) for card in update.gained if card.ordinal in dict(update.moves)}
    moves = [*update.moves, *((spare, ordinal) for ordinal, spare in waiting.items())]
    staged = imports.stage_update(tx, import_id, update.note_id, update.new, fingerprint(update.draft.content), moves)
    rows = []
    for first in cards.find_all(tx, list(held.values())[:1] if staged else []):
        draft = replace(update.draft, priority=first.priority, source=first.source)
        for card in update.gained:
            if (ordinal := waiting.get(card.ordinal, card.ordinal)) not in held:
                made = insertion.new_card(draft, card, update.deck)
                rows.append(made._replace(row=(ordinal, *made.row[1:])))
    return rows
