"""Image occlusion. Anki draws the masks with a script, so here they are drawn into the picture."""

import math
import re
from collections.abc import Callable
from functools import lru_cache
from html import unescape

from PIL import Image, ImageColor, ImageDraw, ImageFont

from bot.errors import because
from bot.formats.anki import pictures
from bot.formats.anki.files import Files
from bot.formats.anki.unusable import Unusable, named

Point = tuple[float, float]
Shape = dict[str, str]

_ASKED, _OTHER, _EDGE = "#ff8e8e", "#ffeba2", "#212121"  # Anki's colours
_SHAPE = re.compile(r'<div class="(cloze[\w-]*)"( [^<>]*data-shape=[^<>]*)>')
_PROPERTY = re.compile(r'data-([\w-]+)="([^"]*)"')
_PICTURE = (
    r"""id=["']?{}["']?[^<>]*>(?:\s*<(?!img|/)[^<>]*>)*\s*(<img\b[^<>]*?\bsrc=("[^"]*"|'[^']*'|[^\s>]+)[^<>]*>)"""
)
_FULL_TURN = 10_000
_MAX_SHAPES = 2_000
_MAX_LABEL_LENGTH = 300


class Masks:
    def __init__(self, files: Files) -> None:
        self._files = files
        # Sibling cards follow each other and share their picture.
        self._picture: Callable[[str], Image.Image] = lru_cache(maxsize=2)(self._load)

    def drawn(self, html: str) -> str:
        """Return the same side, pointing at a picture that has its masks on."""
        if picture := _find("image-occlusion-container", html):
            canvas = pictures.on_white(self._picture(_source(picture)))
            shapes = [{"role": role, **dict(_PROPERTY.findall(rest))} for role, rest in _SHAPE.findall(html)]
            if not 0 < len(shapes) <= _MAX_SHAPES:
                raise Unusable(because("anki_cards.unreadable_masks"))
            _draw_shapes(canvas, shapes)
            return html.replace(picture[1], self._tag(canvas))
        # The add-on Image Occlusion Enhanced lays a drawing of the masks over the picture.
        if (overlay := _find("io-overlay", html)) and (picture := _find("io-original", html)):
            canvas = pictures.on_white(self._picture(_source(picture)))
            masks = self._load(_source(overlay)).resize(canvas.size)
            canvas.paste(masks, mask=masks)
            return html.replace(picture[1], "").replace(overlay[1], self._tag(canvas))
        return html

    def _load(self, source: str) -> Image.Image:
        try:
            return pictures.decoded(self._files.data(source))
        except Unusable as error:
            raise Unusable(because("anki_cards.nothing_to_mask", loss=named(error.reason, source))) from error

    def _tag(self, canvas: Image.Image) -> str:
        return f'<img src="{self._files.add_photo(*pictures.encoded(canvas, lossy=True))}">'


def _find(element_id: str, html: str) -> re.Match[str] | None:
    return re.search(_PICTURE.format(element_id), html) if element_id in html else None


def _source(picture: re.Match[str]) -> str:
    return unescape(picture[2].strip("\"'"))


def _draw_shapes(canvas: Image.Image, shapes: list[Shape]) -> None:
    pen = ImageDraw.Draw(canvas)
    line = max(1, max(canvas.size) // 600)
    # What is asked goes on top of other masks, and labels on top of all.
    for shape in sorted(shapes, key=lambda shape: (shape["shape"] == "text", shape["role"] != "cloze-inactive")):
        try:
            if shape["shape"] == "text":
                _draw_label(canvas, shape)
            elif shape["role"] == "cloze":
                pen.polygon(_outline(shape, canvas.size), _ASKED, _EDGE)
            elif shape["role"] == "cloze-highlight":
                outline = _outline(shape, canvas.size)
                for colour, width in ((_EDGE, 5 * line), (_ASKED, 3 * line)):
                    pen.line([*outline, *outline[:2]], colour, width, joint="curve")
            elif shape.get("occludeInactive") == "1":
                pen.polygon(_outline(shape, canvas.size), _colour(shape, _OTHER), _EDGE)
        except (ValueError, TypeError, OSError) as error:
            raise Unusable(because("anki_cards.unreadable_masks")) from error


def _outline(shape: Shape, size: tuple[int, int]) -> list[Point]:
    """Positions are fractions of the picture, and a shape turns about its top left corner."""
    if shape["shape"] == "rect":
        width, height = _number(shape.get("width")), _number(shape.get("height"))
        points = [(0.0, 0.0), (width, 0.0), (width, height), (0.0, height)]
    elif shape["shape"] == "ellipse":
        rx, ry = _number(shape.get("rx")), _number(shape.get("ry"))
        turns = (step * math.tau / 72 for step in range(72))
        points = [(rx + rx * math.cos(turn), ry + ry * math.sin(turn)) for turn in turns]
    else:
        pairs = (point.split(",") for point in unescape(shape.get("points", "")).split())
        corners = [(_number(x), _number(y)) for x, y in pairs]
        least_x, least_y = min(x for x, _ in corners), min(y for _, y in corners)
        points = [(x - least_x, y - least_y) for x, y in corners]
    return [_placed((x * size[0], y * size[1]), shape, size) for x, y in points]


def _placed(point: Point, shape: Shape, size: tuple[int, int]) -> Point:
    corner = complex(_number(shape.get("left")) * size[0], _number(shape.get("top")) * size[1])
    placed = corner + complex(*point) * complex(math.cos(_angle(shape)), math.sin(_angle(shape)))
    return placed.real, placed.imag


def _draw_label(canvas: Image.Image, shape: Shape) -> None:
    words = unescape(shape.get("text", ""))[:_MAX_LABEL_LENGTH]
    height = (_number(shape.get("font-size")) * canvas.height or 40) * _number(shape.get("scale", "1"))
    font = ImageFont.truetype(pictures.font_file(), min(max(height * 0.9, 6), 400))  # DejaVu is wider than Arial
    _, _, right, bottom = ImageDraw.Draw(canvas).textbbox((0, 0), words, font)
    size = min(int(right) + 6, canvas.width), min(int(bottom) + 6, canvas.height)
    plate = Image.new("RGBA", size, "white")
    ImageDraw.Draw(plate).text((3, 0), words, _colour(shape, "black"), font)
    plate = plate.rotate(-math.degrees(_angle(shape)), Image.Resampling.BICUBIC, expand=True)
    x, y = _placed((size[0] / 2, size[1] / 2), shape, canvas.size)
    canvas.paste(plate, (round(x - plate.width / 2), round(y - plate.height / 2)), plate)


def _angle(shape: Shape) -> float:
    return float(shape.get("angle") or 0) % _FULL_TURN / _FULL_TURN * math.tau


def _number(text: str | None) -> float:
    number = float(text or 0)
    if not abs(number) < 100:
        raise ValueError(text)
    return number


def _colour(shape: Shape, usual: str) -> tuple[int, ...]:
    try:
        return ImageColor.getrgb(shape.get("fill", usual))[:3]
    except ValueError:
        return ImageColor.getrgb(usual)
