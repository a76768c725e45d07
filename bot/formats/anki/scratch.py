"""A collection of Anki's that lasts for one export or one rendering."""

import json
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from anki.collection import Collection
from anki.errors import BackendError

from bot.errors import because
from bot.formats.anki.unusable import Unusable


@contextmanager
def opened(within: Path | None = None) -> Iterator[Collection]:
    """Open a collection with nothing in it, not even the stock note types, whose names those of a user may need."""
    with (
        TemporaryDirectory(dir=within) as folder,
        closing(Collection(str(Path(folder) / "collection.anki2"))) as collection,
    ):
        assert collection.db
        for table in ("notetypes", "fields", "templates"):
            collection.db.execute(f"DELETE FROM {table}")
        yield collection


def add_note_type(collection: Collection, model: Mapping[str, Any]) -> None:
    """Add a note type under its own id and date, by which its home collection knows that it has nothing to update."""
    name = model["name"]
    while collection.models.id_for_name(name):  # the library would do this too, and move the date
        name += "+"
    try:
        encoded = json.dumps({**model, "name": name}).encode()
        collection._backend.add_or_update_notetype(json=encoded, preserve_usn_and_mtime=True, skip_checks=True)
    except BackendError as error:
        raise Unusable(because("anki_cards.damaged_note_type")) from error
