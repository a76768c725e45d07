"""/share, and opening a link that it gave."""

from dataclasses import replace

from bot.actions import decks
from bot.content import paths
from bot.errors import UserError
from bot.formats import anki
from bot.handlers import naming
from bot.model.conversation import Reply, Screen, Verb
from bot.model.incoming import Message
from bot.model.jobs import Export, PreviewFile
from bot.model.pending import SentFile
from bot.store import census, journal, pending, shares
from bot.store.tx import Tx
from bot.views import general
from bot.views import sharing as views


def command(tx: Tx, message: Message) -> Screen | Reply:
    typed = message.text.plain.strip()
    if not typed:
        return listing(tx, 0)
    found = naming.deck_or_question(tx, typed, Verb.SHARE)
    return share(tx, found) if isinstance(found, int) else found


def listing(tx: Tx, page: int) -> Screen:
    return views.listing([(link.deck, link.deck_id) for link in shares.every(tx)], page)


def share(tx: Tx, deck_id: int) -> Screen | Reply:
    """Show the deck's link, which is made if it has none, and send its cards-only file."""
    scope = naming.chosen(tx, -deck_id)
    if not (cards := census.count_matching(tx, scope)):
        raise UserError(views.nothing_in(scope.name))
    shown = _link(tx, shares.ensure(tx, deck_id), cards)
    job = Export("apkg" if anki.is_installed() else "zip", scope, cards_only=True)
    if journal.has_job(tx, job):
        return shown
    return Reply((shown, general.working(views.making_file(), fresh=True)), job=job)


def show_link(tx: Tx, deck_id: int) -> Screen:
    cards = census.count_matching(tx, naming.chosen(tx, -deck_id))
    link = shares.of_deck(tx, deck_id)
    return _link(tx, link, cards) if link else views.stopped(decks.require(tx, deck_id).name, deck_id)


def stop(tx: Tx, link_id: int, deck_id: int) -> Screen:
    """End the link that the button was shown with. A newer link of the same deck goes on."""
    name = decks.require(tx, deck_id).name
    if not shares.revoke(tx, link_id) and shares.of_deck(tx, deck_id):
        raise pending.Settled(views.already_stopped())
    return views.stopped(name, deck_id)


def start(tx: Tx, message: Message) -> Screen | Reply:
    """Answer /start, which Telegram also sends when someone opens a deck's link."""
    token, needs_zone = message.text.plain.strip(), not tx.preferences.zone
    if not token.startswith(shares.PREFIX):
        return general.welcome(needs_zone)
    link = shares.by_token(tx.connection, token)
    if link is None:
        raise UserError(views.dead_link())
    if link.owner_id == tx.user.id:
        return views.own_link(show_link(tx, link.deck_id))
    job = PreviewFile(pending.put(tx, SentFile("", paths.leaf(link.deck), share=token)))
    reading = general.working(views.reading_deck())
    return Reply((views.greeting(), replace(reading, fresh=True)) if needs_zone else (reading,), job=job)


def _link(tx: Tx, link: shares.Link, cards: int) -> Screen:
    address = f"https://t.me/{tx.host.bot_name}?start={link.token}"
    return views.link(link.deck, cards, address, tx.host.is_open, link.id, link.deck_id)
