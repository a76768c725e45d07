"""What publishing or discarding an import leaves for later, in slices short enough that nobody waits."""

import json

from bot.store import cards, import_changes, imports, notes, search
from bot.store.connection import Connection
from bot.store.tx import Tx
from srs.model import Day

_NOTES_AT_ONCE = 50
_FEW_NOTES = 300
_URGENT_AT_ONCE = 1000
_REVIEWS_AT_ONCE = 400


def untidy(tx: Tx) -> list[int]:
    return tx.column("SELECT id FROM imports WHERE user_id = :user AND NOT tidy")


def users_with_untidy(connection: Connection) -> list[int]:
    return [row[0] for row in connection.execute("SELECT DISTINCT user_id FROM imports WHERE NOT tidy")]


def tidy_some(tx: Tx, import_id: int, review_ids: list[int] | None = None) -> bool:
    """Do one slice of what publishing or discarding left for later, and return whether more may remain."""
    published = imports.state(tx, import_id) == "published"
    if apply_urgent(tx, import_id, 4 * _NOTES_AT_ONCE) or _apply_some(tx, import_id, published):
        return True
    if not published and purge_some(tx, import_id, review_ids=review_ids):
        return True
    tx.run("DELETE FROM import_exemptions WHERE import_id = :id", id=import_id)
    tx.run("UPDATE imports SET tidy = 1 WHERE user_id = :user AND id = :id", id=import_id)
    return False


def has_urgent(tx: Tx) -> bool:
    """Whether an import that was published or undone has changes outstanding that no view shows in advance."""
    owed = "WHERE import_id = imports.id AND applied = (state <> 'published')"
    return bool(
        tx.value(
            f"""SELECT 1 FROM imports WHERE user_id = :user AND NOT tidy
            AND (EXISTS (SELECT 1 FROM import_changes {owed})
            OR EXISTS (SELECT 1 FROM import_updates {owed} AND moves IS NOT NULL))"""
        )
    )


