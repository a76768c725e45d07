"""Draws phone.png from a conversation with the real handlers. Run it with .venv/bin/python."""

import asyncio
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from matplotlib.font_manager import FontProperties, findfont
from PIL import Image, ImageDraw, ImageFont

from bot.app import open_app
from bot.config import Settings
from bot.local.api import BotApi
from bot.local.chat import Chat
from bot.local.history import Message
from bot.local.request import LocalRequest

WIDTH, MARGIN, PADDING, LINE, BUTTON = 780, 20, 22, 40, 72
BUBBLE = 640
COLOURS = {"red": "#d9534f", "blue": "#3a8ee0", "green": "#3fa45b", None: "#7d93a8"}


async def converse(folder: str) -> list[Message]:
    api = BotApi()
    settings = Settings(
        _env_file=None, telegram_bot_token=api.token, data_dir=folder, allowed_users="1", webhook_url=None
    )

    async def settle() -> None:
        await api.confirmed()
        await app.idle()

    async with open_app(settings, LocalRequest(api), time.time, timers=False) as app:
        chat = Chat(api, 1, settle)
        for text in ("/add capital of Peru | Lima", "/add capital of Australia | Canberra"):
            await chat.say(text)
        earlier = len(chat.messages) - 2
        await chat.say("/review")
        await chat.tap("Show answer")
        await chat.say("got it")
        await chat.say("canberra")
        return chat.messages[earlier:]


def font(bold: bool = False, italic: bool = False, size: int = 28) -> ImageFont.FreeTypeFont:
    wanted = FontProperties(
        family="DejaVu Sans", style="oblique" if italic else "normal", weight="bold" if bold else "normal"
    )
    return ImageFont.truetype(findfont(wanted), size)


def lay_out(message: Message) -> list[tuple[float, int, str, ImageFont.FreeTypeFont]]:
    """Each word's place in its bubble. The conversation has no emoji, so UTF-16 offsets are string offsets."""
    placed, x, row, offset = [], 0.0, 0, 0
    for line in message.text.split("\n"):
        for word in line.split(" "):
            styles = {each.type for each in message.entities if each.offset <= offset < each.offset + each.length}
            face = font("bold" in styles, "italic" in styles)
            if x and x + face.getlength(word) > BUBBLE - 2 * PADDING:
                x, row = 0.0, row + 1
            placed.append((x, row, word, face))
            x, offset = x + face.getlength(word + " "), offset + len(word) + 1
        x, row = 0.0, row + 1
    return placed


def draw(messages: list[Message]) -> Image.Image:
    image = Image.new("RGB", (WIDTH, 4000), "#d5e0ea")
    pen = ImageDraw.Draw(image)
    pen.rectangle((0, 0, WIDTH, 90), "#3f6f99")
    pen.text((WIDTH / 2, 45), "recallbot · a rendering, not a screenshot", "white", font(bold=True), anchor="mm")
    top = 90 + MARGIN
    for message in messages:
        words = lay_out(message)
        width = (
            BUBBLE if message.keyboard else max(x + face.getlength(word) for x, _, word, face in words) + 2 * PADDING
        )
        left = MARGIN if message.from_bot else WIDTH - MARGIN - width
        bottom = top + (words[-1][1] + 1) * LINE + PADDING
        pen.rounded_rectangle((left, top, left + width, bottom), 24, "white" if message.from_bot else "#e1fbc8")
        for x, row, word, face in words:
            pen.text((left + PADDING + x, top + PADDING / 2 + 3 + row * LINE), word, "#111", face)
        for buttons in message.keyboard:
            share = (width + 6) / len(buttons)
            for number, button in enumerate(buttons):
                box = (left + number * share, bottom + 6, left + (number + 1) * share - 6, bottom + BUTTON)
                pen.rounded_rectangle(box, 14, COLOURS[button.colour])
                pen.text(
                    ((box[0] + box[2]) / 2, (box[1] + box[3]) / 2), button.label, "white", font(size=26), anchor="mm"
                )
            bottom += BUTTON
        top = bottom + 14
    return image.crop((0, 0, WIDTH, top + MARGIN))


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        draw(asyncio.run(converse(scratch))).quantize(128).save(Path(__file__).with_suffix(".png"), optimize=True)
