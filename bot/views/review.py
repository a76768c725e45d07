"""The card on show in a review."""

from dataclasses import replace

from bot.content.labels import shorten
from bot.content.notes import Side
from bot.content.text import Text, bold, italic
from bot.language.translation import _, ngettext, pgettext
from bot.model.cards import FROM_REVIEW, Card
from bot.model.conversation import Asked, Button, Screen, Verb
from bot.model.session import REWRITE_SECONDS, Session, Step, Turn
from bot.views import checks, faces, speech
from bot.views.card_words import label
from bot.views.effects import effect
from bot.views.general import make_a_card
from bot.views.layout import Block, Row, ask, button, headed, lines, screen
from bot.views.wording import interval, rating_name
from srs.model import Day, Phase, Rating


def turn(shown: Turn, note: str = "") -> Screen:
    session = shown.session
    blocks, rows = _STEPS[session.step](shown)
    undo = undo_button(session) if shown.can_undo else None
    more = button(_("⋯ More"), Verb.CARD, shown.card.id, FROM_REVIEW) if session.step is not Step.LEECH else None
    wrap_up = button(wrap_up_label(), Verb.WRAP_UP, session.id, session.turn) if shown.can_wrap_up else None
    rows.append((speech.play_button(shown.speech), undo, wrap_up, more))
    result = screen(*blocks, italic(note), buttons=rows, asks=ask(Asked.REVIEW) if more else None)
    skip = button("", Verb.UNSHOWABLE, session.id, session.turn)
    return replace(result, live=True, essential=faces.essential(shown.card), if_refused=skip, speech=shown.speech)


def undo_button(session: Session) -> Button:
    return button(_("Undo"), Verb.UNDO, session.id, session.turn)


def news(session: Session, previous: Card | None, today: Day, coming: Card | None = None) -> list[Block]:
    """Say what just happened, for showing above whatever comes next."""
    last = session.last
    return [
        faces.verdict(previous, last.rating > Rating.AGAIN) if previous and last and last.judged else None,
        lines(
            checks.auto_rated(previous, coming) if previous and last and last.checked else None,
            italic(effect(last, today)) if last else None,
            # Translators: {rating} is the name of the rating button that was taken back, such as Good.
            italic(_("Undid {rating}.", rating=rating_name(session.undone))) if session.undone else None,
            faces.unshowable(session.unshowable),
        ),
    ]


def leech(card: Card, origin: int) -> tuple[list[Block], list[Row]]:
    # Translators: the learner has forgotten this card so many times.
    explanation = ngettext(
        "“{card}” has slipped {n} time.",
        "“{card}” has slipped {n} times.",
        card.state.lapses,
        card=label(card.content, card.ordinal),
    )
    advice = _(
        "That is usually the card's fault, not yours: it may ask too much at once, or look like another card. "
        "Rewording helps most. Suspending sets it aside and keeps its history."
    )
    choices = (
        button(_("Edit"), Verb.EDIT, card.id, origin),
        button(_("Suspend"), Verb.SUSPEND, card.id, origin, True),
        button(pgettext("leave a card as it is", "Keep"), Verb.BACK, origin),
    )
    return [f"{explanation} {advice}"], [choices]


def thinking(shown: Screen) -> Screen:
    return replace(shown, text=shown.text + "\n\n" + italic(_("Thinking of a question about it…")))


def offer_continue(drill: bool, suggestion_id: int = 0) -> Screen:
    return screen(
        _("Your drill is waiting where you left it, so I did not take that as an answer.")
        if drill
        else _("Your review is waiting where you left it, so I did not take that as an answer."),
        buttons=[
            button(_("Continue"), Verb.DRILL_CONTINUE if drill else Verb.CONTINUE, colour="primary"),
            make_a_card(suggestion_id),
        ],
    )


def wrap_up_label() -> str:
    # Translators: a button that ends a round early, after the cards that have to be repeated. Keep it short.
    return _("Wrap up")


def left_the_round() -> str:
    return _("The previous card had left this round meanwhile, so it was not rated here.")


def unsure_rating() -> str:
    # Translators: the quoted words are examples to type, for Again, Hard, Good and Easy. The bot must understand them.
    how = _("I could not tell which rating that is. Tap one, or type 1–4, “forgot”, “struggled”, “got it” or “easy”.")
    # Translators: take the quoted word from `stop` in the vocabulary.
    return f"{how} " + _("To stop, send “stop” or /cancel.")


def cannot_undo() -> str:
    return _("That rating can no longer be undone.")


