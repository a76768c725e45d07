"""What the digest, the summary and /stats say about exams."""

from bot.content.labels import shorten
from bot.content.paths import leaf
from bot.content.text import Text, bold, join
from bot.language.translation import _, ngettext
from bot.model.conversation import Button, Verb
from bot.model.exams import Exam, ExamNews
from bot.model.standing import Standing
from bot.views.layout import button, lines
from srs.exams.model import Outlook


def of_day(standing: Standing) -> Text:
    """Give each exam a paragraph, and point to /exam once if there is still time to do better."""
    behind = any(news.days_left > 1 and news.outlook and not news.outlook.on_track for news in standing.exams)
    return lines(join(map(one, standing.exams), "\n\n"), _("/exam shows what would help.") if behind else None)


def one(news: ExamNews) -> Text:
    """Say how many days are left, and whether the learner is on track."""
    left, outlook = news.days_left, news.outlook
    heading = bold(f"🎓 {_heading(news.exam.name, left)}")
    if left < 0:
        return lines(
            heading,
            # Translators: to shelve an exam's cards is to put them away. It is also a button.
            _(
                "Its cards return to the usual schedule a few at a time. "
                "If you no longer need them, shelve them: they leave your reviews and keep their progress."
            ),
        )
    if outlook is None:
        # Translators: "it" is an exam.
        return lines(heading, _("It has no cards to study: they are paused, suspended or gone."))
    known = outlook.percent
    if left == 0:
        return lines(heading, _("You know about {percent}% of the cards. Good luck!", percent=known))
    if outlook.on_track:
        return lines(heading, _("You are on track to know about {percent}% of the cards.", percent=known))
    if left == 1:
        behind = _("With today's cards you will know about {percent}%.", percent=known)
    else:
        behind = _(
            "You are not on track for {goal}%: this pace gives about {percent}%.", goal=news.exam.goal, percent=known
        )
    return lines(heading, behind, uncovered(outlook))


def uncovered(outlook: Outlook) -> str | None:
    if not outlook.uncovered:
        return None
    return ngettext(
        "There is no time for about {n} of the cards, so those with the highest priority come first.",
        "There is no time for about {n} of the cards, so those with the highest priority come first.",
        outlook.uncovered,
    )


def given_up(standing: Standing) -> str:
    """Say what today's plan takes from the other decks."""
    exams = standing.plan.exams
    if exams and exams.reviews_put_off:
        return ngettext(
            "Exam cards take even some of your other decks' review time, "
            "so today's plan leaves out {n} due card. Nothing is reset.",
            "Exam cards take even some of your other decks' review time, "
            "so today's plan leaves out {n} due cards. Nothing is reset.",
            exams.reviews_put_off,
        )
    if exams and exams.new_put_off:
        return ngettext(
            "Your other decks keep their due cards, and give up {n} new card today.",
            "Your other decks keep their due cards, and give up {n} new cards today.",
            exams.new_put_off,
        )
    return ""


def not_counted(standing: Standing) -> str | None:
    return _("Exam cards are chosen day by day, so they are not among those to come.") if standing.plan.exams else None


def offer(standing: Standing) -> tuple[str | None, Button | None]:
    """Offer more exam cards, once the day's plan is done. On an exam's own day they need not wait for that."""
    on_the_day = any(news.days_left == 0 for news in standing.exams)
    if (standing.left and not on_the_day) or not (cards := standing.picked.offered):
        return None, None
    if any(0 <= news.days_left <= 1 and news.outlook for news in standing.exams):
        return (
            _("If you have time, go over your weakest cards before the exam."),
            button(_("Weakest cards"), Verb.EXAM_MORE),
        )
    return (
        ngettext(
            "If you have time, {n} more exam card would bring you nearer to your goal.",
            "If you have time, {n} more exam cards would bring you nearer to your goal.",
            cards,
        ),
        button(_("More exam cards"), Verb.EXAM_MORE),
    )


def shelve_buttons(standing: Standing) -> list[Button]:
    return [shelve_button(news.exam) for news in standing.exams if news.days_left < 0]


def shelve_button(exam: Exam) -> Button:
    # Translators: a button that puts away the cards of a deck or #tag whose exam is over.
    return button(_("Shelve {name}", name=shorten(leaf(exam.name), 24)), Verb.SHELVE, exam.id)


def _heading(name: str, days_left: int) -> str:
    if days_left < 0:
        return _("{name}: the exam is over", name=name)
    if days_left == 0:
        return _("{name}: the exam is today", name=name)
    if days_left == 1:
        return _("{name}: the exam is tomorrow", name=name)
    return ngettext("{name}: {n} day left", "{name}: {n} days left", days_left, name=name)
