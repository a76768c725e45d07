"""Lines of CSV and its relatives to rows."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

from bot.errors import UserError, because
from bot.formats import limits
from bot.formats.tables import headers
from bot.formats.tables.columns import Row
from bot.formats.tables.rows import filled_rows

DELIMITERS = "\t;,|="  # on a tie the earlier wins, being rarer in prose
_SAMPLE_LENGTH = 20_000
_DECLARATION = re.compile(r'"?sep=([^\w\n"])"?[,;\t ]*\n?', re.IGNORECASE)


def sample_of(lines: list[str]) -> list[str]:
    sample, length = [], 0
    for line in filter(str.strip, lines):
        sample.append(line[:_SAMPLE_LENGTH])
        length += len(line)
        if length > _SAMPLE_LENGTH:
            break
    return sample


def declared_delimiter(line: str) -> str | None:
    declaration = _DECLARATION.fullmatch(line)
    return declaration[1] if declaration else None


def find_delimiter(sample: list[str]) -> str:
    return _find_delimiter(tuple(sample))


@lru_cache(maxsize=2)  # several readers ask about the same sample
def _find_delimiter(lines: tuple[str, ...]) -> str:
    sample = list(lines)
    text = "".join(sample).replace("\0", "")
    possible = [delimiter for delimiter in DELIMITERS if delimiter in text]
    for delimiter in possible:
        first = next((cells for _, cells in islice(_records(sample, delimiter), 5) if len(cells) > 1), [])
        if len(first) < 200 and headers.is_header([cell.strip() for cell in first]):
            return delimiter
    # Nobody types a tab inside a card, whereas every answer may well have a comma.
    if "\t" in possible and regularity(sample, "\t") > 0.8:
        return "\t"
    from clevercsv.consistency import ConsistencyDetector  # loading it takes a third of a second
    from clevercsv.dialect import SimpleDialect

    dialects = [SimpleDialect(delimiter, quote, "") for delimiter in possible for quote in ('"', "")]
    csv.field_size_limit(limits.MAX_RECORD_LENGTH)
    scores = ConsistencyDetector(skip=False).compute_consistency_scores(text, dialects)
    # The pattern score alone: the type score marks down sentences, which is what cards are made of.
    best = max(dialects, key=lambda dialect: scores[dialect].P, default=None)
    return str(best.delimiter) if best else ","


def regularity(sample: list[str], delimiter: str) -> float:
    """The share of rows that have the usual number of cells, if that is two or more."""
    widths = _widths(sample, delimiter)
    return max((count for width, count in widths.items() if width > 1), default=0) / max(1, widths.total())


def split_rows(lines: list[str], delimiter: str, by_line: bool, start: int = 0) -> list[Row]:
    """Numbered by line as in an editor, or by row as in a spreadsheet."""
    pairs = [width for width, _ in _widths(sample_of(lines[start:]), delimiter).most_common(1)] == [2]

    def numbered() -> Iterator[tuple[int, list[str]]]:
        for number, (index, cells) in enumerate(_records(lines, delimiter, start), 1):
            if pairs and len(cells) > 2 and _runs_on(lines[index], delimiter):
                cells = lines[index].split(delimiter, 1)
            yield index + 1 if by_line else number, cells

    return filled_rows(numbered())


def _widths(sample: list[str], delimiter: str) -> Counter[int]:
    return Counter(len(cells) for _, cells in _records(sample, delimiter) if cells)


def _runs_on(line: str, delimiter: str) -> bool:
    """Whether the later separators are part of a typed answer, as in `Hund,dog, hound`."""
    later = line.split(delimiter)[2:]
    if '"' in line or delimiter == "\t" or not any(map(str.strip, later)):
        return False
    return delimiter in "|=" or all(part.startswith(" ") for part in later)


def _records(lines: list[str], delimiter: str, start: int = 0) -> Iterator[tuple[int, list[str]]]:
    """Each with the index of its first line. A stray quote spoils no line but its own."""
    csv.field_size_limit(limits.MAX_RECORD_LENGTH)
    position = first = start
    length = reread = 0

    def feed() -> Iterator[str]:
        nonlocal position, length
        while position < len(lines) and length <= limits.MAX_RECORD_LENGTH:
            position += 1
            length += len(lines[position - 1])
            yield lines[position - 1]

    while first < len(lines):
        try:
            for cells in csv.reader(feed(), delimiter=delimiter, skipinitialspace=delimiter != " ", strict=True):
                yield first, cells
                first, length = position, 0
        except csv.Error:
            reread += position - first
            if reread > 10 * len(lines) + 10_000:
                raise UserError(because("tables.open_quotes", line=first + 1)) from None
            yield first, _split_loosely(lines[first], delimiter)
            position = first = first + 1
            length = 0


def _split_loosely(line: str, delimiter: str) -> list[str]:
    """Quotes count only where they enclose a whole cell."""
    mark = re.escape(delimiter)
    cells = re.finditer(rf'(?:^|{mark})(?: *+"((?:[^"]|"")*+)" *+(?={mark}|$)|([^{mark}]*+))', f" {line.rstrip()}")
    return [cell[2] if cell[1] is None else cell[1].replace('""', '"') for cell in cells]
