"""Each setting's name, its explanation and the names of its values."""

from enum import IntEnum
from typing import NamedTuple

from bot.language.translation import N_, _, ngettext, pgettext
from bot.model.user import Setting
from bot.views.wording import percent

UNSET = -1  # on a button: off, auto or no limit
_ON_OFF = (1, 0)


class Page(NamedTuple):
    """Its words are in English until they are shown."""

    name: str
    explanation: str
    choices: tuple[int, ...]
    typed: bool = True
    gloss: str = ""  # follows it in a list, where the name alone says little


class Group(IntEnum):
    """A screen of settings, as buttons name it."""

    NEW_CARDS = 1
    REVIEWING = 2
    SCHEDULE = 3


GROUP_NAMES = {
    # Translators: this and the next two are buttons that open a group of settings.
    Group.NEW_CARDS: N_("Getting new cards"),
    Group.REVIEWING: N_("During a review"),
    Group.SCHEDULE: N_("When cards return"),
}
UNGROUPED = (Setting.ZONE, Setting.DIGEST, Setting.MINUTES)
GROUPS = {
    Group.NEW_CARDS: (Setting.FIXED, Setting.CEILING, Setting.SUGGESTIONS),
    Group.REVIEWING: (
        Setting.NEW_FIRST,
        Setting.SIBLINGS_APART,
        Setting.AUTO_RATE,
        Setting.TWO_BUTTONS,
        Setting.AUTO_PLAY,
        Setting.MEMORY_FIGURES,
    ),
    Group.SCHEDULE: (Setting.RETENTION, Setting.ALGORITHM, Setting.MAX_INTERVAL),
}

PAGES = {
    Setting.ZONE: Page(
        N_("Time zone"),
        N_(
            "Send a city (Berlin), a zone (Asia/Tokyo), an offset (UTC+2) or simply your local time (14:30). "
            "A study day starts at 04:00 there."
        ),
        (),
        typed=False,
    ),
    Setting.DIGEST: Page(
        # Translators: a setting: the daily message that says what is due.
        N_("Digest"),
        N_("One message a day, if there is work."),
        (420, 480, 540, 720, 1080, 1200, UNSET),
        gloss=N_("your daily reminder"),
    ),
    Setting.MINUTES: Page(
        N_("Minutes a day"), N_("I fit each day to this, at your measured speed."), (UNSET, 5, 10, 15, 20, 30)
    ),
    Setting.FIXED: Page(
        N_("New cards"),
        N_("How many cards you see for the first time each day. Auto follows how much you really review."),
        (UNSET, 0, 5, 10, 20, 30),
    ),
    Setting.CEILING: Page(
        # Translators: a setting: the upper limit on new cards a day.
        N_("Ceiling"),
        N_("Auto never gives more new cards a day than this. None means no limit."),
        (UNSET, 3, 5, 10, 20, 30),
        gloss=N_("the most new cards that Auto gives"),
    ),
    Setting.SUGGESTIONS: Page(
        # Translators: a setting: offers to make a card.
        N_("Suggestions"),
        N_("Once a day I may offer to make a card of a sentence that you send."),
        _ON_OFF,
        typed=False,
        gloss=N_("offers to make a card of what you send"),
    ),
    Setting.NEW_FIRST: Page(
        # Translators: a setting: the order of the cards in a review.
        N_("Order"),
        N_("Whether a review begins with the cards that are due or with new ones. Priority 1 comes first either way."),
        (0, 1),
        typed=False,
    ),
    Setting.SIBLINGS_APART: Page(
        # Translators: a setting: related cards are shown on different days.
        N_("Siblings apart"),
        N_(
            "Siblings are cards made from the same text, such as the two directions of a word. Held apart, only one "
            "shows a day, so that it cannot give away the others."
        ),
        _ON_OFF,
        typed=False,
        gloss=N_("whether related cards come on different days"),
    ),
    Setting.AUTO_RATE: Page(
        N_("Auto-rate"),
        N_("When you type the right answer, I rate it Good and show the next card at once. Undo takes that back."),
        _ON_OFF,
        typed=False,
        gloss=N_("whether a right typed answer rates itself"),
    ),
    Setting.TWO_BUTTONS: Page(N_("Rating buttons"), N_("Two buttons make it pass or fail."), (0, 1), typed=False),
    Setting.AUTO_PLAY: Page(
        N_("Auto-play"),
        N_("In a deck that has languages, each side comes with its speech, without a tap on 🔊."),
        _ON_OFF,
        typed=False,
        gloss=N_("whether cards are read aloud"),
    ),
    Setting.MEMORY_FIGURES: Page(
        # Translators: a setting: numbers about the learner's memory of a card.
        N_("Memory figures"),
        N_(
            "After each rating I also show the card's stability, which is how many days pass until your chance of "
            "recalling it falls to 90%. With SM-2 I show its ease, which is how fast its intervals grow."
        ),
        _ON_OFF,
        typed=False,
        gloss=N_("technical numbers after each rating"),
    ),
    Setting.RETENTION: Page(
        # Translators: a setting: the share of cards that the learner aims to remember.
        N_("Retention"),
        N_(
            "The chance that you still remember a card when it returns. A higher one takes more reviews. Auto gives "
            "each card the aim that repays your time best, and lowers it while you are behind or new cards wait. "
            "SM-2 ignores this setting."
        ),
        (UNSET, 80, 85, 90, 93, 95),
        gloss=N_("how much you aim to remember"),
    ),
    Setting.ALGORITHM: Page(
        N_("Algorithm"),
        N_(
            "The method that picks the day when a card returns. FSRS learns how you forget, and needs fewer reviews. "
            "SM-2 is an older, fixed rule. Switching loses nothing."
        ),
        (0, 1),
        typed=False,
        gloss=N_("the method that picks the dates"),
    ),
    Setting.MAX_INTERVAL: Page(
        N_("Maximum interval"), N_("The most days between two reviews."), (30, 90, 180, 365, 36500)
    ),
}
SWITCHES = tuple(setting for setting, page in PAGES.items() if page.choices == _ON_OFF)


