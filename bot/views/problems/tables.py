"""What goes wrong in a table or a spreadsheet."""

from bot.language.translation import _


def too_large_unpacked(limit: int) -> str:
    return _(
        "Unpacked, the spreadsheet is larger than the limit of {megabytes} MB. Split it into smaller files.",
        megabytes=limit // 2**20,
    )


# English: only the command line prints it.
def no_columns_to_choose() -> str:
    return "There are no columns to choose in this file, so leave out --columns."
