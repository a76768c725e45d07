"""The review log, from which every count of work done is read."""

import json
import sqlite3
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from bot.content.drafts import PastReview
from bot.model.cards import Schedule
from bot.store import codec
from bot.store.tx import Tx
from srs.model import Day, Phase, Rating
from srs.queue import Answer

WALK_AWAY_MILLISECONDS = 120_000
_MINE = "FROM visible_reviews WHERE user_id = :user"
_COLUMNS = "user_id, card_id, import_id, at, day, rating, phase, interval, milliseconds"
_RATINGS = {rating.value: rating for rating in Rating}


class Undoable(NamedTuple):
    id: int
    card_id: int
    session_id: int | None
    rating: Rating
    before: Schedule


class DayTally(NamedTuple):
    answers: int = 0
    introduced: int = 0
    scheduled: int = 0  # answers to cards that had been waiting out an interval
    recalled: int = 0  # of those


def append(tx: Tx, card_id: int, review: PastReview, before: Schedule, session_id: int | None) -> int:
    cursor = tx.connection.execute(
        f"INSERT INTO reviews ({_COLUMNS}, session_id, before) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (tx.user.id, card_id, 0, *columns(review), session_id, codec.dump(before)),
    )
    return cursor.lastrowid or 0


def append_history(tx: Tx, of_cards: Iterable[tuple[int | None, tuple[object, ...]]], import_id: int) -> None:
    """Add past reviews to the log, each given as a card's id and the review's `columns`."""
    rows = ((tx.user.id, card_id, import_id, *review) for card_id, review in of_cards)
    tx.insert_rows(f"reviews ({_COLUMNS})", rows)


def latest_undoable(tx: Tx, card_id: int | None = None) -> Undoable | None:
    """Today's, or one from just before the day changed."""
    row = tx.run(
        f"""SELECT id, card_id, session_id, rating, before {_MINE} AND day >= :today - 1
        AND (day >= :today OR at > :now - 3600) AND before IS NOT NULL AND +card_id = coalesce(:card_id, card_id)
        AND EXISTS (SELECT 1 FROM visible_cards WHERE id = card_id) ORDER BY +id DESC LIMIT 1""",
        card_id=card_id,
    ).fetchone()
    return row and Undoable(row[0], row[1], row[2], Rating(row[3]), codec.load(Schedule, row[4]))


def remove(tx: Tx, review_id: int) -> None:
    tx.run("DELETE FROM reviews WHERE user_id = :user AND id = :id", id=review_id)


def forbid_undo(tx: Tx, card_id: int) -> None:
    tx.run("UPDATE reviews SET before = NULL WHERE +user_id = :user AND card_id = :id", id=card_id)


def in_session(tx: Tx, session_id: int) -> list[Answer]:
    # As one value, since every row that SQLite returns is a wait for the interpreter lock.
    rows = tx.value(
        """SELECT json_group_array(json_array(coalesce(card_id, -id), rating, interval)) FROM reviews
        WHERE +user_id = :user AND session_id = :id""",
        id=session_id,
    )
    return [Answer(card_id, _RATINGS[rating], interval == 0) for card_id, rating, interval in json.loads(rows)]


def seconds_in_session(tx: Tx, session_id: int) -> float:
    sql = "SELECT total(min(milliseconds, :cap)) / 1000 FROM reviews WHERE +user_id = :user AND session_id = :id"
    return float(tx.value(sql, id=session_id, cap=WALK_AWAY_MILLISECONDS))


def of_card(tx: Tx, card_id: int) -> list[PastReview]:
    sql = "SELECT * FROM visible_reviews WHERE +user_id = :user AND card_id = :id ORDER BY id"
    return [read(row) for row in in_order(tx.run(sql, id=card_id).fetchall())]


def in_order(rows: list[sqlite3.Row]) -> list[sqlite3.Row]:
    """Order one card's reviews. They stay as logged, since a clock can go back, unless an import added to them."""
    is_merged = any(row["import_id"] not in (0, before["import_id"]) for before, row in pairwise(rows))
    return sorted(rows, key=lambda row: row["at"]) if is_merged else rows


def read(row: sqlite3.Row) -> PastReview:
    return PastReview(
        row["at"], row["day"], Rating(row["rating"]), Phase(row["phase"]), row["interval"], row["milliseconds"]
    )


def tallies(tx: Tx, first: Day, last: Day) -> dict[Day, DayTally]:
    rows = tx.run(
        f"""SELECT day, count(*), sum(phase = 'new'), sum(phase = 'review'), sum(phase = 'review' AND rating > 1)
        {_MINE} AND day BETWEEN :first AND :last GROUP BY day""",
        first=first,
        last=last,
    )
    return {day: DayTally(*counts) for day, *counts in rows}


def tally_today(tx: Tx) -> DayTally:
    return tallies(tx, tx.today, tx.today).get(tx.today, DayTally())


def due_cards_done_today(tx: Tx) -> int:
    """Count the cards rated today that had been seen on an earlier day, each once however often it was repeated."""
    return int(
        tx.value(
            f"""SELECT count(*) FROM (SELECT 1 {_MINE} AND day = :today
            GROUP BY coalesce(card_id, -id) HAVING NOT max(phase = 'new') AND (card_id NOTNULL OR phase = 'review'))"""
        )
    )


def longest_day(tx: Tx, first: Day, last: Day) -> float:
    """Return the most seconds that one of these days took in the bot, with walk-aways cut short."""
    seconds = tx.value(
        f"""SELECT total(min(max(milliseconds, 0), :cap)) / 1000 {_MINE} AND day BETWEEN :first AND :last
        AND import_id = 0 GROUP BY day ORDER BY 1 DESC LIMIT 1""",
        first=first,
        last=last,
        cap=WALK_AWAY_MILLISECONDS,
    )
    return seconds or 0.0


def passes_used(tx: Tx) -> int:
    return int(tx.value("SELECT count(*) FROM cards WHERE user_id = :user AND pass_day = :today AND +due IS NOT NULL"))


def first_day(tx: Tx) -> Day | None:
    day: Day | None = tx.value(f"SELECT day {_MINE} ORDER BY day LIMIT 1")
    return day


def study_days(tx: Tx) -> list[Day]:
    """Latest first. Hopping from day to day costs the same whatever each holds."""
    days = tx.value(
        f"""WITH RECURSIVE hop (later) AS (
            SELECT :today + 1
            UNION ALL SELECT (SELECT day {_MINE} AND day < later ORDER BY day DESC LIMIT 1) FROM hop WHERE later NOTNULL
        ) SELECT json_group_array(later) FROM hop WHERE later <= :today"""
    )
    return sorted(json.loads(days), reverse=True)


def answer_times(tx: Tx, sample: int) -> tuple[int, float]:
    """How many of the latest answers were timed, walk-aways aside, and their seconds in all."""
    row = tx.run(
        f"""SELECT count(*), total(milliseconds) / 1000
        FROM (SELECT milliseconds {_MINE} ORDER BY day DESC LIMIT :sample) WHERE milliseconds BETWEEN 1 AND :cap""",
        cap=WALK_AWAY_MILLISECONDS,
        sample=sample,
    ).fetchone()
    return row[0], row[1]


def count(tx: Tx) -> int:
    return int(tx.value(f"SELECT count(*) {_MINE}"))


def columns(review: PastReview) -> tuple[object, ...]:
    return review.at, review.day, int(review.rating), str(review.phase), review.interval, review.milliseconds
