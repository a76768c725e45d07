"""Drills, and the levels that they leave."""

from collections.abc import Sequence
from dataclasses import replace

from bot.content.labels import shorten
from bot.content.notes import Side
from bot.content.text import Text, bold, italic
from bot.language.translation import _, ngettext, npgettext, pgettext
from bot.model.cards import FROM_DRILL, Card
from bot.model.conversation import Asked, Button, Screen, Verb
from bot.model.drill import DRILL_SIZE, Drill, DrillEnd, DrillTurn, Topic
from bot.views import card_words, checks, faces, speech
from bot.views.layout import Block, Row, ask, button, grid, headed, lines, pager, screen
from bot.views.wording import card_count, with_colon
from srs.drill import STEPS
from srs.levels import Level
from srs.model import Rating

TOPICS_A_PAGE = 8
_SIGNS = {Level.BLANK: "○○○", Level.GLIMPSED: "●○○", Level.GROUNDED: "●●○", Level.FLUENT: "●●●"}


def turn(shown: DrillTurn, thinking: bool = False, note: str = "") -> Screen:
    drill, card = shown.drill, shown.card
    heading = faces.heading(card, _position(drill), drill.name)
    asked = Side(Text(drill.questions.get(card.id, "")))
    blocks: list[Block]
    rows: list[Row]
    if drill.revealed:
        blocks = [*faces.answer(card, heading, drill.attempt, asked, shown.feedback), checks.offer(shown.feedback)]
        rows = [*faces.rating_buttons({}, Verb.DRILL_RATE, drill.id, drill.turn, feedback=shown.feedback)]
        rows.append(checks.buttons(shown.feedback, drill.id, drill.turn, True))
    else:
        blocks = [
            _verdict(drill, shown.previous, card),
            faces.unshowable([drill.unshowable] if drill.unshowable else []),
            italic(_opening(drill)) if drill.turn == 0 else None,
            headed(heading, asked) if asked else faces.question(card, heading),
            italic(_("Thinking of a question about it…")) if thinking else None,
        ]
        rows = [faces.reveal_buttons(card, Verb.DRILL_REVEAL, Verb.DRILL_JUDGE, drill.id, drill.turn)]
    undo = button(_("Undo"), Verb.DRILL_UNDO, drill.id, drill.turn) if drill.auto_rated else None
    rows.append(
        (
            speech.play_button(shown.speech),
            undo,
            button(pgettext("end a drill", "Stop"), Verb.DRILL_STOP, drill.id),
            button(_("⋯ More"), Verb.CARD, card.id, FROM_DRILL),
        )
    )
    result = screen(*blocks, italic(note), buttons=rows, asks=ask(Asked.DRILL))
    skip = button("", Verb.DRILL_UNSHOWABLE, drill.id, drill.turn)
    return replace(result, live=True, essential=faces.essential(card), if_refused=skip, speech=shown.speech)


def end(ended: DrillEnd, scope_id: int | None = None) -> Screen:
    """Sum a drill up. With the id of its scope, offer another."""
    drill = ended.drill
    # Translators: a button that drills so many more cards.
    another = ngettext("Next {n}", "Next {n}", DRILL_SIZE) if ended.undrilled else _("Drill again")
    result = screen(
        _verdict(drill, ended.previous),
        faces.unshowable([drill.unshowable] if drill.unshowable else []),
        lines(bold(_title(drill)), _outcome(drill)),
        *map(_level, ended.topics[:TOPICS_A_PAGE]),
        lines(
            # Translators: {name} is a deck, a tag or a search.
            ngettext(
                "{n} card left to drill in {name}.",
                "{n} cards left to drill in {name}.",
                ended.undrilled,
                name=shorten(drill.name, 30),
            )
            if ended.undrilled
            else None,
            _("/drill proposes what to practise next."),
        ),
        buttons=[None if scope_id is None else button(another, Verb.DRILL_SCOPE, scope_id, colour="primary")],
    )
    return replace(result, live=True)


def levels(topics: Sequence[Topic], page: int, total: int) -> Screen:
    names = ", ".join(map(_level_name, Level))
    return screen(
        bold(_("Levels")),
        *map(_level, topics),
        # Translators: {levels} lists the names of the four levels.
        italic(_("From least known to best known: {levels}. Reviews and /drill move them.", levels=names)),
        buttons=[pager(page, total, TOPICS_A_PAGE, Verb.LEVELS)],
    )


