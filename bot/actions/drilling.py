"""A drill's moves. Nothing here touches a schedule, the review log or the plan."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot.actions import checking, speech
from bot.actions import levels as topics
from bot.actions.preferences import spend_model_call
from bot.content import kinds
from bot.content.labels import label
from bot.errors import UserError, because
from bot.model.cards import Card, Scope
from bot.model.checks import NO_FEEDBACK
from bot.model.drill import DRILL_SIZE, AutoRated, Drill, DrillEnd, DrillResult, DrillTurn
from bot.model.jobs import AskAboutSection
from bot.model.speech import Moment
from bot.store import cards, census, drills, levels
from bot.store.tx import Tx
from srs.drill import RESTS_HOURS, Place, rate_first
from srs.levels import drill_score, topic_score
from srs.model import Rating

PLACEMENT_TOPICS, PLACEMENT_CARDS = 6, 3


def begin(tx: Tx, scope: Scope) -> DrillTurn | DrillEnd:
    drill = drills.current(tx)
    if drill is None or drill.name != scope.name:
        resting, available = drills.resting(tx), levels.count_cards(tx, scope)
        passed_over = available - levels.count_cards(tx, scope, resting) if resting else 0
        chosen = cards.find_all(tx, _next_cards(tx, scope, resting))
        if not chosen and census.count_matching(tx, scope):
            raise UserError(because("reviewing.all_suspended", name=scope.name))
        if not chosen:
            raise UserError(because("reviewing.nothing_matches", name=scope.name))
        # A search is not a topic, so its cards speak for their decks.
        by_tag = scope.name.removeprefix("#") in scope.tags
        speaks_for = {card.id: scope.name if by_tag else card.deck for card in chosen}
        queue = tuple(Place(card.id) for card in chosen)
        passed_over = min(passed_over, available - len(chosen))
        drill = Drill(scope.name, False, speaks_for, queue, available, scope=scope, passed_over=passed_over)
        drill = drills.create(tx, drill)
    return settle(tx, drill)


def _next_cards(tx: Tx, scope: Scope, resting: Mapping[int, int]) -> list[int]:
    """Choose the weakest cards that no recent drill has asked. If there are none, go on from the oldest drill's."""
    if rested := levels.weakest_cards(tx, scope, DRILL_SIZE, resting):
        return rested
    every = levels.weakest_cards(tx, scope, len(resting))
    oldest = min((resting[card] for card in every), default=0)
    return [card for card in every if resting[card] == oldest]


def begin_placement(tx: Tx, scopes: Sequence[Scope]) -> DrillTurn | DrillEnd:
    drill = drills.current(tx)
    if drill is None or not drill.placement:
        speaks_for: dict[int, str] = {}
        for scope in scopes[:PLACEMENT_TOPICS]:
            unused = (card for card in levels.weakest_cards(tx, scope, DRILL_SIZE) if card not in speaks_for)
            speaks_for |= dict.fromkeys(list(unused)[:PLACEMENT_CARDS], scope.name)
        drill = drills.create(tx, Drill("Placement", True, speaks_for, tuple(map(Place, speaks_for))))
    return settle(tx, drill)


def reveal(tx: Tx, drill: Drill, attempt: str = "") -> DrillTurn | DrillEnd:
    return settle(tx, drill if drill.revealed else replace(drill, revealed=True, attempt=attempt))


def rate(tx: Tx, drill: Drill, rating: Rating, judged: bool = False, checked: bool = False) -> DrillTurn | DrillEnd:
    if not (drill.revealed or judged or checked):
        return settle(tx, drill)
    card_id = drill.queue[0].card
    queue = drill.queue[1:] if drill.placement else rate_first(drill.queue, rating)
    worst = {**drill.worst, card_id: min(rating, drill.worst.get(card_id, rating))}
    verdict = (card_id, rating > Rating.AGAIN) if judged else None
    before = AutoRated(drill.queue, drill.worst) if checked else None
    return settle(tx, replace(_next_turn(drill, queue), worst=worst, judged=verdict, unshowable="", auto_rated=before))


