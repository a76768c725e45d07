"""Where and why a file stops being JSON."""

from bot.language.translation import _, ngettext


def cut_short(line: int) -> str:
    return _("The JSON is damaged at line {line}: it is cut short.", line=str(line))


def more_after_end(line: int) -> str:
    return _("The JSON is damaged at line {line}: there is more after its end.", line=str(line))


def missing_sign(line: int, sign: str) -> str:
    # Translators: {sign} is a comma, a colon or a bracket.
    return _("The JSON is damaged at line {line}: the sign “{sign}” is missing.", line=str(line), sign=sign)


def missing_name(line: int) -> str:
    return _("The JSON is damaged at line {line}: a name in double quotes is missing.", line=str(line))


def bad_value(line: int) -> str:
    return _("The JSON is damaged at line {line}: a value is missing or wrongly written.", line=str(line))


def bad_backslash(line: int) -> str:
    return _("The JSON is damaged at line {line}: a backslash in a text must be written twice.", line=str(line))


def too_intricate(line: int) -> str:
    return _("The JSON is damaged at line {line}: an entry is nested too deeply or has a huge number.", line=str(line))


def long_entry(line: int, most: int) -> str:
    return ngettext(
        "The JSON is damaged at line {line}: an entry is longer than {n} character.",
        "The JSON is damaged at line {line}: an entry is longer than {n} characters.",
        most,
        line=str(line),
    )


def damaged_line() -> str:
    # Translators: why one line of a file was skipped.
    return _("damaged JSON")
