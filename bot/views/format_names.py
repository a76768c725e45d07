"""The kinds of file that are imported. A report stores the English name, which is translated when it is shown."""

from bot.language.translation import N_, _

# CSV, TSV and JSON are called the same in every language.
_NAMES = {
    N_("Anki package"),
    N_("Anki text export"),
    N_("CrowdAnki deck"),
    # Translators: cards that were pasted as lines of text.
    N_("List"),
    N_("Markdown card file"),
    N_("Markdown notes"),
    N_("Shared deck"),
    # Translators: a file with cards as lines of text.
    N_("list"),
    # Translators: "memory-server" is the name of a program.
    N_("memory-server file"),
    N_("recallbot export"),
    N_("spreadsheet"),
}


def format_name(name: str) -> str:
    return _(name) if name in _NAMES else name
