"""From a typed part of a name to the decks and tags that it may mean."""

import re
from collections.abc import Callable, Iterable

from bot.content import paths, tags, words
from bot.language import vocabulary
from bot.model.cards import Deck, Scope
from bot.store import census, decks
from bot.store.tx import Tx, one_read

MOST_OFFERED = 12
_SPACING = re.compile(r"[\s_]+")
_Names = dict[str, str]  # each name, with its form for comparing


@one_read
def meanings(tx: Tx, typed: str, whole: bool = False, with_tags: bool = True) -> list[Scope]:
    """List the decks and tags that the text may mean, outermost first: one if it is clear, and none if it is unknown.

    A whole name wins over a deck's last parts, and those over any other part, which does not count with `whole`.
    A leading # means a tag. The list is cut one past MOST_OFFERED.
    """
    typed = paths.tidy(typed)
    wanted = _comparable(typed)
    if not wanted:
        return []
    only_tags = with_tags and typed.startswith("#")
    every = [] if only_tags else decks.every(tx)
    deck_names = {name: _comparable(name) for name in paths.with_ancestors([deck.name for deck in every]).values()}
    found_decks, found_tags = _whole(deck_names, typed, wanted), []
    if len(found_decks) != 1:
        every_tag = sorted(tags.with_ancestors(census.tags(tx))) if with_tags else []
        tag_names = {name: _comparable(name) for name in every_tag}
        # Without a #, a tag's last part counts for no more than any part of a deck's name.
        found_tags = _whole(tag_names, typed.removeprefix("#"), wanted, ("::", "/") if only_tags else ())
        if only_tags and not found_tags and tags.CUT in typed:
            found_tags = tags.cut_from(typed[1:], every_tag)
        if not (found_decks or found_tags or whole):
            found_decks, found_tags = _holding(deck_names, tag_names, wanted)
            # Tags often mirror the decks, and a tag can be asked for by its #.
            if len(found_decks) == 1 and f"::{wanted}" in f"::{deck_names[found_decks[0]]}":
                found_tags = []
        if not (found_decks or found_tags or whole):
            found_decks = _default_decks(deck_names, wanted)
    some_decks = _outermost_first(found_decks)[: MOST_OFFERED + 1]
    scopes = [deck_scope(name, every) for name in some_decks]
    scopes += [Scope(f"#{tag}", tags=(tag,)) for tag in _outermost_first(found_tags)[: MOST_OFFERED + 1]]
    return scopes[: MOST_OFFERED + 1]


def deck_scope(name: str, every: Iterable[Deck]) -> Scope:
    """Return the scope of a deck and all those inside it. The deck itself may only be implied by their names."""
    return Scope(name, tuple(deck.id for deck in every if paths.is_within(deck.name, name)))


def _comparable(name: str) -> str:
    """Drop what nobody would think to type: case, accents, # signs at the start of a part, and underscores."""
    folded = _SPACING.sub(" ", words.fold(name)).strip().lstrip("#").replace("::#", "::")
    return folded or name.strip("#")


def _whole(names: _Names, typed: str, wanted: str, separators: Iterable[str] = (paths.SEPARATOR,)) -> list[str]:
    key, endings = typed.casefold(), tuple(separator + wanted for separator in separators)
    return (
        [name for name in names if name.casefold() == key]
        or [name for name, form in names.items() if form == wanted]
        or [name for name, form in names.items() if form.endswith(endings)]
    )


def _holding(deck_names: _Names, tag_names: _Names, wanted: str) -> tuple[list[str], list[str]]:
    """Find the names that hold the text, or failing that each of its words."""
    for pieces in ([wanted], wanted.replace(paths.SEPARATOR, " ").split()):

        def holds(form: str, pieces: list[str] = pieces) -> bool:
            return bool(pieces) and all(piece in form for piece in pieces)

        found = _without_children(deck_names, holds, paths.parent), _without_children(tag_names, holds, tags.parent)
        if any(found):
            break
    return found


def _default_decks(names: _Names, wanted: str) -> list[str]:
    """Find the default deck by its name in another language, since it keeps the one that it was made with."""
    forms = {_comparable(vocabulary.load(language)["decks"]["default"]) for language in vocabulary.understood()}
    return [name for name, form in names.items() if form in forms] if wanted in forms else []


def _without_children(names: _Names, holds: Callable[[str], bool], parent: Callable[[str], str]) -> list[str]:
    """A name that matches speaks for those nested under it, which hold the same text."""
    found = {name.casefold(): name for name, form in names.items() if holds(form)}
    return [name for key, name in found.items() if parent(key) not in found]


def _outermost_first(names: list[str]) -> list[str]:
    return sorted(names, key=lambda name: (name.count(paths.SEPARATOR), name.casefold()))
