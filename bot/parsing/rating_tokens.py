"""A typed message as tidy words: no case, emoji, stretched letters or typos."""

import re
import unicodedata
from itertools import groupby, product
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA, Levenshtein

from bot.language.patterns import unaccented
from bot.language.translation import spoken
from bot.parsing.rating_words import LAUGHTER, Spelling, words_of

_EMOTICON = re.compile(r"(?<!\S)(?:[:;=]-?[dp]|xd)(?!\S)|[:;=]-?[()/|]+")
_HYPHEN = re.compile(r"(?<=[^\W\d_])-(?=[^\W\d_])")
_TOKEN = re.compile(r"[^\W_]+|[,.;:!\n()–—-]")


class Tidied(NamedTuple):
    words: list[str]
    slips: list[str]  # as they were typed


def tokens(text: str) -> list[str]:
    """Punctuation becomes a comma, and a word that is not known stays as it is."""
    return tidied(text, words_of(spoken()).spelling).words


def tidied(text: str, spelling: Spelling) -> Tidied:
    text = unicodedata.normalize("NFKC", re.sub("['’‘`´ʼ]", "", text)).casefold()
    text = _HYPHEN.sub(" ", _EMOTICON.sub(",", unaccented(text) if spelling.accents_optional else text))
    words, slips = list[str](), list[str]()
    for typed in _TOKEN.findall(text):
        word = _recognised(typed, spelling) if typed.isalnum() else ","
        if word is None and (word := _corrected(typed, spelling)):
            slips.append(typed)
        words.append(word or typed)
    return Tidied(" ".join(words).strip(" ,").split(), slips)


def is_a_word(typed: str, spelling: Spelling) -> bool:
    word = unaccented(typed) if spelling.accents_optional else typed
    return word in spelling.known or word in spelling.lookalikes


def _recognised(word: str, spelling: Spelling) -> str | None:
    if word in spelling.known or word in spelling.lookalikes or not word.isalpha() or len(word) > 30:
        return spelling.forms.get(word, word)
    if spelling.laughter.fullmatch(word):
        return LAUGHTER
    if unstretched := [form for form in _shortenings(word) if form in spelling.known]:
        return _recognised(max(unstretched, key=len), spelling)
    for first, rest in _elisions(word, spelling):
        if rest in spelling.known:
            return f"{spelling.forms.get(first, first)} {spelling.forms.get(rest, rest)}"
    return None


def _elisions(word: str, spelling: Spelling) -> list[tuple[str, str]]:
    return [(first[0], word[first.end() :]) for elided in spelling.elided if (first := elided.match(word))]


def _shortenings(word: str) -> list[str]:
    runs = [(letter, letter * 2) if len(list(run)) > 1 else (letter,) for letter, run in groupby(word)]
    return ["".join(parts) for parts in product(*runs)] if sum(len(run) > 1 for run in runs) <= 5 else []


def _corrected(word: str, spelling: Spelling) -> str | None:
    near = process.extract(word, spelling.often_mistyped, scorer=OSA.distance, score_cutoff=1, limit=None)
    meant = [spelling.forms.get(known, known) for known, _, _ in near if _is_slip(word, known, spelling)]
    return min(meant, key=len) if meant and len({known[:4] for known in meant}) == 1 else None


def _is_slip(typed: str, known: str, spelling: Spelling) -> bool:
    """Two letters swapped, or one dropped, added or changed. The shorter the word, the less is forgiven."""
    if len(typed) < 4:
        return False
    if sorted(typed) == sorted(known):
        return True
    if typed[0] != known[0]:
        return False
    if len(known) >= spelling.any_slip_from or len(typed) < len(known):
        return True
    edit = next(iter(Levenshtein.editops(known, typed)))
    wrong, right = typed[edit.dest_pos], known[edit.src_pos : edit.src_pos + 1]
    if edit.tag != "replace":
        return any(_keys_touch(wrong, letter, spelling) for letter in known[edit.src_pos - 1 : edit.src_pos + 1])
    return _keys_touch(wrong, right, spelling) or any(wrong in each and right in each for each in spelling.sound_alike)


def _keys_touch(first: str, second: str, spelling: Spelling) -> bool:
    return any(first + second in row or second + first in row for row in spelling.keyboards)