def group_of(setting: Setting) -> Group | None:
    return next((group for group, members in GROUPS.items() if setting in members), None)


def names(setting: Setting) -> tuple[str, str]:
    """Return what a setting is called in the spoken language and in English."""
    return _(PAGES[setting].name), PAGES[setting].name


def value_name(setting: Setting, value: int) -> str:
    if setting in SWITCHES or (setting, value) == (Setting.DIGEST, UNSET):
        return pgettext("setting", "On") if value == 1 else pgettext("setting", "Off")
    if value == UNSET:
        return _("No limit") if setting in (Setting.MINUTES, Setting.CEILING) else pgettext("setting", "Auto")
    match setting:
        case Setting.ALGORITHM:
            return ("FSRS", "SM-2")[value]
        case Setting.NEW_FIRST:
            return _("New first, then oldest due") if value else _("Due first")
        case Setting.TWO_BUTTONS:
            # Translators: these count the rating buttons.
            return _("Two: Again and Good") if value else _("All four")
        case Setting.DIGEST:
            return f"{value // 60:02}:{value % 60:02}"
        case Setting.MINUTES:
            return ngettext("{n} min", "{n} min", value)
        case Setting.RETENTION:
            return percent(value / 100)
        case Setting.MAX_INTERVAL:
            return _("100 years") if value == 36500 else ngettext("{n} day", "{n} days", value)
    # Translators: so many new cards a day, on a button.
    return ngettext("{n} a day", "{n} a day", value)


def choice_name(setting: Setting, value: int) -> str:
    """Name a value on its button."""
    return pgettext("ceiling", "None") if (setting, value) == (Setting.CEILING, UNSET) else value_name(setting, value)
