"""What a file may hold. The manual states these; each is well above what real collections reach."""

MAX_UNPACKED_BYTES = 8 * 2**30  # all of an archive, media included
MAX_ENTRIES = 300_000
MAX_TEXT_BYTES = 512 * 2**20  # one text file, or a spreadsheet unpacked
MAX_CARDS = 500_000
MAX_MEDIA_BYTES = 50_000_000  # one file, which is the most that Telegram lets a bot send
