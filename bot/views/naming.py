"""Asking which deck or tag a typed name means."""

from collections.abc import Sequence

from bot.content import paths
from bot.content.labels import shorten
from bot.content.text import bold
from bot.language.translation import _
from bot.model.conversation import Screen, Verb
from bot.views.layout import button, lines, screen

_LABEL_LENGTH = 36


def which(typed: str, choices: Sequence[tuple[str, int]], more: bool, verb: Verb, *args: int) -> Screen:
    """Each choice is a name, and the id that its button carries before `args`."""
    labels = [path_label(name) for name, _ in choices]
    # Long names can differ only in what their labels leave out.
    numbered = len(set(labels)) < len(labels)
    if numbered:
        labels = [f"{number}. {label}" for number, label in enumerate(labels, 1)]
    return screen(
        bold(_("Which do you mean by “{name}”?", name=shorten(typed, 60))),
        lines(*(f"{number}. {name}" for number, (name, _) in enumerate(choices, 1))) if numbered else None,
        _("There are more. Send a longer part of the name to narrow them down.") if more else None,
        buttons=[button(label, verb, scope_id, *args) for label, (_, scope_id) in zip(labels, choices, strict=True)],
    )


def unknown(typed: str) -> str:
    return _("You have no deck or tag called “{name}”. /decks and /levels list them.", name=shorten(typed, 60))


def path_label(name: str) -> str:
    """Fit a nested name on a button, keeping its end, and the # of a tag."""
    if len(name) <= _LABEL_LENGTH:
        return name
    start, endings = "#…" if name.startswith("#") else "…", [name[len(above) :] for above in paths.ancestors(name)]
    ending = next((ending for ending in endings if len(start + ending) <= _LABEL_LENGTH), None)
    return shorten(start + (ending or endings[-1]) if endings else name, _LABEL_LENGTH)
