"""/exam: the list of exams, and each one's forecast."""

from collections.abc import Sequence

from bot.content.text import Text, bold, italic
from bot.language.translation import N_, _, ngettext, pgettext
from bot.model.conversation import Button, Screen, Upload, Verb
from bot.model.exams import Exam, ExamNews, Prospects
from bot.model.standing import SetAside
from bot.views import exam_news
from bot.views.layout import button, lines, screen
from bot.views.naming import path_label
from bot.views.wording import day_name
from srs.exams.model import Choice, Outlook
from srs.model import Day

# Translators: the examples are typed, so write their dates as people do. Keep /exam and the #.
_HOW = N_("Name a deck or #tag and a date, as in /exam Biology in 5 weeks, or /exam #anatomy 20 March.")
# Translators: "then" is the exam's day, and "mark" the grade that the learner gets in it.
_ABOUT_CARDS = N_(
    "Until then I choose these cards day by day, whatever their due dates. "
    "The forecast follows how you really study and forget. It is about the cards, not about your mark."
)


def listing(exams: Sequence[Exam], prospects: Prospects, today: Day, note: str = "") -> Screen:
    if not exams:
        return screen(
            italic(note),
            bold(_("No exam is set")),
            _("Give me an exam's date, and I will plan for you to know the most on that day."),
            _(_HOW),
        )
    present = prospects.choices[0] if prospects.choices else None
    news = [ExamNews(exam, exam.day - today, _outlook(present, exam)) for exam in exams]
    return screen(
        italic(note),
        bold(_("Your exams")),
        *map(exam_news.one, news),
        # Translators: "one" is an exam.
        " ".join((_("Tap one to change it."), _(_HOW))),
        buttons=[button(path_label(exam.name), Verb.EXAM, exam.id) for exam in exams],
    )


def detail(
    exam: Exam, every: Sequence[Exam], prospects: Prospects, left_out: SetAside, today: Day, note: str = ""
) -> Screen:
    present, *greater = prospects.choices or (None,)
    outlook = _outlook(present, exam)
    offers = _offers(exam, outlook, [choice for choice in greater if choice]) if outlook else []
    others = sum(each.is_running(today) for each in every) - 1
    return screen(
        italic(note),
        lines(bold(f"🎓 {exam.name}"), _when(exam, today)),
        _forecast(present.minutes, outlook, offers, today)
        if present and outlook
        # Translators: "it" is an exam.
        else _("It has no cards to study yet."),
        lines(
            exam_news.uncovered(outlook) if outlook and exam.day > today else None,
            _suspended(left_out.suspended),
            _paused(left_out.paused),
            _("Those minutes are shared with your other exams.") if others and outlook else None,
            _("This exam needs some of the time that your other decks' reviews take, so some of those will wait.")
            if prospects.reviews_give_way and outlook
            else None,
        ),
        italic(_(_ABOUT_CARDS)) if outlook else None,
        buttons=[
            [_offer_button(exam, choice.minutes) for choice, _outcome in offers],
            _start(exam, today) if outlook else None,
            [
                button(pgettext("button: of an exam", "Date"), Verb.EXAM_DATE, exam.id),
                button(pgettext("button: of an exam", "Goal"), Verb.EXAM_GOAL, exam.id),
                button(pgettext("button: of an exam", "Minutes"), Verb.EXAM_MINUTES, exam.id),
            ],
            [
                button(pgettext("button", "Chart"), Verb.EXAM_CHART, exam.id) if outlook and exam.day > today else None,
                button(pgettext("button", "Remove"), Verb.ASK_REMOVE_EXAM, exam.id),
                button(_("All exams"), Verb.EXAMS) if len(every) > 1 else None,
            ],
        ],
    )


def over(exam: Exam, today: Day) -> Screen:
    return screen(
        exam_news.one(ExamNews(exam, exam.day - today)),
        buttons=[
            exam_news.shelve_button(exam),
            [button(_("Keep studying"), Verb.REMOVE_EXAM, exam.id), button(_("New date"), Verb.EXAM_DATE, exam.id)],
        ],
    )


def chart(exam: Exam, picture: Upload) -> Screen:
    # Translators: {name} is a deck or a #tag, and "mark" the grade that the learner gets in the exam.
    caption = _(
        "How much of {name} you will know each day until the exam. It is about the cards, not your mark.",
        name=exam.name,
    )
    return Screen(Text(caption), media=(picture,))


def _outlook(choice: Choice | None, exam: Exam) -> Outlook | None:
    return next((each for each in choice.outlooks if each.id == exam.id), None) if choice else None


def _offers(exam: Exam, present: Outlook, greater: Sequence[Choice]) -> list[tuple[Choice, Outlook]]:
    """Keep the choices that do something for this exam."""
    offers, best = [], present
    for choice in greater:
        if (outlook := _outlook(choice, exam)) and outlook.percent > best.percent and not best.on_track:
            offers.append((choice, outlook))
            best = outlook
    return offers


def _offer_button(exam: Exam, minutes: int) -> Button:
    return button(ngettext("{n} min a day", "{n} min a day", minutes), Verb.SET_EXAM_MINUTES, exam.id, minutes)


def _when(exam: Exam, today: Day) -> str:
    days = exam.day - today
    if days < 2:
        return _("The exam is tomorrow.") if days else _("The exam is today.")
    # Translators: {day} is a short date, such as "Mon 2 Mar", which cannot be inflected.
    return ngettext(
        "The exam is on {day}, in {n} day.", "The exam is on {day}, in {n} days.", days, day=day_name(exam.day, today)
    )


def _forecast(minutes: int, outlook: Outlook, offers: Sequence[tuple[Choice, Outlook]], today: Day) -> Text:
    goal = round(100 * outlook.goal)
    # Translators: "it" is an exam.
    size = ngettext("It covers {n} card.", "It covers {n} cards.", outlook.cards)
    if outlook.day == today:
        return lines(size, _("You know about {percent}% of the material. Good luck!", percent=outlook.percent))
    best = offers[-1][1] if offers else outlook
    return lines(
        size,
        ngettext(
            "At your {n} minute a day you will know about {percent}% of the material.",
            "At your {n} minutes a day you will know about {percent}% of the material.",
            minutes,
            percent=outlook.percent,
        ),
        *(_would_give(choice.minutes, better) for choice, better in offers),
        _("That meets your goal of {goal}%, so the plan asks for no more than it needs.", goal=goal)
        if outlook.on_track
        else None,
        None if best.on_track else _("Your goal of {goal}% is out of reach by then.", goal=goal),
    )


def _would_give(minutes: int, better: Outlook) -> str:
    # Translators: so many minutes of study a day, and how much of the material would then be known.
    return ngettext(
        "{n} minute would give {percent}%.", "{n} minutes would give {percent}%.", minutes, percent=better.percent
    )


def _suspended(cards: int) -> str | None:
    return ngettext("{n} suspended card is left out.", "{n} suspended cards are left out.", cards) if cards else None


def _paused(cards: int) -> str | None:
    if not cards:
        return None
    return ngettext(
        "{n} card is left out while its deck is paused. You can resume it in /decks.",
        "{n} cards are left out while their deck is paused. You can resume it in /decks.",
        cards,
    )


def _start(exam: Exam, today: Day) -> Button:
    if exam.day == today:
        return button(_("Weakest cards"), Verb.EXAM_MORE, colour="primary")
    return button(_("Start review"), Verb.REVIEW, colour="primary")
