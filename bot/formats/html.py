"""HTML, as Anki's editor and web pages write it, to a side that reads well on a phone."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache
from html import unescape
from urllib.parse import quote

import nh3

from bot.content.notes import Media, Side
from bot.content.scripts import lowered, raised
from bot.content.text import Style, Text
from bot.formats.layout import Layout, Mark

# Parsing is quadratic in the depth of nesting. Past this many tags, only the words are kept.
_MAX_TAGS = 20_000

_STYLES: dict[str, Style] = {
    **dict.fromkeys(("b", "strong", "mark", "th", "dt", "summary", "h1", "h2", "h3", "h4", "h5", "h6"), "bold"),
    **dict.fromkeys(("i", "em", "cite", "dfn", "var"), "italic"),
    **dict.fromkeys(("u", "ins"), "underline"),
    **dict.fromkeys(("s", "strike", "del"), "strikethrough"),
    **dict.fromkeys(("code", "kbd", "samp", "tt"), "code"),
    "pre": "pre",
    "blockquote": "blockquote",
    "details": "spoiler",
}
_CSS_STYLES: dict[Style, re.Pattern[str]] = {
    "bold": re.compile(r"font-weight:(bold|[6-9]00)"),
    "italic": re.compile(r"font-style:(italic|oblique)"),
    "underline": re.compile(r"text-decoration(-line)?:underline"),
    "strikethrough": re.compile(r"text-decoration(-line)?:line-through"),
}
_LINE_BREAKS = {
    **dict.fromkeys(("div", "li", "ul", "ol", "tr", "dl", "dt", "dd", "pre", "blockquote", "center", "caption"), 1),
    **dict.fromkeys(("section", "article", "header", "footer", "main", "aside", "figure", "figcaption"), 1),
    **dict.fromkeys(("details", "summary"), 1),
    **dict.fromkeys(("p", "hr", "table", "h1", "h2", "h3", "h4", "h5", "h6"), 2),
}
_AROUND = {"rt": "()", "q": "“”"}
_EMPTY = {"br", "hr", "img", "source"}
_OTHER = {"a", "span", "font", "td", "sup", "sub", "audio", "video", "object"}
_UNSEEN = {"script", "style", "title", "template", "rp", "button", "select", "textarea", "noscript", "iframe"}
_SMALL_LETTERS = {"sup": ("^", raised), "sub": ("_", lowered)}

# nh3 writes balanced, lower-case tags with quoted attributes, which is why patterns are enough to read them.
_TOKEN = re.compile(r'<(/?)(\w+)((?: [\w-]+="[^"]*")*)>|([^<]+)')
_ATTRIBUTE = re.compile(r'([\w-]+)="([^"]*)"')
_ANY_TAG = re.compile(r"<[a-zA-Z/!][^<>]*>")
_UNPRINTABLE = re.compile("[\0-\x08\x0b\x0e-\x1f\x7f\ud800-\udfff\ufeff]")
_WEB_ADDRESS = re.compile(r"https?://([\w-]+\.)+[\w-]+(:\d{1,5})?([/?#].{0,2000})?", re.IGNORECASE)
_LANGUAGE = re.compile(r"\blang(?:uage)?-([\w+#-]{1,30})")


def side_from_html(
    html: str, *, media: Callable[[str], Media | None] | None = None, hidden: frozenset[str] = frozenset()
) -> Side:
    """`media` finds the file behind a `src`; without it, pictures are left out.

    `hidden` holds the `.class` and `#id` selectors that a style sheet hides.
    """
    html = _UNPRINTABLE.sub("", html)
    if html.count("<") > _MAX_TAGS:
        html = _ANY_TAG.sub(" ", html).replace("<", "&lt;")
    if "<" not in html:
        layout = Layout()
        layout.words(unescape(html), ())
        return Side(_printable(layout.text()))
    clean = _cleaner().clean(html)
    # When all is hidden, a script was meant to uncover it.
    return _Walk(clean, media, hidden).side() or _Walk(clean, media, None).side()


@cache
def _cleaner() -> nh3.Cleaner:
    return nh3.Cleaner(
        tags={*_STYLES, *_LINE_BREAKS, *_AROUND, *_EMPTY, *_OTHER},
        clean_content_tags=_UNSEEN,
        attributes={"*": {"class", "id", "style", "hidden", "href", "src", "data", "start"}},
        url_schemes={"http", "https", "data", "file"},
        link_rel=None,
    )


def _printable(text: Text) -> Text:
    """Character references can spell control characters too."""
    return replace(text, plain=_UNPRINTABLE.sub(" ", text.plain)) if _UNPRINTABLE.search(text.plain) else text


@dataclass(slots=True)
class _Element:
    tag: str
    marks: tuple[Mark, ...] = ()
    verbatim: bool = False
    children: int = 0  # the number of a list's latest item, or of a row's cells


class _Walk:
    def __init__(self, clean: str, find: Callable[[str], Media | None] | None, hidden: frozenset[str] | None) -> None:
        self._tokens: Iterator[list[str]] = iter(_TOKEN.findall(clean))
        self._find = find
        self._hidden = hidden
        self._layout = Layout()
        self._media: dict[Media, None] = {}
        self._open = [_Element("")]
        self._lists: list[_Element] = []

    def side(self) -> Side:
        for closing, tag, attributes, words in self._tokens:
            if words:
                inside = self._open[-1]
                write = self._layout.verbatim if inside.verbatim else self._layout.words
                write(unescape(words), inside.marks)
            elif not closing:
                self._start(tag, {name: unescape(value) for name, value in _ATTRIBUTE.findall(attributes)})
            elif len(self._open) > 1:
                self._end()
        return Side(_printable(self._layout.text()), tuple(self._media))

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        parent = self._open[-1]
        css = attributes.get("style", "").lower().replace(" ", "")
        is_hint = "hint" in attributes.get("class", "")
        concealed = bool(attributes) and self._conceals(attributes, css)
        if concealed and not is_hint:
            self._contents(tag)
            return
        if tag in _SMALL_LETTERS:
            self._layout.words(_small(tag, self._contents(tag)), parent.marks)
            return
        if tag == "a" and is_hint:  # the link that opens one of Anki's hints
            self._layout.words(f" {self._contents(tag).strip()}:", parent.marks)
            return
        source = attributes.get("data" if tag == "object" else "src")
        if self._find and source and (found := self._find(source)):
            self._media[found] = None
        self._lay_out(tag, parent)
        if tag not in _EMPTY:
            verbatim = parent.verbatim or tag == "pre" or "white-space:pre" in css
            self._open.append(_Element(tag, _marks(parent.marks, tag, attributes, css, concealed), verbatim))
        if tag in ("ul", "ol"):
            first = attributes.get("start", "")
            self._open[-1].children = int(first) - 1 if first.isdecimal() and len(first) < 7 else 0
            self._lists.append(self._open[-1])

    def _lay_out(self, tag: str, parent: _Element) -> None:
        if tag == "br":
            self._layout.new_line()
        elif tag in _LINE_BREAKS:
            self._layout.block(1 if self._lists else _LINE_BREAKS[tag])
        elif tag in _AROUND:
            self._layout.words(_AROUND[tag][0], parent.marks)
        elif tag in ("td", "th"):
            parent.children += 1
            if parent.children > 1:
                self._layout.next_cell()
        if tag == "tr":
            self._layout.fresh_row()
        elif tag == "li":
            owner = self._lists[-1] if self._lists else _Element("ul")
            owner.children += 1
            indent = "   " * min(len(self._lists) - 1, 6)
            self._layout.bullet(indent + (f"{owner.children}. " if owner.tag == "ol" else "• "))

    def _end(self) -> None:
        element = self._open.pop()
        if element.tag in ("ul", "ol"):
            self._lists.pop()
        if element.tag in ("li", "tr"):
            self._layout.fresh_row()
        if element.tag in _LINE_BREAKS:
            self._layout.block(1 if self._lists else _LINE_BREAKS[element.tag])
        elif element.tag in _AROUND:
            self._layout.words(_AROUND[element.tag][1], element.marks)

    def _conceals(self, attributes: dict[str, str], css: str) -> bool:
        if self._hidden is None:
            return False
        if "display:none" in css or "visibility:hidden" in css or "hidden" in attributes:
            return True
        selectors = (f"#{attributes.get('id')}", *(f".{name}" for name in attributes.get("class", "").split()))
        return "display:" not in css and not self._hidden.isdisjoint(selectors)

    def _contents(self, tag: str) -> str:
        """Pass over the element that has just opened, and give its words."""
        depth, found = 1, []
        for closing, inner, _, words in () if tag in _EMPTY else self._tokens:
            found.append(words)
            if inner == tag:
                depth += -1 if closing else 1
                if not depth:
                    break
                found.append("" if closing or tag not in _SMALL_LETTERS else _SMALL_LETTERS[tag][0])
        return unescape("".join(found))


def _marks(outer: tuple[Mark, ...], tag: str, attributes: dict[str, str], css: str, hint: bool) -> tuple[Mark, ...]:
    marks = dict(outer)
    if tag in _STYLES:
        marks.setdefault(_STYLES[tag], "")
    if tag == "summary":
        marks.pop("spoiler", None)
    if css:
        marks.update((style, "") for style, pattern in _CSS_STYLES.items() if pattern.search(css))
        if "font-weight:normal" in css or "font-weight:400" in css:
            marks.pop("bold", None)
    classes = attributes.get("class", "")
    if "cloze" in classes.split():
        marks["bold"] = ""
    if hint or "spoiler" in classes:
        marks["spoiler"] = ""
    if "pre" in marks and (language := _LANGUAGE.search(classes)):
        marks["pre"] = language[1]
    if tag == "a" and _WEB_ADDRESS.fullmatch(address := attributes.get("href", "").strip()):
        marks["text_link"] = re.sub(r"\s", lambda space: quote(space[0]), address)
    return tuple(marks.items())


def _small(tag: str, words: str) -> str:
    sign, in_unicode = _SMALL_LETTERS[tag]
    core = words.strip()
    is_ending = tag == "sup" and core in ("st", "nd", "rd", "th", "er", "ème", "®", "™", "°")
    if not core or is_ending or core.startswith("["):  # the last is a footnote's number
        return words
    return words.replace(core, in_unicode(core.replace("–", "-")) or sign + (core if len(core) == 1 else f"({core})"))
