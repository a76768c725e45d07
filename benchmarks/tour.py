"""A visit to every command and every button, as someone with a large collection would make it."""

from collections.abc import Iterator
from typing import NamedTuple

from bot.handlers.routes import COMMANDS
from bot.local.chat import Chat
from bot.local.keyboards import Button
from bot.local.shown import Shown
from bot.model.conversation import Verb as V
from bot.views import general, speech


class Press(NamedTuple):
    """A tap on the newest button with this verb whose label begins so."""

    verb: V
    label: str = ""


class Made(NamedTuple):
    """A tap on a button that only rare states show. It takes its first numbers from the newest `like` button."""

    verb: V
    like: V | None = None
    more: tuple[int, ...] = ()
    taken: int | None = None  # how many of those numbers, if not all


class Sent(NamedTuple):
    name: str
    content: str


class Until(NamedTuple):
    """Steps that repeat until the screen holds these words."""

    words: str
    steps: tuple["Step", ...]


Step = str | V | Press | Made | Sent | Until
Action = str | Press | Made | Sent

PASTED_LINES = 10_000
_GOOD, _DRILLED = (V.REVEAL, Press(V.RATE, "Good")), (V.DRILL_REVEAL, Press(V.DRILL_RATE, "Easy"))
_SCHEDULE = ("/settings", Press(V.SETTING_GROUP, "When"))
_PARAGRAPH = "The Treaty of Westphalia ended a long war in 1648. Its terms were negotiated in Osnabrück."
_TABLE = "front,back,hint\n" + "".join(f"item {number},value {number},hint {number}\n" for number in range(50))

