"""The kinds of list, and reading a message or a file as the first kind that fits.

To read another kind, write a function that looks at the opening lines and returns a Plan, and add it to KINDS.
"""

from collections.abc import Callable
from dataclasses import replace

from bot.content import shorthand, verdicts
from bot.content.choices import Doubt, Sign
from bot.content.drafts import Draft, Problem
from bot.content.fields import with_kind
from bot.content.notes import Kind, Side
from bot.content.text import Text
from bot.errors import because
from bot.formats.lists import labelled, run_together, separated, separators, stacked
from bot.formats.lists.plan import Plan
from bot.formats.lists.separators import Separator
from bot.formats.lists.source import Entry, Line, file_lines, message_lines, share
from bot.formats.model import Claim, Glance, Intake, Reading
from bot.formats.tables.columns import Row, Table
from bot.formats.tables.rows import filled_rows, plain_side, read_table

# Each is also given the user's separator, if any. The more particular kinds come first.
KINDS: tuple[Callable[[list[Line], Separator | None], Plan | None], ...] = (
    labelled.labelled,
    stacked.divided,
    stacked.questions,
    run_together.many_to_a_line,
    separated.one_to_a_line,
    stacked.paragraphs,
    stacked.alternate_lines,
)
_SAMPLE_LINES, _SAMPLE_LENGTH = 500, 20_000
_lines_of = file_lines  # read_typed has an argument of that name


def find_plan(lines: list[Line], separator: str = "") -> Plan | None:
    sample, length = [], 0
    for line in lines[:_SAMPLE_LINES]:
        if length < _SAMPLE_LENGTH:
            sample.append(line[:_SAMPLE_LENGTH])
            length += len(line.mask)
    if all(line.is_rule for line in sample):
        return None
    if separator == "\n":
        return stacked.on_lines_below(sample)
    chosen = separators.chosen(separator) if separator else None
    return next(filter(None, (kind(sample, chosen) for kind in KINDS)), None)


def read_list(text: Text) -> Reading | None:
    """Read a message as a list, if it plainly is one."""
    lines = message_lines(text)
    plan = find_plan(lines)
    if plan is None or plan.guessed:
        return None
    reading = _read(lines, plan, None)
    # A single question with its answer below is a card, and not a list.
    return reading if len(reading.drafts) > (0 if plan.in_rows else 1) else None


def read_typed(file_lines: list[str], intake: Intake) -> Reading:
    # Refuses a file past the limits before its lines are given their larger form.
    filled_rows((0, [line]) for line in file_lines)
    lines = _lines_of(file_lines)
    plan = find_plan(lines, intake.choices.separator) or separated.one_to_a_line(lines[:1], separators.PIPE)
    assert plan
    reading = _read(lines, plan, intake)
    return replace(reading, doubt=Doubt(Sign.UNMARKED, len(reading.drafts), len(lines))) if plan.guessed else reading


def claims_before_tables(file: Glance) -> Claim:
    """Claim a list that a reader of CSV would take too, and cut in the wrong places."""
    plan = None if file.separator else find_plan(file_lines(file.lines[: 2 * _SAMPLE_LINES]))
    if plan is None or not plan.unlike_a_table or (file.is_named_table and not plan.in_rows):
        return Claim.NO
    return Claim.LIKELY


def is_list(file: Glance) -> bool:
    return find_plan(file_lines(file.lines[: 2 * _SAMPLE_LINES])) is not None


def listed_share(sample: list[str], doubtful: bool = False) -> float:
    """Return the share of a file's lines that are each a card with a separator."""
    return separated.listed_share(file_lines(sample), doubtful)


def is_unsplit_list(text: Text) -> bool:
    """Whether a message that is no list looks meant as one, as when its tabs became spaces."""
    lines = message_lines(text)
    if len(lines) < 2 or share(line.gap for line in lines) > 0.3:
        return False
    is_terse = share(line.mask.rstrip().endswith((".", "!", "?", ",", ":")) for line in lines) < 0.5
    return len(lines) > 4 or (is_terse and (len(lines) > 2 or all(" " in line.mask.strip() for line in lines)))


def _read(lines: list[Line], plan: Plan, intake: Intake | None) -> Reading:
    special: dict[int, Entry] = {}  # those that their plain cells do not fully describe

    def record(entry: Entry) -> tuple[int, list[str]]:
        if entry.two_way or entry.guessed_lines or any(cell.spans for cell in entry.cells):
            special[entry.number] = entry
        return entry.number, [cell.plain for cell in entry.cells]

    def side(row: Row, index: int) -> Side:
        cells = special[row.number].cells if row.number in special else []
        is_styled = index < len(cells) and cells[index].spans and cells[index].plain.strip() == row.cell(index)
        return Side(cells[index].strip()) if is_styled else plain_side(row, index)

    rows = filled_rows(map(record, plan.cut(lines)))
    table = Table(rows, plan.place, plan.headed, roles=None if plan.in_rows else {})
    reading = read_table("list", table, intake, plain_side if intake and plan.may_be_html else side)
    two_way = {f"{plan.place} {number}" for number, entry in special.items() if entry.two_way}
    guesses = [
        Problem.of(f"line {number}", because("lists.no_separator"), 0)
        for entry in special.values()
        for number in entry.guessed_lines
    ]
    drafts = [_as_typed(draft, draft.origin in two_way) for draft in reading.drafts]
    return replace(reading, drafts=drafts, problems=reading.problems + guesses)


def _as_typed(draft: Draft, two_way: bool) -> Draft:
    """Give trailing labels, spoilers, `tf:` and a two-way arrow the meaning that they have after /add."""
    content = draft.content
    if not content.fields:
        if "#" in content.back.text.plain or "!" in content.back.text.plain:
            back, labels = shorthand.take_labels(content.back.text)
            content = replace(content, back=replace(content.back, text=back))
            draft = replace(draft, tags=draft.tags + labels.tags, priority=labels.priority or draft.priority)
        typed = verdicts.make_content(content.front, content.back, content.kind)
        content = content if typed.kind is content.kind else typed
    if two_way and content.kind is Kind.BASIC:
        content = with_kind(content, Kind.BOTH)
    return draft if content is draft.content else replace(draft, content=content)
