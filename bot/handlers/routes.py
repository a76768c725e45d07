"""The routing table. It also feeds /help and Telegram's command menu."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from bot.handlers import (
    adding,
    answering,
    bulk,
    cards,
    columns,
    decks,
    directions,
    drill,
    due_dates,
    editing,
    exams,
    files,
    language,
    languages,
    leaving,
    making,
    outside,
    picking,
    prompts,
    review,
    searching,
    settings,
    sharing,
    speech,
    stats,
    tags,
    unasked,
    unsaved,
    welcome,
    words,
)
from bot.model.conversation import Asked, Reply, Screen, Verb
from bot.model.incoming import Message
from bot.store.tx import Tx
from bot.views import commands, general


class Command(NamedTuple):
    description: str  # in English
    handler: Callable[[Tx, Message], Screen | Reply]


def _review(tx: Tx, message: Message) -> Screen | Reply:
    """/review add … and /review stats stand for /add and /stats."""
    first = next(iter(message.text.plain.split()), "")
    if first.lower() in ("add", "stats"):
        rest = message.text.strip()[len(first) :].strip()
        return COMMANDS[first.lower()].handler(tx, replace(message, text=rest))
    return review.command(tx, message)


def _help(tx: Tx, page: int) -> Screen:
    return {1: general.making_cards, 2: general.reviewing}.get(page, lambda: general.commands(menu()))()


def _cancel(tx: Tx, message: Message) -> Screen:
    # Any command ends the open question, so there is nothing more to do.
    return general.cancelled(prompts.latest(tx))


# What people use daily comes first, which is the order of the menu.
_HANDLERS: dict[str, Callable[[Tx, Message], Screen | Reply]] = {
    "review": _review,
    "add": making.add_command,
    "stats": stats.command,
    "decks": decks.command,
    "find": searching.find,
    "undo": review.undo_command,
    "due": stats.due_command,
    "drill": drill.command,
    "settings": settings.command,
    "help": lambda tx, _: _help(tx, 0),
    "exam": exams.command,
    "levels": drill.levels_command,
    "tags": tags.command,
    "rate": outside.command,
    "pause": settings.pause,
    "resume": settings.resume_command,
    "remind": settings.remind,
    "timezone": settings.timezone,
    "language": language.command,
    "share": sharing.command,
    "export": leaving.export_command,
    "cancel": _cancel,
    "start": welcome.command,
    "deleteme": leaving.erase_command,
}
COMMANDS = {name: Command(commands.DESCRIPTIONS[name], handler) for name, handler in _HANDLERS.items()}

# Each is called with the button's numbers.
TAPS: dict[Verb, Callable[..., Screen | Reply]] = {
    Verb.REVIEW: review.start,
    Verb.REVIEW_DECK: review.start_deck,
    Verb.CONTINUE: review.resume,
    Verb.CATCH_UP: review.catch_up,
    Verb.LEARN_MORE: review.learn_more,
    Verb.TAKE_OFFER: review.take_offer,
    Verb.REVIEW_AHEAD: review.ahead,
    Verb.WRAP_UP: review.wrap_up,
    Verb.GIVE_MINUTES: review.give_minutes,
    Verb.REVEAL: partial(answering.reveal, Asked.REVIEW),
    Verb.RATE: partial(answering.rate, Asked.REVIEW),
    Verb.JUDGE: partial(answering.judge, Asked.REVIEW),
    Verb.ACCEPT_ATTEMPT: answering.accept,
    Verb.AUTO_RATE: answering.auto_rate,
    Verb.SPEAK: speech.play,
    Verb.STEP: review.deep_step,
    Verb.UNDO: review.undo_tapped,
    Verb.UNSHOWABLE: partial(answering.unshowable, Asked.REVIEW),
    Verb.RATE_CHOSEN: outside.chosen,
    Verb.UNRATE: outside.undo,
    Verb.SAVE_DRAFT: adding.save_draft,
    Verb.SAVE_ANYWAY: adding.save_anyway,
    Verb.SAVE_ALL: unsaved.save_all,
    Verb.EDIT_DRAFT: adding.edit_draft,
    Verb.ASK_ANSWER: adding.ask_answer,
    Verb.DROP: adding.drop,
    Verb.UNDO_ADD: adding.undo,
    Verb.UNSPLIT: making.unsplit,
    Verb.SKIP_WORD: words.skip,
    Verb.WORD_CARD: words.go_on,
    Verb.TICK: picking.tick,
    Verb.PICK_FROM: picking.switch,
    Verb.MAKE_PICKED: picking.make,
    Verb.SAMPLE: adding.add_sample,
    Verb.TRY_SAMPLE: welcome.try_sample,
    Verb.SKIP_QUESTION: welcome.skip,
    Verb.ANSWER_MINUTES: welcome.give_minutes,
    Verb.ACCEPT_SUGGESTION: unasked.accept,
    Verb.DECLINE_SUGGESTION: unasked.decline,
    Verb.FIND_PAGE: searching.results,
    Verb.FLAG: cards.set_flag,
    Verb.SELECT: bulk.select,
    Verb.MANY: bulk.menu,
    Verb.ASK_MANY: bulk.ask,
    Verb.CHANGE_MANY: bulk.tapped,
    Verb.UNDO_MANY: bulk.undo,
    Verb.TAGS: tags.show,
    Verb.ASK_TAG: tags.ask,
    Verb.REMOVE_TAG: tags.remove,
    Verb.CARD_TAGS: tags.of_card,
    Verb.UNTAG: tags.remove_from_card,
    Verb.KEEP_AS_TEXT: adding.keep_as_text,
    Verb.CARD: cards.menu,
    Verb.BACK: cards.back,
    Verb.PREVIEW: cards.preview,
    Verb.HISTORY: cards.history,
    Verb.PRIORITY: cards.set_priority,
    Verb.CHOOSE_DECK: cards.choose_deck,
    Verb.MOVE: cards.move,
    Verb.SKIP: cards.skip,
    Verb.SUSPEND: cards.suspend,
    Verb.ASK_RESET: cards.ask_reset,
    Verb.RESET: cards.reset,
    Verb.ASK_DELETE: cards.ask_delete,
    Verb.DELETE: cards.delete,
    Verb.EDIT: editing.editor,
    Verb.EDIT_FIELD: editing.ask_field,
    Verb.REMOVE_MEDIA: editing.remove_media,
    Verb.SET_KIND: editing.set_kind,
    Verb.DECKS: decks.listing,
    Verb.DECK: decks.show,
    Verb.USE_DECK: decks.use,
    Verb.NAME_DECK: decks.ask_name,
    Verb.PAUSE_DECK: decks.pause,
    Verb.DECK_DIRECTIONS: directions.set_on_deck,
    Verb.ASK_DELETE_DECK: decks.ask_delete,
    Verb.DELETE_DECK: decks.delete,
    Verb.DECK_OPTIONS: decks.options,
    Verb.SET_DECK_OPTION: decks.set_option,
    Verb.DECK_LANGUAGES: languages.ask,
    Verb.REVIEW_SCOPE: review.start_scope,
    Verb.DRILL_SCOPE: drill.start_scope,
    Verb.STATS: stats.of_scope,
    Verb.DUE_SCOPE: stats.due_in_scope,
    Verb.EXPORT_SCOPE: leaving.export_scope,
    Verb.DRILL: drill.start,
    Verb.PLACEMENT: drill.placement,
    Verb.DRILL_CONTINUE: drill.resume,
    Verb.DRILL_REVEAL: partial(answering.reveal, Asked.DRILL),
    Verb.DRILL_RATE: partial(answering.rate, Asked.DRILL),
    Verb.DRILL_JUDGE: partial(answering.judge, Asked.DRILL),
    Verb.DRILL_UNDO: drill.undo,
    Verb.DRILL_STOP: drill.stop,
    Verb.DRILL_UNSHOWABLE: partial(answering.unshowable, Asked.DRILL),
    Verb.LEVELS: drill.levels_page,
    Verb.EXAMS: exams.listing,
    Verb.EXAM: exams.show_exam,
    Verb.EXAM_FOR: exams.scope_tapped,
    Verb.EXAM_DATE: exams.ask_date,
    Verb.EXAM_GOAL: exams.ask_goal,
    Verb.SET_EXAM_GOAL: exams.set_goal,
    Verb.EXAM_MINUTES: exams.ask_minutes,
    Verb.SET_EXAM_MINUTES: exams.set_minutes,
    Verb.EXAM_CHART: exams.chart,
    Verb.EXAM_MORE: exams.study_more,
    Verb.ASK_REMOVE_EXAM: exams.ask_remove,
    Verb.REMOVE_EXAM: exams.remove,
    Verb.SHELVE: exams.shelve,
    Verb.CHARTS: stats.charts,
    Verb.DETAILS: stats.details,
    Verb.DUE: stats.due_page,
    Verb.SETTINGS: settings.overview,
    Verb.SETTING_GROUP: settings.group,
    Verb.SETTING: settings.chooser,
    Verb.SET: settings.choose,
    Verb.LANGUAGE: language.chooser,
    Verb.SET_LANGUAGE: language.choose,
    Verb.MOVE_DUE_DATES: due_dates.move,
    Verb.RESTORE_DUE_DATES: due_dates.undo,
    Verb.RESUME: settings.resume,
    Verb.HELP: _help,
    Verb.IMPORT: files.confirm,
    Verb.COLUMNS: columns.columns,
    Verb.SET_COLUMNS: columns.set_columns,
    Verb.ARRANGE: columns.arrange,
    Verb.COLUMN: columns.column,
    Verb.PLACE_COLUMN: columns.place_column,
    Verb.READ_AGAIN: columns.read_again,
    Verb.USE_ANYWAY: columns.use_anyway,
    Verb.ASK_SEPARATOR: columns.ask_separator,
    Verb.SET_SEPARATOR: columns.set_separator,
    Verb.SET_DIRECTIONS: columns.set_directions,
    Verb.IMPORT_LANGUAGES: columns.set_languages,
    Verb.ASK_UNDO_IMPORT: files.ask_undo,
    Verb.UNDO_IMPORT: files.undo,
    Verb.AFTER_IMPORT: files.take_offer,
    Verb.EXPORT: leaving.export,
    Verb.SHARE: sharing.share,
    Verb.SHARES: sharing.listing,
    Verb.SHARE_LINK: sharing.show_link,
    Verb.STOP_SHARING: sharing.stop,
    Verb.ERASE: leaving.erase,
}

# Each is called with the message and the prompt's numbers, and returns None if the message is not meant for it.
ANSWERS: dict[Asked, Callable[..., Screen | Reply | None]] = {
    Asked.REVIEW: partial(answering.typed, Asked.REVIEW),
    Asked.DRILL: partial(answering.typed, Asked.DRILL),
    Asked.QUESTION: making.question_typed,
    Asked.MEANING: words.meaning_typed,
    Asked.ANSWER: adding.answer_typed,
    Asked.DRAFT: adding.draft_typed,
    Asked.DRAFT_REST: adding.draft_rest_arrived,
    Asked.LIST_REST: files.list_rest_arrived,
    Asked.SEPARATOR: columns.separator_typed,
    Asked.FIELD: editing.field_typed,
    Asked.REST: editing.rest_arrived,
    Asked.MANY: bulk.typed,
    Asked.TAG_NAME: tags.name_typed,
    Asked.CARD_TAGS: tags.typed_for_card,
    Asked.DECK_NAME: decks.name_typed,
    Asked.DECK_LIMIT: decks.limit_typed,
    Asked.DECK_LANGUAGES: languages.typed,
    Asked.SETTING: settings.typed,
    Asked.MINUTES: review.minutes_typed,
    Asked.EXAM: exams.typed_under_listing,
    Asked.EXAM_DATE: exams.date_typed,
    Asked.EXAM_GOAL: exams.goal_typed,
    Asked.EXAM_MINUTES: exams.minutes_typed,
    Asked.WELCOME: welcome.typed,
}


def menu() -> list[tuple[str, str]]:
    """List the commands with their descriptions in the spoken language."""
    return [(name, commands.translated(command.description)) for name, command in COMMANDS.items()]
