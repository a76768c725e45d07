"""/start: the introduction and its three questions."""

from bot.content.labels import shorten
from bot.content.text import Text, bold, code
from bot.language.translation import _, ngettext, pgettext
from bot.language.zone_names import zone_label
from bot.model.conversation import Asked, Button, Screen, Verb
from bot.model.user import Setting
from bot.model.welcome import Question
from bot.views.layout import Row, ask, button, lines, screen, sentence
from bot.views.setting_pages import UNSET, value_name

_MINUTES_TO_CHOOSE = (5, 10, 15, 30)


def introduction() -> Text:
    return lines(
        bold(_("I help you remember things.")),
        _(
            "You make cards with a question and an answer, such as /add capital of Peru | Lima. I bring each one back "
            "just before you would forget it. /help has the rest."
        ),
    )


def question(asked: Question, lead: Text | str, also: Button | None = None) -> Screen:
    """Ask one question after `lead`, which is the introduction or a word on the last answer."""
    skip = button(pgettext("a question", "Skip"), Verb.SKIP_QUESTION, asked)
    rows: list[Row]
    if asked is Question.ZONE:
        words = lines(
            bold(_("What is your time zone?")),
            _("Send your city (Berlin) or your local time (14:30), so that I know when your day begins."),
        )
        rows = [skip]
    elif asked is Question.MINUTES:
        words = lines(
            bold(_("How many minutes a day do you want to give?")),
            _("Tap or type a number, and I will fit each day to it."),
        )
        rows = [map(_minutes_button, _MINUTES_TO_CHOOSE), (_minutes_button(UNSET), skip)]
    else:
        words = lines(
            bold(_("What are you learning?")),
            _("Send a word or two, such as Spanish or anatomy, and I will start a deck of cards for it."),
            _("Or skip this by sending your first card, or a file of cards."),
        )
        # One tap does both, which keeps the first rating within five of /start.
        rows = [button(_("Skip and try a sample"), Verb.TRY_SAMPLE)]
    return screen(lead, words, buttons=[*rows, also], asks=ask(Asked.WELCOME, asked))


def first_steps(lead: Text | str, deck: str = "", for_words: bool = False, has_cards: bool = False) -> Screen:
    """Say how to begin. `deck` is where new cards go, and is `for_words` if it has a language."""
    if for_words:
        making = sentence(
            "Send me any word that you want to learn, or a whole card: {example}",
            example=code(_("/add word | meaning")),
        )
    else:
        making = sentence("Make a card: {example}", example=code(_("/add question | answer")))
    review = button(_("Start review"), Verb.REVIEW, colour="primary")
    return screen(
        lead,
        lines(
            sentence("Your new cards go to the deck {deck}.", deck=bold(deck)) if deck else None,
            making,
            _("Or send me a file: an Anki deck, a spreadsheet or your notes."),
        ),
        _("Then /review. One message a day tells you when cards are ready."),
        buttons=[review, add_sample()] if has_cards else [button(_("Try a sample deck"), Verb.TRY_SAMPLE)],
    )


def welcome(needs_zone: bool) -> Screen:
    return question(Question.ZONE, introduction(), add_sample()) if needs_zone else first_steps(introduction())


def add_sample() -> Button:
    return button(_("Add a sample deck"), Verb.SAMPLE)


def hello() -> str:
    return _("Hello!")


def greeting() -> Text:
    return lines(hello(), introduction())


def zone_skipped(assumed: str) -> Screen:
    return screen(_("I will assume {zone} until you send /timezone.", zone=zone_label(assumed)))


def minutes_given(minutes: int | None) -> str:
    if minutes is None:
        return _("I will follow your pace. /settings can set minutes a day later.")
    return ngettext(
        "I will plan for {n} minute a day. /settings changes that.",
        "I will plan for {n} minutes a day. /settings changes that.",
        minutes,
    )


def no_answer(asked: Question, text: str) -> str:
    if asked is Question.ZONE:
        return _("I do not know the time zone “{text}”. A large city near you will do.", text=shorten(text, 40))
    return _("I did not find a number of minutes in “{text}”.", text=shorten(text, 40))


def _minutes_button(minutes: int) -> Button:
    return button(value_name(Setting.MINUTES, minutes), Verb.ANSWER_MINUTES, minutes)
