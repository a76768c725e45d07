"""Bring every catalogue up to date with the sentences in the views, and compile it.

`python -m tools.catalogues de` also starts a catalogue for a new language.
"""

import sys
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

import bot.views
from bot.language.translation import CATALOGUES

VIEWS = Path(bot.views.__file__).parent
_KEYWORDS = {
    "_": None,
    "N_": None,
    "sentence": None,
    "ngettext": (1, 2),
    "pgettext": ((1, "c"), 2),
    "npgettext": ((1, "c"), 2, 3),
}
_NOTE = "Translators:"


def template() -> Catalog:
    """Return every sentence in the views, with its files and the notes for translators."""
    found = Catalog(project="recallbot")
    for file in sorted(VIEWS.rglob("*.py")):
        for _, sentence, notes, context in extract_from_file("python", file, _KEYWORDS, (_NOTE,), None, True):
            place = file.relative_to(VIEWS.parent.parent).as_posix()
            message = found.add(sentence, locations=[(place, 0)], auto_comments=notes, context=context)
            message.flags.discard("python-format")  # "90% of" only looks like one
    return found


def catalogues() -> Iterator[tuple[Path, Catalog]]:
    for file in sorted(CATALOGUES.glob("*.po")):
        with file.open("rb") as source:
            yield file, read_po(source, file.stem)


def compiled(catalogue: Catalog) -> bytes:
    file = BytesIO()
    write_mo(file, catalogue)
    return file.getvalue()


def save(catalogue: Catalog, file: Path) -> None:
    with file.open("wb") as target:
        write_po(target, catalogue, width=120, ignore_obsolete=True, include_lineno=False)


def main(new_languages: list[str]) -> None:
    sentences = template()
    for language in new_languages:
        if not (file := CATALOGUES / f"{language}.po").exists():
            save(Catalog(language, header_comment="#", project="recallbot", version="", fuzzy=False), file)
    for file, catalogue in catalogues():
        catalogue.update(sentences, update_creation_date=False)
        save(catalogue, file)
    for file, catalogue in catalogues():
        file.with_suffix(".mo").write_bytes(compiled(catalogue))
        waiting = sum(1 for each in catalogue if each.id and (each.fuzzy or not each.string or not each.string[0]))
        print(f"{file.name}: {waiting} of {len(catalogue)} sentences to translate")


if __name__ == "__main__":
    main(sys.argv[1:])
