"""Notes and their tags."""

import heapq
import json
from collections.abc import Iterable, Sequence
from operator import itemgetter

from rapidfuzz import fuzz, process

from bot.content import faces, twins, words
from bot.content.notes import Content
from bot.store import cards, codec, terms
from bot.store.tx import Tx


def set_content(tx: Tx, note_id: int, content: Content) -> None:
    """Store the content. A card that it no longer asks keeps its progress, and is suspended until it is asked again."""
    *columns, searchable = content_columns(content)
    where, note = "WHERE user_id = ? AND id = ?", (tx.user.id, note_id)
    tx.connection.execute(f"UPDATE notes SET deep = ?, gist = ?, content = ? {where}", (*columns, *note))
    # Setting the words renews the search index, which costs far more than the rest.
    tx.connection.execute(f"UPDATE notes SET words = ? {where} AND words <> ?", (searchable, *note, searchable))
    sql = "SELECT ordinal, id, suspended, unasked, asks FROM visible_cards WHERE note_id = ? AND +user_id = ?"
    held = tx.connection.execute(sql, (note_id, tx.user.id)).fetchall()
    asked = faces.asked(content, [card["ordinal"] for card in held])
    for ordinal, card_id, suspended, unasked, asks in held:
        if asks != (digest := twins.digest(content, ordinal)):
            cards.update(tx, card_id, asks=digest)
        if ordinal in asked and unasked:
            cards.update(tx, card_id, suspended=False)
        elif ordinal not in asked and not suspended:
            cards.update(tx, card_id, suspended=True, unasked=True)


def set_tags(tx: Tx, note_id: int, tags: Sequence[str]) -> None:
    tx.run("UPDATE notes SET tags = :tags WHERE user_id = :user AND id = :id", id=note_id, tags=json.dumps(tags))
    tx.run("DELETE FROM note_tags WHERE user_id = :user AND note_id = :id", id=note_id)
    index_tags(tx, [(note_id, tags)])


def delete(tx: Tx, note_id: int) -> None:
    tx.run("DELETE FROM notes WHERE user_id = :user AND id = :id", id=note_id)


def exist(tx: Tx) -> bool:
    return bool(tx.value("SELECT 1 FROM visible_notes WHERE user_id = :user LIMIT 1"))


def have_field(tx: Tx, pattern: str) -> bool:
    """Tell whether any note has a field whose name fits the pattern."""
    sql = f"SELECT 1 FROM visible_notes WHERE user_id = :user AND {terms.field_named(':name')} LIMIT 1"
    return bool(tx.value(sql, name=pattern))


def gists(tx: Tx) -> list[str]:
    # One row, since stepping through 100,000 takes several times as long.
    joined = tx.value("SELECT group_concat(gist, char(10)) FROM visible_notes WHERE user_id = :user")
    # A loop in Python lets other threads run, where set() would hold them up throughout.
    return [] if joined is None else list({gist for gist in joined.split("\n")})  # noqa: C416


def nearest_gists(tx: Tx, gist: str, least_score: int, limit: int) -> list[str]:
    """Return the user's gists that are spelled most like this one, the nearest first. Scores run to 100."""
    one_by_one = (each for each in gists(tx))  # as above, rapidfuzz would hold up other threads for a whole list
    near = process.extract_iter(gist, one_by_one, scorer=fuzz.ratio, score_cutoff=least_score)
    return [each for each, _, _ in heapq.nlargest(limit, near, key=itemgetter(1))]


def cards_with_gist(tx: Tx, gist: str) -> list[int]:
    """Return the first card of each matching note, newest first."""
    return tx.column(
        """SELECT (SELECT min(id) FROM cards WHERE note_id = note.id) FROM visible_notes note
        WHERE user_id = :user AND gist = :gist ORDER BY id DESC LIMIT 50""",
        gist=gist,
    )


def content_columns(content: Content) -> tuple[int, str, str, str]:
    return int(content.deep), words.question_gist(content), codec.dump(content), words.searchable(content)


def index_tags(tx: Tx, tagged: Iterable[tuple[int, Sequence[str]]]) -> None:
    rows = [(tx.user.id, tag, note_id) for note_id, tags in tagged for tag in set(map(str.casefold, tags))]
    tx.insert_rows("note_tags", rows)