def apply_urgent(tx: Tx, import_id: int, limit: int = _URGENT_AT_ONCE) -> bool:
    """Make or take back a slice of the changes that no view can show in advance. Return whether there were any."""
    published, disturbed = imports.state(tx, import_id) == "published", imports.is_disturbed(tx, import_id)
    moved = _apply_some(tx, import_id, published, "AND moves IS NOT NULL", limit // 4)
    changed = import_changes.apply_some(tx, import_id, published, limit)
    imports.set_disturbed(tx, import_id, disturbed)
    return moved or changed


def apply_few(tx: Tx) -> bool:
    """Copy a slice of each finished import's outstanding changes to their notes, and return whether that was all."""
    outstanding = """SELECT id, state = 'published' FROM imports WHERE user_id = :user AND NOT tidy
        AND EXISTS (SELECT 1 FROM import_updates WHERE import_id = imports.id AND applied = (state <> 'published'))
        ORDER BY id DESC"""
    for import_id, published in tx.run(outstanding).fetchall():
        _apply_some(tx, import_id, published, limit=_FEW_NOTES)
    return tx.value(outstanding) is None


def _apply_some(tx: Tx, import_id: int, published: bool, only: str = "", limit: int = _NOTES_AT_ONCE) -> bool:
    """Copy some of an import's changes to their notes, or take them back."""
    disturbed = imports.is_disturbed(tx, import_id)
    before, after = ("old", "new") if published else ("new", "old")
    changes = tx.run(
        f"""UPDATE import_updates SET applied = :published WHERE rowid IN (
            SELECT rowid FROM import_updates WHERE import_id = :id AND applied = NOT :published {only} LIMIT {limit})
        RETURNING *, (SELECT content FROM notes WHERE id = note_id) AS content""",
        id=import_id,
        published=published,
    ).fetchall()
    unedited = [change for change in changes if change["content"] == change[f"{before}_content"]]
    search.withdraw_without_merging(tx, [change["note_id"] for change in unedited])
    for change in unedited:
        note_id = change["note_id"]
        if change["moves"]:
            moves = json.loads(change["moves"])
            cards.renumber(tx, note_id, dict(moves) if published else {new: old for old, new in moves})
        notes.set_content(tx, note_id, cards.read_content(change[f"{after}_content"], note_id))
        tx.run("UPDATE notes SET imported_as = :print WHERE id = :id", id=note_id, print=change[f"{after}_imported_as"])
    imports.set_disturbed(tx, import_id, disturbed)  # its own changes are not the user's
    return bool(changes)


def reviews_of(tx: Tx, import_id: int, limit: int = -1) -> list[int]:
    """List the reviews that an import wrote. This reads all of the user's, so do it without the write lock."""
    sql = "SELECT id FROM reviews WHERE user_id = :user AND import_id = :id LIMIT :limit"
    return tx.column(sql, id=import_id, limit=limit)


def purge_some(tx: Tx, import_id: int, limit: int = _NOTES_AT_ONCE, review_ids: list[int] | None = None) -> bool:
    """Delete some rows of an import that is not published, and return whether more may remain.

    `review_ids` is what `reviews_of` gave beforehand, and is used up as they are deleted.
    """
    some_notes = "SELECT id FROM notes WHERE import_id = :id AND import_id > 0 LIMIT :limit"
    history = f"SELECT id FROM cards WHERE note_id IN ({some_notes})"
    tx.run(f"DELETE FROM reviews WHERE +import_id = :id AND card_id IN ({history})", id=import_id, limit=limit)
    search.withdraw_without_merging(tx, tx.column(some_notes, id=import_id, limit=limit))
    if tx.run(f"DELETE FROM notes WHERE id IN ({some_notes})", id=import_id, limit=limit).rowcount:
        return True
    # What remains hangs on older notes, or on cards that the user deleted.
    left = reviews_of(tx, import_id, _REVIEWS_AT_ONCE) if review_ids is None else review_ids
    if left:
        some = json.dumps(left[-_REVIEWS_AT_ONCE:])
        del left[-_REVIEWS_AT_ONCE:]
        listed = "id IN (SELECT value FROM json_each(:ids))"
        tx.run(f"DELETE FROM reviews WHERE {listed} AND +user_id = :user AND +import_id = :id", ids=some, id=import_id)
        return True
    if import_changes.purge_some(tx, import_id):
        return True
    tx.run("DELETE FROM cards WHERE user_id = :user AND import_id = :id", id=import_id)
    tx.run(
        """DELETE FROM notes WHERE id IN (SELECT note_id FROM import_updates WHERE import_id = :id)
        AND NOT EXISTS (SELECT 1 FROM cards WHERE note_id = notes.id)""",
        id=import_id,
    )
    tx.run("DELETE FROM import_updates WHERE import_id = :id", id=import_id)
    tx.run(
        """DELETE FROM decks WHERE user_id = :user AND import_id = :id
        AND NOT EXISTS (SELECT 1 FROM cards WHERE deck_id = decks.id)""",
        id=import_id,
    )
    tx.run("UPDATE decks SET import_id = 0 WHERE user_id = :user AND import_id = :id", id=import_id)
    return False


def days_with_orphans(tx: Tx) -> list[Day]:
    """Days on which cards that have since been deleted were reviewed."""
    return tx.column("SELECT DISTINCT +day FROM reviews WHERE +user_id = :user AND card_id IS NULL")


def drop_orphans_brought_back(tx: Tx, import_id: int, days: list[Day]) -> None:
    """Delete deleted cards' reviews that the import has brought back, so that none counts twice."""
    those_days = "user_id = :user AND day IN (SELECT value FROM json_each(:days))"
    orphans, imported = f"{those_days} AND +card_id IS NULL AND import_id <> :id", f"{those_days} AND import_id = :id"
    twin = "(round(at), rating) IN (SELECT round(at), rating FROM reviews WHERE {})"
    values = {"id": import_id, "days": json.dumps(days)}
    heirs = tx.column(f"SELECT id FROM reviews WHERE {imported} AND {twin.format(orphans)}", **values)
    tx.run(f"DELETE FROM reviews WHERE {orphans} AND {twin.format(imported)}", **values)
    # They were the user's before this import, so undoing it must leave them.
    tx.run("UPDATE reviews SET import_id = 0 WHERE id IN (SELECT value FROM json_each(:ids))", ids=json.dumps(heirs))
