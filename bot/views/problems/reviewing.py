"""Why a drill cannot begin."""

from bot.language.translation import _


def all_suspended(name: str) -> str:
    # Translators: {name} is a deck, a tag or a search. Keep "is:suspended", which the learner types.
    return _("Every card in {name} is suspended. /find is:suspended lists them.", name=name)


def nothing_matches(name: str) -> str:
    return _("No deck, tag or card matches “{name}”. /levels lists your topics.", name=name)
