"""Checking an attempt against a stored card, and the attempts that its learner has accepted."""

from collections.abc import Collection
from dataclasses import replace
from functools import lru_cache

from bot.actions import languages
from bot.checking import rules
from bot.content import kinds
from bot.content.drafts import MAX_ACCEPTED, MAX_ACCEPTED_LENGTH, Accepted
from bot.content.languages import base
from bot.language.translation import spoken
from bot.model.cards import Card
from bot.model.checks import Check, Feedback, Finding, Verdict
from bot.store import attempts, cards, users
from bot.store.tx import Tx

OFFER_AFTER = 3  # right answers, before Auto-rate is offered
_RIVALS_READ = 3


def check(tx: Tx, card: Card, attempt: str, others: Collection[int] = ()) -> Check | None:
    """Check the attempt, knowing the ids of the round's cards. Return None if there is nothing to compare."""
    rules_of_kind = kinds.of(card.content)
    if not attempt or rules_of_kind.judged or not (answer := card.expected):
        return None
    face, gap = card.face, rules_of_kind.answer_holds_question
    shown = face.answer.text
    snippets = (shown.plain[span.start : span.end] for span in shown.spans if span.style in ("code", "pre"))
    code = any(answer in snippet or snippet in answer.partition("\n\n")[0] for snippet in snippets)
    asked_in, language = map(base, languages.of_card(tx, card))
    same = bool(language) and language == asked_in
    found = _by_rules(
        spoken(), attempt, answer, face.question.text.plain, language or None, gap=gap, code=code, one_language=same
    )
    if found.verdict is Verdict.RIGHT:
        return found
    if any(attempt == each or (not code and rules.same_words(attempt, each)) for each in accepted(card)):
        return Check(Finding.ACCEPTED)
    could_be_anything = found.finding in (Finding.UNKNOWN, Finding.SPELLING)
    if could_be_anything and others and _answers_another(tx, card, attempt, answer, set(others) - {card.id}):
        return replace(found, finding=Finding.OTHER_CARD)
    return found


def is_right(tx: Tx, card: Card, attempt: str) -> bool:
    found = check(tx, card, attempt)
    return found is not None and found.verdict is Verdict.RIGHT


def feedback(tx: Tx, card: Card, attempt: str, others: Collection[int]) -> Feedback:
    """Gather what the screen with the card's answer says about the attempt, and which buttons it has."""
    found = check(tx, card, attempt, others)
    was_right = found is not None and found.verdict is Verdict.RIGHT
    return Feedback(
        check=found,
        can_accept=can_accept(found, attempt),
        accepted=accepted(card) if found is None or found.finding is Finding.ACCEPTED else (),
        offers_auto_rate=was_right and tx.user.right_answers == OFFER_AFTER and not tx.preferences.auto_rate,
        two_buttons=tx.preferences.two_buttons,
    )


def can_accept(found: Check | None, attempt: str) -> bool:
    is_disputable = found is not None and found.verdict is not Verdict.RIGHT and found.finding is not Finding.GAVE_UP
    return is_disputable and len(attempt) <= MAX_ACCEPTED_LENGTH


def accepted(card: Card) -> tuple[str, ...]:
    """Return the attempts that were accepted for the card's present answer."""
    answer = card.expected[:MAX_ACCEPTED_LENGTH] if card.accepted else ""
    return tuple(each.attempt for each in card.accepted if each.answer == answer)


def with_accepted(card: Card, attempt: str) -> tuple[Accepted, ...]:
    """Return what the card remembers once the attempt is accepted too. The oldest make way."""
    answer = card.expected[:MAX_ACCEPTED_LENGTH]
    return tuple(Accepted(each, answer) for each in (*accepted(card), attempt))[-MAX_ACCEPTED:]


def count_right_answer(tx: Tx) -> None:
    """Count towards the offer of Auto-rate. The count stops one past it, so the offer is made once."""
    counted = OFFER_AFTER if tx.preferences.auto_rate else min(tx.user.right_answers, OFFER_AFTER)
    users.update(tx, right_answers=counted + 1)


@lru_cache(maxsize=4)  # an attempt is checked once to decide the move, and again to draw the screen
def _by_rules(spoken: str, attempt: str, answer: str, question: str, language: str | None, **kind: bool) -> Check:
    """The spoken language is part of the cache's key, since it has its own words for giving up."""
    return rules.check(attempt, answer, question, language, **kind)


def _answers_another(tx: Tx, card: Card, attempt: str, answer: str, others: Collection[int]) -> bool:
    """Whether the attempt is just what another question asks for, and has no word of this card's answer."""
    if not set(attempt.lower().split()).isdisjoint(answer.lower().split()):
        return False
    rivals = cards.find_all(tx, attempts.cards_mentioning(tx, others, attempt.strip(" .!"), _RIVALS_READ))
    asked = card.face.question
    return any(rival.face.question != asked and rules.same_words(attempt, rival.expected) for rival in rivals)