def proposal(topics: Sequence[Topic], pending_id: int, placement: bool) -> Screen:
    choices: list[Button] = [
        button(shorten(topic.scope.name, 24), Verb.DRILL, pending_id, number) for number, topic in enumerate(topics)
    ]
    opening = _("You have no levels yet. A short placement check, of a few cards a topic, finds where you stand.")
    return screen(
        opening if placement else None,
        lines(
            bold(_("Or pick a topic to drill") if placement else _("Your weakest topics")),
            *(f"{_SIGNS[topic.level]} {topic.scope.name} · {card_count(topic.cards)}" for topic in topics),
        ),
        italic(_("A drill never changes your schedule. /drill also takes a deck, a tag or a search.")),
        buttons=[
            button(_("Start placement check"), Verb.PLACEMENT, pending_id, colour="primary") if placement else None,
            *grid(choices, 2),
        ],
    )


def no_topics() -> str:
    return _("There is nothing to practise yet. Make a card with /add, or send me a file.")


def over() -> str:
    return _("That drill is over. /drill starts another.")


def nothing_to_undo() -> str:
    return _("A drill changes no schedule, so there is nothing to undo. /drill carries on.")


def _position(drill: Drill) -> Text:
    left = npgettext("cards", "{n} left", "{n} left", len(drill.queue))
    if drill.placement:
        # Translators: the heading of a short check that finds the learner's level.
        return bold(_("Placement")) + f" · {left}"
    # Translators: a card passes so many steps before it leaves the drill.
    step = _("step {step}/{steps}", step=drill.queue[0].step + 1, steps=STEPS)
    # Translators: a drill is practice that changes no schedule. {name} is a deck, a tag or a search.
    return bold(_("Drill: {name}", name=shorten(drill.name, 30))) + f" · {left} · {step}"


def _opening(drill: Drill) -> str:
    dealt, total, practice = len(drill.topics), drill.available, _("Practice only: your schedule stays as it is.")
    if drill.passed_over:
        part = ngettext("The next {dealt} of {n} card.", "The next {dealt} of {n} cards.", total, dealt=dealt)
    elif total > dealt:
        part = ngettext("The weakest {dealt} of {n} card.", "The weakest {dealt} of {n} cards.", total, dealt=dealt)
    else:
        return practice
    return f"{part} {practice}"


def _title(drill: Drill) -> str:
    cards = len(drill.worst)
    if drill.placement and drill.queue:
        return ngettext("Placement stopped: {n} card", "Placement stopped: {n} cards", cards)
    if drill.placement:
        return ngettext("Placement done: {n} card", "Placement done: {n} cards", cards)
    if drill.queue:
        return ngettext("Drill stopped: {n} card", "Drill stopped: {n} cards", cards)
    return ngettext("Drill done: {n} card", "Drill done: {n} cards", cards)


def _outcome(drill: Drill) -> str:
    missed, unchanged = sum(rating < Rating.GOOD for rating in drill.worst.values()), _("Your schedule is unchanged.")
    if not missed:
        return unchanged
    if drill.placement:
        return ngettext("{n} card did not come easily.", "{n} cards did not come easily.", missed) + f" {unchanged}"
    return ngettext("{n} card needed another try.", "{n} cards needed another try.", missed) + f" {unchanged}"


def _verdict(drill: Drill, previous: Card | None, coming: Card | None = None) -> Block:
    if previous and drill.auto_rated:
        return checks.auto_rated(previous, coming)
    return faces.verdict(previous, drill.judged[1]) if previous and drill.judged else None


def _level(topic: Topic) -> Text:
    examples = lines(
        # Translators: {cards} lists one or two questions.
        _("Came easily: {cards}", cards=_quoted(topic.easy)) if topic.easy else None,
        # Translators: {cards} lists one or two questions.
        _("Needs practice: {cards}", cards=_quoted(topic.hard)) if topic.hard else None,
    )
    return lines(
        f"{_SIGNS[topic.level]} " + bold(f"{with_colon(topic.scope.name)} {_level_name(topic.level)}"),
        examples or (_("Nothing stands out as easy or hard yet.") if topic.assessed else _("Not studied yet.")),
    )


def _level_name(level: Level) -> str:
    return {
        Level.BLANK: pgettext("level 1 of 4: a topic is not known", "Blank"),
        Level.GLIMPSED: pgettext("level 2 of 4: a topic is known a little", "Glimpsed"),
        Level.GROUNDED: pgettext("level 3 of 4: a topic is known well", "Grounded"),
        Level.FLUENT: pgettext("level 4 of 4: a topic is mastered", "Fluent"),
    }[level]


def _quoted(names: Sequence[str]) -> str:
    return ", ".join(_("“{name}”", name=card_words.worded(name)) for name in names)
