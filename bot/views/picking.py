"""A paragraph's harder words or its facts, to tick."""

from collections.abc import Sequence

from bot.content.labels import shorten
from bot.content.text import Text, bold
from bot.language.translation import _, ngettext, pgettext
from bot.model.cards import FROM_NOWHERE, Card
from bot.model.conversation import Screen, Verb
from bot.model.pending import Choice, Paragraph
from bot.views.card_words import label
from bot.views.layout import button, grid, lines, screen, ticked

_HALF_A_ROW = 18  # characters, on a phone


def choices(found: Paragraph, pending_id: int, why: str = "") -> Screen:
    of_words = found.shows_words
    names = [shorten(_hidden(each), 36) if of_words else str(number) for number, each in enumerate(found.choices, 1)]
    boxes = [
        button(
            ticked(name, number in found.ticked), Verb.TICK, pending_id, of_words, number, number not in found.ticked
        )
        for number, name in enumerate(names)
    ]
    columns = (2 if max(map(len, names)) <= _HALF_A_ROW else 1) if of_words else 4
    # Translators: buttons, to pick from the other things that a text offers.
    instead = _("Its facts instead") if of_words else _("Its words instead")
    other = button(instead, Verb.PICK_FROM, pending_id, not of_words)
    make = button(
        ngettext("Make {n} card", "Make {n} cards", len(found.ticked)), Verb.MAKE_PICKED, pending_id, colour="primary"
    )
    return screen(
        why,
        *(_words() if of_words else _facts(found)),
        buttons=[
            *grid(boxes, columns),
            make if found.ticked else None,
            (
                other if found.words and found.facts else None,
                button(pgettext("button", "Cancel"), Verb.DROP, pending_id),
            ),
        ],
    )


def none_ticked() -> str:
    return _("Tick at least one first.")


def nothing_new(why: str = "") -> Screen:
    return screen(why, _("I found nothing new in that. To make a card of a part, quote it in a reply and send /add."))


def saved(cards: Sequence[Card], already_there: int) -> Screen:
    # Translators: a button that opens the card with this number in a list.
    edits = [
        button(_("Open {number}", number=number), Verb.CARD, card.id, FROM_NOWHERE)
        for number, card in enumerate(cards, 1)
    ]
    return screen(
        bold(ngettext("Saved to {deck}: {n} card", "Saved to {deck}: {n} cards", len(cards), deck=cards[0].deck))
        if cards
        else None,
        lines(*(f"{number}. {label(card.content, card.ordinal, 100)}" for number, card in enumerate(cards, 1))),
        ngettext(
            "You had a card for {n} of those facts already.",
            "You had a card for {n} of those facts already.",
            already_there,
        )
        if already_there
        else None,
        buttons=grid(edits, 4),
    )


def _words() -> list[Text]:
    return [
        lines(bold(_("Which of these words do you want to learn?")), _("Each card gets its sentence as the example."))
    ]


def _facts(found: Paragraph) -> list[Text | str | None]:
    how = _("I will draft a card for each.") if found.by_model else _("Each card will hide the part in bold.")
    rows = (f"{number}. " + _marked(each, not found.by_model) for number, each in enumerate(found.facts, 1))
    return [
        lines(bold(_("Which of these facts do you want to remember?")), how),
        *rows,
        _("The text has more. Quote the rest in a reply and send /add to see those.") if found.more_facts else None,
    ]


def _hidden(choice: Choice) -> str:
    return choice.sentence.plain[choice.start : choice.end]


def _marked(choice: Choice, shows_gap: bool) -> Text:
    plain = choice.sentence.plain
    return plain[: choice.start] + bold(_hidden(choice)) + plain[choice.end :] if shows_gap else Text(plain)
