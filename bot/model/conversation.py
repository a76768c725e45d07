"""What the bot shows and asks."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Literal

from bot.content.notes import Media, MediaKind
from bot.content.text import Text
from bot.model.jobs import Job
from bot.model.speech import Speech

Colour = Literal["danger", "primary", "success"]


class Verb(StrEnum):
    """What a button does. Buttons outlive upgrades in people's chats, so a value never changes its meaning."""

    REVIEW = "review"
    CONTINUE = "continue"
    CATCH_UP = "catchup"
    LEARN_MORE = "more"
    TAKE_OFFER = "offer"
    REVIEW_AHEAD = "ahead"
    WRAP_UP = "wrapup"
    GIVE_MINUTES = "minutes"
    REVEAL = "reveal"
    RATE = "rate"
    JUDGE = "judge"
    ACCEPT_ATTEMPT = "wasright"
    AUTO_RATE = "autorate"
    SPEAK = "speak"
    STEP = "step"
    UNDO = "undo"
    UNSHOWABLE = "unshowable"
    RATE_CHOSEN = "ratecard"
    UNRATE = "unrate"

    SAVE_DRAFT = "save"
    SAVE_ANYWAY = "saveanyway"
    SAVE_ALL = "saveall"
    EDIT_DRAFT = "editdraft"
    ASK_ANSWER = "askanswer"
    DROP = "drop"
    UNDO_ADD = "unadd"
    ACCEPT_SUGGESTION = "accept"
    DECLINE_SUGGESTION = "decline"
    UNSPLIT = "unsplit"
    SKIP_WORD = "skipword"
    WORD_CARD = "wordcard"
    TICK = "tick"
    PICK_FROM = "pickfrom"
    MAKE_PICKED = "picked"
    SAMPLE = "sample"
    TRY_SAMPLE = "trysample"
    SKIP_QUESTION = "skipquestion"
    ANSWER_MINUTES = "firstminutes"

    CARD = "card"
    PREVIEW = "preview"
    EDIT = "edit"
    EDIT_FIELD = "field"
    REMOVE_MEDIA = "unattach"
    SET_KIND = "kind"
    PRIORITY = "priority"
    CHOOSE_DECK = "choosedeck"
    MOVE = "move"
    SKIP = "skip"
    SUSPEND = "suspend"
    ASK_RESET = "askreset"
    RESET = "reset"
    ASK_DELETE = "askdelete"
    DELETE = "delete"
    HISTORY = "history"
    BACK = "back"
    FIND_PAGE = "find"
    FLAG = "flag"

    SELECT = "select"
    MANY = "many"
    ASK_MANY = "askmany"
    CHANGE_MANY = "change"
    UNDO_MANY = "unchange"

    TAGS = "tags"
    ASK_TAG = "asktag"
    REMOVE_TAG = "removetag"
    CARD_TAGS = "cardtags"
    UNTAG = "untag"
    KEEP_AS_TEXT = "astext"

    DECKS = "decks"
    DECK = "deck"
    REVIEW_DECK = "reviewdeck"
    USE_DECK = "usedeck"
    NAME_DECK = "namedeck"
    PAUSE_DECK = "pausedeck"
    DECK_DIRECTIONS = "deckdirections"
    ASK_DELETE_DECK = "askdeletedeck"
    DELETE_DECK = "deletedeck"
    DECK_OPTIONS = "deckoptions"
    SET_DECK_OPTION = "deckoption"
    DECK_LANGUAGES = "languages"

    # These begin with a number for bot.handlers.naming.chosen.
    REVIEW_SCOPE = "reviewscope"
    DRILL_SCOPE = "drillscope"
    STATS = "stats"
    DUE_SCOPE = "duescope"
    EXPORT_SCOPE = "exportscope"

    DRILL = "drill"
    PLACEMENT = "placement"
    DRILL_CONTINUE = "dcontinue"
    DRILL_REVEAL = "dreveal"
    DRILL_RATE = "drate"
    DRILL_JUDGE = "djudge"
    DRILL_UNDO = "dundo"
    DRILL_STOP = "dstop"
    DRILL_UNSHOWABLE = "dunshowable"
    LEVELS = "levels"

    EXAMS = "exams"
    EXAM = "exam"
    EXAM_FOR = "examfor"
    EXAM_DATE = "examdate"
    EXAM_GOAL = "examgoal"
    SET_EXAM_GOAL = "setexamgoal"
    EXAM_MINUTES = "examminutes"
    SET_EXAM_MINUTES = "setexamminutes"
    EXAM_CHART = "examchart"
    EXAM_MORE = "exammore"
    ASK_REMOVE_EXAM = "askremoveexam"
    REMOVE_EXAM = "removeexam"
    SHELVE = "shelve"

    CHARTS = "charts"
    DETAILS = "details"
    DUE = "due"
    SETTINGS = "settings"
    SETTING_GROUP = "settinggroup"
    SETTING = "setting"
    SET = "set"
    LANGUAGE = "language"
    SET_LANGUAGE = "setlanguage"
    MOVE_DUE_DATES = "movedates"
    RESTORE_DUE_DATES = "restoredates"
    RESUME = "resume"
    HELP = "help"

    IMPORT = "import"
    COLUMNS = "columns"
    SET_COLUMNS = "setcolumns"
    ARRANGE = "arrange"
    COLUMN = "column"
    PLACE_COLUMN = "placecolumn"
    READ_AGAIN = "reread"
    USE_ANYWAY = "useanyway"
    ASK_SEPARATOR = "askseparator"
    SET_SEPARATOR = "separator"
    SET_DIRECTIONS = "directions"
    IMPORT_LANGUAGES = "importlanguages"
    ASK_UNDO_IMPORT = "askunimport"
    UNDO_IMPORT = "unimport"
    AFTER_IMPORT = "afterimport"
    EXPORT = "export"
    SHARE = "share"
    SHARES = "shares"
    SHARE_LINK = "sharelink"
    STOP_SHARING = "unshare"
    ERASE = "erase"


