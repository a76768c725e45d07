"""Bring every catalogue up to date with the sentences in the views, and compile it.

`python -m tools.catalogues de` also starts a catalogue for a new language.
"""

import sys
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog, Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from bot.language.translation import CATALOGUES
from tools.sentences import template


def catalogues() -> Iterator[tuple[Path, Catalog]]:
    for file in sorted(CATALOGUES.glob("*.po")):
        with file.open("rb") as source:
            yield file, read_po(source, file.stem)


def is_translated(message: Message) -> bool:
    forms = [message.string] if isinstance(message.string, str) else message.string or [""]
    return all(forms) and not message.fuzzy


def compiled(catalogue: Catalog) -> bytes:
    file = BytesIO()
    write_mo(file, catalogue)
    return file.getvalue()


def save(catalogue: Catalog, file: Path) -> None:
    with file.open("wb") as target:
        write_po(target, catalogue, width=120, ignore_obsolete=True, include_lineno=False)


def _empty(language: str) -> Catalog:
    catalogue = Catalog(language, header_comment="#", project="recallbot", version="0", fuzzy=False)
    catalogue.msgid_bugs_address = catalogue.last_translator = catalogue.language_team = "none"
    catalogue.revision_date = catalogue.creation_date
    return catalogue


def main(new_languages: list[str]) -> None:
    sentences = template()
    for language in new_languages:
        if not (file := CATALOGUES / f"{language}.po").exists():
            save(_empty(language), file)
    for file, catalogue in catalogues():
        catalogue.update(sentences, no_fuzzy_matching=True, update_creation_date=False)
        save(catalogue, file)
    for file, catalogue in catalogues():
        file.with_suffix(".mo").write_bytes(compiled(catalogue))
        waiting = sum(1 for each in catalogue if each.id and not is_translated(each))
        print(f"{file.name}: {waiting} of {len(catalogue)} sentences to translate")


if __name__ == "__main__":
    main(sys.argv[1:])
