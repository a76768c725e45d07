"""What goes wrong in a table or a spreadsheet."""

from bot.language.translation import _, ngettext, npgettext, pgettext


def too_large_unpacked(limit: int) -> str:
    return _(
        "Unpacked, the spreadsheet is larger than the limit of {megabytes} MB. Split it into smaller files.",
        megabytes=limit // 2**20,
    )


def too_large() -> str:
    return _("The spreadsheet is too large, or has a stray cell far from the others. Copy the cards to a new one.")


def too_many_cells(most: int) -> str:
    return ngettext(
        "The table has more than {n} cell. Remove columns or split it up.",
        "The table has more than {n} cells. Remove columns or split it up.",
        most,
    )


def locked() -> str:
    return _("The file is protected by a password. Save it without one.")


def damaged() -> str:
    return _("The file is damaged, or is not a spreadsheet. Save it again as .xlsx or .csv.")


def open_quotes(line: int) -> str:
    return _("Too many quotation marks are never closed, as on line {line}.", line=str(line))


def bad_separator_line(names: str) -> str:
    # Translators: "#separator:" and the {names} are written in English in the file.
    return _("The line #separator: must name one of {names}, or give one character.", names=names)


def bad_column_line(name: str) -> str:
    # Translators: "#{name}:" is how the line begins in the file.
    return _("The line #{name}: must give a column's number, counting from 1.", name=name)


def same_column() -> str:
    return _("The question and the answer need a column each.")


def needs_sides() -> str:
    return _("The question and the answer each need a column. Choose one for both first.")


def few_columns(columns: int) -> str:
    return ngettext("The table has only {n} column.", "The table has only {n} columns.", columns)


def long_separator(most: int) -> str:
    return ngettext(
        "A separator is on one line and has at most {n} character. Send another.",
        "A separator is on one line and has at most {n} characters. Send another.",
        most,
    )


def one_column() -> str:
    return pgettext("after a place in a file", "the sheet has only one column, so it was left out")


def no_sides() -> str:
    return pgettext("after a place in a file", "the sheet holds no questions and answers, so it was left out")


def columns_repeat() -> str:
    return pgettext("after a place in a file", "the columns repeat, so each row makes several cards")


def title_row() -> str:
    return pgettext("after a place in a file", "no answer, so it was taken for a title")


def too_many_columns(most: int) -> str:
    return npgettext(
        "after a place in a file", "only the first {n} column was read", "only the first {n} columns were read", most
    )


def missing_media(files: int, names: str) -> str:
    return pgettext(
        "after a place in a file", "missing sounds or pictures ({number}): {names}", number=files, names=names
    )


def bad_priority(default: int) -> str:
    return pgettext("after a place in a file", "the priority is not 1, 2 or 3, so it is {number}", number=default)


def damaged_details() -> str:
    return pgettext("after a place in a file", "the recallbot column is damaged, so only the plain text was taken")


# English: only the command line prints it.
def no_columns_to_choose() -> str:
    return "There are no columns to choose in this file, so leave out --columns."


# English: only the command line prints it.
def same_named_column() -> str:
    return "The question and the answer need a column each, as in --columns 1,2."


# English: only the command line prints it.
def no_such_column(name: str, columns: str) -> str:
    return f"The table has no column “{name}”. Its columns are: {columns}."
