"""Why a search cannot be run. Its filters are Anki's, and are the same in every language."""

from bot.content.labels import shorten
from bot.language.translation import N_, _, ngettext
from bot.model.searches import BadSearch, Fault
from bot.views.general import search_too_long

# Translators: {typed} is a filter of a search, such as is:old, and {examples} lists those that exist.
_NO_SUCH_FILTER = N_("There is no filter {typed}. I know {examples}.")
_FAULTS = {
    # Translators: the colon belongs to {name}. A field is a named part of a card. Keep the straight quotes.
    Fault.UNKNOWN_FILTER: N_(
        "There is no filter {name}: and none of your cards has a field of that name. "
        'To search for those very characters, put them in quotes: "{typed}"'
    ),
    Fault.UNKNOWN_STATE: _NO_SUCH_FILTER,
    Fault.UNKNOWN_PROPERTY: _NO_SUCH_FILTER,
    # Translators: "in words" means within the words of a search.
    Fault.UNSUPPORTED: N_(
        "Anki has the filter {typed} but I do not. In words, * stands for any characters and _ for one."
    ),
    Fault.BAD_VALUE: N_("I cannot read the filter {typed}. Write it like this: {examples}."),
    Fault.UNKNOWN_DECK: N_("You have no deck called “{typed}”. Put a name with spaces in quotes."),
    # Translators: deck:"*{typed}*" is typed, and stays exactly as it is.
    Fault.AMBIGUOUS_DECK: N_(
        "Several decks fit “{typed}”, such as {examples}. "
        'Write more of the name, or take them all with deck:"*{typed}*".'
    ),
    Fault.OPEN_BRACKET: N_("A bracket in that search is never closed. To search for a bracket, put it in quotes."),
}


def refusal(error: BadSearch) -> str:
    if error.fault is Fault.TERM_TOO_LONG:
        return search_too_long(error.limit)
    if error.fault is Fault.TOO_MANY_TERMS:
        return ngettext(
            "A search can have {n} word or filter at most. Put a long phrase in quotes.",
            "A search can have {n} words and filters at most. Put a long phrase in quotes.",
            error.limit,
        )
    if error.fault is Fault.TOO_DEEP:
        # Translators: brackets inside brackets, to so many levels.
        return ngettext(
            "A search can have brackets {n} deep at most.", "A search can have brackets {n} deep at most.", error.limit
        )
    typed, examples = shorten(error.typed, 60), ", ".join(shorten(each, 60) for each in error.examples)
    return _(_FAULTS[error.fault], typed=typed, name=typed.partition(":")[0], examples=examples)
