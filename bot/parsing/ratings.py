"""Ratings in words. Every word must be accounted for: a wrong guess corrupts a schedule, and asking costs one tap."""

import re
from collections.abc import Callable
from typing import TypeVar

from bot.language.vocabulary import understood
from bot.parsing.rating_senses import governs_the_next, weighed
from bot.parsing.rating_tokens import is_a_word, tidied
from bot.parsing.rating_words import Sense, Words, words_of
from srs.model import Rating

MAX_LENGTH = 160

_Meaning = TypeVar("_Meaning")
_THUMBS = {**dict.fromkeys("👍✅✔☑👌", True), **dict.fromkeys("👎❌✖🤷", False)}
_ASKING = re.compile(r"[?¿？❓❔⁉]|^\s*/")


def understand(text: str) -> Rating | None:
    """Read a rating in the spoken language and in English. Return None if the two disagree."""
    return _agreed(text, _rating)


def understand_truth(text: str) -> bool | None:
    return _agreed(text, _truth)


def changes_what_follows(text: str) -> bool:
    """Whether text ends on a word such as "not" or "almost", so that a rating after it cannot be read alone."""
    for words in map(words_of, understood()):
        last = _without_fillers(tidied(text, words.spelling).words, words)[-1:]
        if words.unsettling.intersection(last) or any(map(governs_the_next, _senses(last, words) or ())):
            return True
    return False


def _agreed(text: str, read: Callable[[str, list[str], Words], _Meaning | None]) -> _Meaning | None:
    if len(text) > MAX_LENGTH or _ASKING.search(text):
        return None
    languages = [words_of(language) for language in understood()]
    meanings = set()
    for words in languages:
        said, slips = tidied(text, words.spelling)
        # What is a word in one language is no typo in the other.
        is_foreign = any(is_a_word(slip, other.spelling) for slip in slips for other in languages)
        if not is_foreign and not words.question.match(" ".join(said)):
            meanings.add(read(text, said, words))
    meanings.discard(None)
    return meanings.pop() if len(meanings) == 1 else None


def _rating(text: str, said: list[str], words: Words) -> Rating | None:
    if len(said) == 1 and said[0] in words.numbers:
        return Rating(words.numbers.index(said[0]) + 1)
    rating = _numbered(text, said, words) if any(word.isdigit() for word in said) else _worded(said, words)
    thumbs = _thumbs(text)
    if not said and len(thumbs) == 1:
        return Rating.GOOD if True in thumbs else Rating.AGAIN
    contradicted = (rating is Rating.AGAIN) in thumbs and rating is not Rating.HARD
    return None if contradicted else rating


def _truth(text: str, said: list[str], words: Words) -> bool | None:
    verdicts = _thumbs(text.replace("🤷", ""))
    for negation, word in re.findall(f"({words.negation} )?([^ ,]+)", " ".join(_without_fillers(said, words))):
        if word not in words.truths:
            return None
        verdicts.add(words.truths[word] != bool(negation))
    return verdicts.pop() if len(verdicts) == 1 else None


def _thumbs(text: str) -> set[bool]:
    return {is_up for emoji, is_up in _THUMBS.items() if emoji in text}


def _numbered(text: str, said: list[str], words: Words) -> Rating | None:
    """One number, alone or with words that agree: "3", "I'd say 3", "2 - hard"."""
    number, *others = (word for word in said if word.isdigit())
    if others or number not in ("1", "2", "3", "4") or re.search(r"[-+−<>:.$€£=]\d|\d[%°$€£+*]", text):
        return None
    rating = Rating(int(number))
    rest = [word for word in said if not word.isdigit()]
    alone = words.around_a_number.fullmatch("".join(f"{word} " for word in rest))
    return rating if alone or _worded(rest, words) is rating else None


def _worded(said: list[str], words: Words) -> Rating | None:
    sentence = " ".join(said)
    senses = None if words.idioms.search(sentence) else _senses(_without_fillers(said, words), words)
    if not senses or said[-1] in words.unfinished:
        return None
    return weighed(senses, bool(words.utterly.search(sentence)), bool(words.again_as_a_rating.search(sentence)))


def _without_fillers(said: list[str], words: Words) -> list[str]:
    sentence = " ".join(said)
    for pattern, replacement in words.rewrites:
        sentence, changes = pattern.subn(replacement, sentence)
        sentence = " ".join(sentence.split()) if changes else sentence
    return [word for word in sentence.split() if word not in words.fillers]


def _senses(rest: list[str], words: Words) -> list[Sense] | None:
    senses = []
    while rest:
        openings = ((length, " ".join(rest[:length])) for length in range(min(len(rest), 8), 0, -1))
        readings = (
            (length, sense)
            for length, opening in openings
            for sense, phrases in words.phrases.items()
            if phrases.fullmatch(opening)
        )
        if (longest := next(readings, None)) is None:
            return None
        senses.append(longest[1])
        rest = rest[longest[0] :]
    return senses
