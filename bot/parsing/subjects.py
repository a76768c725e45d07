"""The answer to "What are you learning?"."""

import re

from bot.content import languages
from bot.language.vocabulary import means, understood
from bot.model.welcome import Subject

_MOST_WORDS, _LONGEST = 6, 120
_WORD = re.compile(r"[^\s'’]+['’]?")  # "l'anglais" is two


def parse_subject(text: str) -> Subject | None:
    """Return the subject that a short answer names, without a lead-in such as "I am learning"."""
    if len(text) > _LONGEST or "?" in text or "\n" in text:
        return None
    start = _after(text, "learning") or _after(text, "mostly")
    name = text[start:].strip(' .!#"“”«»')
    if not any(map(str.isalpha, name)) or len(name.split()) > _MOST_WORDS:
        return None
    return Subject(name[0].upper() + name[1:], _language_in(name))


def announces_a_subject(text: str) -> bool:
    """Whether the text begins like "I want to learn", and so names a subject whatever was asked."""
    return len(text) <= _LONGEST and not any(map(str.isdigit, text)) and _after(text, "learning") > 0


def _after(text: str, lead_in: str) -> int:
    starts = [word.start() for word in _WORD.finditer(text)]
    return next((each for each in reversed(starts[1:]) if means(text[:each], lead_in)), 0)


def _language_in(name: str) -> str:
    """Return the code of the language in "Spanish" or "Spanish B1 words", but none for "Spanish history"."""
    bare = " ".join(word for word in _WORD.findall(name) if not means(word, "beside_a_language"))
    return next(filter(None, (languages.by_name(bare, locale) for locale in understood())), "")
