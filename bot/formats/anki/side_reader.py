"""One side's HTML as a Side, with its sounds, formulas and pictures."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from html import escape, unescape
from itertools import count

from bot.content.notes import MAX_SIDE_LENGTH, Media, Side
from bot.content.text import italic
from bot.errors import Reason, because
from bot.formats.anki import latex
from bot.formats.anki.unusable import Unusable, label, named
from bot.formats.html.sides import side_from_html

TOO_LONG = because("anki_cards.too_long", most=MAX_SIDE_LENGTH)

_SOUND = re.compile(r"\[sound:((?:[^\[\]]|\[[^\[\]]*\])+)\]")
_SPEECH = re.compile(r"\[anki:tts[^\[\]]*\]((?:(?!\[anki:tts).)*?)\[/anki:tts\]", re.DOTALL)
_HIDDEN_WORDS = re.compile(r' data-cloze="[^"]*"')


@dataclass(frozen=True, slots=True)
class Assets:
    """Where a card's files come from."""

    media: Callable[[str], Media]  # the file behind a `src`; raises Unusable with the reason if there is none
    masked: Callable[[str], str] = lambda html: html  # the same HTML, with occlusion masks drawn into its picture
    formula: Callable[[str], str | None] = lambda tagged: None  # the `src` of the deck's picture of a [latex] formula


class SideReader:
    def __init__(self, assets: Assets, definitions: dict[str, str], losses: dict[str, Reason]) -> None:
        """`losses` gathers the files that could not be had, each with the reason."""
        self._assets, self._definitions, self._losses = assets, definitions, losses

    def read(self, html: str) -> Side:
        if "<" not in html and "[" not in html and "\\" not in html:
            return _within_limit(side_from_html(html))
        return self.laid_out(self.expanded(html), html)

    def expanded(self, html: str) -> str:
        """Replace Anki's own syntax for sounds, speech and formulas with HTML, and draw the masks."""
        if "data-cloze" in html:  # the hidden words, which make each cloze's tag a new one to read
            html = _HIDDEN_WORDS.sub("", html)
        html = self._assets.masked(html)
        if "[/" in html:
            html = self._tagged_latex(_SPEECH.sub("", html))
        if "[sound:" in html:
            html = _SOUND.sub(lambda sound: audio(sound[1]), html)
        return latex.self_contained(html, self._definitions) if "\\" in html else html

    def laid_out(self, expanded: str, original: str = "") -> Side:
        """Lay out expanded HTML. A side with nothing to show gets the words that its `original` would speak."""
        lost: list[str] = []

        def find(source: str) -> Media | None:
            try:
                return self._assets.media(source)
            except Unusable as error:
                lost.append(label(source))
                self._losses[lost[-1]] = named(error.reason, source)
                return None

        side = side_from_html(expanded, media=find)
        if not side:
            side = side_from_html(" ".join(_SPEECH.findall(original)))
        # These words are stored and compared at the next import, so they must not follow the learner's language.
        return Side(italic(f"(missing: {lost[0]})")) if lost and not side else _within_limit(side)

    def _tagged_latex(self, html: str) -> str:
        """Pictures cannot sit inside a sentence, so a number marks the place of each."""
        if not latex.TAGGED.search(html):
            return html
        in_prose = bool(side_from_html(latex.TAGGED.sub("", html)))
        numbers: dict[str, int] = {}
        counter = count(1)

        def replacement(tagged: re.Match[str]) -> str:
            name = self._assets.formula(tagged[0])
            if not name:
                return latex.delimited(tagged)
            if name not in numbers:
                numbers[name] = next(counter)
            return f'<img src="{name}">' + (f"<i>(formula {numbers[name]})</i>" if in_prose else "")

        return latex.TAGGED.sub(replacement, html)


def sounds(html: str) -> list[str]:
    """Name the sounds that some HTML plays."""
    return _SOUND.findall(html) if "[sound:" in html else []


def audio(name: str) -> str:
    return f'<audio src="{escape(unescape(name))}"></audio>'


def _within_limit(side: Side) -> Side:
    if len(side.text.plain) > MAX_SIDE_LENGTH:
        raise Unusable(TOO_LONG)
    return side
