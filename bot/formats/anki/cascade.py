"""A side's HTML as a tree of elements, and the look that the style sheet gives each of them."""

import re
from collections.abc import Iterator
from functools import lru_cache
from html import unescape
from typing import Any
from xml.etree.ElementTree import Element

import nh3
from cssselect2 import ElementWrapper

from bot.errors import because
from bot.formats.anki import hiding, style_sheets
from bot.formats.anki.hiding import Look
from bot.formats.anki.style_sheets import Declaration, Rule, Sheet
from bot.formats.anki.unusable import Unusable
from bot.formats.html.sides import MAX_TAGS, printable
from bot.formats.html.tags import KNOWN, UNSEEN

VOID = frozenset({"br", "hr", "img", "source", "input", "wbr", "col", "area", "track", "embed", "link", "meta"})

_MAX_DEPTH = 200
_MAX_STEPS = 200_000  # elements that the selectors may look at for one side
_MAX_STYLES = 20_000
_TOO_INTRICATE = because("anki_cards.too_intricate")
_CONTROLS = {"button", "input", "label"}
_UNSEEN = UNSEEN - _CONTROLS
_TAG = re.compile(r"(<[^<>]+>)")
_OWN_STYLE = re.compile(r"""\s(?:style|color)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))""")
_NAME = re.compile(r"<([a-zA-Z][\w-]*)")
_ATTRIBUTE = re.compile(r' ([^\s=]+)="([^"]*)"')


class Node(Element):
    """An element. Its text and tail are still escaped. It has no link to its parent, so a tree holds no cycle."""

    __slots__ = ("source",)
    source: str


class Style:
    """The look of an element. Elements with the same tag and ancestors share one, on every card of a template."""

    __slots__ = ("at_night", "at_rest", "inner", "on_answer", "on_question", "touched")

    def __init__(self, at_rest: Look, touched: Look) -> None:
        self.at_rest, self.touched = at_rest, touched
        # Whether its own words can be read. An answer shows whatever a touch would.
        self.on_question = not (at_rest.invisible or at_rest.tiny or at_rest.veiled)
        self.at_night = not (at_rest.invisible or at_rest.tiny or at_rest._replace(ground="").veiled)
        self.on_answer = not all(look.invisible or look.tiny for look in (at_rest, touched))
        self.inner: dict[object, Style] = {}


class Cascade:
    """A style sheet, with what it has been found to mean for one template's cards so far."""

    def __init__(self, sheet: Sheet, template: str) -> None:
        self.sheet = sheet
        self._own_styles = {"".join(quoted) for quoted in _OWN_STYLE.findall(template)}
        self.cleaner = nh3.Cleaner(
            tags={*KNOWN, *_CONTROLS, "tbody", "thead", "ruby", *_NAME.findall(template.lower())} - _UNSEEN,
            clean_content_tags=_UNSEEN,
            attributes={},
            generic_attribute_prefixes={""},
            url_schemes={"http", "https", "data", "file", "javascript"},  # the last tells a link that is a button
            link_rel=None,
        )
        self.outside = Style(Look(), Look())
        self.rules: dict[str, tuple[list[Rule], list[Rule]]] = {}  # by tag: all candidates, and those about neighbours
        self.size = 0

    def look(self, node: Node, outer: Look, rules: list[Rule]) -> Look:
        """Work out an element's look from the rules that match it, the weakest first."""
        style = node.get("style", "")
        own = style_sheets.inline(style) if style else ()
        declarations: list[Declaration] = [("display", "none", False)] if "hidden" in node.attrib else []
        declarations += [each for rule in rules for each in rule.declarations]
        if node.tag == "font" and "color" in node.attrib:
            own = (("color", node.attrib["color"], False), *own)
        declared = {name: value for name, value, _ in sorted((*declarations, *own), key=lambda each: each[2])}
        if node.tag in ("html", "body") or node.get("id") == "qa":  # if these are hidden, it is only while loading
            return Look(ground=hiding.look(declared, outer).ground)
        found = hiding.look(declared, outer)
        # Text pasted in night mode is white, and is not meant to be hidden.
        is_pasted = any(name in ("color", "background") for name, _, _ in own) and (
            (style or node.get("color")) not in self._own_styles
        )
        return found._replace(ink="") if is_pasted and not hiding.look(declared, Look(ground="")).veiled else found


