"""Making a card of a word, and answering small talk."""

from bot.content.text import bold, code, italic
from bot.language.translation import _, pgettext
from bot.model.cards import FROM_NOWHERE, Card
from bot.model.conversation import Asked, Screen, Verb
from bot.model.pending import Way, Words
from bot.parsing.requests import Talk
from bot.views.card_summary import sides, where_and_when
from bot.views.general import make_a_card
from bot.views.layout import ask, button, lines, screen, sentence
from srs.model import Day


def ask_meaning(words: Words, pending_id: int, why: str = "", can_draft: bool = False, busy: bool = False) -> Screen:
    """Ask what the first word means. When the user is `busy` answering something else, that waits behind a button."""
    word, is_last = words.words[0], len(words.words) == 1
    is_question = word.term.plain.endswith(("?", "？"))
    request = _("What is the answer? Send it, and I will make a card.") if is_question else None
    return screen(
        why,
        lines(bold(word.term), italic(word.example)),
        None if busy else request or _("What does it mean? Send the meaning, and I will make a card."),
        # Translators: Languages is a button on a deck's screen.
        _("Give your deck its Languages in /decks, and I will translate new words myself.") if can_draft else None,
        buttons=[
            (
                button(_("Write the meaning"), Verb.WORD_CARD, pending_id, Way.BY_HAND) if busy else None,
                button(_("Draft a card"), Verb.WORD_CARD, pending_id, Way.AS_TOPIC) if can_draft and is_last else None,
                None if is_last else button(pgettext("button", "Skip"), Verb.SKIP_WORD, pending_id),
                button(pgettext("button", "Cancel"), Verb.DROP, pending_id),
            ),
            button(_("Continue the review"), Verb.CONTINUE) if words.session_waits else None,
        ],
        asks=None if busy else ask(Asked.MEANING, pending_id),
    )


def model_failed(cause: str) -> str:
    return _("The language model did not help.") + f" {cause}"


def model_cap() -> str:
    return _("You have used today's drafts from the language model.")


def known(card: Card, pending_id: int, today: Day) -> Screen:
    return screen(
        lines(bold(_("You have a card for that")), sides(card.content, card.ordinal), where_and_when(card, today)),
        buttons=[
            (
                button(_("Open it"), Verb.CARD, card.id, FROM_NOWHERE),
                button(_("Make another"), Verb.WORD_CARD, pending_id, Way.USUAL),
            )
        ],
    )


def may_be_a_card(suggestion_id: int, session_waits: bool) -> Screen:
    return screen(
        _("I can make a card of that. If you meant something else, /help lists what I can do."),
        buttons=[
            make_a_card(suggestion_id),
            button(_("Continue the review"), Verb.CONTINUE) if session_waits else None,
        ],
    )


def small_talk(kind: Talk, has_cards: bool, suggestion_id: int = 0) -> Screen:
    """Answer in kind. With a `suggestion_id`, the words may also be ones to learn."""
    if kind is Talk.THANKS:
        return screen(_("You are welcome."), buttons=[make_a_card(suggestion_id)])
    if kind is Talk.FAREWELL:
        return screen(_("See you next time."), buttons=[make_a_card(suggestion_id)])
    # Translators: "/add" and the bar must stay.
    example = code(_("/add capital of Peru | Lima"))
    return screen(
        lines(
            _("Hello!") if kind is Talk.GREETING else None,
            sentence("Send me a word to learn, or a card such as {example}. /help has the rest.", example=example),
        ),
        buttons=[
            button(_("Start review"), Verb.REVIEW, colour="primary") if has_cards else None,
            make_a_card(suggestion_id),
        ],
    )
