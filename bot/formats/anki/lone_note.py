"""One stored note rendered by Anki's library, in a collection that holds nothing else."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from bot.content.note_types import NoteType
from bot.content.notes import Content, Face, Media
from bot.errors import Reason, because
from bot.formats.anki import scratch
from bot.formats.anki.database import Card, Note
from bot.formats.anki.files import Files
from bot.formats.anki.render import Renderer
from bot.formats.anki.unusable import Unusable


class _Stored:
    """Files in the bot's media folder, under Anki's names for them."""

    def __init__(self, folder: Path, files: Mapping[str, Media]) -> None:
        self._folder, self._files = folder, files

    def __contains__(self, name: object) -> bool:
        return name in self._files

    def __iter__(self) -> Iterator[str]:
        return iter(self._files)

    def file(self, name: str) -> bytes:
        try:
            return (self._folder / self._files[name].name).read_bytes()
        except (KeyError, FileNotFoundError) as error:
            raise Unusable(because("anki_files.missing")) from error


def render(
    content: Content, note_type: NoteType, ordinals: Iterable[int], folder: Path, tags: Sequence[str], deck: str
) -> tuple[dict[int, Face], dict[int, Reason]]:
    """Return the sides of each of these cards that can be shown, and for each of the others the reason."""
    assert content.anki
    stored = _Stored(folder, note_type.files | content.anki.files | content.anki.originals)
    model, sources = note_type.definition["model"], [field.source for field in content.fields]
    rendered, reasons = {}, {}
    with scratch.opened() as collection:
        assert collection.db
        try:
            scratch.add_note_type(collection, model)
        except Unusable as error:
            return {}, dict.fromkeys(ordinals, error.reason)
        deck_id = collection.decks.add_normal_deck_with_name(deck or "Default").id
        note = Note(1, "", model["id"], " ".join(tags), sources, [])
        row = (note.note_type, note.tags, "\x1f".join(sources))
        collection.db.execute("INSERT INTO notes VALUES (1, '', ?, 0, 0, ?, ?, '', 0, 0, '')", *row)
        renderer = Renderer(collection, Files(stored, folder, durable=True, shown=content.anki.files))
        for ordinal in ordinals:
            card = Card(ordinal + 1, ordinal, deck_id, 0, 0, 0, 0, 0, 0, 0, "", [])
            collection.db.execute(f"INSERT INTO cards VALUES (?, 1, ?, ?, {'0, ' * 13}'')", card.id, deck_id, ordinal)
            try:
                rendered[ordinal] = renderer.face(note, card, {})
            except Unusable as error:
                reasons[ordinal] = error.reason
    return rendered, reasons
