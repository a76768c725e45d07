"""Making a card."""

from dataclasses import replace

from bot.content import faces
from bot.content.drafts import Draft
from bot.content.labels import shorten
from bot.content.notes import Side
from bot.content.text import Text, bold, code, italic
from bot.language.translation import _, ngettext, pgettext
from bot.model.cards import FROM_NOWHERE, Card, Field
from bot.model.conversation import Asked, Screen, Verb
from bot.views import card_words
from bot.views.card_summary import as_answer, as_question, deep_parts, excerpt, facts, part_name, sides, where_and_when
from bot.views.card_words import label, side_label
from bot.views.layout import Row, ask, button, lines, screen, sentence
from bot.views.wording import tag_line
from srs.model import Day


def saved(card: Card, last_field: Field, deck_paused: bool, as_text: tuple[str, int] | None = None) -> Screen:
    """Confirm a new card. `as_text` is a word that was taken for a tag, and the id for putting it back."""
    keep = None
    if as_text:
        # Translators: a button. {word} began with #, and so was taken for a tag.
        keep = button(_("Keep {word} as text", word=shorten(as_text[0], 20)), Verb.KEEP_AS_TEXT, as_text[1])
    heading = bold(_("Saved to {deck}", deck=card.deck))
    return screen(
        lines(heading, sides(card.content), facts(card.content, card.tags, card.priority)),
        _("That deck is paused, so the card waits until you resume it in /decks.") if deck_paused else None,
        buttons=[
            (
                button(pgettext("button", "Edit"), Verb.EDIT, card.id, FROM_NOWHERE),
                button(pgettext("button", "Undo"), Verb.UNDO_ADD, card.id),
            ),
            keep,
        ],
        asks=ask(Asked.REST, card.id, FROM_NOWHERE, last_field),
    )


def extended(card: Card, origin: int, field: int) -> Screen:
    name = label(card.content, card.ordinal)
    return screen(
        _("Added that to the question of “{card}”.", card=name)
        if field == Field.QUESTION
        else _("Added that to the answer of “{card}”.", card=name),
        buttons=[button(pgettext("button", "Edit"), Verb.EDIT, card.id, origin)],
        asks=ask(Asked.REST, card.id, origin, field),
    )


def removed(card: Card) -> Screen:
    return screen(lines(bold(_("Undone. This card is gone:")), sides(card.content)))


def preview(draft: Draft, pending_id: int, twin: Card | None, today: Day, heading: str = "") -> Screen:
    """A draft is shown whole: nothing is saved unseen."""
    face = card_words.face(draft.content, faces.ordinals(draft.content)[0])
    choices = (
        button(
            _("Save anyway") if twin else pgettext("button", "Save"),
            Verb.SAVE_ANYWAY if twin else Verb.SAVE_DRAFT,
            pending_id,
            colour="primary",
        ),
        button(pgettext("button", "Edit"), Verb.EDIT_DRAFT, pending_id, 0),
        button(pgettext("button", "Cancel"), Verb.DROP, pending_id),
    )
    rows: list[Row] = [choices, button(_("Open the old card"), Verb.CARD, twin.id, FROM_NOWHERE) if twin else None]
    new = lines(
        as_question(face.question.text),
        as_answer(face.answer.text),
        *deep_parts(draft.content),
        facts(draft.content, draft.tags, draft.priority),
        _("Deck: {deck}", deck=draft.deck) if draft.deck else None,
    )
    return screen(
        _twin(twin, today) if twin else None,
        lines(bold(_("Save this one as well?") if twin else heading or _("Save this card?")), new),
        italic(" ".join(map(card_words.media_mark, (*face.question.media, *face.answer.media)))),
        buttons=rows,
        asks=ask(Asked.DRAFT_REST, pending_id),
    )


def with_unsplit(shown: Screen, pending_id: int) -> Screen:
    return replace(shown, keyboard=(*shown.keyboard, (button(_("It is all one question"), Verb.UNSPLIT, pending_id),)))


def with_unsaved(shown: Screen, earlier: list[Draft], pending_id: int) -> Screen:
    """Add to a preview that the cards shown before it have not been saved."""
    # Translators: {cards} lists the questions of cards that were shown before this one.
    note = _("Not saved yet: {cards}", cards=", ".join(side_label(each.content.front, 30) for each in earlier))
    save_all = button(_("Save all ({number})", number=len(earlier) + 1), Verb.SAVE_ALL, pending_id)
    return replace(shown, text=shown.text + "\n\n" + italic(note), keyboard=(*shown.keyboard, (save_all,)))


def _twin(card: Card, today: Day) -> Text:
    return lines(
        bold(_("You already have a similar card")), sides(card.content, card.ordinal), where_and_when(card, today)
    )


