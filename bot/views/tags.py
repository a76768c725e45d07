"""The tree of tags, and the tags of one card."""

from bot.content import tags
from bot.content.labels import shorten
from bot.content.text import bold, code, italic
from bot.language.translation import _, ngettext, pgettext
from bot.model.bulk import TAGS_A_PAGE, Action, TagLevel
from bot.model.cards import FROM_NOWHERE, Card
from bot.model.conversation import Asked, Button, Screen, Verb
from bot.views.bulk import select_button, states
from bot.views.card_words import label
from bot.views.deck_lists import page_steps
from bot.views.layout import Row, ask, button, lines, pager, paired, screen, sentence
from bot.views.wording import card_count

_WIDE_LABEL = 32


def unknown(typed: str) -> str:
    return _("You have no tag called “{name}”. /tags lists them.", name=shorten(typed, 60))


def not_one_word() -> str:
    # Translators: the examples may be translated. Keep the _ and the ::, and put no space in them.
    return _("A tag is one word, such as heart_valves or Cardio::Valves. Send another name.")


def too_long(limit: int) -> str:
    return ngettext(
        "That would make a tag of over {n} character. Send a shorter name.",
        "That would make a tag of over {n} characters. Send a shorter name.",
        limit,
    )


def level(shown: TagLevel, scope_id: int) -> Screen:
    if not (shown.name or shown.children):
        return screen(
            _("You have no tags yet. A tag is a label that groups cards. Put one at the end of a card:"),
            # Translators: an example to type. Keep /add, the | and the #.
            code(_("/add capital of Peru | Lima #geo")),
        )
    number, last = tags.number(shown.name) if shown.name else 0, (shown.total - 1) // TAGS_A_PAGE
    inside = [
        button(shorten(tags.leaf(each.name), _WIDE_LABEL) + " ›" * each.has_children, Verb.TAGS, tags.number(each.name))
        for each in shown.children
    ]
    steps, tally = page_steps(), shown.tally
    return screen(
        lines(code(f"#{shown.name}"), card_count(tally.cards), states(tally)) if tally else bold(_("Tags")),
        lines(*(bold(tags.leaf(each.name)) + f" · {card_count(each.cards)}" for each in shown.children)),
        _("Page {page} of {pages}. /tags also takes a part of a name.", page=shown.page + 1, pages=last + 1)
        if last > 0
        else None,
        buttons=[
            *paired(inside),
            [button(text, Verb.TAGS, number, shown.page + by) for text, by in steps if 0 <= shown.page + by <= last],
            *(_actions(shown.name, tally.cards, scope_id) if tally else ()),
        ],
    )


def _actions(name: str, cards: int, scope_id: int) -> list[Row]:
    number, above = tags.number(name), tags.parent(name)
    return [
        (
            button(pgettext("button", "Review"), Verb.REVIEW_SCOPE, scope_id, colour="primary"),
            button(pgettext("button", "Cards"), Verb.FIND_PAGE, scope_id, 0),
            select_button(cards, scope_id),
        ),
        (
            button(pgettext("button", "Rename"), Verb.ASK_TAG, number, Action.RENAME_TAG),
            button(pgettext("button", "Remove"), Verb.ASK_TAG, number, Action.REMOVE_TAG),
            button(pgettext("button", "‹ Up"), Verb.TAGS, tags.number(above) if above else 0),
        ),
    ]


def ask_name(name: str, cards: int, has_children: bool) -> Screen:
    request = ngettext(
        "Send the new name of this tag, which is on {n} card.",
        "Send the new name of this tag, which is on {n} cards.",
        cards,
    )
    return screen(
        lines(code(f"#{name}"), bold(request)),
        lines(
            _("The tags nested under it follow.") if has_children else None,
            # Translators: "it" is a tag. Keep each ::. "Other" and "Word" stand for any tags' names.
            _("A plain word keeps it where it is. Other::Word moves it, and ::Word moves it to the top.")
            if tags.parent(name)
            # Translators: "it" is a tag. Keep the ::. "Other" and "Word" stand for any tags' names.
            else _("A name such as Other::Word puts it under another tag."),
            _("The name of another tag merges the two."),
        ),
        buttons=[_cancel(name)],
        asks=ask(Asked.TAG_NAME, tags.number(name)),
    )


def confirm_removal(name: str, cards: int, has_children: bool) -> Screen:
    question = ngettext("Remove this tag from {n} card?", "Remove this tag from {n} cards?", cards)
    return screen(
        lines(code(f"#{name}"), bold(question)),
        _("The tags nested under it go too. The cards stay.") if has_children else _("The cards stay."),
        buttons=[
            (button(pgettext("button", "Remove"), Verb.REMOVE_TAG, tags.number(name), colour="danger"), _cancel(name))
        ],
    )


def of_card(card: Card, origin: int, page: int, removed: str = "") -> Screen:
    """List a page of the card's tags in full, each with a button that removes it."""
    page = max(0, min(page, (len(card.tags) - 1) // TAGS_A_PAGE))
    shown = card.tags[page * TAGS_A_PAGE :][:TAGS_A_PAGE]
    removals = [
        button(f"✕ {tags.cut(tag, _WIDE_LABEL)}", Verb.UNTAG, card.id, origin, page, tags.number(tag)) for tag in shown
    ]
    # Translators: {card} is a card's title or the start of its question.
    heading = _("Tags of “{card}”", card=label(card.content, card.ordinal))
    return screen(
        italic(sentence("Removed {tag}", tag=code(f"#{removed}"))) if removed else None,
        lines(bold(heading), *(code(f"#{tag}") for tag in shown)),
        _("Send a tag to add it, or tap one to remove it.")
        if shown
        # Translators: the card has no tags.
        else _("It has none. Send a tag to add it."),
        buttons=[
            *paired(removals),
            pager(page, len(card.tags), TAGS_A_PAGE, Verb.CARD_TAGS, card.id, origin),
            (
                button(_("‹ Back"), Verb.CARD, card.id, origin),
                button(pgettext("button", "Continue"), Verb.BACK, origin) if origin < FROM_NOWHERE else None,
            ),
        ],
        asks=ask(Asked.CARD_TAGS, card.id, origin),
    )


def _cancel(name: str) -> Button:
    return button(pgettext("button", "Cancel"), Verb.TAGS, tags.number(name))
