"""Getting updates from Telegram and screens back to it."""
