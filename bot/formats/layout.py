"""Runs of styled words to Text, with white space settled as a browser would and spans nested as Telegram allows."""

import re

from bot.content.text import Span, Style, Text

Mark = tuple[Style, str]  # a style and its detail

_SPACES = re.compile(r"[ \t\r\n\f]+")


class Layout:
    """White space and bullets wait for the next word, so that none is left dangling."""

    def __init__(self) -> None:
        self._pieces: list[str] = []
        self._length = 0
        self._spans: list[Span] = []
        self._open: list[tuple[Mark, int]] = []
        self._marks: tuple[Mark, ...] = ()
        self._breaks = 0
        self._space = ""
        self._prefix = ""  # a bullet, or the bars between cells
        self._row_start = 0

    def words(self, words: str, marks: tuple[Mark, ...]) -> None:
        words = _SPACES.sub(" ", words)
        if words.startswith(" ") and (self._space or self._breaks or self._prefix):
            words = words[1:]
        # No-break spaces do not collapse: Anki's editor indents with them.
        self._run(words.replace("\xa0", " "), marks)

    def verbatim(self, words: str, marks: tuple[Mark, ...]) -> None:
        for number, line in enumerate(words.replace("\xa0", " ").split("\n")):
            if number:
                self.new_line()
            self._run(line, marks)

    def new_line(self) -> None:
        if not self._prefix:
            self._breaks += 1
        self._space = ""

    def block(self, breaks: int) -> None:
        if not self._prefix:
            self._breaks = max(self._breaks, breaks)
        self._space = ""

    def bullet(self, bullet: str) -> None:
        self._prefix = bullet

    def next_cell(self) -> None:
        if self._length > self._row_start:
            self._breaks = 0
        self._prefix = (self._prefix.rstrip() + " | ")[0 if self._length and not self._breaks else 1 :]
        self._space = ""

    def fresh_row(self) -> None:
        self._prefix = ""
        self._row_start = self._length

    def text(self) -> Text:
        self._close(0)
        return Text("".join(self._pieces), tuple(sorted(self._spans, key=lambda span: (span.start, -span.end))))

    def _run(self, run: str, marks: tuple[Mark, ...]) -> None:
        core = run.strip()
        if not core:
            self._space += run
            return
        before, _, after = run.partition(core)
        marks = _allowed(marks) if len(marks) > 1 else marks
        in_code = any(style == "pre" for style, _ in marks)
        kept = self._shared(marks)
        self._close(kept)
        space = self._space + before
        if self._length:
            self._write("\n" * (self._breaks if in_code and kept else min(self._breaks, 2)))
        self._write(self._prefix)
        if in_code:  # its first line's indentation is part of it
            core = space + core
        elif self._length:
            self._write(space)
        self._open += ((mark, self._length) for mark in marks[kept:])
        self._write(core)
        self._marks, self._breaks, self._space, self._prefix = marks, 0, after, ""

    def _shared(self, marks: tuple[Mark, ...]) -> int:
        if marks == self._marks:
            return len(marks)
        pairs = enumerate(zip(marks, self._marks, strict=False))
        return next((depth for depth, (new, old) in pairs if new != old), min(len(marks), len(self._marks)))

    def _close(self, kept: int) -> None:
        while len(self._open) > kept:
            (style, detail), start = self._open.pop()
            self._spans.append(Span(style, start, self._length, detail))

    def _write(self, piece: str) -> None:
        self._pieces.append(piece)
        self._length += len(piece)


def _allowed(marks: tuple[Mark, ...]) -> tuple[Mark, ...]:
    """Telegram lets code share its place with nothing but a quotation. What is hidden must stay hidden, though."""
    styles = dict(marks)
    quotation = tuple(mark for mark in marks if mark[0] == "blockquote")
    if "spoiler" not in styles:
        if "pre" in styles:
            return (*quotation, ("pre", styles["pre"]))
        if "code" in styles and "text_link" not in styles:
            return (*quotation, ("code", ""))
    return (*quotation, *(mark for mark in marks if mark[0] not in ("blockquote", "code", "pre")))
