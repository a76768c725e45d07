"""The paths that modules and functions had in an earlier release, under which they can still be imported."""

import sys
from collections.abc import Callable, Sequence
from functools import partial
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import spec_from_loader
from types import ModuleType
from typing import Any

MOVED = {
    "bot.formats.anki_text": "bot.formats.tables.anki_text",
    "bot.formats.card_file": "bot.formats.markdown.card_file",
    "bot.formats.card_file_extras": "bot.formats.markdown.card_file_comment",
    "bot.formats.card_file_write": "bot.formats.markdown.write",
    "bot.formats.csv_write": "bot.formats.tables.write",
    "bot.formats.delimited": "bot.formats.tables.delimited",
    "bot.formats.details": "bot.formats.export_extras",
    "bot.formats.export_read": "bot.formats.json.files",
    "bot.formats.harvest": "bot.formats.collecting",
    "bot.formats.headers": "bot.formats.tables.headers",
    "bot.formats.html_layout": "bot.formats.html.text_builder",
    "bot.formats.html_tags": "bot.formats.html.tags",
    "bot.formats.json_entries": "bot.formats.json.entries",
    "bot.formats.json_read": "bot.formats.json.cards",
    "bot.formats.json_stream": "bot.formats.json.stream",
    "bot.formats.json_write": "bot.formats.json.write",
    "bot.formats.layout": "bot.formats.tables.columns",
    "bot.formats.memory_server": "bot.formats.json.memory_server",
    "bot.formats.notes": "bot.formats.markdown.notes",
    "bot.formats.notes_folder": "bot.formats.markdown.notes_folder",
    "bot.formats.spreadsheet": "bot.formats.tables.spreadsheet",
    "bot.formats.states": "bot.formats.schedules",
    "bot.formats.table": "bot.formats.tables.rows",
    "bot.formats.workbook": "bot.formats.tables.workbook",
    "bot.jobs.worker": "bot.offline.worker",
    "srs.rating_tokens": "bot.parsing.rating_tokens",
    "srs.rating_words": "bot.parsing.rating_words",
    "srs.ratings": "bot.parsing.ratings",
}

# Names that have left a module which still exists: their new "module:name", or a function with their old arguments.
MOVED_NAMES: dict[str, dict[str, str | Callable[..., Any]]] = {
    "bot.actions.drilling": {"judge": lambda tx, drill, guess: _find("bot.actions.answering:judge")(tx, drill, guess)},
    "bot.actions.figures": {
        "deck_counts": lambda tx: [
            _find("bot.actions.deck_tree:counted")(tx, deck.name) for deck in _find("bot.store.decks:every")(tx)
        ]
    },
    "bot.actions.review": {
        "judge": lambda tx, session, guess: _find("bot.actions.answering:judge")(tx, session, guess),
        "rate": lambda tx, session, given: _find("bot.actions.answering:rate")(tx, session, given),
    },
    "bot.views.cards": {
        "choose_deck": lambda card, origin, decks, page: _find("bot.views.cards:move")(
            card, origin, _flat_level(decks, page)
        ),
        "deck_label": "bot.views.deck_lists:deck_label",
        "results": lambda page, search_id, query, today: _find("bot.views.searching:results")(
            page, search_id, _find("bot.model.cards:Scope")(query), today
        ),
        "FIND_HELP": "bot.views.searching:FIND_HELP",
    },
    "bot.handlers.cards": {
        "find": "bot.handlers.searching:find",
        "results": "bot.handlers.searching:results",
        "search_scope": "bot.handlers.searching:search_scope",
    },
    "bot.store.levels": {"count_notes": "bot.store.levels:count_cards"},
    "bot.formats.anki.files": {"label": "bot.formats.anki.unusable:label"},
    "bot.handlers.drill": {
        "judge": lambda tx, drill_id, turn, guess: _answer("judge", "drill", tx, drill_id, turn, guess),
        "rate": lambda tx, drill_id, turn, rating: _answer("rate", "drill", tx, drill_id, turn, rating),
        "reveal": lambda tx, drill_id, turn: _answer("reveal", "drill", tx, drill_id, turn),
        "typed": lambda tx, message: _answer("typed", "drill", tx, message),
        "unshowable": lambda tx, drill_id, turn: _answer("unshowable", "drill", tx, drill_id, turn),
    },
    "bot.handlers.files": {
        "columns": "bot.handlers.columns:columns",
        "set_columns": "bot.handlers.columns:set_columns",
    },
    "bot.views.files": {"columns": "bot.views.columns:sides"},
    "bot.formats.tables.rows": {
        "guarded": "bot.formats.tables.exported:guarded",
        "unguarded": "bot.formats.tables.exported:unguarded",
    },
    "bot.handlers.review": {
        "judge": lambda tx, session_id, turn, guess: _answer("judge", "review", tx, session_id, turn, guess),
        "rate": lambda tx, session_id, turn, rating: _answer("rate", "review", tx, session_id, turn, rating),
        "reveal": lambda tx, session_id, turn: _answer("reveal", "review", tx, session_id, turn),
        "typed": lambda tx, message: _answer("typed", "review", tx, message),
        "unshowable": lambda tx, session_id, turn: _answer("unshowable", "review", tx, session_id, turn),
    },
}


def _find(place: str) -> Any:
    module, _, name = place.partition(":")
    return getattr(import_module(module), name)


def _answer(handler: str, asked: str, *args: Any) -> Any:
    return _find(f"bot.handlers.answering:{handler}")(asked, *args)


def _flat_level(decks: Sequence[Any], page: int) -> Any:
    counts = [_find("bot.model.stats:DeckCount")(deck, 0, 0, 0) for deck in decks]
    return _find("bot.model.stats:DeckLevel")(None, counts, page)


def _moved_name(module: str, name: str) -> Any:
    if name not in MOVED_NAMES[module]:
        raise AttributeError(f"module {module!r} has no attribute {name!r}")
    moved = MOVED_NAMES[module][name]
    return _find(moved) if isinstance(moved, str) else moved


class _WithMovedNames(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        vars(module)["__getattr__"] = partial(_moved_name, module.__name__)


class MovedModules:
    """An import hook that answers an old path with the very module that now has its place."""

    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        if name in MOVED_NAMES and (spec := PathFinder.find_spec(name, path)) and spec.origin:
            spec.loader = _WithMovedNames(name, spec.origin)
            return spec
        loader: Any = self
        return spec_from_loader(name, loader) if name in MOVED else None

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = import_module(MOVED[module.__name__])
