"""The verdict on a typed attempt."""

import re

from rapidfuzz.distance import Indel

from bot.checking import forms, giving_up, misses, questions, sameness, tokens
from bot.checking.languages import GIVING_UP, OTHER
from bot.checking.questions import Question
from bot.model.checks import Check, Finding

LONGEST = 600  # characters; a longer attempt or form of the answer is right only to the letter
_LONGEST_MARKED = 120
_VAGUE = (Finding.UNKNOWN, Finding.WORDS, Finding.SYMBOL)
_FLAG = re.compile(r"(?<=\s)[-/.~]+(?=[^\s\d])")  # the space before an option or a path counts
_SHRUG = re.compile(r"[?.…\-🤷♂♀\u200d\U0001f3fb-\U0001f3ff\s]+")


def check(
    attempt: str,
    answer: str,
    question: str = "",
    language: str | None = None,
    *,
    gap: bool = False,
    code: bool = False,
    one_language: bool = False,
) -> Check:
    """Compare an attempt with the answer, whose `language` is a code such as "de" where it is known.

    `gap` says that the answer fills a gap in the question, and `code` that every sign and capital of it counts.
    `one_language` says that the question is in the same language, so the answer is no translation.
    """
    if attempt.strip() == answer.strip():
        return Check(Finding.SAME)
    if len(attempt) > LONGEST:
        return Check(Finding.UNKNOWN)
    if misplaced := _misplaced_stress(attempt, answer[:LONGEST]):
        return Check(Finding.ACCENT, misses.difference(*misplaced, Finding.ACCENT, literal=False))
    attempt, is_cut, answer = tokens.tidy(attempt), len(answer) > 2 * LONGEST, tokens.tidy(answer[: 2 * LONGEST])
    asked = questions.read(question, answer, language, gap, one_language)
    literal = code or tokens.is_formula(answer.partition("\n\n")[0])
    accepted = forms.of_formula(answer) if literal else forms.of(answer, asked)
    accepted = [form for form in accepted if len(form) <= LONGEST and (not is_cut or "\n\n" in answer)]
    if _is_among(attempt, accepted, asked, literal) or (not literal and _are_all_among(attempt, accepted, asked)):
        return Check(Finding.SAME)
    miss = _miss(attempt, accepted, asked, literal) if accepted else Check(Finding.UNKNOWN)
    return Check(Finding.GAVE_UP) if miss.finding in _VAGUE and gives_up(attempt) else miss


def same_words(attempt: str, other: str) -> bool:
    """Whether two texts differ by no more than punctuation and harmless capitals."""
    literal = tokens.is_formula(other)
    said, meant = (tokens.split(tokens.tidy(text), literal) for text in (attempt, other))
    if literal or not said:
        return said == meant and (bool(said) or attempt == other)
    return tokens.lowered(said, OTHER) == tokens.lowered(meant, OTHER) and not sameness.capitals_differ(said, meant)


def _misplaced_stress(attempt: str, answer: str) -> tuple[str, str] | None:
    """Return a word as typed and as written, if both mark its stress and they differ. It may be left unmarked."""
    typed = tokens.stressed(attempt)
    written = tokens.stressed(answer) if typed else {}
    pairs = ((word, written.get(bare, word)) for bare, word in typed.items() if word not in answer.lower())
    return next((pair for pair in pairs if pair[0] != pair[1]), None)


def _is_among(attempt: str, accepted: list[str], asked: Question, literal: bool) -> bool:
    said = tokens.split(attempt, literal)
    if literal:
        return any(
            said == tokens.split(form, literal) and _FLAG.findall(attempt) == _FLAG.findall(form) for form in accepted
        )
    return attempt in accepted or any(sameness.same(said, tokens.split(form), asked) for form in accepted)


def _are_all_among(attempt: str, accepted: list[str], asked: Question) -> bool:
    """Whether the attempt gives several of the answer's alternatives, and nothing else."""
    parts = re.split(r"[,;/]| or ", attempt)
    is_several = len(accepted) > 2 and 1 < len(parts) <= len(accepted)
    return is_several and all(_is_among(part.strip(), accepted, asked, False) for part in parts)


def _miss(attempt: str, accepted: list[str], asked: Question, literal: bool) -> Check:
    said = tokens.split(attempt, literal)
    nearest = max(accepted, key=lambda form: Indel.normalized_similarity(attempt.lower(), form.lower()))
    meant = tokens.split(nearest, literal)
    finding = None if literal else misses.contradiction(said, meant, asked)
    finding = finding or misses.near_miss(said, meant, asked, literal)
    is_marked = finding not in (Finding.UNKNOWN, Finding.PART) and max(len(attempt), len(nearest)) <= _LONGEST_MARKED
    return Check(finding, misses.difference(attempt, nearest, finding, literal) if is_marked else None)


def gives_up(attempt: str) -> bool:
    said = " ".join(tokens.lowered(tokens.split(attempt), OTHER))
    return bool(_SHRUG.fullmatch(attempt)) or said in GIVING_UP or giving_up.is_said(attempt)
