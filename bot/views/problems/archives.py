"""Why a zip file cannot be read."""

from bot.language.translation import _, ngettext


def damaged() -> str:
    return _("The file is damaged or cut short: it cannot be unzipped. Save it again.")


def too_many_files(most: int) -> str:
    return ngettext(
        "There is more than {n} file in it. Split it up.", "There are more than {n} files in it. Split it up.", most
    )


def too_large(limit: int) -> str:
    return _(
        "Unpacked, the file is larger than the limit of {megabytes} MB. Split it into smaller files.",
        megabytes=limit // 2**20,
    )


def locked() -> str:
    return _("The zip file is protected by a password. Send it without one.")


def unusual_compression() -> str:
    return _("The zip file uses an unusual compression method. Zip it again with the standard one.")


def nothing_to_read() -> str:
    return _("There are no Markdown notes (.md) and no export in this zip file. Send other files one by one.")
