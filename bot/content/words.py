"""Text reduced for searching and for spotting duplicates."""

import re
import unicodedata

from rapidfuzz import fuzz
from rapidfuzz.distance import OSA

from bot.content import cloze
from bot.content.notes import Content, Kind

# Only accents: the marks that tell が from か, or one Hindi vowel from another, must stay.
_ACCENTS = re.compile("[\u0300-\u036f]")
_STROKED = str.maketrans("øłđħı", "oldhi")
# Signs such as + and # stay, since C, C++ and C# are three questions.
_PUNCTUATION = re.compile(r"""[?!¿¡,;:"“”«»()。、]|\.(?!\w)|(?<=[^\W\d])-(?=[^\W\d])""")
_APOSTROPHES = re.compile(r"['’]s\b|['’]")
_FILLERS = frozenset({"a", "an", "the", "of", "is", "are", "what", "whats"})
_GIST_LENGTH = 300


def fold(text: str) -> str:
    if text.isascii():
        return text.lower()
    bare = _ACCENTS.sub("", unicodedata.normalize("NFKD", text.casefold()))
    return unicodedata.normalize("NFC", bare).translate(_STROKED)


def searchable(content: Content) -> str:
    texts = [content.title, *(side.text.plain for side in content.sides), content.interrogate.plain, content.cue.plain]
    if content.kind is Kind.CLOZE:
        texts[1] = cloze.reveal(content.front.text, 0).plain
    return fold("\n".join(filter(None, texts)))


def gist(text: str) -> str:
    """The significant words, so that "What's the capital of Peru?" equals "capital of peru"."""
    words = _PUNCTUATION.sub(" ", _APOSTROPHES.sub("", fold(text))).split()
    # A final "a" is a name, as in "vitamin A".
    significant = [word for word in words[:-1] if word not in _FILLERS] + words[-1:]
    return " ".join(significant)[:_GIST_LENGTH]


def duplicates(one: Content, other: Content) -> bool:
    if one.front.media != other.front.media:
        return False
    fronts = [gist(cloze.ask(each.front.text, 1).plain) for each in (one, other)]
    backs = [gist(each.back.text.plain) for each in (one, other)]
    if fronts[0] == fronts[1]:
        return True
    # Iran and Iraq are a typo apart, so a near miss counts only when the answers agree too.
    return fuzz.ratio(*backs) >= 85 and _differ_by_typos(*(sorted(front.split()) for front in fronts))


def _differ_by_typos(ones: list[str], others: list[str]) -> bool:
    only_one = [word for word in ones if word not in others]
    only_other = [word for word in others if word not in ones]
    return len(only_one) == len(only_other) and all(
        any(_typo(word, other) for other in only_other) for word in only_one
    )


def _typo(word: str, other: str) -> bool:
    return word.isalpha() and other.isalpha() and OSA.distance(word, other) <= min(2, max(len(word), len(other)) // 4)
