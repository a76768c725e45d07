"""A stand-in for Telegram: a strict Bot API, the user's side of a chat, and a terminal."""
