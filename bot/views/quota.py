"""Why something does not fit in a user's storage."""

from bot.language.translation import _, number


def no_room(used: int, quota: int) -> str:
    # Translators: at most 190 characters, since it may answer a tap. USER_QUOTA_MB is a setting's name.
    return _(
        "That does not fit in your storage, so it was not added. You use {used} of {quota} MB. "
        "Deleting cards makes room in two minutes, or the bot's owner can raise USER_QUOTA_MB.",
        used=_megabytes(used),
        quota=_megabytes(quota),
    )


def too_big_unpacked(size: int, quota: int) -> str:
    # Translators: USER_QUOTA_MB is a setting's name.
    return _(
        "Unpacked, that file is {size} MB, and your storage holds {quota} MB. "
        "Nothing was added. Split the file, or ask the bot's owner to raise USER_QUOTA_MB.",
        size=_megabytes(size),
        quota=_megabytes(quota),
    )


def _megabytes(size: int) -> str:
    megabytes = round(size / 1e6, 1)
    return number(megabytes, 0 if megabytes.is_integer() else 1)
