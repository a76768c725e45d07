"""One card: its menu, its editor and its history."""

from collections.abc import Sequence

from bot.content.kinds import KINDS
from bot.content.notes import Kind, Side, Source
from bot.content.revising import editable
from bot.content.text import Text, bold, code, italic
from bot.language.translation import _, ngettext, pgettext
from bot.model.cards import FROM_DRILL, FROM_NOWHERE, FROM_REVIEW, Card, Field
from bot.model.conversation import Asked, Button, Screen, Verb
from bot.model.stats import DeckLevel
from bot.parsing.word_cards import is_one_word
from bot.views import card_words, deck_lists, faces
from bot.views.card_history import history as history
from bot.views.card_summary import as_answer, as_question, deep_parts, excerpt, facts, part_name, sides
from bot.views.card_words import label
from bot.views.kinds import change_to
from bot.views.layout import Row, ask, button, lines, screen, ticked
from bot.views.wording import FLAGS, status, tag_line
from srs.model import Day


def menu(card: Card, origin: int, today: Day, hide_answer: bool = False, note: str = "") -> Screen:
    def act(text: str, verb: Verb, *more: int) -> Button:
        return button(text, verb, card.id, origin, *more)

    body = as_question(excerpt(faces.of(card).question)) if hide_answer else sides(card.content, card.ordinal)
    return screen(
        italic(note),
        lines(
            bold(card_words.worded(card.content.title)), body, *(() if hide_answer else deep_parts(card.content, 200))
        ),
        lines(
            " · ".join(filter(None, (card.deck, facts(card.content, card.tags, card.priority)))),
            f"{_source(card.source)} · {status(card, today)}",
        ),
        buttons=[
            (
                act(pgettext("button", "Edit"), Verb.EDIT),
                act(pgettext("button", "Tags"), Verb.CARD_TAGS, 0),
                act(pgettext("button", "Move"), Verb.CHOOSE_DECK, 0),
                act(pgettext("button", "History"), Verb.HISTORY),
            ),
            [
                act(f"✓{sign}", Verb.FLAG, 0) if flag == card.flag else act(sign, Verb.FLAG, flag)
                for flag, sign in enumerate(FLAGS)
                if flag
            ],
            [
                act(ticked(_("Priority {level}", level=level), level == card.priority), Verb.PRIORITY, level)
                for level in (1, 2, 3)
            ],
            (
                act(_("Skip today"), Verb.SKIP),
                act(
                    pgettext("button", "Unsuspend") if card.suspended else pgettext("button", "Suspend"),
                    Verb.SUSPEND,
                    not card.suspended,
                ),
            ),
            (
                act(pgettext("button", "Preview"), Verb.PREVIEW),
                act(pgettext("button", "Reset"), Verb.ASK_RESET),
                act(pgettext("button", "Delete"), Verb.ASK_DELETE),
            ),
            back(origin),
        ],
    )


def back(origin: int) -> Button | None:
    if origin == FROM_NOWHERE:
        return None
    in_a_round = origin in (FROM_REVIEW, FROM_DRILL)
    return button(pgettext("button", "Continue") if in_a_round else _("‹ Back"), Verb.BACK, origin)


def preview(card: Card) -> Screen:
    return screen(*faces.answer(card, bold(pgettext("heading", "Preview"))), fresh=True)


def editor(card: Card, origin: int, kinds: Sequence[Kind]) -> Screen:
    """Show a note that is edited by its sides. `kinds` are those that it could become."""
    face = editable(card.content, card.ordinal)
    sides_and_tags = [_edit(card, origin, field) for field in (Field.QUESTION, Field.ANSWER, Field.TAGS)]
    return screen(
        lines(as_question(excerpt(face.question)), as_answer(excerpt(written_answer(card)))),
        _("Pick a part to change, or send the card again as question | answer. Its progress is kept."),
        _("This changes only this card. To edit those made with it too, first send its Anki file again.")
        if card.content.faces and not card.content.fields
        else None,
        buttons=[sides_and_tags, *editor_buttons(card, origin, kinds)],
        asks=ask(Asked.FIELD, card.id, origin, 0),
    )


