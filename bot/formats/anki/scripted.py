"""Cards that a script draws. No script is run: their sides are built from the fields, where that is safe."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from html import escape

from bot.errors import Reason, because
from bot.formats.anki import choices, gaps
from bot.formats.anki.unusable import Unusable

ANSWER = re.compile(
    r"(back|(correct|right)([ _-]?(answer|option|choice)s?)?|answers?|ans|solutions?|meaning|definition|translation"
    r"|antwort|rückseite|réponse|verso|respuesta|reverso|resposta|ответ|(正确)?答案|背面|裏面|答え)",
    re.IGNORECASE,
)
NO_ANSWER = because("anki_cards.scripted_answer")

_QUESTION = re.compile(r"question|prompt|stem|frage|pregunta|pergunta|вопрос|问题|题目|問題", re.IGNORECASE)
_FRONT = re.compile(rf"{_QUESTION.pattern}|front|vorderseite|recto|anverso|frente|正面|表面", re.IGNORECASE)
_EXPLANATION = re.compile(r"notes?|(back )?extra|explanation|remarks?|解析|解説", re.IGNORECASE)
_NO_QUESTION = because("anki_cards.scripted_question")
_ENCODED = re.compile(r"[A-Za-z0-9+/=]{48,}")
_TAG = re.compile(r"<[^<>]*>")


@dataclass(frozen=True, slots=True)
class Uses:
    """Where a template puts a note's filled fields. Each list is in the template's order."""

    asked: Sequence[str]  # in the open on the question
    answered: Sequence[str]  # in the open on the answer, and not in the same form on the question
    folded: Sequence[str]  # in sections of the answer
    front_data: Sequence[str]  # on the front, but only for a script to read
    back_data: Sequence[str]  # the same, on the back alone
    cloze: Sequence[str]  # given to Anki's cloze filter
    gap_asked: bool  # the filter's output is in the open on the question
    gap_answered: bool
    sounds: frozenset[str]  # fields that hold nothing else
    pictures: frozenset[str]  # likewise
    has_masks: bool  # a field lists the parts of a picture that the script covers
    with_gaps: frozenset[str]
    empty: Sequence[str]  # fields that the template would show, had the note filled them
    lacks_answer: bool  # one of those is on the back alone


@dataclass(frozen=True, slots=True)
class Recipe:
    """Which fields make each side. A side that has none is taken as Anki rendered it."""

    question: Sequence[str] = ()
    answer: Sequence[str] = ()
    options: Sequence[str] = ()
    extras: Sequence[str] = ()
    folded: Sequence[str] = ()
    cloze: Sequence[str] = ()  # of these, a card shows only those that hold its gap
    refusal: Reason | None = None
    needs_answer: bool = False  # if the card turns out to have none, its script held it


def recipe(uses: Uses, order: Sequence[str]) -> Recipe:
    """Decide how to build the cards of a template that has a script. `order` lists the note type's fields."""
    if uses.has_masks:
        return Recipe(refusal=because("anki_cards.scripted_masks"))
    made = _choice(uses, order) or (_cloze(uses) if uses.cloze else _basic(uses))
    taken = {*made.question, *made.answer, *made.options, *uses.asked}
    explaining = _named(_EXPLANATION, (*uses.front_data, *uses.back_data))
    extras = [name for name in dict.fromkeys((*uses.answered, *explaining)) if name not in taken]
    return replace(made, extras=extras, folded=[name for name in uses.folded if name not in {*taken, *extras}])


def _cloze(uses: Uses) -> Recipe:
    context = [name for name in uses.asked if name not in uses.cloze]
    question = () if uses.gap_asked else [*context, *uses.cloze]
    return Recipe(question, () if uses.gap_asked and uses.gap_answered else uses.cloze, cloze=uses.cloze)


