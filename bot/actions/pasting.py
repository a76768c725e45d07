"""A pasted list, which Telegram cuts into as many messages as it needs. Each part is read and matched only once."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from itertools import chain

from bot.actions import adding, importing, matching
from bot.content.text import Text
from bot.formats import checks
from bot.formats.model import Reading
from bot.model.imports import Merged, Report, Terms
from bot.model.pending import PastedList, PastedPart, SentFile
from bot.parsing.pasted import read_pasted
from bot.store import imports, pending, tidying
from bot.store.tx import Tx, one_read

FORMAT = "List"
MOST_AT_ONCE = 200  # notes; a longer list is imported by a worker, as a file is
_LINES_READ_IN_PLACE = 20  # each takes a third of a millisecond
_COUNTS = ("added", "updated", "unchanged", "skipped", "unseen", "reviews", "problem_count", "repeats")


def read(tx: Tx, text: Text, after_add: bool = False) -> Reading | None:
    """Read a message as a list, if it is one. A long one is read off the shared thread."""
    if text.plain.count("\n") <= _LINES_READ_IN_PLACE:
        return read_pasted(text, after_add)
    return _read_long(tx, text, after_add)


def add(tx: Tx, reading: Reading, earlier_id: int | None = None) -> tuple[Report, int]:
    """Store a list, or the next part of the one at `earlier_id`. Return the report of all of it, and its new id."""
    problems = list(reading.problems)
    drafts = [checks.within_tag_limit(draft, problems) for draft in reading.drafts]
    reading = replace(reading, drafts=drafts, problems=problems)
    is_long = len(reading.drafts) > MOST_AT_ONCE
    report = (_report_long if is_long else _report_short)(tx, reading)
    latest = PastedList(tuple(reading.drafts), tuple(reading.problems), report=report)
    if earlier_id is not None:
        earlier = pending.take(tx, PastedList, earlier_id)
        report = _joined(earlier.report or _report_short(tx, _as_reading(earlier)), report)
        latest = replace(latest, earlier=_as_parts(tx, earlier), report=report)
    if is_long:  # so that only the worker ever loads it
        latest = PastedList((), (), _as_parts(tx, latest), report)
    return report, pending.put(tx, latest)


def hand_over(tx: Tx, pasted: PastedList) -> tuple[int, ...]:
    """Return the ids under which a worker finds the whole list, or none if it is short enough to import at once."""
    return _as_parts(tx, pasted) if pasted.earlier or len(pasted.drafts) > MOST_AT_ONCE else ()


def import_now(tx: Tx, pasted: PastedList, take_room: Callable[[int], None], update: bool = False) -> Report | None:
    """Import a short list by a file's steps, in this transaction. Return None while another import is unfinished."""
    if not tidying.apply_few(tx):  # the list would be compared with notes that are about to change
        return None
    found = matching.match(tx, pasted.drafts, adding.home_deck(tx), terms=Terms(update=update))
    take_room(importing.size(found))
    import_id = imports.begin(tx)
    for write, _ in importing.writes(found, import_id):
        write(tx)
    report = importing.publish(tx, import_id, importing.report(FORMAT, pasted.drafts, pasted.problems, found))
    while tidying.tidy_some(tx, import_id):
        pass
    return report


def as_file(tx: Tx, pasted: PastedList) -> SentFile:
    """Store the list for a worker, which reads it as it would a file."""
    return SentFile("", adding.home_deck(tx), pasted=_as_parts(tx, pasted))


def whole(tx: Tx, part_ids: tuple[int, ...]) -> Reading:
    """Join the stored parts of a list into the reading that a worker imports as it would a file's."""
    return _as_reading(*(pending.get(tx, PastedPart, part_id) for part_id in part_ids))


def _as_parts(tx: Tx, pasted: PastedList) -> tuple[int, ...]:
    if not (pasted.drafts or pasted.problems):
        return pasted.earlier
    return *pasted.earlier, pending.put(tx, PastedPart(pasted.drafts, pasted.problems))


def _as_reading(*parts: PastedList | PastedPart) -> Reading:
    drafts, problems = chain(*(part.drafts for part in parts)), chain(*(part.problems for part in parts))
    return Reading(FORMAT, list(drafts), list(problems))


def _report(tx: Tx, reading: Reading) -> Report:
    found = matching.match(tx, reading.drafts, adding.home_deck(tx))
    return importing.report(FORMAT, reading.drafts, reading.problems, found)


def _joined(earlier: Report, later: Report) -> Report:
    return replace(
        earlier,
        problems=(earlier.problems + later.problems)[: importing.PROBLEMS_KEPT],
        decks=earlier.decks or later.decks,
        samples=earlier.samples or later.samples,
        changes=earlier.changes or later.changes,
        merged=Merged(
            dict(Counter(earlier.merged.counts) + Counter(later.merged.counts)),
            rivals=earlier.merged.rivals + later.merged.rivals,
            rival_examples=earlier.merged.rival_examples or later.merged.rival_examples,
        ),
        **{name: getattr(earlier, name) + getattr(later, name) for name in _COUNTS},
    )


_report_short, _report_long = one_read(_report), one_read(_report, always_slow=True)
_read_long = one_read(lambda tx, text, after_add: read_pasted(text, after_add), always_slow=True)
