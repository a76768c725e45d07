"""/exam."""

from dataclasses import replace
from functools import partial

from bot.actions import exam_planning, exams, review
from bot.actions import naming as names
from bot.errors import UserError
from bot.handlers import naming, settings
from bot.handlers.review import show
from bot.model.cards import Scope
from bot.model.conversation import Asked, Prompt, Reply, Screen, Verb
from bot.model.exams import LEAST_GOAL, MOST_GOAL, Exam, Prospects
from bot.model.incoming import Message
from bot.model.jobs import ExamChart
from bot.model.session import Mode, Wish
from bot.parsing import dates
from bot.store import census, decks, journal
from bot.store.pending import Settled
from bot.store.tx import Tx, one_read
from bot.views import exam_changes as changes
from bot.views import exams as views
from bot.views.general import working
from srs.exams.model import FURTHEST_EXAM
from srs.model import Day

_LONGEST_TEXT = 600


def command(tx: Tx, message: Message) -> Screen:
    typed = " ".join(message.text.plain.split())[:_LONGEST_TEXT]
    if not typed:
        return replace(listing(tx), prompt=Prompt(Asked.EXAM))
    name, day = _name_and_day(tx, typed)
    if day:
        _check(tx, day)
    if not name:
        every = decks.every(tx)
        outermost = sorted({deck.name.split("::")[0] for deck in every})
        if len(outermost) != 1:
            raise UserError(changes.name_needed())
        return _chosen(tx, names.deck_scope(outermost[0], every), day)
    found = naming.scope_or_question(tx, name, Verb.EXAM_FOR, day)
    return found if isinstance(found, Screen) else _chosen(tx, found, day)


def listing(tx: Tx) -> Screen:
    return views.listing(exams.listed(tx), exams.prospects(tx), tx.today)


def typed_under_listing(tx: Tx, message: Message) -> Screen | None:
    """Take a date, alone or after a deck or a tag, as the rest of the /exam that came before it."""
    typed = " ".join(message.text.plain.split())
    if message.forwarded or message.media or typed.isdecimal() or len(typed) > _LONGEST_TEXT:
        return None
    readings = dates.name_and_day(typed, tx.today, False)
    is_exam = any(not name or names.meanings(tx, name, whole=True) for name, _ in readings)
    return command(tx, message) if is_exam else None


def scope_tapped(tx: Tx, scope_id: int, day: int) -> Screen:
    return _chosen(tx, naming.chosen(tx, scope_id), day)


def show_exam(tx: Tx, exam_id: int) -> Screen:
    return _detail(tx, exam_id)


def ask_date(tx: Tx, exam_id: int) -> Screen:
    exam = _require(tx, exam_id)
    return changes.ask_date(exam.name, naming.remembered(tx, exam_planning.scope_of(tx, exam)), exam_id)


def date_typed(tx: Tx, message: Message, scope_id: int) -> Screen:
    day = _read_day(tx, message.text.plain)
    if day is None:
        raise UserError(changes.not_a_date(message.text.plain))
    return scope_tapped(tx, scope_id, day)


def ask_goal(tx: Tx, exam_id: int) -> Screen:
    return changes.ask_goal(_running(tx, exam_id))


def set_goal(tx: Tx, exam_id: int, goal: int) -> Screen:
    if not LEAST_GOAL <= goal <= MOST_GOAL:
        raise UserError(changes.bad_goal())
    return _detail(tx, exam_id, exams.set_goal(tx, _running(tx, exam_id), goal))


def goal_typed(tx: Tx, message: Message, exam_id: int) -> Screen:
    return set_goal(tx, exam_id, settings.number_in(message.text.plain) or 0)


def ask_minutes(tx: Tx, exam_id: int) -> Screen:
    return changes.ask_minutes(_running(tx, exam_id))


def set_minutes(tx: Tx, exam_id: int, number: int) -> Screen:
    minutes = settings.minutes_chosen(number)
    _running(tx, exam_id)
    return _detail(tx, exam_id, exams.set_minutes(tx, minutes), changes.minutes_saved(minutes))


def minutes_typed(tx: Tx, message: Message, exam_id: int) -> Screen:
    number = settings.minutes_in(message.text.plain)
    if number is None:
        raise UserError(changes.bad_minutes())
    return set_minutes(tx, exam_id, number)


