"""From a name or a query to cards."""

from bot.actions import naming
from bot.content import card_names, words
from bot.model.cards import Card, Deck, Scope
from bot.model.stats import PAGE_SIZE, Page
from bot.store import cards, census, notes
from bot.store.tx import Tx, one_read

_HITS, _CANDIDATES = 40, 6


def deck_scope(deck: Deck, all_decks: list[Deck]) -> Scope:
    """Return the scope of a deck and those nested under it."""
    return naming.deck_scope(deck.name, all_decks)


def tag_scope(tag: str) -> Scope:
    key = tag.removeprefix("#").casefold()
    return Scope(f"#{key}", tags=(key,))


def deck_named(tx: Tx, name: str, exactly: bool = False) -> Scope | None:
    """Return the deck that the name means, or None if it means none or several."""
    found = naming.meanings(tx, name, whole=exactly, with_tags=False)
    return found[0] if len(found) == 1 else None


def topic_named(tx: Tx, name: str) -> Scope | None:
    """Return the deck or tag that the name means, or None if it means none or several."""
    found = naming.meanings(tx, name)
    return found[0] if len(found) == 1 else None


def page(tx: Tx, scope: Scope, number: int, without_note: int = 0) -> Page:
    total = census.count_matching(tx, scope, without_note)
    number = max(0, min(number, (total - 1) // PAGE_SIZE))
    found = census.matching(tx, scope, PAGE_SIZE, number * PAGE_SIZE, without_note) if total else []
    return Page(cards.find_all(tx, found), number, total)


@one_read
def cards_named(tx: Tx, name: str) -> tuple[list[Card], bool]:
    """Return the cards whose title or question fits, and whether the name leaves no doubt."""
    gist = words.gist(name)
    terms = tuple(gist.split())
    if not terms:
        return [], False
    hits = [*notes.cards_with_gist(tx, words.in_order(gist)), *census.matching(tx, Scope(words=terms), limit=_HITS)]
    names = {card.id: (card, _names(card)) for card in cards.find_all(tx, dict.fromkeys(hits))}
    exact = [card for card, known_as in names.values() if gist in known_as]
    whole_words = [card for card, known_as in names.values() if set(terms) <= set(" ".join(known_as).split())]
    if fitting := exact or whole_words:
        return fitting[:_CANDIDATES], len(fitting) == 1
    fitting, saw_all = _named_in_a_sentence(tx, name)
    if fitting:
        return fitting[:_CANDIDATES], saw_all and len(fitting) == 1
    near = notes.nearest_gists(tx, words.in_order(gist), least_score=65, limit=_CANDIDATES)
    guesses = [card_id for other in near for card_id in notes.cards_with_gist(tx, other)]
    return cards.find_all(tx, list(dict.fromkeys([*guesses, *names]))[:_CANDIDATES]), False


def _named_in_a_sentence(tx: Tx, name: str) -> tuple[list[Card], bool]:
    """Return the cards that fit but for articles and case endings, and whether no other could."""
    if not card_names.change_in_sentences() or not (terms := card_names.search_terms(name)):
        return [], True
    hits = cards.find_all(tx, census.matching(tx, Scope(words=terms), limit=_HITS))
    exact = [card for card in hits if any(card_names.are_same(name, text) for text in _known_as(card))]
    whole_words = [card for card in hits if card_names.is_within(name, " ".join(_known_as(card)))]
    return exact or whole_words, len(hits) < _HITS


def _names(card: Card) -> list[str]:
    return [words.gist(text) for text in _known_as(card)]


def _known_as(card: Card) -> tuple[str, str]:
    return card.content.title, card.face.question.text.plain
