"""/export and /deleteme."""

from bot.actions.naming import meanings
from bot.errors import UserError
from bot.handlers import naming
from bot.model.cards import Scope
from bot.model.conversation import Reply, Screen, Verb
from bot.model.incoming import Message
from bot.model.jobs import EraseUser, Export
from bot.model.pending import Erasure
from bot.store import census, journal, notes, pending, reviews, shares
from bot.store.tx import Tx
from bot.views import leaving as views
from bot.views.files import nothing_to_export
from bot.views.general import working

_ERASURE_SECONDS = 3600
_ASK = -1  # in place of a format's number
_FORMAT_NAMES = {"anki": "apkg", "markdown": "md", "revlog": "log", "media": "zip"}


def export_command(tx: Tx, message: Message) -> Screen | Reply:
    name, number = _name_and_format(tx, message.text.plain.split())
    found = meanings(tx, name) if name else [Scope()]
    if not found:
        raise UserError(views.not_a_format_or_name(name))
    if len(found) > 1:
        return naming.which(tx, name, found, Verb.EXPORT_SCOPE, number)
    return export_scope(tx, naming.remembered(tx, found[0]), number)


def export_scope(tx: Tx, scope_id: int, number: int = _ASK) -> Screen | Reply:
    """Export a deck, a tag or a search, first asking for the format unless its `number` is given."""
    if number != _ASK:
        return export(tx, number, scope_id)
    scope = naming.chosen(tx, scope_id)
    return views.exports(scope.name, scope_id, census.count_matching(tx, scope) if scope_id else 0)


def export(tx: Tx, number: int, scope_id: int = 0) -> Reply:
    job = Export(list(views.EXPORTS)[number], naming.chosen(tx, scope_id))
    if scope_id and not census.count_matching(tx, job.scope):
        raise UserError(views.nothing_in(job.scope.name))
    # The history of deleted cards is still the user's to take, in the formats that hold it.
    if not (notes.exist(tx) or (job.format in ("json", "zip") and reviews.first_day(tx))):
        raise UserError(nothing_to_export())
    if journal.has_job(tx, job):
        raise pending.Settled(views.already_exporting())
    return Reply((working(views.exporting(), fresh=True),), job=job)


def erase_command(tx: Tx, message: Message) -> Screen:
    return views.confirm_erase(pending.put(tx, Erasure(tx.now)), census.count_matching(tx, Scope()))


def erase(tx: Tx, pending_id: int) -> Screen | Reply:
    if journal.has_job_of_kind(tx, Export):
        raise UserError(views.export_comes_first())
    if abs(tx.now - pending.take(tx, Erasure, pending_id).asked_at) > _ERASURE_SECONDS:
        return erase_command(tx, Message())
    shares.revoke_all(tx)  # at once, since erasing takes a while
    return Reply((working(views.erasing()),), job=EraseUser())


def _name_and_format(tx: Tx, words: list[str]) -> tuple[str, int]:
    """Take a format off either end of the words, unless they are a whole name, such as "Travel log"."""
    formats = list(views.EXPORTS)
    if words and not (len(words) > 1 and meanings(tx, " ".join(words), whole=True)):
        for word, rest in ((words[-1], words[:-1]), (words[0], words[1:])):
            wanted = word.lower().removeprefix(".")
            if (wanted := _FORMAT_NAMES.get(wanted, wanted)) in formats:
                return " ".join(rest), formats.index(wanted)
    return " ".join(words), _ASK
