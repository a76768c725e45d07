"""A card as it is typed after /add."""

import re
from dataclasses import replace

from bot.content import cloze, gaps, kinds, verdicts
from bot.content.drafts import Draft, TakenTag
from bot.content.notes import DEFAULT_PRIORITY, Content, Kind, Side, Source
from bot.content.revising import editable, overwritten, with_sides
from bot.content.shorthand import KnownTag, no_known_tag
from bot.content.shorthand import Labels as Labels
from bot.content.shorthand import parse_tags as parse_tags
from bot.content.shorthand import take_labels as take_labels
from bot.content.text import Text
from bot.content.verdicts import is_statement as is_statement
from bot.content.verdicts import take_verdict as take_verdict
from bot.errors import UserError, because

# A formula ends before the next one opens, or each unclosed bracket would search the rest of the text.
_MATHS = re.compile(
    r"\\\((?:(?!(?<!\\)\\\().)+?\\\)|\\\[(?:(?!(?<!\\)\\\[).)+?\\\]"
    r"|\$\$.+?\$\$|\$(?=\S)[^$\n]+(?<=\S)\$(?!\w)",
    re.DOTALL,
)
_SPACED_BAR = re.compile(r"(?<!\S)\|(?!\S)")
_BAR = re.compile(r"(?<!\|)\|(?!\|)")
_BOTH_WAYS = re.compile(r"(?<=\s)(?:<->|<—>|↔\ufe0f?)(?=\s)")
_QUESTION_MARK = r"(?i){question}:\s*(?=\S)"
_ANSWER_MARK = r"(?i){answer}:\s*(?=\S)"


def parse_card(text: Text, known: KnownTag = no_known_tag) -> Draft:
    """The back is left empty when the text has only one side."""
    front, back, kind = _split(text.strip())
    if (asks := verdicts.opening(_QUESTION_MARK, front)) and (answers := verdicts.opening(_ANSWER_MARK, back)):
        front, back = front[asks.end() :], back[answers.end() :]
    if back:
        back, labels = take_labels(back, known)
    else:
        front, labels = take_labels(front, known)
    content = make_content(Side(front), Side(back), kind)
    taken = tuple(TakenTag(typed, in_question=not back) for typed in labels.taken)
    priority = labels.priority or DEFAULT_PRIORITY
    return Draft(content, tags=labels.tags, priority=priority, source=Source.HAND, taken=taken)


def make_content(front: Side, back: Side, kind: Kind = Kind.BASIC) -> Content:
    content = verdicts.make_content(front, back, kind)
    if verdicts.lacks_verdict(content):
        raise UserError(because("typed.no_verdict"))
    return content


def parse_whole_card(text: Text, known: KnownTag = no_known_tag) -> Draft:
    draft = parse_card(text, known)
    if not complete(draft.content):
        raise UserError(because("typed.one_side"))
    return draft


def revised(content: Content, ordinal: int, question: Side | None = None, answer: Side | None = None) -> Content:
    """With the sides that were sent in place of the old ones."""
    if kinds.of(content).judged and answer and (verdict := take_verdict(answer)):
        content, answer = replace(content, truth=verdict[0]), verdict[1]
    old = editable(content, ordinal)
    return with_sides(
        content, ordinal, overwritten(old.question, question or Side()), overwritten(old.answer, answer or Side())
    )


def lines(text: Text) -> list[Text]:
    """A code block or a formula is part of the line that it starts on."""
    rows = text.slices([match.span() for match in re.finditer(r"[^\n]+", _syntax(text))])
    return list(filter(None, map(Text.strip, rows)))


def spaced_separator(row: Text) -> tuple[int, int, Kind] | None:
    """Where a line is plainly divided, and into what kind of card."""
    syntax = _syntax(row)
    if bar := _SPACED_BAR.search(syntax):
        return *bar.span(), Kind.BASIC
    arrow = _BOTH_WAYS.search(syntax)
    return (*arrow.span(), Kind.BOTH) if arrow else None


def is_labelled(text: Text) -> bool:
    """Whether it was written with Q: before the question and A: before the answer."""
    front, back, _ = _split(text)
    return bool(verdicts.opening(_QUESTION_MARK, front) and verdicts.opening(_ANSWER_MARK, back))


def complete(content: Content) -> bool:
    return bool(content.front) and (bool(content.back) or not kinds.of(content).needs_answer)


def has_separator(text: Text) -> bool:
    """Whether it was written with a bar or an arrow between two sides."""
    syntax = _syntax(text)
    return bool(_BAR.search(syntax) or _BOTH_WAYS.search(syntax))


def _syntax(text: Text) -> str:
    """Code, maths and cloze deletions blanked out, since a bar or a line break in them is content."""
    syntax = text.masked().replace("｜", "|")
    pieces, position = list[str](), 0
    for gap in gaps.find(syntax):
        pieces += (syntax[position : gap.start], "\0" * (gap.end - gap.start))
        position = gap.end
    return _MATHS.sub(lambda match: "\0" * len(match[0]), "".join(pieces) + syntax[position:])


def _split(text: Text) -> tuple[Text, Text, Kind]:
    syntax = _syntax(text)
    first_line, newline, _ = syntax.partition("\n")
    bar, kind = _SPACED_BAR.search(syntax), Kind.BASIC
    if (
        bar
        and bar.start() > len(first_line) + 1
        and first_line.rstrip().endswith("?")
        and syntax[bar.start() - 1] != "\n"
    ):
        bar = None  # the question is over, so this bar belongs to the answer
    if not bar and (bar := _BOTH_WAYS.search(first_line)):
        kind = Kind.BOTH
    if not bar and not newline:
        bar = _BAR.search(syntax)
    if bar:
        return text[: bar.start()].strip(), text[bar.end() :].strip(), kind
    if cloze.numbers(text) or not newline:
        return text, Text(), kind
    return text[: len(first_line)].strip(), text[len(first_line) + 1 :].strip(), kind
