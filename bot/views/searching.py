"""What a search found, and why one cannot be run."""

from bot.content import cloze, excerpts
from bot.content.labels import shorten
from bot.content.text import Text, bold, code, italic
from bot.language.translation import N_, _, ngettext
from bot.model.cards import Card, Scope
from bot.model.conversation import Screen, Verb
from bot.model.searches import Test, leaves
from bot.model.stats import PAGE_SIZE, Page
from bot.views import card_words
from bot.views.bulk import select_button
from bot.views.card_words import label, side_label
from bot.views.layout import button, grid, lines, pager, screen
from bot.views.wording import FLAGS, status, with_colon
from srs.model import Day

# Translators: deck:, is:due, is:suspended, flag:, added: and the word "or" are typed, and stay in English.
FIND_HELP = N_(
    "Narrow it down with words, #tag, deck:name, is:due, is:suspended, flag:1 or added:7. "
    "A minus leaves a word out, as in -cat, and “or” between two words finds either."
)
_QUESTION_LENGTH, _ANSWER_LENGTH, _OTHER_LENGTH = 48, 32, 40
_MOST_MARKED = 4


def results(page: Page, search_id: int, scope: Scope, today: Day) -> Screen:
    if not page.total:
        return _nothing(scope)
    numbered, wanted = list(enumerate(page.cards, page.number * PAGE_SIZE + 1)), _wanted(scope)
    return screen(
        " ".join((_found(page), _("Tap a number to open one."))),
        lines(*(_row(number, card, wanted, today) for number, card in numbered)),
        None if scope.name else italic(_(FIND_HELP)),
        buttons=[
            *grid([button(str(number), Verb.CARD, card.id, search_id) for number, card in numbered], 4),
            pager(page.number, page.total, PAGE_SIZE, Verb.FIND_PAGE, search_id),
            select_button(page.total, search_id),
        ],
    )


def _found(page: Page) -> str:
    if page.total <= PAGE_SIZE:
        return ngettext("{n} card found.", "{n} cards found.", page.total)
    return ngettext(
        "{n} card found · page {page} of {pages}.",
        "{n} cards found · page {page} of {pages}.",
        page.total,
        page=page.number + 1,
        pages=-(-page.total // PAGE_SIZE),
    )


def _nothing(scope: Scope) -> Screen:
    if not scope.name:
        return screen(_("You have no cards yet. Try /add."), _(FIND_HELP))
    terms = leaves(scope.search, wanted_only=True) if scope.search else []
    whole = next((term for term in terms if term.test is Test.FIELD and term.pieces == (term.pattern,)), None)
    name, _colon, value = whole.typed.strip('"').partition(":") if whole else ("", "", "")
    example = f'"{name}:*{value}*"' if " " in name + value else f"{name}:*{value}*"
    return screen(
        _("No card matches “{search}”.", search=shorten(scope.name, 80)),
        # Translators: a field is a named part of a card, such as Front.
        lines(_("A field has to match as a whole. This finds a part of it:"), code(example)) if whole else _(FIND_HELP),
    )


def _wanted(scope: Scope) -> list[str]:
    """List the strings that a row should show. The longest say most."""
    terms = leaves(scope.search, wanted_only=True) if scope.search else []
    pieces = [piece for term in terms if term.test in (Test.TEXT, Test.WORD, Test.FIELD) for piece in term.pieces]
    return sorted(dict.fromkeys((*scope.words, *pieces)), key=len, reverse=True)[:_MOST_MARKED]


def _row(number: int, card: Card, wanted: list[str], today: Day) -> Text:
    content, face = card.content, card_words.face(card.content, card.ordinal)
    name = card_words.worded(content.title) or face.question.text.plain
    question, shown = excerpts.around(name, wanted, _QUESTION_LENGTH)
    missing = [each for each in wanted if each not in shown]
    answer, shown = excerpts.around(face.answer.text.plain, missing, _ANSWER_LENGTH)
    missing = [each for each in missing if each not in shown]
    return lines(
        bold(f"{number}. " + (question or label(content, card.ordinal))) + (f" {FLAGS[card.flag]}" * bool(card.flag)),
        (answer or Text(side_label(face.answer))) + " · " + italic(status(card, today)),
        _elsewhere(card, missing) if missing else None,
    )


def _elsewhere(card: Card, wanted: list[str]) -> Text | None:
    """Show a match that the row's question and answer leave out, with the name of its field if it has one."""
    content = card.content
    places = [(each.name, each.value.text) for each in content.fields]
    places += [("", text) for text in (*(side.text for side in content.sides), content.interrogate, content.cue)]
    for name, text in places:
        plain = cloze.ask_plainly(text, 0) if "{{c" in text.plain else text.plain
        line, shown = excerpts.around(plain, wanted, _OTHER_LENGTH)
        if shown:
            return italic(f"{with_colon(shorten(name, 20))} " if name else "") + line
    return None
