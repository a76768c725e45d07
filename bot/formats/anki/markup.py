"""Sides as the HTML of Anki's fields."""

import re
from html import escape
from itertools import pairwise

from bot.content import cloze, formulas
from bot.content.notes import Media, Side
from bot.content.text import Span, Text

_TAGS = {
    "bold": ("<b>", "</b>"),
    "italic": ("<i>", "</i>"),
    "underline": ("<u>", "</u>"),
    "strikethrough": ("<s>", "</s>"),
    "spoiler": ('<span class="spoiler">', "</span>"),
    "code": ("<code>", "</code>"),
    "pre": ('<pre class="language-{}">', "</pre>"),
    "text_link": ('<a href="{}">', "</a>"),
    "blockquote": ("<blockquote>", "</blockquote>"),
}
_VIDEO = (".mp4", ".webm", ".mov", ".mkv", ".avi", ".wav", ".flac", ".aac")
_CONTROL = re.compile("[\0-\x08\x0b-\x1f\x7f]")
# What Anki would take for its own syntax: sounds, LaTeX, speech, typing and clozes.
_SYNTAX = re.compile(r"\[(?=sound:|latex\]|\$|anki:|type:)|\{(?=\{)", re.IGNORECASE)
_KEPT_SPACE = re.compile(r"(?<![^ \n]) ")
_GAP = "\ud800"  # holds a deletion's place; no stored text can contain it


def field(side: Side) -> str:
    return _with_media(html(side.text), side.media)


def cloze_field(side: Side) -> str:
    text = _with_mathjax(cloze.spelled_out(side.text))
    masked = text.masked()
    gaps = []
    for match in reversed(list(cloze.PATTERN.finditer(text.plain))):
        start, end = match.span()
        own = tuple(span for span in text.spans if not (span.start <= start and end <= span.end))
        in_code = masked[match.start(2)] == "\0"
        answer, _, hint = (match[2], "", "") if in_code else match[2].partition("::")
        hidden = _tagged(Text(text.plain, own)[match.start(2) : match.start(2) + len(answer)])
        parts = (part.replace(":", "&#58;").replace("}", "&#125;") for part in (hidden, _escaped(hint)) if part)
        gaps.append(f"{{{{c{match[1]}::{'::'.join(parts)}}}}}")
        text = text.spliced([(start, end, Text(_GAP))])
    return _with_media(re.sub(_GAP, lambda _: gaps.pop(), _tagged(text)), side.media)


def html(text: Text) -> str:
    return _tagged(_with_mathjax(text))


def _with_media(words: str, media: tuple[Media, ...]) -> str:
    return "<br>".join(filter(None, (words, *map(_reference, media))))


def _reference(media: Media) -> str:
    if media.kind == "photo":
        return f'<img src="{media.name}">'
    if media.kind != "document" or media.name.endswith(_VIDEO):
        return f"[sound:{media.name}]"
    return f'<object data="{media.name}"></object>'


def _with_mathjax(text: Text) -> Text:
    """Anki does not know dollar signs as delimiters."""
    if "$" not in text.plain:
        return text
    for start, end, _ in reversed(list(formulas.locate(text))):
        if text.plain[start] == "$":
            width, opening, closing = (2, r"\[", r"\]") if text.plain[start + 1] == "$" else (1, r"\(", r"\)")
            text = text.spliced([(start, start + width, Text(opening)), (end - width, end, Text(closing))])
    return text


def _tagged(text: Text) -> str:
    """Spans may overlap, and tags may not, so some are closed and opened again."""
    if not text.spans:
        return _escaped(text.plain)
    spans = sorted(text.spans, key=lambda span: (span.start, -span.end))
    cuts = sorted({0, len(text), *(edge for span in spans for edge in (span.start, span.end))})
    pieces: list[str] = []
    opened: list[Span] = []
    for start, end in pairwise(cuts):
        active = [span for span in spans if span.start <= start < span.end]
        while opened != active[: len(opened)]:
            pieces.append(_TAGS[opened.pop().style][1])
        pieces += (_TAGS[span.style][0].format(_escaped(span.detail, quote=True)) for span in active[len(opened) :])
        pieces.append(_escaped(text.plain[start:end], indents=start == 0 or text.plain[start - 1] in " \n"))
        opened = active
    return "".join((*pieces, *(_TAGS[span.style][1] for span in reversed(opened))))


def _escaped(plain: str, quote: bool = False, indents: bool = False) -> str:
    safe = _SYNTAX.sub(lambda sign: f"&#{ord(sign[0])};", escape(_CONTROL.sub("", plain), quote))
    return _KEPT_SPACE.sub(lambda space: "&nbsp;" if space.start() or indents else " ", safe).replace("\n", "<br>")
