"""Telegram's ids for media that has been sent before."""

from bot.store.connection import Connection


def find(connection: Connection, user_id: int, bot_id: int, key: str) -> str | None:
    sql = "SELECT file_id FROM uploads WHERE user_id = ? AND bot_id = ? AND key = ?"
    row = connection.execute(sql, (user_id, bot_id, key)).fetchone()
    return row[0] if row else None


def remember(connection: Connection, user_id: int, bot_id: int, key: str, file_id: str) -> None:
    connection.execute(
        "REPLACE INTO uploads SELECT id, ?, ?, ? FROM users WHERE id = ?", (bot_id, key, file_id, user_id)
    )
