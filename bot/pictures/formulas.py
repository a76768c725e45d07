"""A side's formulas as one picture. It takes CPU time, so call it off the event loop."""

import logging
import re
import textwrap
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from io import BytesIO
from typing import Any
from xml.etree import ElementTree

from PIL import Image, ImageDraw, ImageFont

from bot.pictures import latex

log = logging.getLogger(__name__)

# In pixels. A phone shows the picture about 300 points wide, whatever its size.
_FONT_SIZE = 56
_TEXT_SIZE = 36
_MARGIN = 40
_GUTTER = 170  # the margin and the number
_MIN_WIDTH = 900
_MAX_WIDTH = 1280
_ROOM = _MAX_WIDTH - _GUTTER - _MARGIN
_MAX_HEIGHT = 10_000 - _MAX_WIDTH  # Telegram limits the sum
_MAX_RATIO = 4  # Telegram takes 20, but crops the preview of a thin picture
_MIN_SCALE = 0.3
_MAX_LAYOUT_STEPS = 4000  # about two seconds
_MAX_PIECES = 100
_SOURCE_COLUMNS = 46
_SOURCE_LINES = 12


def draw(formulas: Sequence[str], first: int = 1) -> bytes:
    rows = [_row(number, source) for number, source in enumerate(formulas, first)]
    picture = _stacked(rows, gap=0)
    picture.thumbnail((_MAX_WIDTH, _MAX_HEIGHT))
    width = max(picture.width, _MIN_WIDTH)
    page = Image.new("L", (width, max(picture.height + _MARGIN // 2, width // _MAX_RATIO)), "white")
    page.paste(picture, (0, (page.height - picture.height) // 2))
    page.thumbnail((_MAX_WIDTH, _MAX_HEIGHT))
    output = BytesIO()
    page.save(output, "PNG")
    return output.getvalue()


def _row(number: int, source: str) -> Image.Image:
    try:
        body = _typeset(source)
    except Exception as error:  # ziamath and latex2mathml raise anything at all on LaTeX that they do not know
        log.debug("A formula is shown as source: %s", type(error).__name__)
        body = _written(latex.without_definitions(source))
    row = Image.new("L", (_GUTTER + body.width + _MARGIN, max(body.height, _FONT_SIZE) + 2 * _MARGIN), "white")
    row.paste(body, (_GUTTER, (row.height - body.height) // 2))
    ImageDraw.Draw(row).text((_MARGIN, row.height // 2), f"⟦{number}⟧", fill=96, font=_font(), anchor="lm")
    return row


def _typeset(source: str) -> Image.Image:
    written = latex.lines(latex.prepared(source))
    if sum(map(len, written)) > _MAX_PIECES:
        raise ValueError("too long")
    lines = [line for pieces in written for line in _wrapped(pieces)]
    if not lines or sum(line.getsize()[1] for line in lines) > _MAX_HEIGHT / 3:
        raise ValueError("empty, or too tall")
    return _stacked([_rasterised(line) for line in lines], gap=_FONT_SIZE // 3)


def _wrapped(pieces: list[str]) -> list[Any]:
    whole = _laid_out("".join(pieces))
    if whole.getsize()[0] <= _ROOM * 1.2 or len(pieces) == 1:
        return [whole]
    lines, used = [""], 0.0
    for piece in pieces:
        width = _laid_out("{}" + piece).getsize()[0]
        if lines[-1] and used + width > _ROOM:
            lines.append("{}")  # the empty group keeps a leading sign binary
            used = 0
        lines[-1] += piece
        used += width
    return [_laid_out(line) for line in lines]


def _laid_out(formula: str) -> Any:
    from ziamath.tex import tex2mml
    from ziamath.zmath import Latex

    mathml = ElementTree.fromstring(tex2mml(re.sub(r"\\tag\{.*\}", "", formula)))
    # An unknown command comes out as its own name, which would pass for mathematics.
    if any(re.match(r"\\[A-Za-z]", element.text or "") for element in mathml.iter()):
        raise ValueError("unknown command")
    if _layout_steps(mathml) > _MAX_LAYOUT_STEPS:
        raise ValueError("nested too deeply")
    return Latex(formula, size=_FONT_SIZE, margin=4)


def _layout_steps(element: ElementTree.Element) -> int:
    """ziamath lays out each row twice, so its time doubles with every level: 18 nested fractions take minutes."""
    return 1 + sum(map(_layout_steps, element)) * (2 if element.tag.endswith(("mrow", "mtd", "mstyle")) else 1)


def _rasterised(math: Any) -> Image.Image:
    import resvg_py

    svg = math.svgxml()
    scale = min(1.0, _ROOM / float(svg.get("width")))
    if scale < _MIN_SCALE or float(svg.get("height")) > _MAX_HEIGHT:
        raise ValueError("too big to read")
    png = resvg_py.svg_to_bytes(svg_string=math.svg(), background="white", zoom=scale, skip_system_fonts=True)
    return Image.open(BytesIO(png)).convert("L")


def _written(source: str) -> Image.Image:
    shown = " ".join(source[: _SOURCE_COLUMNS * (_SOURCE_LINES + 1)].split())
    text = textwrap.fill(shown, _SOURCE_COLUMNS, max_lines=_SOURCE_LINES, placeholder=" …")
    _, _, width, height = ImageDraw.Draw(Image.new("L", (1, 1))).multiline_textbbox((0, 0), text, _font(), spacing=10)
    picture = Image.new("L", (int(width) + 1, int(height) + 1), "white")
    ImageDraw.Draw(picture).multiline_text((0, 0), text, fill=0, font=_font(), spacing=10)
    picture.thumbnail((_ROOM, _MAX_HEIGHT))
    return picture


def _stacked(pictures: Sequence[Image.Image], gap: int) -> Image.Image:
    width = max((picture.width for picture in pictures), default=1)
    stack = Image.new("L", (width, max(1, sum(picture.height + gap for picture in pictures) - gap)), "white")
    top = 0
    for picture in pictures:
        stack.paste(picture, (0, top))
        top += picture.height + gap
    return stack


@cache
def _font() -> ImageFont.FreeTypeFont:
    # It comes with ziamath, so the host needs no fonts.
    return ImageFont.truetype(BytesIO(files("ziafont.fonts").joinpath("DejaVuSans.ttf").read_bytes()), _TEXT_SIZE)