# fmt: off
TOUR: tuple[Step, ...] = (
    # Nothing comes before the first /review, so it has the day's plan to make.
    "/review", *_GOOD, V.UNDO, *_GOOD, "/undo", Made(V.UNSHOWABLE, V.REVEAL),
    V.CARD, V.SKIP, V.CARD, V.SUSPEND, V.CARD, V.BACK, "an attempt", "good",
    Until("Round done", _GOOD), Made(V.CONTINUE), Made(V.CATCH_UP), Made(V.LEARN_MORE), Made(V.REVIEW),
    V.REVEAL, Press(V.RATE, "Again"), V.WRAP_UP, Made(V.TAKE_OFFER), Made(V.REVIEW_AHEAD),
    Made(V.GIVE_MINUTES, more=(30,)), Made(V.GIVE_MINUTES, more=(-1,)),
    "/review #topic1", "/review unit 7 5m", "/review deep", V.REVEAL, V.STEP, V.STEP, Press(V.RATE, "Good"), "/cancel",
    "/drill #topic3", "an attempt", V.ACCEPT_ATTEMPT, Made(V.AUTO_RATE, V.DRILL_RATE, (1,), taken=2), V.DRILL_UNDO,
    V.DRILL_STOP, "/settings", Press(V.SETTING_GROUP, "During"), Press(V.SETTING, "Auto-rate"), Press(V.SET, "Off"),
    "/stats", V.CHARTS, V.DETAILS, "/due", "/due all", V.DUE,
    "/start", V.SAMPLE, "/help", V.HELP,
    "/add tf: Bats are blind | false #bats", "/drill #bats", V.DRILL_JUDGE, V.DRILL_STOP, "/review #bats", V.JUDGE,
    # The other steps expect cards with an answer to show.
    V.UNDO_ADD, V.DELETE,
    "/add capital of Peru | Lima", V.UNDO_ADD, "/add capital of Chile | Santiago", "/add capital of Chile | Santiago",
    V.SAVE_ANYWAY, "capital of Spain | Madrid", V.EDIT_DRAFT, V.SAVE_DRAFT,
    "/add capital of Togo", Made(V.ASK_ANSWER, V.DROP), V.DROP,
    "/add Python: the GIL", V.UNSPLIT, "/cancel", "/add der Zug — поезд", "review me", "/cancel", "What's due today?",
    "die Nase - nose", "der Mund - mouth", V.SAVE_ALL,
    "die Bahn", Made(V.WORD_CARD, V.DROP, (0,)), Made(V.SKIP_WORD, V.DROP),
    _PARAGRAPH, V.ACCEPT_SUGGESTION, V.PICK_FROM, V.PICK_FROM, V.TICK, V.MAKE_PICKED,
    "/rate capital of Spain 3", V.UNRATE, "/rate capital of Chile 3", V.RATE_CHOSEN, "I reviewed tea set on, nailed it",
    "/find", "/find " + "et" * 2000, "/find " + "et" * 100, "/find #topic1 is:struggling", "/find eta", "/find e t a",
    V.FIND_PAGE, V.CARD, V.PREVIEW, V.HISTORY, V.CARD, V.PRIORITY, V.CHOOSE_DECK, V.MOVE, V.SKIP, V.SUSPEND,
    V.ASK_RESET, V.RESET, V.EDIT, V.SET_KIND, V.EDIT, Press(V.EDIT_FIELD, "Answer"), "a new answer",
    Made(V.REMOVE_MEDIA, V.EDIT, (1,)), "/find e", V.CARD, V.BACK, V.CARD, V.ASK_DELETE, V.DELETE,
    "/find -et* (is:due or prop:lapses>3 or rated:30:1) -front:*ta* w:e* added:9999 or tag:top*1", V.CARD, V.FLAG,
    V.CARD_TAGS, "own", V.UNTAG, "/add header | use #include", V.KEEP_AS_TEXT,
    "/find", V.SELECT, Press(V.CHANGE_MANY, "Suspend"), V.UNDO_MANY, V.MANY, Press(V.CHANGE_MANY, "Learn next"), V.MANY,
    Press(V.ASK_MANY, "Remove tag"), V.MANY, Press(V.ASK_MANY, "Add tag"), "every::thing",
    "/tags", V.TAGS, "/tags every", Press(V.ASK_TAG, "Rename"), "all", "/tags #all", Press(V.ASK_TAG, "Remove"),
    V.REMOVE_TAG, "/find et", V.SELECT, Press(V.ASK_MANY, "Reset"), V.CHANGE_MANY, V.UNDO_MANY, V.MANY,
    Press(V.ASK_MANY, "Delete"), V.CHANGE_MANY, V.UNDO_MANY,
    "/levels", V.LEVELS, "/drill", Made(V.PLACEMENT, V.DRILL, taken=1), Until("Placement done", _DRILLED),
    "/drill", V.DRILL, Made(V.DRILL_UNSHOWABLE, V.DRILL_REVEAL), Made(V.DRILL_CONTINUE), V.DRILL_STOP,
    "/drill et", *_DRILLED * 8, V.DRILL_STOP, "/drill #topic2", *_DRILLED, V.DRILL_STOP, "/levels",
    "/decks", V.DECKS, V.DECK, V.USE_DECK, Press(V.NAME_DECK, "Rename"), "Renamed", V.PAUSE_DECK, V.PAUSE_DECK,
    V.REVIEW_DECK, "/decks", V.DECKS, V.DECK, V.ASK_DELETE_DECK, V.DELETE_DECK,
    "/decks unit 4", V.DECK_DIRECTIONS, Press(V.DECK_DIRECTIONS, "One"),
    "/decks unit 2", V.DECK_LANGUAGES, "English, English", "/review unit 2", V.SPEAK, "/drill unit 2", V.SPEAK,
    V.DRILL_STOP,
    "/decks unit 3", V.DECK_OPTIONS, Press(V.SET_DECK_OPTION, "Shuffled"), "4", V.DECK, V.STATS, "/stats #topic3",
    "/review unit", V.REVIEW_SCOPE, "/drill unit", V.DRILL_SCOPE, V.DRILL_STOP, "/due unit all", V.DUE_SCOPE,
    "/export unit", V.EXPORT_SCOPE,
    "/exam #exam in 8 weeks", V.EXAM_GOAL, Press(V.SET_EXAM_GOAL, "98"), V.EXAM_MINUTES, V.SET_EXAM_MINUTES,
    V.EXAM_DATE, "in 2 months and 3 days", V.EXAM_CHART, "/review #exam", *_GOOD, "/stats", "/decks", "/due",
    "/exam unit today", V.EXAM_FOR, V.EXAM_MORE, *_GOOD, "/exam", V.EXAM, V.EXAMS, V.EXAM, Made(V.SHELVE, V.EXAM_GOAL),
    V.ASK_REMOVE_EXAM, V.REMOVE_EXAM, V.EXAM, V.ASK_REMOVE_EXAM, V.REMOVE_EXAM, "/review",
    "/share unit", V.SHARE, "/share", V.SHARES, V.SHARE_LINK, V.STOP_SHARING, "/start deck-0",
    "/settings", V.LANGUAGE, Press(V.SET_LANGUAGE, "Français"), "/language en",
    *_SCHEDULE, Press(V.SETTING, "Retention"), Press(V.SET, "95"), V.MOVE_DUE_DATES, V.RESTORE_DUE_DATES,
    *_SCHEDULE, Press(V.SETTING, "Retention"), Press(V.SET, "Auto"),
    *_SCHEDULE, Press(V.SETTING, "Algorithm"), V.SET, Made(V.SETTINGS), "/review", "/remind 08:30", "/remind off",
    "/pause 3", V.RESUME, "/pause 3", "/resume", "/timezone", "/cancel",
    Sent("table.csv", _TABLE), V.COLUMNS, V.ASK_SEPARATOR, Press(V.SET_SEPARATOR, "Comma"), Made(V.USE_ANYWAY, V.DROP),
    V.COLUMNS, V.ARRANGE, V.COLUMN, V.PLACE_COLUMN, V.READ_AGAIN, V.SET_DIRECTIONS, V.COLUMNS, V.SET_COLUMNS, V.IMPORT,
    "/review table", Made(V.LEARN_MORE), *_GOOD, V.ASK_UNDO_IMPORT, V.UNDO_IMPORT,
    Sent("words.csv", "German,English\nHund,dog\nKatze,cat\n"), V.IMPORT_LANGUAGES, V.IMPORT,
    Sent("again.csv", _TABLE), V.IMPORT, Sent("again.csv", _TABLE[: _TABLE.index("item 25")]), V.IMPORT, V.AFTER_IMPORT,
    "\n".join(f"word {number} | meaning {number}" for number in range(PASTED_LINES)), V.IMPORT, V.ASK_UNDO_IMPORT,
    "/export", Press(V.EXPORT, "CSV"), "/timezone UTC",
    # A suggestion is made only once a day, and only with no review going on.
    "/deleteme", V.ERASE, "The mitochondrion is the powerhouse of the cell.", V.ACCEPT_SUGGESTION,
    "/deleteme", V.ERASE, "The mitochondrion is the powerhouse of the cell.", V.DECLINE_SUGGESTION,
    "/start", V.SKIP_QUESTION, V.ANSWER_MINUTES, "Spanish", V.TRY_SAMPLE,
)
# fmt: on


