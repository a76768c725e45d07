"""recallbot: a Telegram bot for spaced repetition."""
