"""Spaced repetition as pure functions: no I/O, no clock, no global randomness."""

import sys
from importlib import import_module
from typing import Any


class _MovedToBot:
    """Lets a program that imports only `srs` find the rating words, which bot.aliases has under their old paths."""

    def find_spec(self, name: str, path: Any, target: Any = None) -> Any:
        is_moved = name.startswith("srs.rating")
        return import_module("bot.aliases").MovedModules().find_spec(name, path, target) if is_moved else None


sys.meta_path.append(_MovedToBot())
