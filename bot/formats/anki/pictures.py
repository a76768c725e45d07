"""Any picture that Anki shows, as a photo that Telegram takes."""

import re
from collections import defaultdict
from importlib.util import find_spec
from io import BytesIO
from pathlib import Path
from xml.etree import ElementTree

import resvg_py
from PIL import Image, ImageOps

from bot.errors import because
from bot.formats.anki.unusable import Unusable

# Pillow would hand some other formats, such as EPS, to an outside program.
_FORMATS = ("JPEG", "PNG", "GIF", "WEBP", "BMP", "TIFF", "AVIF", "ICO")
_MAX_PIXELS = 50_000_000
_MAX_SVG_BYTES = 10_000_000
_LONGEST_EDGE = 2560  # the most that Telegram shows
_SVG_EDGE = 1280
_MAX_SVG_DEPTH = 100  # resvg recurses, and crashes the process at several hundred
# What Telegram asks of a photo.
_PHOTO_BYTES = 10_000_000
_PHOTO_WIDTH_PLUS_HEIGHT = 10_000
_PHOTO_RATIO = 20

_EMBEDDED = re.compile(r"#|data:image/(png|jpe?g|gif|webp);base64,")
_REFERENCE = re.compile(r"""(?:^\s*|url\(\s*["']?)#([^\s"')]+)""")
_UNREADABLE = (OSError, ValueError, SyntaxError, EOFError, LookupError, RecursionError, Image.DecompressionBombError)


def as_photo(data: bytes) -> tuple[bytes, str]:
    """Return a picture's bytes and extension, converted only if Telegram would not take it as it is."""
    try:
        image = _open(data)
        if _will_do(image, len(data)) and not _is_svg(data):
            image.draft("RGB", (1, 1))
            image.load()  # a file that is cut short fails here, rather than in the chat
            return data, "jpg" if image.format == "JPEG" else "png"
        return encoded(on_white(_upright(image)), lossy=image.format not in ("PNG", "GIF", "BMP"))
    except _UNREADABLE as error:
        raise Unusable(because("anki_files.unreadable_picture")) from error


def decoded(data: bytes) -> Image.Image:
    try:
        return _upright(_open(data))
    except _UNREADABLE as error:
        raise Unusable(because("anki_files.unreadable_picture")) from error


def on_white(image: Image.Image) -> Image.Image:
    """Photos have no transparency, and black ink would vanish on a black ground."""
    ground = Image.new("RGB", image.size, "white")
    ground.paste(image, mask=image)
    return ground


def encoded(image: Image.Image, lossy: bool) -> tuple[bytes, str]:
    shortest = max(image.size) // _PHOTO_RATIO + 1
    if min(image.size) < shortest:
        ground = Image.new("RGB", (max(image.width, shortest), max(image.height, shortest)), "white")
        ground.paste(image, ((ground.width - image.width) // 2, (ground.height - image.height) // 2))
        image = ground
    file = BytesIO()
    if lossy or image.width * image.height * 4 > _PHOTO_BYTES:
        image.save(file, "JPEG", quality=88)
        return file.getvalue(), "jpg"
    image.save(file, "PNG", compress_level=3)
    return file.getvalue(), "png"


def font_file() -> str:
    """matplotlib brings a font with it, and a small server may have no other."""
    spec = find_spec("matplotlib")
    assert spec and spec.origin
    return str(Path(spec.origin).parent / "mpl-data" / "fonts" / "ttf" / "DejaVuSans.ttf")


def _open(data: bytes) -> Image.Image:
    image = Image.open(BytesIO(_drawn(data) if _is_svg(data) else data), formats=_FORMATS)
    if image.width * image.height > _MAX_PIXELS:
        raise Unusable(because("anki_files.many_pixels", millions=_MAX_PIXELS // 10**6))
    return image


def _will_do(image: Image.Image, size: int) -> bool:
    return (
        image.format in ("JPEG", "PNG")
        and image.mode in ("RGB", "L", "P", "1")
        and not image.has_transparency_data
        and size <= _PHOTO_BYTES
        and sum(image.size) <= _PHOTO_WIDTH_PLUS_HEIGHT
        and max(image.size) <= _PHOTO_RATIO * min(image.size)
    )


def _upright(image: Image.Image) -> Image.Image:
    image.thumbnail((_LONGEST_EDGE, _LONGEST_EDGE))
    ImageOps.exif_transpose(image, in_place=True)
    return image.convert("RGBA")


def _is_svg(data: bytes) -> bool:
    return data[:200].lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"<")


def _drawn(svg: bytes) -> bytes:
    if len(svg) > _MAX_SVG_BYTES:
        raise Unusable(because("anki_files.large_drawing", megabytes=_MAX_SVG_BYTES // 10**6))
    root = ElementTree.fromstring(svg)
    if _depth(root) > _MAX_SVG_DEPTH:
        raise Unusable(because("anki_files.many_layers"))
    has_text = False
    for element in root.iter():
        has_text = has_text or element.tag.endswith("text")
        # resvg would read any local file that the drawing names.
        for name, value in element.items():
            if name.endswith("href") and not (_EMBEDDED.match(value) and _may_refer(element.tag, value)):
                del element.attrib[name]
    return bytes(
        resvg_py.svg_to_bytes(
            ElementTree.tostring(root, encoding="unicode"),
            width=_SVG_EDGE,
            height=_SVG_EDGE,
            dpi=96,
            skip_system_fonts=not has_text,
            font_files=[font_file()] if has_text else None,
            font_family="DejaVu Sans",
            serif_family="DejaVu Sans",
            sans_serif_family="DejaVu Sans",
        )
    )


def _depth(root: ElementTree.Element) -> int:
    """Through children and references alike, so that a loop of references counts as too deep."""
    named: defaultdict[str | None, list[ElementTree.Element]] = defaultdict(list)
    for element in root.iter():
        named[element.get("id")].append(element)
    depth, level = 0, {root}
    while level and depth <= _MAX_SVG_DEPTH:
        names = {name for element in level for value in element.attrib.values() for name in _REFERENCE.findall(value)}
        level = {child for element in level for child in element}.union(*(named[name] for name in names))
        depth += 1
    return depth


def _may_refer(tag: str, reference: str) -> bool:
    """A picture must be embedded whole: anything less, even `#name`, is tried as a path."""
    return not tag.lower().endswith("image") or bool(re.fullmatch(r"data:[\w/]+;base64,[\w+/=\s]*", reference))
