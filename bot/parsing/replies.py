"""Telling a card's answer from words that only stand where it was asked for."""

import re
from functools import cache

from bot.content.text import Text
from bot.language.patterns import forgiving
from bot.language.vocabulary import means, understood
from bot.parsing.one_line import parse_line

_LONGEST_ASIDE = 80
_ASKING = ("?", "？")


def may_be_no_answer(reply: Text, question: str) -> bool:
    """Whether the reply reads as a refusal, a question to the bot or a card of its own."""
    said = reply.masked().strip()
    if len(said) > _LONGEST_ASIDE or "\n" in said:
        return False
    words = " ".join(re.findall(r"[\w'’]+", said))
    if any(_aside(language).fullmatch(words) for language in understood()):
        return True
    # A question may be answered with "no", a formula, or its own translation.
    return not question.rstrip().endswith(_ASKING) and (means(said, "no") or said.endswith(_ASKING) or _is_pair(reply))


def _is_pair(reply: Text) -> bool:
    """A comma or a semicolon makes no pair here, since it parts two meanings."""
    line = parse_line(reply.strip())
    return line is not None and (line.is_plain or "=" in reply.plain or ":" in reply.plain)


@cache
def _aside(language: str) -> re.Pattern[str]:
    return re.compile(forgiving(language, "answering")["aside"], re.IGNORECASE)
