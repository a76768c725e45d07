"""Draws messages in a terminal. Everything goes through rich.Text, so no text is ever read as markup."""

import re
from itertools import count
from pathlib import Path

from rich.console import Console
from rich.text import Text

from bot.local.files import File
from bot.local.history import Message
from bot.local.keyboards import Keyboard
from bot.local.text import Formatted, from_units, to_units

PROMPT = "you> "
MORE_PROMPT = "...> "

_STYLES = {
    "bold": "bold",
    "italic": "italic",
    "underline": "underline",
    "strikethrough": "strike",
    "spoiler": "dim reverse",
    "code": "cyan",
    "pre": "cyan",
    "text_link": "underline blue",
    "blockquote": "italic dim",
    "expandable_blockquote": "italic dim",
}
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


class Display:
    def __init__(self, console: Console, downloads: Path) -> None:
        self._console = console
        self._downloads = downloads

    def prompt(self, prompt: str) -> None:
        self._console.print(Text(prompt, "bold green"), end="")

    def line(self, text: str = "") -> None:
        self._console.print(_plain(text))

    def note(self, text: str) -> None:
        self._console.print(_plain(text, "dim"))

    def toast(self, text: str) -> None:
        self._from_bot([_plain(f"({text})", "yellow")])

    def message(self, message: Message, *, numbered: bool) -> None:
        parts = [_plain(self._saved(message.file), "magenta")] if message.file else []
        parts += [_formatted(message.body)] if message.text else []
        self._from_bot(parts + _keyboard(message.keyboard, numbered=numbered))

    def _from_bot(self, parts: list[Text]) -> None:
        for number, line in enumerate(Text("\n").join(parts).split(allow_blank=True)):
            margin = ("bot> ", "bold blue") if number == 0 else " " * 5 * bool(line)
            self._console.print(Text.assemble(margin, line))

    def _saved(self, file: File) -> str:
        try:
            return f"{file.kind} saved as {_save(file, self._downloads)}"
        except OSError as error:
            return f"{file.kind} could not be saved in {self._downloads}: {error.strerror}"


def _plain(text: str, style: str = "") -> Text:
    # One character for another, so that entities stay in place.
    return Text(_UNPRINTABLE.sub("\ufffd", text), style)


def _formatted(body: Formatted) -> Text:
    units, text = to_units(body.text), _plain(body.text)
    links = []
    for entity in body.entities:
        start, end = (len(from_units(units[:position])) for position in (entity.offset, entity.end))
        text.stylize(_STYLES.get(entity.type, ""), start, end)
        if entity.url:
            links.append((end, entity.url))
    for end, url in sorted(links, reverse=True):
        before, after = text.divide([end])
        text = Text.assemble(before, _plain(f" <{url}>", "dim"), after)
    return text


def _keyboard(keyboard: Keyboard, *, numbered: bool) -> list[Text]:
    prefixes = (f":{number} " if numbered else "" for number in count(1))
    return [
        Text("  ").join(
            Text.assemble((next(prefixes), "dim"), _plain(f"[{button.label}]", f"bold {button.colour or ''}"))
            for button in row
        )
        for row in keyboard
    ]


def _save(file: File, folder: Path) -> Path:
    """Never leaves the folder, and never overwrites a different file."""
    # 60 characters fit a file system's 255 bytes in any script.
    name = Path(re.sub(r"[^\w.-]+", "_", file.name)[-60:].strip("._-") or file.kind)
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    path, copies = folder / name, count(2)
    while path.exists() and path.read_bytes() != file.data:
        path = folder / f"{name.stem}-{next(copies)}{name.suffix}"
    path.write_bytes(file.data)
    return path