def undo(tx: Tx, drill: Drill) -> DrillTurn | DrillEnd:
    """Take back the rating that Auto-rate has just given, and ask its card again."""
    if before := drill.auto_rated:
        drill = replace(_next_turn(drill, before.queue), worst=before.worst, auto_rated=None)
    return settle(tx, drill)


def skip_unshowable(tx: Tx, drill: Drill) -> DrillTurn | DrillEnd:
    card = cards.find(tx, drill.queue[0].card)
    name = label(card.content, card.ordinal) if card else ""
    return settle(tx, replace(_without_first(drill), unshowable=name, judged=None, auto_rated=None))


def leave_out(tx: Tx, card_id: int) -> None:
    """Take a card out of the drill that is going on, if it is the one on show."""
    if (drill := drills.current(tx)) and drill.queue[0].card == card_id:
        drills.save(tx, replace(_without_first(drill), judged=None, auto_rated=None))


def question_wanted(tx: Tx, turn: DrillTurn) -> AskAboutSection | None:
    """Return the job that asks the model about a section of notes, once for each section in a drill."""
    drill, card = turn.drill, turn.card
    if not kinds.of(card.content).generated_question or card.id in drill.questions or not spend_model_call(tx):
        return None
    drills.save(tx, replace(drill, questions={**drill.questions, card.id: ""}))
    return AskAboutSection(drill.id, card.id)


def settle(tx: Tx, drill: Drill) -> DrillTurn | DrillEnd:
    while drill.queue:
        card = cards.find(tx, drill.queue[0].card)
        if card and card.face.question and not card.suspended:
            drills.save(tx, drill)
            feedback = checking.feedback(tx, card, drill.attempt, drill.topics) if drill.revealed else NO_FEEDBACK
            said = speech.of_turn(tx, card, Moment(drill.id, drill.turn, in_drill=True), drill.revealed, not drill.turn)
            return DrillTurn(drill, card, _previous(tx, drill), feedback, said)
        drill = _without_first(drill)
    return end(tx, drill)


def end(tx: Tx, drill: Drill) -> DrillEnd:
    touched = {drill.topics[card_id] for card_id in drill.worst}
    before = {topic.scope.name: topics.with_examples(tx, topic) for topic in topics.topics(tx, touched)}
    results = {}
    for topic in touched:
        worst = {card_id: rating for card_id, rating in drill.worst.items() if drill.topics[card_id] == topic}
        ranked = sorted(worst, key=worst.__getitem__)
        easy = topics.names(tx, [card_id for card_id in reversed(ranked) if worst[card_id] >= Rating.GOOD][:2])
        hard = topics.names(tx, [card_id for card_id in ranked if worst[card_id] < Rating.GOOD][:2])
        score = drill_score(worst.values(), practised=not drill.placement)
        dealt = list(drill.topics.values()).count(topic)
        spoken_for = dealt + round(drill.passed_over * dealt / len(drill.topics))
        # A drill that was stopped early, or that follows others, speaks for its own cards alone.
        if len(worst) < spoken_for and (known := before.get(topic)):
            score = topic_score(spoken_for, len(worst), score * len(worst), known.score)
            easy = easy or tuple(name for name in known.easy if name not in hard)
        results[topic] = DrillResult(tx.now, tx.today, score, easy, hard)
    after = topics.topics(tx, touched, results)
    undrilled = levels.count_cards(tx, drill.scope, {*drills.resting(tx), *drill.worst}) if drill.scope else 0
    if drill.scope:
        drills.rest(tx, drill.id, {card_id: 3600 * RESTS_HOURS[rating] for card_id, rating in drill.worst.items()})
    for topic, result in results.items():
        levels.save_result(tx, topic, result)
    drills.delete(tx)
    return DrillEnd(drill, after, _previous(tx, drill), undrilled)


def _previous(tx: Tx, drill: Drill) -> Card | None:
    """Return the card that the bot has just rated by itself."""
    if drill.auto_rated:
        return cards.find(tx, drill.auto_rated.queue[0].card)
    return cards.find(tx, drill.judged[0]) if drill.judged else None


def _without_first(drill: Drill) -> Drill:
    return _next_turn(drill, drill.queue[1:])


def _next_turn(drill: Drill, queue: tuple[Place, ...]) -> Drill:
    return replace(drill, queue=queue, turn=drill.turn + 1, revealed=False, attempt="")
