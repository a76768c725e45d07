"""A Scope as a condition on cards."""

import json
from typing import Any

from bot.content.words import search_form
from bot.model.cards import Scope
from bot.store import terms
from bot.store.tx import Tx

_TRIGRAM = 3
_MOST_TRIGRAMS = 12
# The search index and the table hold everyone's notes, so they are used only for someone who owns a good part of them.
_OWNS_MUCH = """(NOT EXISTS (
    SELECT 1 FROM notes WHERE user_id < :user UNION ALL SELECT 1 FROM notes WHERE user_id > :user
    LIMIT 1 OFFSET (SELECT 3 * count(*) FROM notes WHERE user_id = :user)))"""


def _in_exams(which: str) -> str:
    """Return the condition that a card is in the deck or under the tag of one of these exams."""
    chosen = f"(SELECT deck_id AS top_id, tag AS top_tag FROM exams WHERE user_id = :user AND {which})"
    return f"""(+deck_id IN (
        SELECT part.id FROM {chosen} CROSS JOIN decks top ON top.id = top_id
        CROSS JOIN decks part ON part.user_id = :user AND NOT part.deleting AND NOT top.deleting
        AND part.key >= top.key AND part.key < top.key || ':;' AND (part.key = top.key OR part.key >= top.key || '::')
    ) OR +note_id IN (
        SELECT tagged.note_id FROM {chosen} CROSS JOIN note_tags tagged ON tagged.user_id = :user
        AND {terms.under_tag("top_tag")}
    ))"""


IN_RUNNING_EXAM = _in_exams("day >= :today AND NOT removed")
# A card that was failed today is repeated as usual. After an exam, its overdue cards wait until they have been spread.
_OUTSIDE_EXAMS = f"""((due IS :today AND last_day IS :today) OR NOT (
    {IN_RUNNING_EXAM} OR (due NOTNULL AND due <= :today AND {_in_exams("NOT settled")})))"""


def visible_cards(tx: Tx) -> str:
    """Name what to scan for all of the user's visible cards. The view tests each row, even if no import hides any."""
    hiding = tx.value("SELECT 1 FROM imports WHERE user_id = :user AND state <> 'published' AND NOT tidy")
    return "visible_cards" if hiding else "cards"


def active_cards(tx: Tx) -> str:
    """Name what to scan for all of the user's active cards, which takes half as long if no deck is paused."""
    paused = tx.value("SELECT 1 FROM decks WHERE user_id = :user AND (paused OR under_pause)")
    return "active_cards" if paused else f"(SELECT * FROM {visible_cards(tx)} WHERE NOT suspended)"


def within(scope: Scope, seek: bool = False) -> tuple[str, dict[str, Any]]:
    """Return SQL to append to a WHERE clause, and its values.

    A unary + keeps the query on its covering index. With `seek` it may go straight to the decks' or notes' cards.
    """
    plus = "" if seek else "+"
    conditions: list[str] = []
    values: dict[str, Any] = {}
    if scope.decks:
        conditions.append(f"{plus}deck_id IN (SELECT value FROM json_each(:decks))")
        values["decks"] = json.dumps(scope.decks)
    for number, tag in enumerate(scope.tags):
        tagged = terms.under_tag(f":tag{number}")
        conditions.append(f"{plus}note_id IN (SELECT note_id FROM note_tags WHERE user_id = :user AND {tagged})")
        values[f"tag{number}"] = tag
    if scope.words:
        conditions.append(f"{plus}note_id IN ({_notes_holding(tuple(map(search_form, scope.words)), values)})")
    if scope.suspended:
        conditions.append("suspended")
    if scope.struggling:
        conditions.append("lapses > 0")
    if scope.search:
        conditions.append(terms.condition(scope.search, values))
    if scope.selection:
        conditions.append(f"""{plus}id IN (SELECT value FROM selection_parts, json_each(cards)
            WHERE selection_id = :selection)""")
        values["selection"] = scope.selection
    if scope.outside_exams:
        conditions.append(_OUTSIDE_EXAMS)
    return "".join(f" AND {condition}" for condition in conditions), values


def _notes_holding(words: tuple[str, ...], values: dict[str, Any]) -> str:
    """A query whose cost follows the size of the user's own collection, whatever the words and whoever else is here."""
    values |= {f"word{number}": word for number, word in enumerate(words)}
    holds = " AND ".join(f"instr(words, :word{number})" for number in range(len(words)))
    indexed = ""
    if trigrams := _some_trigrams(words):
        values["match"] = " ".join('"' + trigram.replace('"', '""') + '"' for trigram in trigrams)
        indexed = """AND id IN (
            SELECT rowid FROM note_search WHERE note_search MATCH :match UNION ALL SELECT id FROM unindexed_notes)"""
    # A limit of 0 skips a branch before it has read anything.
    return f"""SELECT * FROM (SELECT id FROM notes WHERE +user_id = :user AND {holds} {indexed} LIMIT -{_OWNS_MUCH})
        UNION ALL SELECT * FROM (SELECT id FROM notes WHERE user_id = :user AND {holds} LIMIT {_OWNS_MUCH} - 1)"""


def _some_trigrams(words: tuple[str, ...]) -> list[str]:
    """A few from all through the words. They only narrow the search, and each costs a pass over part of the index."""
    every = list(dict.fromkeys(word[at : at + _TRIGRAM] for word in words for at in range(len(word) - _TRIGRAM + 1)))
    return every[:: len(every) // _MOST_TRIGRAMS + 1]
