"""A typed message as tidy words: no case, emoji, stretched letters or typos."""

import re
import unicodedata
from functools import cache
from itertools import groupby, product

from rapidfuzz.distance import OSA, Levenshtein

from srs import rating_words as words

_KEY_ROWS = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
_EMOTICON = re.compile(r"(?<!\S)(?:[:;=]-?[dp]|xd)(?!\S)|[:;=]-?[()/|]+")


def tokens(text: str) -> list[str]:
    """Punctuation becomes a comma, and a word that is not known stays as it is."""
    text = unicodedata.normalize("NFKC", re.sub("['’‘`´ʼ]", "", text)).casefold()
    text = re.sub(r"(?<=[a-z])-(?=[a-z])", " ", _EMOTICON.sub(",", text))
    found = re.findall(r"[^\W_]+|[,.;:!\n()–—-]", text)
    return " ".join(_respelled(word) if word.isalnum() else "," for word in found).strip(" ,").split()


def _respelled(word: str) -> str:
    if word in _vocabulary() or word in words.LOOKALIKES.split() or not word.isalpha() or len(word) > 30:
        return word
    if re.fullmatch(r"a?(h[ae]){2,}h?", word):
        return "haha"
    if unstretched := [form for form in _shortenings(word) if form in _vocabulary()]:
        return max(unstretched, key=len)
    meant = [known for known in words.OFTEN_MISTYPED.split() if _is_slip(word, known)]
    return min(meant, key=len) if meant and len({known[:4] for known in meant}) == 1 else word


def _shortenings(word: str) -> list[str]:
    runs = [(letter, letter * 2) if len(list(run)) > 1 else (letter,) for letter, run in groupby(word)]
    return ["".join(parts) for parts in product(*runs)] if sum(len(run) > 1 for run in runs) <= 5 else []


def _is_slip(typed: str, known: str) -> bool:
    """Two letters swapped, or one dropped, added or changed. The shorter the word, the less is forgiven."""
    if len(typed) < 4 or OSA.distance(typed, known) != 1:
        return False
    if sorted(typed) == sorted(known):
        return True
    if typed[0] != known[0]:
        return False
    if len(known) > 4:
        return True
    edit = next(iter(Levenshtein.editops(known, typed)))
    beside = known[edit.src_pos] if edit.tag == "replace" else known[edit.src_pos - 1 : edit.src_pos + 1]
    return any(_keys_touch(typed[edit.dest_pos], letter) for letter in beside) or typed.replace("z", "s") == known


def _keys_touch(first: str, second: str) -> bool:
    return any(first + second in row or second + first in row for row in _KEY_ROWS)


@cache
def _vocabulary() -> frozenset[str]:
    sources = (words.FILLERS, words.OFTEN_MISTYPED, *words.PHRASES.values(), *words.REWRITES)
    contractions = "dont doesnt cant wasnt isnt aint havent hadnt true false"
    return frozenset(re.findall("[a-z]{2,}", " ".join((*sources, contractions))))
