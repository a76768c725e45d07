"""/find."""

from bot.actions import finding, searching
from bot.content.labels import shorten
from bot.errors import UserError
from bot.model.cards import Scope
from bot.model.conversation import Screen
from bot.model.incoming import Message
from bot.model.searches import BadSearch
from bot.parsing.searches import parse_search
from bot.store import pending
from bot.store.tx import Tx
from bot.views import searching as views
from bot.views.problems.searches import refusal


def search_scope(tx: Tx, text: str) -> Scope:
    try:
        return searching.scope_of(tx, parse_search(text), shorten(text, 80))
    except BadSearch as error:
        raise UserError(refusal(error)) from None


def find(tx: Tx, message: Message) -> Screen:
    return results(tx, pending.put(tx, search_scope(tx, message.text.plain)), 0)


def results(tx: Tx, search_id: int, page: int, without_note: int = 0) -> Screen:
    scope = pending.get(tx, Scope, search_id)
    return views.results(finding.page(tx, scope, page, without_note), search_id, scope, tx.today)
