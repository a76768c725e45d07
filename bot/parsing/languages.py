"""A deck's languages in words: "German, Russian"."""

import re

from rapidfuzz import fuzz, process

from bot.content import languages
from bot.content.languages import Languages
from bot.language import vocabulary
from bot.language.vocabulary import folded, understood

_LONGEST = 120
_BETWEEN = re.compile(r"\s*(?:<?-+>|[,;/|&+→↔—–\n]|\s-\s)\s*")
_ALIKE = 80  # percent


class NotLanguages(Exception):
    """The words name no language, or more than two."""

    def __init__(self, unknown: str = "", nearest: str = "") -> None:
        self.unknown, self.nearest = unknown, nearest  # a word that names none, and a code that it may be meant for


def read(typed: str) -> Languages:
    """Return the question's language and the answer's. One alone is the question's, and "none" stands for neither."""
    text = typed.strip(' \n.!"“”')
    if not text or len(text) > _LONGEST:
        raise NotLanguages
    try:
        return _pair(text)
    except NotLanguages:
        # The small words go only now, since some of them are also codes, as in "de en".
        return _pair(_without_small_words(text) or text)


def _without_small_words(text: str) -> str:
    """Turn "from German to English" into "German , English"."""
    joining, ignored = _listed("joining"), _listed("ignored")
    words = (word for word in re.findall(r"\w['’]|[^ ]+", text) if folded(word) not in ignored)
    return " ".join("," if folded(word) in joining else word for word in words)


def _listed(name: str) -> set[str]:
    return {folded(word) for language in understood() for word in vocabulary.load(language)["language_names"][name]}


def _pair(text: str) -> Languages:
    parts = [part for part in _BETWEEN.split(text) if part] or [text]
    if len(parts) == 1 and _code(parts[0]) is None:
        parts = _cut_in_two(parts[0])
    if len(parts) > 2:
        raise NotLanguages
    codes = []
    for part in parts:
        if (code := _code(part)) is None:
            raise NotLanguages(part, _nearest(part))
        codes.append(code)
    return codes[0], "".join(codes[1:])


def _code(words: str) -> str | None:
    if folded(words) in _listed("none"):
        return ""
    # Most words of three letters are some language's code.
    is_tag = re.fullmatch(r"[a-z]{2}([-_]([a-z]{2}|\d{3}))?", words.lower())
    return _named(words) or (is_tag and _tagged(words)) or None


def _named(words: str) -> str:
    """Return the code of the language that has this name, perhaps inflected, in a language that is understood."""
    for language in understood():
        endings = vocabulary.load(language)["language_names"]["endings"]
        bare = (words[: -len(ending)] + usual for ending, usual in endings if words.lower().endswith(ending))
        if code := next(filter(None, (languages.by_name(name, language) for name in (words, *bare))), ""):
            return code
    return ""


def _nearest(words: str) -> str:
    for names in map(languages.names, understood()):
        if near := process.extractOne(words, names, scorer=fuzz.ratio, processor=folded, score_cutoff=_ALIKE):
            return near[2]
    return ""


def _tagged(tag: str) -> str:
    """Read "pt-BR" as one language, but leave "de-en" and "de-ru" to be read as two."""
    code, region = languages.by_tag(tag), tag[3:]
    return "" if region.islower() and "_" not in code and region != code and languages.by_tag(region) else code


def _cut_in_two(text: str) -> list[str]:
    """Part "German Russian" or "German-Russian" where that gives two languages."""
    halves = ([text[: gap.start()], text[gap.end() :]] for gap in re.finditer(r"[\s-]+", text))
    return next((pair for pair in halves if all(map(_code, pair))), [text])
