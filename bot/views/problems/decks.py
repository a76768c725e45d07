"""Why a deck cannot be found, or given a name."""

from bot.language.translation import _, ngettext


def deleted() -> str:
    return _("That deck has been deleted.")


def bad_name(limit: int) -> str:
    return ngettext(
        "A deck's name has 1 to {n} character and does not begin with #. Send another.",
        "A deck's name has 1 to {n} characters and does not begin with #. Send another.",
        limit,
    )


def name_taken(name: str) -> str:
    return _("You already have a deck called {name}. Send another name.", name=name)


def inside_itself() -> str:
    return _("A deck cannot go inside itself. Send another name.")


def inner_name_too_long(limit: int) -> str:
    return ngettext(
        "A deck inside it would have a name of over {n} character. Send a shorter name.",
        "A deck inside it would have a name of over {n} characters. Send a shorter name.",
        limit,
    )
