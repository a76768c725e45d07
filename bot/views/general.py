"""Help, and what the bot says when it cannot do as asked."""

from collections.abc import Iterable

from bot.content.labels import shorten
from bot.content.text import Text, bold, code, italic
from bot.language.translation import _, ngettext, pgettext
from bot.model.conversation import Asked, Button, Screen, Verb
from bot.views.layout import button, lines, screen, sentence
from bot.views.welcome import welcome as welcome
from bot.views.welcome import zone_skipped as zone_skipped
from bot.views.wording import percent


def commands(menu: Iterable[tuple[str, str]]) -> Screen:
    pages = (pgettext("help page", "Making cards"), pgettext("help page", "Reviewing"))
    return screen(
        lines(*(f"/{name} – {description}" for name, description in menu)),
        _("Send me an Anki package, a spreadsheet or Markdown notes to import them."),
        buttons=[[button(name, Verb.HELP, page) for page, name in enumerate(pages, 1)]],
    )


def _examples(*pairs: tuple[str, str]) -> list[Text]:
    return [lines(code(example), meaning) for example, meaning in pairs]


def making_cards() -> Screen:
    return screen(
        bold(pgettext("help page", "Making cards")),
        *_examples(
            (pgettext("any word to learn", "mariposa"), _("Send a word by itself, and I ask what it means.")),
            (_("mariposa - butterfly"), _("A word and its meaning, with a dash between them. It needs no command.")),
            (
                _("/add capital of Peru | Lima #geo !1"),
                _("A #tag is optional, and so is !1, which puts the card first. Two lines work as well as a bar."),
            ),
            (_("/add dog <-> Hund"), _("Both directions.")),
            (
                # Translators: keep {{c1::100}} exactly as it is.
                _("/add Water boils at {{c1::100}} °C"),
                _("A gap to fill in. Spoiler formatting makes one too."),
            ),
            # Translators: keep "tf:". The answer must begin with the plain word for false.
            (_("/add tf: Bats are blind | false, they see well"), _("True or false, in one tap.")),
            (
                # Translators: any topic with no answer will do.
                _("/add Python GIL"),
                _("A draft from a language model, if there is one. It reads a message that you reply to."),
            ),
            ("/add", _("Asks for each side: text, code, LaTeX, a photo or a recording.")),
        ),
        _("Paste several question | answer lines to import them. Edit adds a title, a follow-up question and a cue."),
        buttons=[button(_("‹ Back"), Verb.HELP, 0)],
    )


def reviewing() -> Screen:
    return screen(
        bold(pgettext("help page", "Reviewing")),
        # Translators: the four quoted ratings are typed by the learner, so take them from the vocabulary.
        _(
            "Tap, or type. I check what you type against the answer. Then 1–4 or plain words rate it: “forgot”, "
            "“struggled”, “got it”, “nailed it”. ⋯ More edits the card, skips it or sets it aside."
        ),
        *_examples(
            # Translators: "spanish" is the name of a deck.
            (_("/review spanish"), _("A deck or a tag, by any part of its name. /stats and /due take one too.")),
            ("/review 5m", _("What fits in five minutes.")),
            (
                # Translators: take the word for "deep" from the vocabulary.
                _("/review deep"),
                _("Recall it, question it and rewrite it from memory. I check again in 48 hours."),
            ),
            # Translators: "binary search" is words from a card. The quoted report must be one that the bot understands.
            (_("/rate binary search 3"), _("Or say “I reviewed binary search, nailed it”.")),
            # Translators: take the word for "all" from the vocabulary.
            (_("/due all"), _("Or /due 2027-03-20, to plan ahead.")),
            ("/pause 14", _("Or a date. Your streak is safe.")),
        ),
        buttons=[button(_("‹ Back"), Verb.HELP, 0)],
    )


def cancelled(asked: Asked | None) -> Screen:
    if asked in (Asked.REVIEW, Asked.DRILL):
        # Translators: {command} is /review or /drill.
        return screen(_("Stopped for now. {command} picks it up where you left it.", command=f"/{asked}"))
    return screen(_("Cancelled.") if asked else _("There is nothing to cancel."))


