"""Cutting text to what one Telegram message holds."""

from bot.content.text import Text

MESSAGE_LENGTH = 4096
CAPTION_LENGTH = 1024
# Telegram drops entities past 100, counting those it finds itself, and refuses about 9,500 bytes of them.
_SPANS = 90
_SPAN_BYTES = 8000


def pages(text: Text, length: int = MESSAGE_LENGTH) -> list[Text]:
    result: list[Text] = []
    while text := text.strip():
        end = _fitting(text, length)
        if end == len(text):
            return [*result, text]
        breaks = (text.plain.rfind(gap, end // 2, end) for gap in ("\n\n", "\n", " "))
        end = next((position + 1 for position in breaks if position > 0), end)
        if page := text[:end].strip():
            result.append(page)
        text = text[end:]
    return result


def _fitting(text: Text, length: int) -> int:
    # Counting UTF-16 units is the stricter reading of the limit.
    end = len(text.plain[:length].encode("utf-16-le")[: 2 * length].decode("utf-16-le", "ignore"))
    size = 0
    for count, span in enumerate(sorted(text.spans, key=lambda span: span.start), 1):
        size += 20 + len(span.detail.encode())
        if span.start > 0 and (count > _SPANS or size > _SPAN_BYTES):
            return min(end, span.start)
    return end
