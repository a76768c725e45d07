"""Telling a card about a word from one that explains something."""

from bot.model.cards import Card
from bot.parsing.prose import word_count


def is_one_word(card: Card) -> bool:
    """Whether the card is a word and its meaning. Either may come with an article, or a "to"."""
    return all(word_count(side) <= 2 for side in (card.face.question.text.plain, card.expected))