def working(doing: str, done: int = 0, total: int = 0, fresh: bool = False) -> Screen:
    """Show the progress of slow work. `doing` is already translated."""
    filled = 10 * done // total if total else 0
    return screen(
        lines(italic(f"{doing}…"), f"{'▰' * filled}{'▱' * (10 - filled)} {percent(done / total)}" if total else None),
        fresh=fresh,
    )


def make_a_card(suggestion_id: int) -> Button | None:
    return button(_("Make a card of it"), Verb.ACCEPT_SUGGESTION, suggestion_id) if suggestion_id else None


def not_understood(suggestion_id: int = 0, session_waits: bool = False) -> Screen:
    return screen(
        lines(
            _("I did not understand that. You can:"),
            # Translators: this and the next two follow "You can:".
            sentence("• make a card: {example}", example=code(_("/add question | answer"))),
            _("• reply to any message with /add"),
            _("• /review, or see /help"),
        ),
        buttons=[
            make_a_card(suggestion_id),
            button(_("Continue the review"), Verb.CONTINUE) if session_waits else None,
        ],
    )


def unknown_command(command: str, similar: str | None) -> Screen:
    said = (
        _("There is no /{command}.", command=command[:40]),
        _("Did you mean /{command}?", command=similar) if similar else None,
        _("/help lists the commands."),
    )
    return screen(" ".join(filter(None, said)))


def stranger(user_id: int) -> Screen:
    return screen(sentence("This bot is private. Your Telegram id is {id}", id=code(str(user_id))))


def flooding(per_second: int) -> Screen:
    too_many = ngettext(
        "That is more than {n} message a second, so I am ignoring some.",
        "That is more than {n} messages a second, so I am ignoring some.",
        per_second,
    )
    advice = _("Wait a moment, then send again whatever I did not answer. A file is the quick way to add many cards.")
    return screen(f"{too_many} {advice}")


def storage_failed() -> Screen:
    return screen(
        _(
            "I cannot save anything right now: the server's storage is full or failing. Nothing is half saved. "
            "I will keep trying, so there is no need to repeat it."
        ),
        fresh=True,
    )


def crashed() -> Screen:
    return screen(_("Something went wrong on my side, and nothing was changed. Please try again."), fresh=True)


def message_set_aside(command: str | None, text: str) -> Screen:
    quoted = shorten(f"/{command} {text}" if command else text, 40)
    return screen(
        _(
            "I was restarted several times while working on one of your messages, so I have set it aside. "
            "It changed nothing. You can send it again, in smaller parts if it was long."
        ),
        code(quoted) if quoted else None,
        fresh=True,
    )


def tap_set_aside() -> Screen:
    return screen(
        _(
            "I was restarted several times while working on one of your taps, so I have set it aside. "
            "It changed nothing. You can tap that button again."
        ),
        fresh=True,
    )


def search_too_long(limit: int) -> str:
    return ngettext(
        "A word or a quoted phrase in a search can have {n} character at most. Search for a part of it.",
        "A word or a quoted phrase in a search can have {n} characters at most. Search for a part of it.",
        limit,
    )


def mistake(message: str) -> Screen:
    return screen(message, fresh=True)


def media_not_fetched(too_big: bool) -> str:
    if too_big:
        return _("That file is over 20 MB, which is the most that Telegram lets a bot download.")
    return _("I could not fetch that file from Telegram. Please send it again.")


def too_big_to_import() -> str:
    return _("That file is over Telegram's 20 MB. Import it from the command line on the server.")


def missing_media() -> str:
    return _("⚠️ A picture or sound that belongs here is missing.")


def unreadable() -> str:
    return _("I can read text, photos, audio, voice messages and files of cards, but not that. /help says what I do.")


def dead_button() -> str:
    return _("That button no longer works.")


def not_shown() -> Screen:
    return screen(_("I could not show that: Telegram refused it, or a file that belongs to it is missing."))


def job_failed() -> Screen:
    return screen(_("That did not work, through a fault on my side. Please try again."))


def job_given_up() -> str:
    return _("I was restarted several times while working on that, and gave up. Please try again.")


def job_too_slow(minutes: int) -> str:
    return ngettext(
        "That took over {n} minute, so I stopped. The command line has no such limit.",
        "That took over {n} minutes, so I stopped. The command line has no such limit.",
        minutes,
    )
