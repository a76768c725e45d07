"""Importing a file or a pasted list."""

from dataclasses import replace
from functools import partial

from bot.actions import adding, importing, offers, pasting
from bot.content.directions import is_reversible
from bot.errors import UserError, because
from bot.formats.judging import judge
from bot.formats.model import Reading
from bot.handlers import room
from bot.model.conversation import Asked, Reply, Screen
from bot.model.imports import Offer
from bot.model.incoming import File, Message
from bot.model.jobs import ImportFile, PreviewFile, TidyImports
from bot.model.pending import PastedList, SentFile
from bot.store import imports, pending
from bot.store.tx import Tx
from bot.views import doubts
from bot.views import files as views
from bot.views.general import working
from bot.views.layout import ask

_RECENT_SECONDS = 900


def received(tx: Tx, file: File) -> Screen | Reply:
    if file.too_big:
        return views.too_big(tx.user.id)
    return Reply((working(views.reading()),), job=PreviewFile(pending.put(tx, SentFile(file.id, file.name))))


def pasted(tx: Tx, reading: Reading, earlier_id: int | None = None) -> Screen:
    report, pending_id = pasting.add(tx, reading, earlier_id)
    reversible = any(is_reversible(draft.content) for draft in reading.drafts)
    shown = views.preview(replace(report, table=reading.table), pending_id, reversible=reversible)
    if doubt := judge(reading):
        shown = doubts.above_list(doubt, shown)
    return replace(shown, prompt=ask(Asked.LIST_REST, pending_id))


def list_rest_arrived(tx: Tx, message: Message, pending_id: int) -> Screen | None:
    more = pasting.read(tx, message.text) if message.continues else None
    return None if more is None else pasted(tx, more, pending_id)


def confirm(tx: Tx, pending_id: int, update: int = 0) -> Screen | Reply:
    if pending.find(tx, PastedList, pending_id):
        pasted_list = pending.take(tx, PastedList, pending_id)
        if not (parts := pasting.hand_over(tx, pasted_list)):
            return _import_list(tx, pasted_list, bool(update))
        file = SentFile("", adding.home_deck(tx), pasted=parts)
    else:
        file = pending.take(tx, SentFile, pending_id)
    file = replace(file, choices=replace(file.choices, update=bool(update)))
    # Under a new id, which the preview's buttons do not know.
    return Reply((working(views.importing()),), job=ImportFile(pending.put(tx, file)))


def take_offer(tx: Tx, import_id: int, offer: int) -> Reply:
    _require_published(tx, import_id)
    report = offers.take(tx, import_id, Offer(offer))
    return Reply((views.imported(report),), job=TidyImports() if offer == Offer.SUSPEND_MISSING else None)


def ask_undo(tx: Tx, import_id: int) -> Screen | Reply:
    _require_published(tx, import_id)
    reviewed = imports.reviews_since(tx, import_id)
    if reviewed or imports.is_disturbed(tx, import_id) or imports.latest(tx, "published", _RECENT_SECONDS) != import_id:
        return views.confirm_undo(importing.remaining(tx, import_id), reviewed)
    return undo(tx, import_id)


def undo(tx: Tx, import_id: int) -> Reply:
    _require_published(tx, import_id)
    report = importing.remaining(tx, import_id)
    report = replace(report, settings=importing.undo(tx, import_id))
    return Reply((views.undone(report),), job=TidyImports())


def _import_list(tx: Tx, pasted: PastedList, update: bool) -> Screen:
    report = pasting.import_now(tx, pasted, partial(room.take, tx), update)
    if report is None:
        raise UserError(because("importing.still_running"))
    return views.imported(report)


def _require_published(tx: Tx, import_id: int) -> None:
    if imports.state(tx, import_id) != "published":
        raise pending.Settled(because("importing.already_undone"))
