"""A JSON file read one entry at a time, since a large export as a whole takes gigabytes."""

import json
import re
from collections.abc import Iterator
from typing import Any, TextIO

from bot.errors import Reason, UserError, because
from bot.formats import limits
from bot.formats.json.entries import EXPORT_MARK

_CHUNK = 2**18
_TOKEN = re.compile(r"[^ \t\n\r\ufeff]")


def entries(file: TextIO, lists: tuple[str, ...]) -> Iterator[tuple[str, Any]]:
    """The keys and values of the outer object, with each item of the named `lists` as a value of its own.

    The items of an outer array count as the first of those lists.
    """
    stream = _Stream(file)
    if stream.peek() == "[":
        yield from ((lists[0], stream.value()) for _ in stream.members("[", "]"))
    else:
        for _ in stream.members("{", "}"):
            key = str(stream.value())
            stream.take(":")
            stream.exported |= key == EXPORT_MARK
            if key in lists and stream.peek() == "[":
                yield from ((key, stream.value()) for _ in stream.members("[", "]"))
            else:
                yield key, stream.value()
    if stream.peek():
        raise UserError(because("json_syntax.more_after_end", line=stream.line()))


class _Stream:
    def __init__(self, file: TextIO) -> None:
        self._file = file
        self._decode = json.JSONDecoder(strict=False).raw_decode
        self._buffer = ""
        self._position = 0
        self._lines_dropped = 0
        self.exported = False

    def peek(self) -> str:
        while not (token := _TOKEN.search(self._buffer, self._position)):
            self._position = len(self._buffer)
            if not self._read_more():
                return ""
        self._position = token.start()
        return token[0]

    def take(self, token: str) -> None:
        if not (found := self.peek()):
            raise UserError(because("json_syntax.cut_short", line=self.line()))
        if found != token:
            raise UserError(because("json_syntax.missing_sign", line=self.line(), sign=token))
        self._position += 1

    def members(self, opening: str, closing: str) -> Iterator[None]:
        """Pauses before each member, for the caller to read it."""
        self.take(opening)
        while self.peek() != closing:
            yield
            if self.peek() != closing:
                self.take(",")
        self.take(closing)

    def value(self) -> Any:
        self.peek()
        while True:
            try:
                value, end = self._decode(self._buffer, self._position)
            except json.JSONDecodeError as error:
                unfinished = error.msg.startswith("Unterminated") or len(self._buffer) - error.pos < 16
                if unfinished and self._is_too_long():
                    reason = because("json_syntax.long_entry", line=self.line(), most=limits.MAX_RECORD_LENGTH)
                    raise UserError(reason) from None
                if not (unfinished and self._read_more()):
                    self._position = error.pos
                    raise UserError(_mistake(error, self.line())) from None
            except (RecursionError, ValueError):
                raise UserError(because("json_syntax.too_intricate", line=self.line())) from None
            else:
                # A number at the very end of the buffer may go on in the next piece.
                if len(self._buffer) - end > 2 or not self._read_more():
                    self._position = end
                    return value

    def _is_too_long(self) -> bool:
        """Whether to give up on the entry at hand. Our export has a whole note in one, or all history without cards."""
        if self.exported:  # it is values that take memory, far more than their text
            return sum(self._buffer.count(mark, self._position) for mark in ",[{") > limits.MAX_RECORD_VALUES
        return len(self._buffer) - self._position > limits.MAX_RECORD_LENGTH

    def line(self) -> int:
        return self._lines_dropped + self._buffer.count("\n", 0, self._position) + 1

    def _read_more(self) -> bool:
        """Read in growing pieces, since a long entry is decoded from its start after each."""
        if more := self._file.read(max(_CHUNK, (len(self._buffer) - self._position) // 2)):
            self._lines_dropped += self._buffer.count("\n", 0, self._position)
            self._buffer, self._position = self._buffer[self._position :] + more, 0
        return bool(more)


def _mistake(error: json.JSONDecodeError, line: int) -> Reason:
    """Only the json module's English message tells its errors apart."""
    if error.msg.startswith("Unterminated") or error.pos == len(error.doc):
        return because("json_syntax.cut_short", line=line)
    if sign := re.match("Expecting '(.)'", error.msg):
        return because("json_syntax.missing_sign", line=line, sign=sign[1])
    if "property name" in error.msg:
        return because("json_syntax.missing_name", line=line)
    if "escape" in error.msg:
        return because("json_syntax.bad_backslash", line=line)
    return because("json_syntax.bad_value", line=line)
