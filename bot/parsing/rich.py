"""Rich messages, which is how pasted lists and tables can arrive, as formatted text."""

from collections.abc import Mapping
from typing import Any

from bot.content.scripts import lowered, raised
from bot.content.text import Style, Text, join, styled

_MAX_DEPTH = 64  # Telegram allows 16 levels of blocks
_STYLES: dict[str, Style] = {
    "bold": "bold",
    "heading": "bold",
    "marked": "bold",
    "italic": "italic",
    "underline": "underline",
    "strikethrough": "strikethrough",
    "spoiler": "spoiler",
    "code": "code",
    "pre": "pre",
    "url": "text_link",
    "blockquote": "blockquote",
    "expandable_blockquote": "blockquote",
    "pullquote": "blockquote",
}
_DETAIL_FIELDS = {"pre": "language", "url": "url"}
_INLINE_FIELDS = ("summary", "text", "alternative_text", "button")
_BLOCK_FIELDS = ("blocks", "items", "buttons")


def flatten(rich_message: Mapping[str, Any]) -> Text:
    """Bullets and item numbers are dropped, so that each line can be read as a card."""
    return _node(rich_message, 0, inline=False).strip()


def _node(node: object, depth: int, inline: bool) -> Text:
    if isinstance(node, str):
        return Text(node)
    if depth > _MAX_DEPTH:
        return Text()
    if isinstance(node, list):
        return join(filter(None, (_node(part, depth + 1, inline) for part in node)), "" if inline else "\n")
    if not isinstance(node, Mapping):
        return Text()
    if isinstance(source := node.get("expression"), str):
        return Text(rf"\({source}\)" if inline else rf"\[{source}\]")
    parts = [
        *(_node(node.get(field), depth + 1, inline=True) for field in _INLINE_FIELDS),
        *(_node(node.get(field), depth + 1, inline=False) for field in _BLOCK_FIELDS),
        *(_row(row, depth + 1) for row in _listed(node.get("cells"))),
        *(_node(node.get(field), depth + 1, inline=True) for field in ("caption", "credit")),
    ]
    return _formatted(join(filter(None, parts), "\n"), node)


def _formatted(text: Text, node: Mapping[str, Any]) -> Text:
    kind = node.get("type")
    if kind in ("superscript", "subscript") and text:
        mark, small = ("^", raised(text.plain)) if kind == "superscript" else ("_", lowered(text.plain))
        return Text(small) if small else mark + (text if len(text) == 1 else "(" + text + ")")
    if not isinstance(kind, str) or kind not in _STYLES:
        return text
    detail = node.get(_DETAIL_FIELDS.get(kind, ""))
    detail = detail if isinstance(detail, str) else ""
    return text if kind == "url" and not detail else styled(_STYLES[kind], text, detail)


def _row(row: object, depth: int) -> Text:
    cells = [_node(cell, depth, inline=True).strip() for cell in _listed(row)]
    return join((Text(cell.plain.replace("\n", " "), cell.spans) for cell in cells), " | ") if any(cells) else Text()


def _listed(value: object) -> list[object]:
    return value if isinstance(value, list) else []