def nothing_to_undo() -> str:
    return _("There is no rating from today to undo.")


def minutes_need_a_unit(typed: str) -> str:
    # Translators: keep the "m" after {minutes} as it is, since the learner types it.
    return _("For a round of that many minutes, send /review {minutes}m.", minutes=shorten(typed, 4))


def _heading(shown: Turn) -> Text:
    session, card = shown.session, shown.card
    # Translators: the card's place in the round, such as "Card 3/10".
    position = bold(_("Card {place}/{total}", place=session.cards.index(card.id) + 1, total=len(session.cards)))
    return faces.heading(card, position + f" · {mark}" if (mark := _mark(shown)) else position)


def _mark(shown: Turn) -> str:
    if shown.card.schedule.recheck:
        return pgettext("this showing of a card is a", "re-check")
    if shown.repeat:
        return pgettext("this showing of a card is a", "repeat")
    return pgettext("a card is", "new") if shown.card.state.phase is Phase.NEW else ""


def _written(shown: Turn) -> Side:
    """Return the question that the language model wrote for this card, or an empty side."""
    return Side(Text(shown.session.questions.get(shown.card.id, "")))


def _question(shown: Turn) -> tuple[list[Block], list[Row]]:
    session, card = shown.session, shown.card
    asked = headed(_heading(shown), written) if (written := _written(shown)) else faces.question(card, _heading(shown))
    blocks = [*news(session, shown.previous, shown.today, card), asked]
    if card.schedule.recheck:
        blocks.append(italic(_("Reproduce it from memory. If you cannot, rate it Again.")))
    return blocks, [faces.reveal_buttons(card, Verb.REVEAL, Verb.JUDGE, session.id, session.turn)]


def _interrogation(shown: Turn) -> tuple[list[Block], list[Row]]:
    session, card = shown.session, shown.card
    quiet = replace(card, content=replace(card.content, interrogate=Text()))
    follow_up = faces.follow_up(card.content.interrogate or Text(_("Why is that so, and when would it not hold?")))
    blocks = [
        *faces.answer(quiet, _heading(shown), session.attempt, _written(shown), shown.feedback),
        follow_up,
        italic(_("Type your answer, or think it.")),
    ]
    return blocks, [button(_("Continue"), Verb.STEP, session.id, session.turn, False)]


def _rewrite(shown: Turn) -> tuple[list[Block], list[Row]]:
    session = shown.session
    task = ngettext(
        "⏱ Now rewrite the answer from memory, here or on paper. Aim for {n} minute at most.",
        "⏱ Now rewrite the answer from memory, here or on paper. Aim for {n} minutes at most.",
        REWRITE_SECONDS // 60,
    )
    blocks: list[Block] = [headed(_heading(shown), faces.of(shown.card).question), task]
    return blocks, [button(_("Done"), Verb.STEP, session.id, session.turn, True)]


def _answer(shown: Turn) -> tuple[list[Block], list[Row]]:
    session, feedback = shown.session, shown.feedback
    blocks = faces.answer(shown.card, _heading(shown), session.attempt, _written(shown), feedback)
    if (took := session.rewrite_seconds) is not None:
        blocks.append(italic(_rewritten(took)))
    effects = {rating: interval((state.due or 0) - shown.today) for rating, state in shown.outcomes.items()}
    ratings = faces.rating_buttons(effects, Verb.RATE, session.id, session.turn, feedback=feedback)
    return [*blocks, checks.offer(feedback)], [*ratings, checks.buttons(feedback, session.id, session.turn, False)]


def _rewritten(seconds: int) -> str:
    time = f"{seconds // 60}:{seconds % 60:02}"
    if seconds <= REWRITE_SECONDS:
        # Translators: {time} is minutes and seconds, such as 1:35.
        return _("⏱ Rewritten in {time}.", time=time)
    return ngettext(
        "⏱ Rewritten in {time}, over the {n} minute.",
        "⏱ Rewritten in {time}, over the {n} minutes.",
        REWRITE_SECONDS // 60,
        time=time,
    )


def _leech(shown: Turn) -> tuple[list[Block], list[Row]]:
    blocks, rows = leech(shown.card, FROM_REVIEW)
    return [*news(shown.session, shown.previous, shown.today), *blocks], rows


_STEPS = {
    Step.QUESTION: _question,
    Step.INTERROGATE: _interrogation,
    Step.REWRITE: _rewrite,
    Step.ANSWER: _answer,
    Step.LEECH: _leech,
}
