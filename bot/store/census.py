"""Counts over a whole collection."""

import json
from collections.abc import Collection
from typing import Any

from bot.model.cards import STRONG_STABILITY, Scope
from bot.model.standing import SetAside
from bot.model.stats import Census
from bot.store import exam_cards, exams, siblings
from bot.store.scopes import visible_cards, within
from bot.store.tx import Tx
from srs import fsrs
from srs.model import Algorithm, Day

_HAS_MEMORY = "due NOTNULL AND last_day NOTNULL AND stability NOTNULL"
_RECALL = "pow(1 + :factor * max(0, :today - last_day) / stability, :decay)"  # as `fsrs.recall` gives it


def census(tx: Tx, scope: Scope | None = None) -> Census:
    condition, values = within(scope or Scope())
    factor, decay = fsrs.forgetting_curve(tx.weights)
    row = tx.run(
        f"""SELECT count(*), count(*) FILTER (WHERE suspended), count(*) FILTER (WHERE reviews = 0),
            count(*) FILTER (WHERE reviews BETWEEN 1 AND 3), count(*) FILTER (WHERE reviews BETWEEN 4 AND 10),
            count(*) FILTER (WHERE reviews > 10), count(*) FILTER (WHERE stability > :strong),
            count(*) FILTER (WHERE lapses > 0), total({_RECALL}) FILTER (WHERE {_HAS_MEMORY})
        FROM {visible_cards(tx)} WHERE user_id = :user {condition}""",
        strong=STRONG_STABILITY,
        factor=factor,
        decay=decay,
        **values,
    ).fetchone()
    return Census(*row)


def memories(tx: Tx) -> list[tuple[Day, float]]:
    """List the last review day and the stability of each card that `Census.remembered` counts."""
    sql = f"SELECT min(last_day, :today), stability FROM visible_cards WHERE user_id = :user AND {_HAS_MEMORY}"
    return [(day, stability) for day, stability in tx.run(sql)]


def extreme(tx: Tx, hardest: bool, scope: Scope | None = None) -> int | None:
    condition, values = within(scope or Scope())
    order, mine = "difficulty DESC, stability" if hardest else "difficulty, stability DESC", "user_id = :user"
    if tx.preferences.algorithm is Algorithm.SM2:
        order = "ease, interval" if hardest else "ease DESC, interval DESC"
        # No index holds the ease, and reading the table through is far quicker than looking up much of it.
        mine = f"+{mine}" if _owns_much(tx) else mine
    sql = f"SELECT id FROM {visible_cards(tx)} WHERE {mine} AND due NOTNULL {condition} ORDER BY {order} LIMIT 1"
    card_id: int | None = tx.value(sql, **values)
    return card_id


def answers(tx: Tx, scope: Scope, first_day: Day) -> tuple[int, int, int]:
    """Count the scope's answers today, and since `first_day` its scheduled reviews that were recalled, and all."""
    condition, values = within(scope)
    today, recalled, scheduled = tx.run(
        f"""SELECT count(*) FILTER (WHERE day = :today), count(*) FILTER (WHERE phase = 'review' AND rating > 1),
            count(*) FILTER (WHERE phase = 'review')
        FROM visible_reviews WHERE user_id = :user AND day BETWEEN :first AND :today
        AND +card_id IN (SELECT id FROM cards WHERE user_id = :user {condition})""",
        first=first_day,
        **values,
    ).fetchone()
    return today, recalled, scheduled


def by_deck(tx: Tx, giving_way: Collection[int] = ()) -> dict[int, tuple[int, int, int]]:
    """Count each deck's own cards in all, due and waiting. A paused deck shows what it would bring back."""
    rows = tx.run(
        f"""SELECT deck_id, count(*), count(DISTINCT {siblings.slot_column(tx)}) FILTER (WHERE {_due(tx)}),
            count(*) FILTER (WHERE NOT suspended AND due IS NULL)
        FROM visible_cards WHERE user_id = :user GROUP BY +deck_id""",
        giving_way=json.dumps(list(giving_way)),
    )
    return {row[0]: (row[1], row[2], row[3]) for row in rows}


def split_notes(tx: Tx, giving_way: Collection[int] = ()) -> list[list[int]]:
    """List the decks of each note that is due in several, of which only one will show it."""
    sql = f"""SELECT json_group_array(DISTINCT deck_id) FROM visible_cards WHERE user_id = :user AND {_due(tx)}
        GROUP BY +{siblings.slot_column(tx)} HAVING min(deck_id) < max(deck_id)"""
    return list(map(json.loads, tx.column(sql, giving_way=json.dumps(list(giving_way)))))


def tags(tx: Tx) -> list[str]:
    """List the tags in use, without case. Hopping from tag to tag costs the same however many notes each has."""
    return tx.column(
        """WITH RECURSIVE hop (name) AS (
            SELECT '' UNION ALL
            SELECT (SELECT min(tag) FROM note_tags WHERE user_id = :user AND tag > name) FROM hop WHERE name NOTNULL
        ) SELECT name FROM hop WHERE EXISTS (
            SELECT 1 FROM note_tags CROSS JOIN visible_cards USING (note_id)
            WHERE note_tags.user_id = :user AND tag = name)"""
    )


def set_aside(tx: Tx, scope: Scope) -> SetAside:
    """Count the scope's cards that are suspended, and the others whose deck is paused."""
    condition, values = within(scope)
    row = tx.run(
        f"""SELECT count(*) FILTER (WHERE suspended), count(*) FILTER (WHERE NOT suspended AND (paused OR under_pause))
        FROM (SELECT suspended, deck_id FROM visible_cards WHERE user_id = :user {condition})
        CROSS JOIN decks ON decks.id = deck_id WHERE NOT deleting""",
        **values,
    ).fetchone()
    return SetAside(*row)


def count_matching(tx: Tx, scope: Scope, without_note: int = 0) -> int:
    condition, values = _within(scope, without_note)
    return int(tx.value(f"SELECT count(*) FROM visible_cards WHERE user_id = :user {condition}", **values))


def matching(tx: Tx, scope: Scope, limit: int, offset: int = 0, without_note: int = 0) -> list[int]:
    """List the scope's cards, newest first. In a search, short questions that hold its first word come before those."""
    condition, values = _within(scope, without_note)
    rank = ""
    if scope.words and len(scope.words[0]) > 2:
        rank = "(SELECT iif(instr(gist, :first), length(gist), 1e6) FROM notes WHERE notes.id = note_id),"
        values["first"] = scope.words[0]
    sql = f"""SELECT id FROM visible_cards WHERE user_id = :user {condition}
        ORDER BY {rank} +id DESC LIMIT :limit OFFSET :offset"""
    return tx.column(sql, limit=limit, offset=offset, **values)


def _owns_much(tx: Tx) -> bool:
    """Whether the user has at least about an eighth of everyone's cards."""
    return bool(tx.value("SELECT 1 FROM cards WHERE user_id = :user LIMIT 1 OFFSET (SELECT count(*) / 8 FROM cards)"))


def _due(tx: Tx) -> str:
    due = f"""NOT suspended AND due <= :today AND {siblings.ready(tx)}
        AND note_id NOT IN (SELECT value FROM json_each(:giving_way))"""
    if not exams.any_unsettled(tx):
        return due
    return f"({due} {within(Scope(outside_exams=True))[0]} OR {exam_cards.PLANNED_REVIEW})"


def _within(scope: Scope, without_note: int) -> tuple[str, dict[str, Any]]:
    condition, values = within(scope)
    return f"{condition} AND note_id <> :without", values | {"without": without_note}
