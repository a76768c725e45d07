"""Text reduced for searching and for spotting duplicates."""

import re
import unicodedata

from rapidfuzz import fuzz
from rapidfuzz.distance import OSA

from bot.content import cloze
from bot.content.notes import Content, Kind
from bot.content.text import Text
from bot.language import vocabulary

# Only accents: the marks that tell が from か, or one Hindi vowel from another, must stay.
_ACCENTS = re.compile("[\u0300-\u036f]")
# Hebrew's points and cantillation, and Arabic's vowel marks, hamzas, Quranic signs and stretching line.
_VOWEL_MARKS = re.compile(
    "[\u0591-\u05bd\u05bf\u05c1\u05c2\u05c4\u05c5\u05c7"
    "\u0610-\u061a\u0640\u064b-\u065f\u0670\u06d6-\u06dc\u06df-\u06e8\u06ea-\u06ed\u08d3-\u08ff]"
)
_HEBREW_OR_ARABIC = re.compile("[\u0591-\u08ff]")
_STROKED = dict(zip("øłđħı", "oldhi", strict=True))
_STROKES = re.compile(f"[{''.join(_STROKED)}]")
# Signs such as + and # stay, since C, C++ and C# are three questions.
_PUNCTUATION = re.compile(r"""[?!¿¡,;:"“”«»()。、]|\.(?!\w)|-(?<=[^\W\d]-)(?=[^\W\d])""")
_APOSTROPHES = re.compile(r"['’](?:s\b)?")
_FILLERS = frozenset({"a", "an", "the", "of", "is", "are", "what", "whats"})
_LEAST_OTHER_WORDS = 3
_GIST_LENGTH = 300


def fold(text: str) -> str:
    if text.isascii():
        return text.lower()
    if _BEYOND_TABLE.search(text):
        return _fold_any_script(text)
    return text.encode("latin-1").translate(_FOLDED_LATIN_1).decode("latin-1")


def _fold_any_script(text: str) -> str:
    bare = _ACCENTS.sub("", unicodedata.normalize("NFKD", text.casefold()))
    bare = unicodedata.normalize("NFC", bare)
    return bare if bare.isascii() else _STROKES.sub(lambda match: _STROKED[match[0]], bare)


# Western European text folds several times faster by a table, which cannot hold ß, µ or fractions.
_FOLDED_LATIN_1 = bytes(_fold_any_script(chr(code)).encode("latin-1", "replace")[0] for code in range(256))
_BEYOND_TABLE = re.compile("[^\0-\xb4\xb6-\xbb\xbf-\xde\xe0-\xff]")


def search_form(text: str) -> str:
    """Fold the text, and drop the vowel marks of Arabic and Hebrew, which still tell two cards' questions apart."""
    folded = fold(text)
    if folded.isascii() or not _HEBREW_OR_ARABIC.search(folded):
        return folded
    bare = _VOWEL_MARKS.sub("", unicodedata.normalize("NFD", folded))
    return unicodedata.normalize("NFC", bare).replace("\u0671", "\u0627")  # an alef with wasla is typed as an alef


def searchable(content: Content) -> str:
    other_sides = [side.text.plain for side in content.sides[1:]]
    texts = (content.title, _asked(content), *other_sides, content.interrogate.plain, content.cue.plain)
    shown = "\n".join(filter(None, texts))
    unshown = [value for each in content.fields if (value := _filled(each.value.text)) not in shown]
    return search_form("\n".join((shown, *unshown)))


def gist(text: str) -> str:
    """The significant words, so that "What's the capital of Peru?" equals "capital of peru"."""
    words = _PUNCTUATION.sub(" ", _APOSTROPHES.sub("", fold(text))).split()
    # A final "a" is a name, as in "vitamin A".
    significant = [word for word in words[:-1] if word not in _FILLERS] + words[-1:]
    return " ".join(significant)[:_GIST_LENGTH]


def duplicates(one: Content, other: Content) -> bool:
    if one.front.media != other.front.media:
        return False
    asked = [_asked(each) for each in (one, other)]
    fronts, backs = [gist(text) for text in asked], [gist(each.back.text.plain) for each in (one, other)]
    accents = [_ACCENTS.findall(unicodedata.normalize("NFD", text)) for text in asked]
    if fronts[0] == fronts[1] and (accents[0] == accents[1] or " " in fronts[0]):
        return True
    small = [_small_words(language) for language in vocabulary.understood()]
    if any(_agree_without(empty, *fronts) for empty, _ in small):
        return True
    # Iran and Iraq are a typo apart, and él and el an accent, so a near miss counts only when the answers agree too.
    same_answer = fuzz.ratio(*backs) >= 85 and any(backs)
    typos = same_answer and _differ_by_typos(*(sorted(front.split()) for front in fronts))
    return typos or (same_answer and any(_agree_without(empty + linking, *fronts) for empty, linking in small))


def question_gist(content: Content) -> str:
    """As it is indexed."""
    return in_order(gist(_asked(content)))


def in_order(words: str) -> str:
    """Sorted once when stored, so that comparing with 100,000 others need not sort each."""
    return " ".join(sorted(words.split()))


def _asked(content: Content) -> str:
    """Return the note's front, with any gaps filled."""
    return cloze.ask_plainly(content.front.text, 0) if content.kind is Kind.CLOZE else content.front.text.plain


def _filled(text: Text) -> str:
    return cloze.ask_plainly(text, 0) if "{{c" in text.plain else text.plain


def _small_words(language: str) -> tuple[list[str], list[str]]:
    """Return a language's empty and linking words. The fillers are fixed for all, because gists are stored."""
    small = vocabulary.load(language)["small_words"]
    return fold(small["empty"]).split(), fold(small["linking"]).split()


def _agree_without(small: list[str], one: str, other: str) -> bool:
    """Whether two gists are the same but for small words. In a short phrase, those are what is being learnt."""
    left, right = ([word for word in each.split() if word not in small] for each in (one, other))
    return left == right and len(left) >= _LEAST_OTHER_WORDS


def _differ_by_typos(ones: list[str], others: list[str]) -> bool:
    only_one = [word for word in ones if word not in others]
    only_other = [word for word in others if word not in ones]
    return len(only_one) == len(only_other) and all(
        any(_typo(word, other) for other in only_other) for word in only_one
    )


def _typo(word: str, other: str) -> bool:
    return word.isalpha() and other.isalpha() and OSA.distance(word, other) <= min(2, max(len(word), len(other)) // 4)
