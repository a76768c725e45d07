"""Recording a review that was done elsewhere."""

from bot.actions import editing, finding, rating
from bot.errors import UserError
from bot.model.cards import Card
from bot.model.conversation import Screen
from bot.model.incoming import Message
from bot.model.pending import OutsideReview
from bot.parsing.reports import Report, parse_possible, parse_rate, parse_sentence, parse_unrated
from bot.store import pending, reviews
from bot.store.tx import Tx
from bot.views import outside as views
from srs.model import Rating


def command(tx: Tx, message: Message) -> Screen:
    report = parse_rate(message.text.plain)
    if report is None:
        raise UserError(views.usage())
    return reported(tx, report)


def reported(tx: Tx, report: Report) -> Screen:
    found, certain = finding.cards_named(tx, report.name)
    if not found:
        raise UserError(views.no_such_card(report.name))
    if certain:
        return _record(tx, found[0], report.rating)
    return views.candidates(report.name, report.rating, found, pending.put(tx, OutsideReview(report.rating)))


def in_words(tx: Tx, message: Message) -> Screen | None:
    """Record the review that a message tells of, if it does."""
    if message.forwarded:
        return None
    if report := report_in(tx, message.text.plain):
        return reported(tx, report)
    if (name := parse_unrated(message.text.plain)) and finding.cards_named(tx, name)[1]:
        return views.no_rating(name)
    return None


def report_in(tx: Tx, text: str) -> Report | None:
    if report := parse_sentence(text):
        return report
    report = parse_possible(text)
    return report if report and finding.cards_named(tx, report.name)[1] else None


def chosen(tx: Tx, pending_id: int, card_id: int) -> Screen:
    return _record(tx, editing.require(tx, card_id), pending.take(tx, OutsideReview, pending_id).rating)


def undo(tx: Tx, card_id: int, review_id: int) -> Screen:
    latest = reviews.latest_undoable(tx, card_id)
    if latest is None or latest.id != review_id:
        raise pending.Settled(views.already_undone())
    rating.take_back(tx, latest)
    return views.undone(editing.require(tx, card_id), latest.rating)


def _record(tx: Tx, card: Card, given: Rating) -> Screen:
    rated, review_id = rating.apply(tx, card, given, session=None)
    return views.recorded(editing.require(tx, card.id), rated, review_id, tx.today)
