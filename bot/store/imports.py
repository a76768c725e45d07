"""An import's rows: hidden while they are written, then published, and perhaps discarded."""

import json
from collections.abc import Sequence
from typing import Literal, NamedTuple

from bot.content.notes import Content
from bot.model.imports import Report
from bot.store import cards, codec
from bot.store.tx import Tx

State = Literal["writing", "published", "discarded"]


class Known(NamedTuple):
    id: int
    identity: str
    imported_as: str | None
    gist: str


def known_notes(tx: Tx, identities: Sequence[str], fingerprints: Sequence[str], gists: Sequence[str]) -> list[Known]:
    """Those that have any of these."""
    rows = tx.run(
        """SELECT id, identity, imported_as, gist FROM visible_notes WHERE user_id = :user
        AND (identity IN (SELECT value FROM json_each(:identities)) OR +gist IN (SELECT value FROM json_each(:gists))
            OR imported_as IN (SELECT value FROM json_each(:fingerprints)))""",
        identities=json.dumps(identities),
        fingerprints=json.dumps(fingerprints),
        gists=json.dumps(gists),
    )
    return [Known(*row) for row in rows]


def content_and_deck(tx: Tx, note_id: int) -> tuple[Content, str]:
    row = tx.run(
        """SELECT (SELECT content FROM note_contents WHERE id = :id),
            (SELECT name FROM cards JOIN decks ON decks.id = deck_id WHERE note_id = notes.id)
        FROM notes WHERE user_id = :user AND id = :id""",
        id=note_id,
    ).fetchone()
    return cards.read_content(row[0], note_id), row[1] or ""


def begin(tx: Tx) -> int:
    return tx.insert("INSERT INTO imports (user_id, state, written_at) VALUES (:user, 'writing', :now)")


def note_progress(tx: Tx, import_id: int, seconds: float) -> None:
    """`seconds` after the transaction's own time, which is that of the import's start."""
    sql = "UPDATE imports SET written_at = :now + :seconds WHERE user_id = :user AND id = :id"
    tx.run(sql, id=import_id, seconds=seconds)


def state(tx: Tx, import_id: int) -> State | None:
    found: State | None = tx.value("SELECT state FROM imports WHERE user_id = :user AND id = :id", id=import_id)
    return found


def latest(tx: Tx, state: State, within_seconds: float) -> int | None:
    import_id: int | None = tx.value(
        "SELECT max(id) FROM imports WHERE user_id = :user AND state = :state AND written_at > :now - :seconds",
        state=state,
        seconds=within_seconds,
    )
    return import_id


def report(tx: Tx, import_id: int) -> Report:
    return codec.load(Report, tx.value("SELECT report FROM imports WHERE user_id = :user AND id = :id", id=import_id))


def stage_update(tx: Tx, import_id: int, note_id: int, content: Content, fingerprint: str) -> bool:
    """False if the note has been deleted meanwhile."""
    cursor = tx.run(
        """INSERT INTO import_updates (import_id, note_id, old_content, old_imported_as, new_content, new_imported_as)
        SELECT :import_id, id, content, imported_as, :content, :fingerprint
        FROM notes WHERE user_id = :user AND id = :id""",
        import_id=import_id,
        id=note_id,
        content=codec.dump(content),
        fingerprint=fingerprint,
    )
    return cursor.rowcount > 0


def publish(tx: Tx, import_id: int, result: Report) -> None:
    sql = "UPDATE imports SET state = 'published', report = :report WHERE user_id = :user AND id = :id"
    tx.run(sql, id=import_id, report=codec.dump(result))


def discard(tx: Tx, import_id: int) -> None:
    sql = "UPDATE imports SET state = 'discarded', tidy = 0, report = NULL WHERE user_id = :user AND id = :id"
    tx.run(sql, id=import_id)
    # A deck in which the user has since put other cards stays.
    tx.run(
        """UPDATE decks SET import_id = 0 WHERE user_id = :user AND import_id = :id
        AND EXISTS (SELECT 1 FROM cards WHERE deck_id = decks.id AND import_id <> :id)""",
        id=import_id,
    )


def reviews_since(tx: Tx, import_id: int) -> int:
    return int(
        tx.value(
            """SELECT count(*) FROM reviews CROSS JOIN cards ON cards.id = card_id
            WHERE reviews.user_id = :user AND reviews.import_id = 0 AND cards.import_id = :id""",
            id=import_id,
        )
    )
