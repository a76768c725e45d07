"""A Scope as a condition on cards."""

import json
from typing import Any

from bot.model.cards import Scope

_TRIGRAM = 3


def within(scope: Scope) -> tuple[str, dict[str, Any]]:
    """SQL to append to a WHERE clause, and its values. The unary + keeps each query on its covering index."""
    conditions: list[str] = []
    values: dict[str, Any] = {}
    if scope.decks:
        conditions.append("+deck_id IN (SELECT value FROM json_each(:decks))")
        values["decks"] = json.dumps(scope.decks)
    for number, tag in enumerate(scope.tags):
        # Anki nests tags with ::, and ":;" is the first string after all that begin so.
        conditions.append(f"""+note_id IN (SELECT note_id FROM note_tags WHERE user_id = :user
            AND tag >= :tag{number} AND tag < :tag{number} || ':;'
            AND (tag = :tag{number} OR tag >= :tag{number} || '::'))""")
        values[f"tag{number}"] = tag
    if scope.words:
        conditions.append(f"+note_id IN ({_notes_holding(scope.words, values)})")
    if scope.suspended:
        conditions.append("suspended")
    if scope.struggling:
        conditions.append("lapses > 0")
    return "".join(f" AND {condition}" for condition in conditions), values


def _notes_holding(words: tuple[str, ...], values: dict[str, Any]) -> str:
    values |= {f"word{number}": word for number, word in enumerate(words)}
    holds = " AND ".join(["+user_id = :user", *(f"instr(words, :word{number})" for number in range(len(words)))])
    long_words = [word for word in words if len(word) >= _TRIGRAM]
    if not long_words:
        return f"SELECT id FROM notes WHERE {holds}"
    values["match"] = " ".join('"' + word.replace('"', '""') + '"' for word in long_words)
    return f"""SELECT id FROM notes WHERE {holds} AND id IN (
        SELECT rowid FROM note_search WHERE note_search MATCH :match UNION ALL SELECT id FROM unindexed_notes)"""
