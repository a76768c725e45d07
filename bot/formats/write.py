"""A collection to a file."""

import errno
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.errors import Reason, UserError, because
from bot.formats.model import Collection, Format

# The log comes before the plain CSV, whose ending it shares.
ENDINGS: dict[Format, str] = {
    "json": ".json",
    "zip": ".zip",
    "apkg": ".apkg",
    "md": ".md",
    "log": ".revlog.csv",
    "csv": ".csv",
}


def format_for(name: str) -> Format:
    for format, ending in ENDINGS.items():
        if f".{Path(name).name.lower()}".endswith(ending) and "." in name:
            return format
    # English: only the command line prints it.
    raise UserError(
        "The file's name picks the format. End it in .json (everything but media), .zip (everything), "
        ".apkg (Anki), .md (Markdown cards), .csv (spreadsheet) or .revlog.csv (review log)."
    )


def write(path: Path, format: Format, collection: Collection) -> None:
    """Whole or not at all, so that a failed export never replaces a good one."""
    try:
        with TemporaryDirectory(dir=path.parent, prefix=".export-") as folder:
            partial = Path(folder) / path.name
            _writer(format)(partial, collection)
            partial.replace(path)
    except OSError as error:
        raise UserError(_failure(path.name, error)) from error


def _failure(name: str, error: OSError) -> Reason:
    if error.errno in (errno.ENOSPC, errno.EDQUOT):
        return because("exporting.disk_full", name=name)
    return because("exporting.failed", name=name, detail=error.strerror or str(error))


def _writer(format: Format) -> Callable[[Path, Collection], None]:
    # Imported late, so that the bot's main process can use format_for at no cost.
    if format == "apkg":
        from bot.formats.anki import write_package

        return write_package
    if format == "md":
        from bot.formats.markdown.write import write_card_file

        return write_card_file
    from bot.formats.json.write import write_json, write_zip
    from bot.formats.tables.write import write_csv, write_log

    return {"json": write_json, "zip": write_zip, "csv": write_csv, "log": write_log}[format]
