"""Saying where a table's columns go, and choosing another place for them."""

from collections.abc import Sequence

from bot.content.choices import Column, Place
from bot.content.labels import shorten
from bot.content.text import Text, bold
from bot.language.translation import N_, _, pgettext
from bot.model.conversation import Asked, Button, Screen, Verb
from bot.model.pending import SentFile
from bot.views.layout import ask, button, grid, lines, pager, screen, ticked

# Buttons carry positions in this list.
SEPARATORS = ("\t", ",", ";", "|", ":", " - ", " ")
_PAGE, _NAMED = 6, 6
_SELF_EVIDENT = [
    [(Place.QUESTION, question), (Place.ANSWER, answer)]
    for question, answer in (("", ""), ("question", "answer"), ("front", "back"))
]
_SUMMARIES = {
    # Translators: in this and the next five, {columns} lists the names of a table's columns that go to that place.
    Place.QUESTION: N_("Question: {columns}"),
    Place.ANSWER: N_("Answer: {columns}"),
    Place.EXTRA: N_("Under the answer: {columns}"),
    Place.LABEL: N_("Deck, tags, priority or id: {columns}"),
    Place.HIDDEN: N_("Kept but not shown: {columns}"),
    Place.LEFT_OUT: N_("Left out: {columns}"),
}


def placed(table: Sequence[Column]) -> Text:
    """Say where each column goes. A plain question and answer need no word."""
    if [(each.place, each.name.lower()) for each in table if each.place is not Place.LABEL] in _SELF_EVIDENT:
        return Text()
    groups = {place: [_title(column) for column in table if column.place is place] for place in _SUMMARIES}
    return lines(
        *(
            _(_SUMMARIES[place], columns=", ".join(titles[:_NAMED]) + (", …" if len(titles) > _NAMED else ""))
            for place, titles in groups.items()
            if titles
        )
    )


def sides(file: SentFile, pending_id: int, page: int = 0) -> Screen:
    question, answer, header = file.columns or (0, 1, False)
    labels = [shorten(label, 14) for label in file.column_labels]

    def choose(label: str, chosen: bool, *choice: int) -> Button:
        return button(ticked(label, chosen), Verb.SET_COLUMNS, pending_id, *choice)

    # Choosing the other side's column swaps the two.
    pairs = [
        (
            choose(
                _as_question(label, number),
                number == question,
                number,
                question if number == answer else answer,
                header,
            ),
            choose(
                _as_answer(label, number), number == answer, answer if number == question else question, number, header
            ),
        )
        for number, label in enumerate(labels)
    ]
    return screen(
        _("Which column is the question, and which the answer?"),
        buttons=[
            *pairs[page * _PAGE :][:_PAGE],
            pager(page, len(pairs), _PAGE, Verb.COLUMNS, pending_id),
            button(_("Add or leave out columns"), Verb.ARRANGE, pending_id, 0) if len(file.table) > 2 else None,
            choose(_("First row is a header"), header, question, answer, True),
            choose(_("First row is a card"), not header, question, answer, False),
            button(_("Change separator"), Verb.ASK_SEPARATOR, pending_id) if file.is_text else None,
            (
                button(_("‹ Preview"), Verb.READ_AGAIN, pending_id),
                button(pgettext("button", "Cancel"), Verb.DROP, pending_id),
            ),
        ],
    )


def _as_question(label: str, index: int) -> str:
    # Translators: Q stands for Question, on a narrow button that chooses a column by its name or its number.
    return _("Q: {column}", column=label) if label else _("Q: column {number}", number=index + 1)


def _as_answer(label: str, index: int) -> str:
    # Translators: A stands for Answer, on a narrow button that chooses a column by its name or its number.
    return _("A: {column}", column=label) if label else _("A: column {number}", number=index + 1)


def page_of(index: int) -> int:
    return index // _PAGE


def arrangement(table: Sequence[Column], pending_id: int, page: int) -> Screen:
    names = _place_names()
    each = [
        button(f"{shorten(column.name or column.example, 14)} · {names[column.place]}", Verb.COLUMN, pending_id, n)
        for n, column in enumerate(table)
    ]
    return screen(
        _("Tap a column to move it. A side can have several columns."),
        placed(table),
        buttons=[
            *each[page * _PAGE :][:_PAGE],
            pager(page, len(each), _PAGE, Verb.ARRANGE, pending_id),
            (
                button(pgettext("button", "Done"), Verb.READ_AGAIN, pending_id, colour="primary"),
                button(pgettext("button", "Cancel"), Verb.DROP, pending_id),
            ),
        ],
    )


def places(column: Column, pending_id: int, index: int) -> Screen:
    choices = [
        button(ticked(label, place is column.place), Verb.PLACE_COLUMN, pending_id, index, place)
        for place, label in _place_names().items()
        if place is not Place.LABEL or column.can_label
    ]
    return screen(
        lines(
            bold(column.name or _("Column {number}", number=column.number)),
            column.example and _("For example: {example}", example=column.example),
        ),
        _("Where should this column go? One that is not shown is still found by /find."),
        buttons=[*grid(choices, 2), button(_("‹ Back"), Verb.ARRANGE, pending_id, page_of(index))],
    )


def ask_separator(pending_id: int, failure: str = "") -> Screen:
    names = _separator_names()
    choices = [button(names[each], Verb.SET_SEPARATOR, pending_id, n) for n, each in enumerate(SEPARATORS)]
    # Translators: a button that lets the bot find the separator by itself.
    automatic = button(_("Work it out"), Verb.SET_SEPARATOR, pending_id, -1)
    return screen(
        failure,
        _("What stands between the question and the answer? Tap it, or send it as a message."),
        buttons=[
            *grid(choices, 3),
            (automatic, button(pgettext("button", "Cancel"), Verb.DROP, pending_id)),
        ],
        asks=ask(Asked.SEPARATOR, pending_id),
    )


def _place_names() -> dict[Place, str]:
    return {
        Place.QUESTION: pgettext("where a column goes", "Question"),
        Place.ANSWER: pgettext("where a column goes", "Answer"),
        Place.EXTRA: pgettext("where a column goes", "Under the answer"),
        Place.LABEL: pgettext("where a column goes", "Deck, tag or id"),
        Place.HIDDEN: pgettext("where a column goes", "Not shown"),
        Place.LEFT_OUT: pgettext("where a column goes", "Left out"),
    }


def _separator_names() -> dict[str, str]:
    return {
        "\t": pgettext("separator", "Tab"),
        ",": pgettext("separator", "Comma"),
        ";": pgettext("separator", "Semicolon"),
        "|": pgettext("separator", "Bar |"),
        ":": pgettext("separator", "Colon"),
        " - ": pgettext("separator", "Dash"),
        " ": pgettext("separator", "Space"),
    }


def _title(column: Column) -> str:
    return shorten(column.name, 24) or _("“{text}”", text=shorten(column.example, 16))
