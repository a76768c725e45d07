"""The questions, refusals and confirmations of /exam."""

from bot.content.labels import shorten
from bot.content.text import bold
from bot.language.translation import _, ngettext, pgettext
from bot.model.conversation import Asked, Screen, Verb
from bot.model.exams import LEAST_GOAL, MOST_EXAMS, MOST_GOAL, Exam
from bot.views.layout import ask, button, screen, ticked
from bot.views.settings import UNSET
from bot.views.wording import dated, percent
from srs.model import Day

_GOALS = (80, 85, 90, 95, 98)
_MINUTES = (10, 20, 30, 45, 60)


def name_needed() -> str:
    # Translators: the example is typed, so write its date as people do. Keep /exam.
    return _("Name a deck or #tag before the date, as in /exam Biology in 5 weeks.")


def too_many() -> str:
    return ngettext(
        "You have {n} exam, which is the most that I can plan at once. Remove one in /exam.",
        "You have {n} exams, which is the most that I can plan at once. Remove one in /exam.",
        MOST_EXAMS,
    )


def bad_goal() -> str:
    return _("The goal is a percentage from {least} to {most}. Send another.", least=LEAST_GOAL, most=MOST_GOAL)


def bad_minutes() -> str:
    return _("Send the minutes a day as a number, such as 20.")


def gone() -> str:
    return _("That exam has been removed.")


def is_over() -> str:
    return _("That exam is over.")


def deck_gone() -> str:
    return _("That deck has been renamed or deleted. Send /exam again.")


def cards_still_needed() -> str:
    return _("Some of those cards belong to an exam that is still ahead, so I left them as they are.")


def not_a_date(typed: str) -> str:
    # Translators: "20 March" and "in 5 weeks" are typed, so write them as people do.
    return _(
        "I cannot tell which day “{typed}” is. "
        "Give the month by name, as in 20 March, or say how far off it is, as in 5 weeks.",
        typed=shorten(typed, 60),
    )


def past(day: Day) -> str:
    return _("{date} has passed. Give a day that is still ahead.", date=_in_full(day))


def too_far(day: Day) -> str:
    return _("{date} is over two years away. The usual schedule suits you until it is nearer.", date=_in_full(day))


def ask_date(name: str, scope_id: int, exam_id: int = 0) -> Screen:
    return screen(
        # Translators: in all that is said about exams, {name} is a deck or a #tag.
        bold(_("When is the exam for {name}?", name=name)),
        # Translators: the three examples are typed, so write them as people do.
        _("Send a date, such as 20 March, next Friday or in 5 weeks."),
        buttons=[button(_("‹ Back"), Verb.EXAM, exam_id) if exam_id else None],
        asks=ask(Asked.EXAM_DATE, scope_id),
    )


def ask_goal(exam: Exam) -> Screen:
    return screen(
        bold(_("How much of {name} do you want to know on the day?", name=exam.name)),
        _(
            "The plan stops at this goal, so that your time is not wasted. The last few points cost the most. "
            "Tap or type a percentage."
        ),
        buttons=[
            [
                button(ticked(percent(goal / 100), goal == exam.goal), Verb.SET_EXAM_GOAL, exam.id, goal)
                for goal in _GOALS
            ],
            button(_("‹ Back"), Verb.EXAM, exam.id),
        ],
        asks=ask(Asked.EXAM_GOAL, exam.id),
    )


def ask_minutes(exam: Exam) -> Screen:
    return screen(
        bold(_("How many minutes a day can you give until your exams are over?")),
        _("That is for all of your cards together. Tap or type a number."),
        buttons=[
            [
                button(ticked(f"{each}", each == exam.minutes), Verb.SET_EXAM_MINUTES, exam.id, each)
                for each in _MINUTES
            ],
            button(ticked(_("My usual pace"), exam.minutes is None), Verb.SET_EXAM_MINUTES, exam.id, UNSET),
            button(_("‹ Back"), Verb.EXAM, exam.id),
        ],
        asks=ask(Asked.EXAM_MINUTES, exam.id),
    )


def minutes_saved(minutes: int | None) -> str:
    if minutes is None:
        return _("I will plan for your usual pace.")
    return ngettext(
        "I will plan for up to {n} minute a day. After your exams, your usual pace returns.",
        "I will plan for up to {n} minutes a day. After your exams, your usual pace returns.",
        minutes,
    )


def confirm_removal(exam: Exam) -> Screen:
    return screen(
        bold(_("Remove the exam for {name}?", name=exam.name)),
        _("Its cards keep their progress, and go back to the usual schedule."),
        buttons=[
            [
                button(pgettext("button", "Remove"), Verb.REMOVE_EXAM, exam.id, colour="danger"),
                button(pgettext("button: an exam", "Keep it"), Verb.EXAM, exam.id),
            ]
        ],
    )


def removed(exam: Exam) -> str:
    return _("The exam for {name} is removed. Its cards go on in the usual schedule.", name=exam.name)


def shelving() -> str:
    # Translators: putting away the cards of an exam that is over.
    return pgettext("work in progress", "Shelving")


def shelved_deck(exam: Exam) -> Screen:
    return screen(
        _(
            "{deck} is shelved: the deck is paused, and keeps its progress. You can resume it in /decks.",
            deck=exam.name,
        ),
        fresh=True,
    )


def shelved_tag(tag: str) -> Screen:
    return screen(
        _("#{tag} is shelved: its cards are suspended, and keep their progress. /find #{tag} lists them.", tag=tag)
    )


def drawing() -> str:
    return pgettext("work in progress", "Drawing")


def already_drawing() -> str:
    # Translators: said of a chart that is still being drawn.
    return _("On its way.")


def nothing_to_draw() -> str:
    return _("That exam has no cards to study, so there is nothing to draw.")


def _in_full(day: Day) -> str:
    # Translators: a date with its month in full, as a CLDR pattern.
    return dated(day, pgettext("date pattern", "d MMMM y"))
