"""The few facts that belong to the installation."""

from bot.store.connection import Connection


def get(connection: Connection, key: str) -> str | None:
    row = connection.execute("SELECT value FROM meta WHERE key = ?", (key,)).fetchone()
    return row[0] if row else None


def put(connection: Connection, key: str, value: str) -> None:
    connection.execute("REPLACE INTO meta VALUES (?, ?)", (key, value))
