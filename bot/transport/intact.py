"""Rewriting text so that it reaches the screen with as little lost as Telegram allows."""

import re
import unicodedata
from collections.abc import Callable
from urllib.parse import urlsplit

from bot.content.text import Span, Text

# Telegram deletes these, or makes a space of them. Each is replaced with the nearest one that it keeps.
_STAND_INS = {
    "\t": "    ",
    "\v": "\n",
    "\f": "\n",
    "\r": "\n",
    "\u2028": "\n",
    "\u2029": "\n",
    "\u202a": "\u2066",  # text directions: an embedding becomes an isolate
    "\u202b": "\u2067",
    "\u202c": "\u2069",
    "\u030a": "\u0366",  # a ring above, on a letter that has no composed form
    "\u0333": "\u0347",  # a double line below
    "\u033f": "\u0305",  # a double line above
}
_TABLE = str.maketrans(_STAND_INS)
_AT_RISK = re.compile(f"[^\\W\\d_][\u0300-\u036f]{{0,4}}\u030a|(?!\r\n)[{''.join(_STAND_INS)}]")
_CHANGED = re.compile(f"[{''.join(_STAND_INS)}]")  # much quicker to look for
_HOST = re.compile(r"[\w-]+(\.[\w-]+)+\.?|[0-9a-f]*:[0-9a-f:.]+")


def intact(text: Text) -> Text:
    """Return the text without the characters that Telegram deletes, or the links that it refuses."""
    at_risk = _AT_RISK.finditer(text.plain) if _CHANGED.search(text.plain) else ()
    edits = [(*match.span(), Text(_stand_in(match))) for match in at_risk]
    return _without_links(text.spliced(edits) if edits else text, lambda link: not _is_accepted(link.detail))


def intact_label(label: str) -> str:
    return _AT_RISK.sub(_stand_in, label) if _CHANGED.search(label) else label


def plainer(text: Text, refusal: str) -> Text:
    """Give up the least formatting that may have caused the refusal: the link that it names, all links, or all."""
    for rest in (
        _without_links(text, lambda link: f"'{link.detail.lower()}'" in refusal.lower()),
        _without_links(text, lambda link: True),
    ):
        if rest != text:
            return rest
    return Text(text.plain)


def _stand_in(match: re.Match[str]) -> str:
    return unicodedata.normalize("NFC", match[0]).translate(_TABLE)


def _without_links(text: Text, doomed: Callable[[Span], bool]) -> Text:
    return Text(text.plain, tuple(span for span in text.spans if span.style != "text_link" or not doomed(span)))


def _is_accepted(address: str) -> bool:
    if address.lower().startswith(("tg:", "ton:")):
        return True
    try:
        url = urlsplit(address if "://" in address else f"http://{address}")
        return url.scheme in ("http", "https") and url.port != 0 and bool(_HOST.fullmatch(url.hostname or ""))
    except ValueError:
        return False
