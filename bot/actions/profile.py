"""All that a JSON export holds beside the cards."""

import json
from collections.abc import Collection
from dataclasses import dataclass, field, fields, replace
from typing import Annotated, Any

from pydantic import Field, ValidationError

from bot.actions import digests, kept_exams, languages
from bot.content.drafts import PastReview
from bot.errors import UserError, because
from bot.formats import checks
from bot.model.decks import NO_OPTIONS, DeckOptions
from bot.model.drill import DrillResult
from bot.model.exams import KeptExam
from bot.model.standing import Pause
from bot.model.user import Preferences
from bot.parsing.zones import find_zone
from bot.store import codec, collection, decks, levels, plans, reviews, users
from bot.store.tx import Tx
from srs.fsrs import DEFAULT_WEIGHTS
from srs.model import Day
from srs.pacing import Plan

_Name = Annotated[str, Field(min_length=1, max_length=500)]


@dataclass(frozen=True, slots=True)
class Profile:
    preferences: Preferences = field(default_factory=Preferences)
    weights: tuple[float, ...] | None = None
    decks: dict[_Name, bool] = field(default_factory=dict)  # whether each is paused
    home_deck: _Name | None = None
    levels: dict[_Name, DrillResult] = field(default_factory=dict)
    pauses: tuple[Pause, ...] = ()
    plans: dict[Day, tuple[Plan, bool]] = field(default_factory=dict)
    reviews_of_deleted_cards: tuple[PastReview, ...] = ()
    deck_options: dict[_Name, DeckOptions] = field(default_factory=dict)  # of the decks that have any
    exams: dict[_Name, KeptExam] = field(default_factory=dict)  # by deck or #tag


def export(tx: Tx) -> dict[str, Any]:
    home = decks.find(tx, tx.user.deck_id)
    profile = Profile(
        preferences=tx.preferences,
        weights=tx.user.weights,
        decks={deck.name: deck.paused for deck in decks.every(tx)},
        deck_options=deck_options(tx),
        home_deck=home.name if home else None,
        levels=levels.results(tx),
        exams=kept_exams.export(tx),
        pauses=tuple(plans.pauses(tx)),
        plans=plans.since(tx, 0),
        reviews_of_deleted_cards=tuple(collection.reviews_of_deleted_cards(tx)),
    )
    document: dict[str, Any] = json.loads(codec.dump(profile))
    return document


def export_decks(tx: Tx, deck_ids: Collection[int]) -> dict[str, Any]:
    """Return the profile that goes with a part of the collection: these decks' settings, and nothing of the user's."""
    wanted = set(deck_ids)
    chosen = [deck for deck in decks.every(tx) if deck.id in wanted]
    names = {deck.name.casefold() for deck in chosen}
    # The deck from which one has its languages may stay behind.
    options = {deck.name: replace(deck.options, languages=languages.standing_alone(tx, deck, names)) for deck in chosen}
    profile = Profile(
        decks={deck.name: deck.paused for deck in chosen},
        deck_options={name: each for name, each in options.items() if each != NO_OPTIONS},
    )
    document: dict[str, Any] = json.loads(codec.dump(profile))
    return document


def deck_options(tx: Tx) -> dict[str, DeckOptions]:
    return {deck.name: deck.options for deck in decks.every(tx) if deck.options != NO_OPTIONS}


def read(document: dict[str, Any], now: float) -> Profile:
    try:
        profile = codec.load(Profile, json.dumps(document))
    except ValidationError as error:
        raise UserError(because("importing.damaged_profile", fault=checks.reason_for(error))) from error
    zone = profile.preferences.zone
    if zone and find_zone(zone, now) != zone:
        raise UserError(because("importing.unknown_zone", zone=zone[:60]))
    if profile.weights and not _usable(profile.weights):
        raise UserError(because("importing.bad_weights"))
    return profile


def restore(tx: Tx, profile: Profile, import_id: int) -> bool:
    """Whether a setting changed. Those that the user has chosen here stay."""
    mine, default = tx.preferences, Preferences()
    unchosen = (each.name for each in fields(Preferences) if getattr(mine, each.name) == getattr(default, each.name))
    preferences = replace(mine, **{name: getattr(profile.preferences, name) for name in unchosen})
    deck_ids = {name: decks.ensure(tx, name, import_id) for name in profile.decks}
    for name, paused in profile.decks.items():
        decks.set_paused(tx, deck_ids[name], paused)
    own_options = decks.with_options(tx)
    for name, options in profile.deck_options.items():
        if name.casefold() not in own_options:
            decks.set_options(tx, decks.ensure(tx, name, import_id), options)
    users.update(tx, preferences=preferences, weights=profile.weights, deck_id=deck_ids.get(profile.home_deck or ""))
    digests.schedule(tx)
    for topic, result in profile.levels.items():
        levels.save_result(tx, topic, result)
    kept_exams.restore(tx, profile.exams, import_id)
    for pause in profile.pauses:
        # Someone who has just imported a collection is not on a break.
        plans.save_pause(tx, replace(pause, return_day=min(pause.return_day or tx.today, tx.today)))
    for day, (plan, finished) in profile.plans.items():
        if day < tx.today:
            plans.save(tx, day, plan, finished)
    plans.discard_today(tx)
    reviews.append_history(tx, [(None, reviews.columns(each)) for each in profile.reviews_of_deleted_cards], import_id)
    return preferences != mine


def _usable(weights: tuple[float, ...]) -> bool:
    # The last is the forgetting curve's decay, within the range that the optimiser keeps to.
    return (
        len(weights) == len(DEFAULT_WEIGHTS) and all(0 <= each <= 100 for each in weights) and 0.09 < weights[-1] < 0.81
    )