def followed_edit(card: Card) -> Screen:
    return screen(
        lines(bold(_("I changed the card too")), sides(card.content), facts(card.content, card.tags, card.priority)),
        buttons=[button(pgettext("button", "Edit"), Verb.EDIT, card.id, FROM_NOWHERE)],
    )


def edit_refused(cause: str) -> Screen:
    return screen(_("You edited a message, but its card stays as it was.") + f" {cause}")


def cancelled() -> Screen:
    return screen(_("Cancelled. Nothing was changed."))


def edit_draft(draft: Draft, pending_id: int, field: int) -> Screen:
    requests: dict[int, str] = {
        Field.QUESTION: _("Send the new question."),
        Field.ANSWER: _("Send the new answer."),
        Field.TAGS: _("Send the new tags."),
    }
    choices = [button(part_name(Field(each)), Verb.EDIT_DRAFT, pending_id, each) for each in requests]
    request = requests[field] if field else _("Send it again as question | answer, or pick a part.")
    return screen(
        lines(sides(draft.content), tag_line(draft.tags)),
        bold(request),
        buttons=[
            choices,
            (
                button(pgettext("button", "Save"), Verb.SAVE_DRAFT, pending_id),
                button(pgettext("button", "Cancel"), Verb.DROP, pending_id),
            ),
        ],
        asks=ask(Asked.DRAFT, pending_id, field),
    )


def ask_question() -> Screen:
    return screen(
        lines(bold(_("What is the question?")), _("Text, a photo or a recording will do. /cancel stops.")),
        sentence("Next time, one message is enough: {example}", example=code(_("/add question | answer"))),
        asks=ask(Asked.QUESTION),
    )


def ask_question_for(answer: Side, pending_id: int) -> Screen:
    return screen(
        lines(as_answer(excerpt(answer)), bold(_("What question does that answer?"))),
        buttons=[button(pgettext("button", "Cancel"), Verb.DROP, pending_id)],
        asks=ask(Asked.QUESTION, pending_id),
    )


def ask_answer(question: Side, pending_id: int, why: str = "", busy: bool = False) -> Screen:
    """When the user is `busy` answering something else, it waits behind a button."""
    write = button(_("Write the answer"), Verb.ASK_ANSWER, pending_id) if busy else None
    return screen(
        why,
        lines(as_question(excerpt(question)), None if busy else bold(_("What is the answer?"))),
        buttons=[(write, button(pgettext("button", "Cancel"), Verb.DROP, pending_id))],
        asks=None if busy else ask(Asked.ANSWER, pending_id),
    )


def model_failed(cause: str) -> str:
    return " ".join((_("The language model did not help."), cause, _("I took your topic as the question.")))


def make_a_card() -> str:
    return _("Make a card with that as its question?")


def no_model() -> str:
    return _("No language model is set up, so I took that as the question.")


def model_cap() -> str:
    return _("You have used today's drafts from the language model, so I took that as the question.")


def empty_question() -> str:
    return _("The question is empty. Write it before the bar: /add question | answer")


def both_sides_needed() -> str:
    return _("It needs both sides, as in question | answer.")


def too_long_to_follow() -> str:
    return _("That message is so long that it may have been sent in parts. Use the card's Edit button.")


def drafts_cut(length: int) -> Screen:
    return screen(
        ngettext(
            "The model read only the first {n} character. Send the rest separately for more cards.",
            "The model read only the first {n} characters. Send the rest separately for more cards.",
            length,
        )
    )


def draft_heading(number: int, total: int) -> str:
    return _("Draft {number} of {total}", number=number, total=total) if total > 1 else pgettext("heading", "Draft")


def drafting() -> Screen:
    return screen(italic(_("Drafting… Carry on meanwhile if you like.")))


def suggestion(side: Side, pending_id: int, session_waits: bool) -> Screen:
    return screen(
        lines(bold(_("Save that as a flashcard?")), italic(side_label(side, 80))),
        buttons=[
            (
                button(pgettext("button", "Yes"), Verb.ACCEPT_SUGGESTION, pending_id),
                button(pgettext("button", "No"), Verb.DECLINE_SUGGESTION, pending_id),
            ),
            button(pgettext("button", "Continue"), Verb.CONTINUE) if session_waits else None,
        ],
    )


def declined() -> Screen:
    return screen(_("Fine, I will not offer again. Reply to any message with /add to make a card of it."))


def sample_added(cards: int) -> Screen:
    return screen(
        ngettext(
            "The Sample deck is ready, with {n} card. You can delete it later in /decks.",
            "The Sample deck is ready, with {n} cards. You can delete it later in /decks.",
            cards,
        ),
        _("I show you a question. Try to recall the answer, look at it, and tell me how it went."),
        buttons=[button(_("Start review"), Verb.REVIEW, colour="primary")],
        asks=ask(Asked.WELCOME),
        fresh=True,
    )
