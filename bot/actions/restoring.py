"""Restoring the profile that comes with an import, in such a way that Undo can take it back."""

from dataclasses import dataclass, fields, replace

from bot.actions import kept_exams, preferences, profile
from bot.actions.profile import Profile
from bot.model.decks import NO_OPTIONS
from bot.model.user import Preferences
from bot.store import codec, decks, imports, levels, plans, users
from bot.store.tx import Tx


@dataclass(frozen=True, slots=True)
class _Restored:
    before: Profile
    after: Profile
    home_deck_id: int | None = None  # where the file chose it


def restore(tx: Tx, brought: Profile, import_id: int) -> bool:
    """Restore the profile of a published import, and return whether a setting changed."""
    before, own_home = _snapshot(tx), decks.find(tx, tx.user.deck_id)
    trimmed = {name.strip() or name: paused for name, paused in brought.decks.items()}  # as the cards' decks are
    options = {name.strip() or name: each for name, each in brought.deck_options.items()}
    if tx.user.next_digest_at or tx.preferences != Preferences():
        # They have been chatting in some language, which a file that may be someone else's must not change.
        brought = replace(brought, preferences=replace(brought.preferences, language=None))
    changed = profile.restore(tx, replace(brought, decks=trimmed, deck_options=options), import_id)
    if own_home:
        users.update(tx, deck_id=own_home.id)
    restored = _Restored(before, _snapshot(tx), None if own_home else tx.user.deck_id)
    imports.set_restored(tx, import_id, codec.dump(restored))
    return changed


def restore_new_decks(tx: Tx, brought: Profile, import_id: int) -> None:
    """In a collection that is in use, restore the settings of only those decks that the import made."""
    for name, options in brought.deck_options.items():
        if decks.imports_within(tx, name) == {import_id}:
            decks.set_options(tx, decks.ensure(tx, name, import_id), options)


def take_back(tx: Tx, import_id: int) -> bool:
    """Revert what the import's profile changed and the user has not changed since. Return whether a setting did."""
    stored = imports.restored(tx, import_id)
    if stored is None:
        return False
    restored = codec.load(_Restored, stored)
    before, after, now = restored.before, restored.after, _snapshot(tx)
    settings = {
        name: getattr(before.preferences, name)
        for name in (each.name for each in fields(Preferences))
        if getattr(now.preferences, name) == getattr(after.preferences, name) != getattr(before.preferences, name)
    }
    preferences.change(tx, **settings)
    # Weights that were fitted since were fitted to the file's history.
    users.update(tx, weights=before.weights, fitted_reviews=0)
    if tx.user.deck_id == restored.home_deck_id:
        users.update(tx, deck_id=None)
    for deck in decks.every(tx):
        if deck.paused == after.decks.get(deck.name) != before.decks.get(deck.name, False):
            decks.set_paused(tx, deck.id, not deck.paused)
        if deck.options == after.deck_options.get(deck.name) and deck.name not in before.deck_options:
            decks.set_options(tx, deck.id, NO_OPTIONS)
    for topic, result in after.levels.items():
        if result == now.levels.get(topic) != before.levels.get(topic):
            levels.forget(tx, topic)
            if topic in before.levels:
                levels.save_result(tx, topic, before.levels[topic])
    kept_exams.take_back(tx, after.exams.keys() - before.exams.keys())
    pauses = {pause.first_day for pause in set(after.pauses) & set(now.pauses) - set(before.pauses)}
    imports.forget_days(tx, of_plans=after.plans.keys() - before.plans.keys(), of_pauses=pauses)
    for pause in before.pauses:
        if pause.first_day in pauses:
            plans.save_pause(tx, pause)
    plans.discard_today(tx)
    return bool(settings)


def _snapshot(tx: Tx) -> Profile:
    """Leave out the history of deleted cards, which is hidden with the import's other rows."""
    return Profile(
        preferences=tx.preferences,
        weights=tx.user.weights,
        decks={deck.name: deck.paused for deck in decks.every(tx)},
        deck_options=profile.deck_options(tx),
        levels=levels.results(tx),
        exams=kept_exams.export(tx),
        pauses=tuple(plans.pauses(tx)),
        plans=plans.since(tx, 0),
    )