def missing() -> list[str]:
    """List the commands and verbs that the tour leaves out."""
    steps = [inner for step in TOUR for inner in (step.steps if isinstance(step, Until) else (step,))]
    verbs = {
        step.verb if isinstance(step, Press | Made) else step for step in steps if isinstance(step, V | Press | Made)
    }
    commands = {step.split()[0] for step in steps if isinstance(step, str)}
    return [f"/{name}" for name in COMMANDS if f"/{name}" not in commands] + [v.name for v in V if v not in verbs]


def actions(chat: Chat, steps: tuple[Step, ...] = TOUR) -> Iterator[Action]:
    """Yield the tour's actions. Each must be done before the next is asked for."""
    for step in steps:
        if isinstance(step, Until):
            while step.words not in chat.screen:
                yield from actions(chat, step.steps)
        else:
            yield Press(step) if isinstance(step, V) else step


async def begin(chat: Chat, action: Action) -> str:
    """Do the action without waiting for the bot, and return a short name for it."""
    if isinstance(action, str):
        await chat.say(action, raw=True, wait=False)
        return " ".join(action[:24].split())
    if isinstance(action, Sent):
        await chat.upload(action.name, action.content.encode(), wait=False)
        return action.name
    wanted, label = (action.verb, action.label) if isinstance(action, Press) else (action.like, "")
    shown = ((message, button) for message in reversed(chat.messages) for button in message.buttons)
    for message, button in shown:
        verb, *numbers = (button.data or "").split(":")
        if wanted in (verb, None) and button.label.startswith(label):
            if isinstance(action, Made):
                taken = numbers[: action.taken] if wanted else []
                button = Button("", ":".join((action.verb, *taken, *map(str, action.more))))
            await chat.press(message, button, wait=False)
            return f"the button {action.verb.name}"
    raise RuntimeError(f"There is no button for {action} on {chat.screen!r}")


def check(name: str, shown: Shown) -> None:
    """Fail unless the action did its work: a bug or a refused button would be quick, and prove nothing."""
    failures = (general.crashed(), general.job_failed())
    # Speech follows its toast, and may not have come yet.
    is_refused = shown.toast and shown.toast != speech.not_ready() and not shown.messages
    if is_refused or any(failure.text.plain in shown for failure in failures):
        raise RuntimeError(f"{name} was answered with {shown!r}")
