"""Topics and their levels."""

from collections.abc import Iterable
from dataclasses import replace

from bot.actions.finding import tag_scope
from bot.content.labels import label
from bot.model.cards import Scope
from bot.model.drill import Topic
from bot.store import cards, decks, levels
from bot.store.tx import Tx
from srs.levels import level, topic_score

EXAMPLE_LENGTH = 30


def topics(tx: Tx) -> list[Topic]:
    """Decks, then tags."""
    by_deck, results = levels.by_deck(tx), levels.results(tx)
    evidence = [(Scope(deck.name, (deck.id,)), by_deck[deck.id]) for deck in decks.every(tx) if deck.id in by_deck]
    evidence += [(tag_scope(tag), counts) for tag, counts in levels.by_tag(tx).items()]
    found = []
    for scope, counts in evidence:
        drill = results.get(scope.name)
        if drill:
            counts = levels.since(tx, scope, drill)
        score = topic_score(counts.cards, counts.reviewed, counts.score, drill.score if drill else 0.0)
        topic = Topic(scope, counts.cards, level(score), score, assessed=bool(drill or counts.reviewed))
        found.append(replace(topic, easy=drill.easy, hard=drill.hard) if drill and not counts.reviewed else topic)
    return found


def with_examples(tx: Tx, topic: Topic) -> Topic:
    """What came easily and what needed repeats, from the reviews unless a drill is more recent."""
    if topic.easy or topic.hard or not topic.assessed:
        return topic
    easy, hard = (names(tx, levels.examples(tx, topic.scope, easy)) for easy in (True, False))
    return replace(topic, easy=easy, hard=hard)


def names(tx: Tx, card_ids: Iterable[int]) -> tuple[str, ...]:
    return tuple(label(card.content, card.ordinal, EXAMPLE_LENGTH) for card in cards.find_all(tx, card_ids))
