"""CrowdAnki's decks put into a scratch Anki collection, so that they are read exactly as a package is."""

import json
import zlib
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from anki.collection import Collection
from anki.errors import AnkiException, BackendError
from anki.notes_pb2 import AddNoteRequest, Note

from bot.content.drafts import Draft, Problem
from bot.errors import because
from bot.formats import limits
from bot.formats.anki.reader import read_collection
from bot.formats.collecting import too_many_cards
from bot.formats.json.crowdanki import Deck, MediaFolder
from bot.formats.model import Intake, Reading

_BATCH = 2000


def read_as_collection(decks: list[tuple[str, Deck]], media: MediaFolder, intake: Intake) -> Reading:
    if sum(len(deck.notes) for _, deck in decks) > limits.MAX_CARDS:
        raise too_many_cards()
    with TemporaryDirectory(dir=intake.scratch) as folder:
        path = Path(folder, "collection.anki2")
        with closing(Collection(str(path))) as collection:
            problems = _fill(collection, decks)
        reading = read_collection(path, media, intake)
    return replace(
        reading, drafts=list(map(_without_made_up_ids, reading.drafts)), problems=problems + reading.problems
    )


def _fill(collection: Collection, decks: list[tuple[str, Deck]]) -> list[Problem]:
    models = {str(model.get("crowdanki_uuid")): model for _, deck in decks for model in deck.note_models}
    types: dict[tuple[str, int, bool], tuple[int, int] | None] = {}
    requests, problems = [], []
    for name, deck in decks:
        deck_id = collection.decks.id(name or "Default") if deck.notes else None
        for number, note in enumerate(deck.notes, 1):
            uuid, has_gaps = note.note_model_uuid, "{{c1::" in "".join(note.fields[:1])
            key = (uuid, 0, False) if uuid in models else ("", min(len(note.fields), 100), has_gaps)
            if key not in types:
                types[key] = _add_type(collection, models.get(uuid) or _plain_type(*key[1:]))
            if (made := types[key]) is None:
                problems.append(Problem.of(f"{name}, note {number}", because("json_files.unusable_note_type")))
                continue
            type_id, width = made
            fields = (note.fields + [""] * width)[:width]
            own = Note(guid=note.guid, notetype_id=type_id, tags=note.tags, fields=fields)
            requests.append(AddNoteRequest(note=own, deck_id=deck_id or 1))
    for start in range(0, len(requests), _BATCH):
        collection._backend.add_notes(requests[start : start + _BATCH])
    return problems


def _add_type(collection: Collection, model: dict[str, Any]) -> tuple[int, int] | None:
    """Return the new note type's id, which is the same whenever the deck is sent, and its number of fields."""
    own = {key: value for key, value in model.items() if key not in ("__type__", "crowdanki_uuid")}
    own_id = 10**12 + zlib.crc32(str(model.get("crowdanki_uuid") or model.get("name")).encode())
    whole = {"type": 0, "sortf": 0, "css": "", **own, "id": own_id, "mod": 0, "usn": 0, "did": None}
    try:
        whole["flds"] = [{"sticky": False, "rtl": False, "font": "Arial", "size": 20} | field for field in own["flds"]]
        added = collection._backend.add_or_update_notetype(
            json=json.dumps(whole).encode(), preserve_usn_and_mtime=True, skip_checks=True
        )
    except (KeyError, TypeError, AnkiException, BackendError):
        return None
    return added, len(whole["flds"])


def _plain_type(width: int, has_gaps: bool) -> dict[str, Any]:
    """Stand in for a note type that the file lacks: the first field asks, and the others answer."""
    names = ["Front", "Back", *(f"Field {number}" for number in range(3, width + 1))]
    question = "{{cloze:Front}}" if has_gaps else "{{Front}}"
    above = f"{question}<br>" if has_gaps else "{{FrontSide}}\n\n<hr id=answer>\n\n"
    answer = above + "<br>".join(f"{{{{{name}}}}}" for name in names[1:])
    return {
        "name": f"CrowdAnki {'cloze' if has_gaps else 'basic'}, {len(names)} fields",
        "type": int(has_gaps),
        "flds": [{"name": name, "ord": index} for index, name in enumerate(names)],
        "tmpls": [{"name": "Card 1", "ord": 0, "qfmt": question, "afmt": answer}],
    }


def _without_made_up_ids(draft: Draft) -> Draft:
    """The file has only guids. Ids and times from the scratch collection would differ at every import."""
    anki = draft.content.anki and replace(draft.content.anki, id=0, mod=0)
    cards = tuple(replace(card, anki_id=0, anki_deck=0) for card in draft.cards)
    return replace(draft, content=replace(draft.content, anki=anki), cards=cards, created_at=None)
