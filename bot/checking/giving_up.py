"""Words that say "I don't know", in the spoken language and in English."""

import re
from functools import cache

from bot.language.patterns import forgiving
from bot.language.vocabulary import understood

_LONGEST = 80


def is_said(attempt: str) -> bool:
    said = " ".join(re.findall(r"[\w'’]+", attempt)) if len(attempt) <= _LONGEST else ""
    return any(_pattern(language).fullmatch(said) for language in understood())


@cache
def _pattern(language: str) -> re.Pattern[str]:
    return re.compile(forgiving(language, "answering")["giving_up"], re.IGNORECASE)
