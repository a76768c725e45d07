"""/language: the language that the bot speaks."""

from bot.content.labels import shorten
from bot.content.text import bold, italic
from bot.language.codes import as_number, own_name
from bot.language.translation import ENGLISH, _, languages, pgettext, spoken
from bot.model.conversation import Button, Screen, Verb
from bot.views.layout import button, grid, lines, pager, screen, ticked

_ON_ONE_SCREEN, _ON_A_PAGE = 7, 5  # with the buttons that lead elsewhere, eight


def title() -> str:
    return pgettext("the bot speaks", "Language")


def chooser(page: int = 0, note: str = "") -> Screen:
    every = languages()
    size = _ON_ONE_SCREEN if len(every) <= _ON_ONE_SCREEN else _ON_A_PAGE
    page = min(page, (len(every) - 1) // size)
    choices = [choice(each, each == spoken()) for each in every[page * size : (page + 1) * size]]
    return screen(
        italic(note),
        lines(bold(title()), _("Choose the language that I speak. Your cards stay as they are.")),
        buttons=[*grid(choices, 2), pager(page, len(every), size, Verb.LANGUAGE), button(_("‹ Back"), Verb.SETTINGS)],
    )


def chosen(previous: str = "") -> Screen:
    """Confirm the language, with a way back for someone who cannot read it."""
    # Translators: {language} is the language's own name, such as Русский.
    said = _("Language: {language}. /language changes it.", language=own_name(spoken()))
    return screen(said, buttons=[choice(previous) if previous not in ("", spoken()) else None])


def unknown(text: str) -> str:
    return _("“{text}” is not a language that I speak.", text=shorten(text, 40))


def offer() -> Screen:
    """Offer the spoken language to someone who has been using the bot in English."""
    return screen(
        _("I speak your language too. Tap it to switch, or carry on in English. /language changes it at any time."),
        buttons=[(choice(spoken()), choice(ENGLISH))],
        fresh=True,
    )


def choice(language: str, current: bool = False) -> Button:
    return button(ticked(own_name(language), current), Verb.SET_LANGUAGE, as_number(language))