class Asked(StrEnum):
    REVIEW = "review"
    DRILL = "drill"
    QUESTION = "question"
    ANSWER = "answer"
    MEANING = "meaning"
    DRAFT = "draft"
    FIELD = "field"
    REST = "rest"  # nothing was asked, but the rest of a long paste or an album may follow
    DRAFT_REST = "draft_rest"
    LIST_REST = "list_rest"
    SEPARATOR = "separator"
    MANY = "many"
    TAG_NAME = "tag_name"
    CARD_TAGS = "card_tags"
    DECK_NAME = "deck_name"
    DECK_LIMIT = "deck_limit"
    DECK_LANGUAGES = "deck_languages"
    SETTING = "setting"
    MINUTES = "minutes"
    EXAM = "exam"  # nothing was asked, but a date may follow the list of exams
    EXAM_DATE = "exam_date"
    EXAM_GOAL = "exam_goal"
    EXAM_MINUTES = "exam_minutes"
    WELCOME = "welcome"
    BUTTON = "button"


@dataclass(frozen=True, slots=True)
class Sighting:
    """When a card came on screen. A message with a lower date or id was sent before that."""

    date: int  # by Telegram's clock
    message_id: int
    first: bool  # False if an earlier try may have shown it too
    posted_id: int = 0  # of the message that showed it, even where typing ahead is allowed; 0 for an edit


@dataclass(frozen=True, slots=True)
class Prompt:
    asked: Asked
    args: tuple[int, ...] = ()
    at: float = 0.0
    shown_late_at: float | None = None  # set when it answers a late message, whose time `at` then is
    buttons: dict[str, str] = field(default_factory=dict)  # what may be typed in place of a tap, and its data
    # About the message that led to it, so that its other parts can be recognised.
    album: str = ""
    cut_at: float | None = None
    # About the card that it asks, so that words never rate one that was not on screen.
    view: str = ""  # which side of which card
    written_at: float | None = None  # Telegram's date on the message that led to it
    shown: Sighting | None = None
    on_trust: bool = False  # words led to it from a screen that may never have arrived
    held_back: bool = False  # its screen is waiting out a 429 right now; never stored
    round_stopped: bool = False  # the learner has left the review or drill; handed on until a card is asked again


@dataclass(frozen=True, slots=True)
class Button:
    label: str
    verb: Verb
    args: tuple[int, ...] = ()
    colour: Colour | None = None

    @property
    def data(self) -> str:
        return ":".join((self.verb, *(str(int(arg)) for arg in self.args)))


@dataclass(frozen=True, slots=True)
class Formulas:
    sources: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Upload:
    """A file made for this one screen."""

    kind: MediaKind
    path: str


Attachment = Media | Formulas | Upload


@dataclass(frozen=True, slots=True)
class Screen:
    text: Text
    keyboard: tuple[tuple[Button, ...], ...] = ()
    media: tuple[Attachment, ...] = ()
    prompt: Prompt | None = None  # what the next message answers
    live: bool = False  # it pictures the review or drill, which only one message does at a time
    fresh: bool = False  # a new message, even in reply to a tap
    essential: tuple[Media, ...] = ()  # it cannot be shown without these; other missing files are only mentioned
    if_refused: Button | None = None  # pressed for the user when this screen cannot be shown
    speech: Speech | None = None


@dataclass(frozen=True, slots=True)
class Reply:
    screens: tuple[Screen, ...] = ()
    toast: str = ""
    job: Job | None = None  # slow work that follows, and reports in the last screen's message
    speech: Speech | None = None  # to be played now, because the user has asked


@dataclass(frozen=True, slots=True)
class Live:
    """The message with the review's buttons, and those above it that hold the same card's media or text."""

    message_id: int
    companions: tuple[tuple[int, str], ...] = ()  # message id, and a key for what it shows
    has_media: bool = False
    replaced: int | None = None  # the message that was deleted to make way for it