class Page:
    """One side of one card, inside the elements that Anki's phone apps put around it."""

    def __init__(self, html: str, cascade: Cascade, ordinal: int) -> None:
        if len(html) > MAX_TAGS and html.count("<") > MAX_TAGS:
            raise Unusable(_TOO_INTRICATE)
        if cascade.size > _MAX_STYLES:
            cascade.outside.inner.clear()
            cascade.rules.clear()
            cascade.size = 0
        self._cascade = cascade
        self.outside = cascade.outside
        self.nodes: dict[Node, Node] = {}  # each with its parent, in order
        self._wrappers: dict[Element, Any] = {}
        frame = f'<html class="mobile android"><body class="card card{ordinal + 1}"><div id="qa">'
        self.root = self._tree(frame + cascade.cleaner.clean(printable(html)))

    def style(self, node: Node, outer: Style) -> Style:
        """Find an element's style, given its parent's."""
        cascade = self._cascade
        key: object = node.source
        if (known := cascade.rules.get(node.source)) is None:
            candidates = cascade.sheet.candidates(node.tag, node.attrib)
            known = cascade.rules[node.source] = candidates, [rule for rule in candidates if rule.needs_neighbours]
            cascade.size += len(node.source) // 100
        if known[1]:
            place = self._wrapper(node)
            key = (key, *[(rule.at_rest(place), rule.touched(place)) for rule in known[1]])
        if style := outer.inner.get(key):
            return style
        place = self._wrapper(node) if known[0] else None
        at_rest = cascade.look(node, outer.at_rest, [rule for rule in known[0] if rule.at_rest(place)])
        touched = cascade.look(node, outer.touched, [rule for rule in known[0] if rule.touched(place)])
        cascade.size += 1
        return outer.inner.setdefault(key, Style(at_rest, touched))

    def _tree(self, html: str) -> Node:
        top = Node("top")
        opened, parents, parts = [top], self.nodes, _TAG.split(html)
        for source, words in zip(parts[1::2], parts[2::2], strict=True):
            if source[1] == "/":
                if len(opened) > 4:
                    opened.pop().tail = words
                continue
            name, attributes = _remembered(source) if len(source) < 2000 else _read(source)
            node = Node(name, attributes)
            node.source = source
            parents[node] = opened[-1]
            opened[-1].append(node)
            if name in VOID:
                node.tail = words
            else:
                node.text = words
                opened.append(node)
                if len(opened) > _MAX_DEPTH:
                    raise Unusable(_TOO_INTRICATE)
        return next(children(top))

    def _wrapper(self, node: Node) -> Any:
        if node is self.root and not self._wrappers:
            self._wrappers[node] = _Place.from_html_root(node)
        elif node not in self._wrappers:
            siblings = self._wrapper(self.nodes[node]).iter_children()
            self._wrappers.update((place.etree_element, place) for place in siblings)
        return self._wrappers[node]


class _Place(ElementWrapper):  # type: ignore[misc]
    """An element as selectors see it. It counts their steps, since a short selector can take years."""

    def __init__(self, element: Element, parent: Any, *others: Any, **named: Any) -> None:
        super().__init__(element, parent, *others, **named)
        self.steps: list[int] = parent.steps if parent else [0]
        self._step()

    @property
    def ancestors(self) -> Iterator[Any]:
        place = self
        while place := place.parent:
            self._step()
            yield place

    @property
    def previous_siblings(self) -> Iterator[Any]:
        place = self
        while place := place.previous:
            self._step()
            yield place

    def _step(self) -> None:
        self.steps[0] += 1
        if self.steps[0] > _MAX_STEPS:
            raise Unusable(_TOO_INTRICATE)


def children(node: Node) -> Iterator[Node]:
    return iter(node)  # type: ignore[arg-type]


def _read(source: str) -> tuple[str, dict[str, str]]:
    return source[1:-1].partition(" ")[0], {name: unescape(value) for name, value in _ATTRIBUTE.findall(source)}


_remembered = lru_cache(maxsize=4096)(_read)
