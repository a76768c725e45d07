"""Notes, with their tags and the cards that they make."""

import json
from collections.abc import Iterable, Sequence
from typing import Any
from uuid import uuid4

from bot.content import faces, words
from bot.content.drafts import CardDraft, Draft
from bot.content.notes import Content, Source
from bot.model.cards import Schedule
from bot.store import cards, codec
from bot.store.tx import Tx


def insert(tx: Tx, draft: Draft, import_id: int = 0, imported_as: str | None = None) -> int:
    note_id = tx.insert(
        """INSERT INTO notes (user_id, import_id, identity, imported_as, source, created_at,
            deep, tags, gist, content, words)
        VALUES (:user, :import_id, :identity, :imported_as, :source, :created_at,
            :deep, :tags, :gist, :content, :words)""",
        import_id=import_id,
        identity=draft.identity or f"recallbot:{uuid4().hex}",
        imported_as=imported_as,
        source=draft.source,
        created_at=tx.now if draft.created_at is None else draft.created_at,
        tags=json.dumps(draft.tags),
        **_columns(draft.content),
    )
    _index_tags(tx, note_id, draft.tags)
    return note_id


def card_drafts(draft: Draft) -> Sequence[CardDraft]:
    return draft.cards or [CardDraft(ordinal) for ordinal in faces.ordinals(draft.content)]


def insert_card(tx: Tx, note_id: int, deck_id: int, draft: Draft, card: CardDraft, import_id: int = 0) -> int:
    return tx.insert(
        """INSERT INTO cards (user_id, note_id, ordinal, deck_id, import_id, priority, by_hand, suspended, not_before,
            recheck, phase, due, last_day, interval, stability, difficulty, ease, repetitions, reviews, lapses)
        VALUES (:user, :note_id, :ordinal, :deck_id, :import_id, :priority, :by_hand, :suspended, :not_before,
            :recheck, :phase, :due, :last_day, :interval, :stability, :difficulty, :ease,
            :repetitions, :reviews, :lapses)""",
        note_id=note_id,
        ordinal=card.ordinal,
        deck_id=deck_id,
        import_id=import_id,
        priority=draft.priority,
        by_hand=draft.source is not Source.IMPORTED,
        suspended=card.suspended,
        **cards.schedule_columns(Schedule(card.state, card.not_before, card.recheck)),
    )


def set_content(tx: Tx, note_id: int, content: Content) -> None:
    tx.run(
        """UPDATE notes SET deep = :deep, gist = :gist, content = :content, words = :words
        WHERE user_id = :user AND id = :id""",
        id=note_id,
        **_columns(content),
    )


def set_tags(tx: Tx, note_id: int, tags: Sequence[str]) -> None:
    tx.run("UPDATE notes SET tags = :tags WHERE user_id = :user AND id = :id", id=note_id, tags=json.dumps(tags))
    tx.run("DELETE FROM note_tags WHERE user_id = :user AND note_id = :id", id=note_id)
    _index_tags(tx, note_id, tags)


def delete(tx: Tx, note_id: int) -> None:
    tx.run("DELETE FROM notes WHERE user_id = :user AND id = :id", id=note_id)


def exist(tx: Tx) -> bool:
    return bool(tx.value("SELECT 1 FROM visible_notes WHERE user_id = :user LIMIT 1"))


def gists(tx: Tx) -> list[str]:
    # One row, since stepping through 100,000 takes several times as long.
    joined = tx.value("SELECT group_concat(gist, char(10)) FROM visible_notes WHERE user_id = :user")
    return [] if joined is None else list(set(joined.split("\n")))


def cards_with_gist(tx: Tx, gist: str) -> list[int]:
    """The first card of each such note, newest first."""
    return tx.column(
        """SELECT (SELECT min(id) FROM cards WHERE note_id = note.id) FROM visible_notes note
        WHERE user_id = :user AND gist = :gist ORDER BY id DESC LIMIT 50""",
        gist=gist,
    )


def _columns(content: Content) -> dict[str, Any]:
    return {
        "deep": content.deep,
        "gist": words.question_gist(content),
        "content": codec.dump(content),
        "words": words.searchable(content),
    }


def _index_tags(tx: Tx, note_id: int, tags: Iterable[str]) -> None:
    rows = [(tx.user.id, tag, note_id) for tag in {tag.casefold() for tag in tags}]
    tx.connection.executemany("INSERT INTO note_tags VALUES (?, ?, ?)", rows)