def editor_buttons(card: Card, origin: int, kinds: Sequence[Kind], with_tags: bool = False) -> list[Row]:
    """Make the rows that every editor ends with."""
    can_be_probed = bool(card.content.interrogate) or not is_one_word(card)
    short = (Field.TAGS,) * with_tags + (Field.TITLE,) + (Field.INTERROGATE,) * can_be_probed
    return [
        [_edit(card, origin, field) for field in short],
        _edit(card, origin, Field.CUE),
        [button(change_to(kind), Verb.SET_KIND, card.id, origin, list(Kind).index(kind)) for kind in kinds],
        _to_menu(card, origin),
    ]


def _edit(card: Card, origin: int, field: Field) -> Button:
    return button(part_name(field), Verb.EDIT_FIELD, card.id, origin, field)


def written_answer(card: Card) -> Side:
    is_judged = KINDS[card.content.kind].judged
    return (card_words.face if is_judged else editable)(card.content, card.ordinal).answer


def ask_field(card: Card, origin: int, field: Field) -> Screen:
    content, question = card.content, editable(card.content, card.ordinal).question
    optional = " " + _("Send - to clear it.")
    current, request = {
        Field.QUESTION: (question, _("Send the new question: text, a photo or a recording.")),
        Field.ANSWER: (written_answer(card), _("Send the new answer: text, a photo or a recording.")),
        Field.MORE_ANSWER: (written_answer(card), _("Send what to add to the end of the answer.")),
        Field.TAGS: (
            Side(code(tag_line(card.tags, 100))),
            _("Send the tags, with spaces between them. Send - for none."),
        ),
        Field.TITLE: (Side(Text(content.title)), _("Send a title.") + optional),
        Field.INTERROGATE: (
            Side(content.interrogate),
            _("Send a follow-up question that probes the answer.") + optional,
        ),
        Field.CUE: (Side(content.cue), _("Send a hint on when this is the thing to use.") + optional),
        # Translators: the "::" between the two names must stay.
        Field.NEW_DECK: (Side(), _("Send a name for the new deck. One such as Spanish::Verbs puts it inside another.")),
    }[field]
    extras = (
        button(_("Add to it"), Verb.EDIT_FIELD, card.id, origin, Field.MORE_ANSWER) if field is Field.ANSWER else None,
        button(_("Remove media"), Verb.REMOVE_MEDIA, card.id, origin, field) if current.media else None,
    )
    return screen(
        excerpt(current, 3000),
        bold(request),
        buttons=[extras, button(pgettext("button", "Cancel"), Verb.EDIT, card.id, origin)],
        asks=ask(Asked.FIELD, card.id, origin, field),
    )


def move(card: Card, origin: int, level: DeckLevel) -> Screen:
    return deck_lists.picker(
        _("Move “{card}” to which deck?", card=label(card.content, card.ordinal)),
        level,
        lambda text, deck_id, page: button(text, Verb.CHOOSE_DECK, card.id, origin, page, deck_id),
        lambda text, deck_id: button(text, Verb.MOVE, card.id, origin, deck_id),
        card.deck,
        (button(_("New deck"), Verb.EDIT_FIELD, card.id, origin, Field.NEW_DECK), _to_menu(card, origin)),
    )


def confirm_reset(card: Card, origin: int) -> Screen:
    return screen(
        _("Reset “{card}”? It starts again as a new card. Its history stays.", card=label(card.content, card.ordinal)),
        buttons=[
            (
                button(pgettext("button", "Reset"), Verb.RESET, card.id, origin, card.state.reviews, colour="danger"),
                _cancel(card, origin),
            )
        ],
    )


def confirm_delete(card: Card, origin: int, siblings: int) -> Screen:
    name = label(card.content, card.ordinal)
    if siblings:
        question = ngettext(
            "Delete “{card}” and the {n} other card made with it?",
            "Delete “{card}” and the {n} other cards made with it?",
            siblings,
            card=name,
        )
    else:
        question = _("Delete “{card}”?", card=name)
    return screen(
        f"{question} " + _("This cannot be undone."),
        buttons=[
            (button(pgettext("button", "Delete"), Verb.DELETE, card.id, origin, colour="danger"), _cancel(card, origin))
        ],
    )


def _source(source: Source) -> str:
    return {
        Source.HAND: pgettext("a card was", "Made by hand"),
        Source.SUGGESTED: pgettext("a card was", "Suggested"),
        Source.IMPORTED: pgettext("a card was", "Imported"),
    }[source]


def _to_menu(card: Card, origin: int) -> Button:
    return button(_("‹ Back"), Verb.CARD, card.id, origin)


def _cancel(card: Card, origin: int) -> Button:
    return button(pgettext("button", "Cancel"), Verb.CARD, card.id, origin)
