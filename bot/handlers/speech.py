"""The 🔊 button."""

from bot.actions import answering, review, speech
from bot.handlers import drill as drill_handlers
from bot.handlers import review as review_handlers
from bot.model.conversation import Reply, Screen
from bot.model.session import Step
from bot.model.speech import Moment
from bot.store.pending import Settled
from bot.store.tx import Tx
from bot.views import speech as views


def play(tx: Tx, round_id: int, turn: int, in_drill: int, revealed: int) -> Screen | Reply:
    """Say the sides that show. A stale button only redraws."""
    round = drill_handlers.current(tx) if in_drill else review.at_turn(tx, round_id, turn)
    card = answering.card_on_show(tx, round) if round and (round.id, round.turn) == (round_id, turn) else None
    if round is None or card is None or round.step is Step.LEECH:
        return drill_handlers.resume(tx) if in_drill else review_handlers.show(review.redraw(tx))
    # The answer counts as shown only if the tapped message had it, since its screen may never have arrived.
    found = speech.of_turn(tx, card, Moment(round_id, turn, bool(in_drill)), bool(revealed) and round.step.shows_answer)
    if found is None:
        raise Settled(views.nothing_to_say())
    return Reply(speech=found)