def _choice(uses: Uses, order: Sequence[str]) -> Recipe | None:
    data = uses.front_data
    numbered = _named(choices.OPTION, data)
    options = _named(choices.WRONG, data) or _named(choices.OPTIONS, data)[:1]
    if not options and len(numbered) > 1:  # an empty option keeps its place, since the key counts it
        options = _named(choices.OPTION, (name for name in order if name in numbered or name in uses.empty))
    if not options:
        return None
    key = _named(ANSWER, (*data, *uses.back_data, *uses.answered, *uses.folded))[:1]
    if not key and (uses.cloze or (choices.OPTIONS.fullmatch(options[0]) and uses.answered)):
        return None  # "Options" may as well hold the script's settings
    question = [*uses.asked, *_named(_QUESTION if uses.asked else _FRONT, data)]
    return Recipe(question, key, options, refusal=(None if key else NO_ANSWER) if question else _NO_QUESTION)


def _basic(uses: Uses) -> Recipe:
    data = [name for name in (*uses.front_data, *uses.back_data) if name not in uses.sounds]
    front_data = [name for name in uses.front_data if name in data]
    asked = list(uses.asked)
    if set(asked) - uses.sounds:
        drawn = [] if _named(ANSWER, asked) else _named(_QUESTION, front_data)
    elif not front_data or asked:  # what a listening card hides is its answer
        drawn = _named(_QUESTION, front_data)
    else:
        is_plain = len(front_data) == 1 and front_data[0] not in uses.pictures  # a picture may need masks
        drawn = front_data if is_plain else _named(_FRONT, front_data)[:1]
        drawn = drawn or [name for name in front_data if name in uses.with_gaps][:1]
        if not drawn:
            return Recipe(refusal=_NO_QUESTION)
    question = [*asked, *drawn] if drawn else []
    if gapped := [name for name in (*asked, *drawn) if name in uses.with_gaps]:
        return Recipe(question, gapped if drawn else ())
    data = [name for name in data if name not in (*drawn, *uses.answered, *uses.folded)]
    answered = [name for name in (*uses.answered, *uses.folded) if name not in (*drawn, *uses.sounds)]
    if answer := _named(ANSWER, data):
        return Recipe(question, answer)
    if answered or uses.lacks_answer:
        return Recipe(question)
    if answer := [name for name in data if name in uses.back_data] or (data if len(data) == 1 else []):
        return Recipe(question, answer)
    if _named(_FRONT, asked) and (answer := _named(ANSWER, asked)):  # both are on the front, and a script covers one
        return Recipe([name for name in asked if name not in answer], answer)
    return Recipe(question, refusal=NO_ANSWER if drawn else None, needs_answer=True)


def built(made: Recipe, asked: Mapping[str, str], fields: Mapping[str, str], number: int) -> tuple[str, str]:
    """Write the HTML of the sides that a recipe builds. `asked` holds the question's fields. Gaps stay unfilled."""
    if made.refusal:
        raise Unusable(made.refusal)
    gapped = [name for name in made.cloze if number in gaps.numbers(fields[name])][:1]
    question, answer = (
        [values[name] for name in side if name in gapped or name not in made.cloze]
        for side, values in ((made.question, asked), (made.answer, fields))
    )
    if any(_ENCODED.fullmatch(_TAG.sub("", value).strip()) for value in (*question, *answer)):
        raise Unusable(because("anki_cards.encrypted"))
    if made.options:
        options, right = choices.lettered(fields, made.options, answer[0])
        if not right:
            raise Unusable(because("anki_cards.scripted_options"))
        question.append("<br>".join(options))
        answer = ["<br>".join(right)]
    if answer:
        heading = "<div><b>{}</b></div>" if len(made.extras) > 1 else ""
        answer += (heading.format(escape(name)) + fields[name] for name in made.extras)
        answer += (f"<details><summary>{escape(name)}</summary>{fields[name]}</details>" for name in made.folded)
    return _paragraphs(question), _paragraphs(answer)


def _paragraphs(parts: list[str]) -> str:
    return "<hr>".join(f"<div>{part}</div>" for part in parts)


def _named(pattern: re.Pattern[str], names: Iterable[str]) -> list[str]:
    return [name for name in names if pattern.fullmatch(name.strip())]
