"""Cards that were shown for saving, and then passed over for another."""

from bot.content.drafts import Draft
from bot.handlers import adding
from bot.model.conversation import Asked, Prompt, Reply, Screen, Verb
from bot.model.pending import Unsaved
from bot.store import pending
from bot.store.tx import Tx
from bot.views import adding as views

_MOST_EARLIER = 9  # each card that is saved gets a message of its own


def mentioned(tx: Tx, before: Prompt | None, shown: Screen | Reply) -> Screen | Reply:
    """Where one preview follows another, say what is still unsaved and offer to save it all."""
    if not (isinstance(shown, Screen) and shown.prompt and before):
        return shown
    if not (before.asked is shown.prompt.asked is Asked.DRAFT_REST):
        return shown
    earlier = _drafts(tx, _offered(tx, before)[-_MOST_EARLIER:])
    if not earlier:
        return shown
    pending_id = pending.put(tx, Unsaved((*earlier, shown.prompt.args[0])))
    return views.with_unsaved(shown, list(earlier.values()), pending_id)


def save_all(tx: Tx, pending_id: int) -> Reply:
    drafts = _drafts(tx, pending.take(tx, Unsaved, pending_id).draft_ids)
    if not drafts:
        raise pending.Settled
    return Reply(tuple(adding.save_each(tx, [pending.take(tx, Draft, draft_id) for draft_id in drafts])))


def _offered(tx: Tx, preview: Prompt) -> tuple[int, ...]:
    for verb, _, number in (data.partition(":") for data in preview.buttons.values()):
        if verb == Verb.SAVE_ALL and (unsaved := pending.find(tx, Unsaved, int(number))):
            return unsaved.draft_ids
    return preview.args[:1]


def _drafts(tx: Tx, draft_ids: tuple[int, ...]) -> dict[int, Draft]:
    return {each: draft for each in draft_ids if (draft := pending.find(tx, Draft, each))}
