"""Importing, exporting and erasing."""

from dataclasses import replace

from bot.actions import adding, importing, matching
from bot.errors import UserError
from bot.formats.model import Reading
from bot.model.cards import Scope
from bot.model.conversation import Reply, Screen
from bot.model.incoming import File, Message
from bot.model.jobs import EraseUser, Export, ImportFile, PreviewFile, TidyImport
from bot.model.pending import Erasure, PastedList, SentFile
from bot.store import census, imports, journal, pending
from bot.store.tx import Tx
from bot.views import files as views

_LIST = "List"
_ERASURE_SECONDS = 3600
_FORMAT_NAMES = {"anki": "apkg", "markdown": "md", "revlog": "log", "media": "zip"}


def received(tx: Tx, file: File) -> Screen | Reply:
    if file.too_big:
        return views.too_big(tx.user.id)
    return Reply((views.working("Reading"),), job=PreviewFile(pending.put(tx, SentFile(file.id, file.name))))


def pasted(tx: Tx, reading: Reading) -> Screen:
    found = matching.match(tx, reading.drafts, adding.home_deck(tx))
    pending_id = pending.put(tx, PastedList(tuple(reading.drafts), tuple(reading.problems)))
    return views.preview(importing.report(_LIST, reading.drafts, reading.problems, found), pending_id)


def confirm(tx: Tx, pending_id: int) -> Screen | Reply:
    if pending.find(tx, PastedList, pending_id):
        return _import_list(tx, pending.take(tx, PastedList, pending_id))
    # Under a new id, which the preview's buttons do not know.
    file_id = pending.put(tx, pending.take(tx, SentFile, pending_id))
    return Reply((views.working("Importing"),), job=ImportFile(file_id))


def columns(tx: Tx, pending_id: int) -> Screen:
    return views.columns(pending.get(tx, SentFile, pending_id), pending_id)


def set_columns(tx: Tx, pending_id: int, question: int, answer: int, header: int) -> Reply:
    file = replace(pending.take(tx, SentFile, pending_id), columns=(question, answer, bool(header)), chosen=True)
    return Reply((views.working("Reading"),), job=PreviewFile(pending.put(tx, file)))


def ask_undo(tx: Tx, import_id: int) -> Screen | Reply:
    _require_published(tx, import_id)
    reviewed = imports.reviews_since(tx, import_id)
    return views.confirm_undo(imports.report(tx, import_id), reviewed) if reviewed else undo(tx, import_id)


def undo(tx: Tx, import_id: int) -> Reply:
    _require_published(tx, import_id)
    report = imports.report(tx, import_id)
    importing.undo(tx, import_id)
    return Reply((views.undone(report),), job=TidyImport(import_id))


def export_command(tx: Tx, message: Message) -> Screen | Reply:
    wanted = message.text.plain.strip().lower().removeprefix(".")
    if not wanted:
        return views.exports()
    formats = list(views.EXPORTS)
    if _FORMAT_NAMES.get(wanted, wanted) not in formats:
        raise UserError(f"The formats are {', '.join(formats)}. Plain /export has a button for each.")
    return export(tx, formats.index(_FORMAT_NAMES.get(wanted, wanted)))


def export(tx: Tx, number: int) -> Reply:
    job = Export(list(views.EXPORTS)[number])
    if journal.has_job(tx, job):
        raise pending.Settled("That export is on its way.")
    return Reply((views.working("Exporting", fresh=True),), job=job)


def erase_command(tx: Tx, message: Message) -> Screen:
    return views.confirm_erase(pending.put(tx, Erasure(tx.now)), census.count_matching(tx, Scope()))


def erase(tx: Tx, pending_id: int) -> Screen | Reply:
    if any(journal.has_job(tx, Export(format)) for format in views.EXPORTS):
        raise UserError("Your export is still on its way. Tap again once you have it.")
    if tx.now - pending.take(tx, Erasure, pending_id).asked_at > _ERASURE_SECONDS:
        return erase_command(tx, Message())
    return Reply((views.working("Erasing"),), job=EraseUser())


def _import_list(tx: Tx, pasted: PastedList) -> Screen:
    found = matching.match(tx, pasted.drafts, adding.home_deck(tx))
    import_id = imports.begin(tx)
    for write in importing.writes(found, import_id):
        write(tx)
    report = importing.publish(tx, import_id, importing.report(_LIST, pasted.drafts, pasted.problems, found))
    while imports.tidy_some(tx, import_id):
        pass
    return views.imported(report)


def _require_published(tx: Tx, import_id: int) -> None:
    if imports.state(tx, import_id) != "published":
        raise pending.Settled("That import is already undone.")