def ask_remove(tx: Tx, exam_id: int) -> Screen:
    return changes.confirm_removal(_running(tx, exam_id))


def remove(tx: Tx, exam_id: int) -> Screen:
    exam = _require(tx, exam_id)
    exams.remove(tx, exam)
    return views.listing(exams.listed(tx), exams.prospects(tx), tx.today, changes.removed(exam))


def shelve(tx: Tx, exam_id: int) -> Screen | Reply:
    exam = _require(tx, exam_id)
    if exam.is_running(tx.today):
        return _detail(tx, exam_id)
    if not exams.can_shelve(tx, exam):
        raise UserError(changes.cards_still_needed())
    job = exams.shelve(tx, exam)
    return Reply((working(changes.shelving(), fresh=True),), job=job) if job else changes.shelved_deck(exam)


def chart(tx: Tx, exam_id: int) -> Reply:
    job = ExamChart(_running(tx, exam_id).id)
    if journal.has_job(tx, job):
        raise Settled(changes.already_drawing())
    return Reply((working(changes.drawing(), fresh=True),), job=job)


def study_more(tx: Tx) -> Screen:
    return show(review.begin(tx, Wish(mode=Mode.EXAM)))


def _detail(tx: Tx, exam_id: int, prospects: Prospects | None = None, note: str = "") -> Screen:
    exam = _require(tx, exam_id)
    if not exam.is_running(tx.today):
        return views.over(exam, tx.today)
    left_out = census.set_aside(tx, exam_planning.scope_of(tx, exam))
    return views.detail(exam, exams.listed(tx), prospects or exams.prospects(tx), left_out, tx.today, note)


def _chosen(tx: Tx, scope: Scope, day: Day) -> Screen:
    """Set the exam of a deck or tag. With no day, show the one that it has or ask for one."""
    if scope.decks:
        # The deck may have been renamed or deleted since a button was made for it.
        every = decks.every(tx)
        scope = names.deck_scope(scope.name, every)
        if not scope.decks:
            raise Settled(changes.deck_gone())
    exam = exams.of_scope(tx, scope)
    if not day and exam and exam.is_running(tx.today):
        return _detail(tx, exam.id)
    if not exams.has_room(tx, scope):
        raise UserError(changes.too_many())
    if not day:
        return changes.ask_date(scope.name, naming.remembered(tx, scope))
    _check(tx, day)
    left_out = census.set_aside(tx, scope)
    exam_id, prospects = exams.set_date(tx, scope, day)
    return views.detail(_require(tx, exam_id), exams.listed(tx), prospects, left_out, tx.today)


def _check(tx: Tx, day: Day) -> None:
    if day < tx.today:
        raise UserError(changes.past(day))
    if day > tx.today + FURTHEST_EXAM:
        raise UserError(changes.too_far(day))


@partial(one_read, always_slow=True)
def _read_day(tx: Tx, typed: str) -> Day | None:
    """Read a day off the shared thread, since importing dateparser is slow."""
    return dates.read_day(typed, tx.today)


@partial(one_read, always_slow=True)
def _name_and_day(tx: Tx, typed: str) -> tuple[str, Day]:
    """Split the text into a name and a day, which is 0 if it has none. Names can hold numbers and months too."""
    if names.meanings(tx, typed, whole=True):
        return typed, 0
    unknown = None
    for thorough in (False, True):
        readings = list(dates.name_and_day(typed, tx.today, thorough))
        for whole in (True, False):
            for name, day in readings:
                if names.meanings(tx, name, whole=whole) if name else not whole:
                    return name, day
        unknown = unknown or next(iter(readings), None)
    words = typed.split()
    for end in range(min(len(words), 12) - 1, 0, -1):
        if not unknown and not names.meanings(tx, typed) and names.meanings(tx, " ".join(words[:end])):
            raise UserError(changes.not_a_date(" ".join(words[end:])))
    return unknown or (typed, 0)


def _require(tx: Tx, exam_id: int) -> Exam:
    exam = exams.find(tx, exam_id)
    if exam is None:
        raise Settled(changes.gone())
    return exam


def _running(tx: Tx, exam_id: int) -> Exam:
    exam = _require(tx, exam_id)
    if not exam.is_running(tx.today):
        raise Settled(changes.is_over())
    return exam
