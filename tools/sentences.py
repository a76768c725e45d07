"""Finding the sentences in the views. Babel's own extractor misses a call that is inside another's arguments."""

import ast
from collections.abc import Iterator
from itertools import takewhile
from pathlib import Path

from babel.messages import Catalog

ROOT = Path(__file__).parents[1]
# How many of each function's first arguments are a context, and how many are then sentences.
TRANSLATORS = {
    "_": (0, 1),
    "N_": (0, 1),
    "sentence": (0, 1),
    "ngettext": (0, 2),
    "pgettext": (1, 1),
    "npgettext": (1, 2),
}
_NOTE = "# Translators:"


def template() -> Catalog:
    """Return every sentence in the views, with its files and the notes for translators."""
    found = Catalog(project="recallbot")
    for file in sorted((ROOT / "bot" / "views").rglob("*.py")):
        source, place = file.read_text(encoding="utf-8"), file.relative_to(ROOT).as_posix()
        for line, context, forms in sorted(_sentences(ast.parse(source)), key=lambda each: each[0]):
            note = _note_above(source.splitlines()[: line - 1])
            english = forms[0] if len(forms) == 1 else forms
            message = found.add(english, locations=[(place, 0)], auto_comments=[note] * bool(note), context=context)
            message.flags.discard("python-format")  # "90% of" only looks like one
    return found


def _sentences(tree: ast.AST) -> Iterator[tuple[int, str | None, tuple[str, ...]]]:
    for call in ast.walk(tree):
        if isinstance(call, ast.Call) and isinstance(call.func, ast.Name) and call.func.id in TRANSLATORS:
            contexts, forms = TRANSLATORS[call.func.id]
            texts = tuple(str(each.value) for each in call.args[: contexts + forms] if isinstance(each, ast.Constant))
            if len(texts) == contexts + forms:  # or else it is given a constant, which `N_` has marked
                yield call.lineno, texts[0] if contexts else None, texts[contexts:]


def _note_above(lines: list[str]) -> str:
    comments = takewhile(lambda line: line.startswith("#"), map(str.strip, reversed(lines)))
    return " ".join(reversed(list(comments))).partition(_NOTE)[2].replace(" # ", " ").strip()
