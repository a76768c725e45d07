"""Reading someone else's shared deck, as if it were a file."""

import shutil
from collections.abc import Iterator
from pathlib import Path

from bot.actions import languages, naming
from bot.content import cards_only, paths
from bot.content.allowance import Allowance
from bot.content.drafts import Draft, Problem
from bot.content.languages import UNKNOWN, Languages
from bot.errors import UserError, because
from bot.formats.model import Reading
from bot.offline.account import Desk
from bot.store import collection, decks, note_types, shares, users
from bot.store.connection import transaction
from bot.store.tx import Tx
from bot.views import sharing as views

FORMAT = "Shared deck"


def read(desk: Desk, token: str, media: Path, room: Allowance) -> Reading:
    """Read the cards that a link gives at this moment, and copy their files into `media`."""
    account = desk.account
    with transaction(desk.connection, write=False):
        link = shares.by_token(desk.connection, token)
        owner = link and users.find(desk.connection, link.owner_id, account.now, account.host)
        if not (link and owner):
            raise UserError(views.dead_link())
        drafts = list(_drafts(owner, link.deck))
        spoken = _languages(owner, link.deck)
        keys = dict.fromkeys(draft.content.anki.note_type for draft in drafts if draft.content.anki)
        types = tuple(filter(None, (note_types.find(owner, key) for key in keys)))
    if not drafts:
        raise UserError(views.empty_link())
    names = {item.name for draft in drafts for item in draft.content.media}
    names.update(item.name for each in types for item in each.files.values())
    lost = _copy(sorted(names), account.home.media(link.owner_id), media, room)
    problems = [Problem.of(FORMAT, because("importing.lost_shared_media", files=lost), 0)] if lost else []
    return Reading(FORMAT, drafts, problems, note_types=types, share=f"share:{link.deck_id}", languages=spoken)


def _drafts(owner: Tx, deck: str) -> Iterator[Draft]:
    notes = collection.drafts(owner, naming.deck_scope(deck, decks.every(owner)))
    return filter(None, (cards_only.stripped(draft, deck) for draft in notes))


def _languages(owner: Tx, deck: str) -> dict[str, Languages]:
    names = (deck, *(each.name for each in decks.every(owner) if paths.is_within(each.name, deck)))
    found = {cards_only.without_parents(name, deck): languages.of_deck(owner, name) for name in names}
    return {name: pair for name, pair in found.items() if pair != UNKNOWN}


def _copy(names: list[str], source: Path, target: Path, room: Allowance) -> int:
    """Copy the files once it is known that they all fit, and return how many the owner no longer has."""
    sizes = {name: (source / name).stat().st_size for name in names if (source / name).is_file()}
    wanted = [name for name, size in sizes.items() if room.take_file(name, size)]
    target.mkdir(mode=0o700, exist_ok=True)
    for name in wanted:
        shutil.copyfile(source / name, target / name)
    return len(names) - len(sizes)
