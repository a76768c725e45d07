"""/share, and what someone who opens a deck's link reads."""

from collections.abc import Sequence
from dataclasses import replace

from bot.content.labels import shorten
from bot.content.text import bold, code, italic, join
from bot.language.translation import _, ngettext, pgettext
from bot.model.conversation import Screen, Upload, Verb
from bot.views.layout import button, lines, pager, screen, sentence
from bot.views.wording import card_count, with_colon

_PAGE = 6


def listing(shared: Sequence[tuple[str, int]], page: int) -> Screen:
    """Explain sharing, and list the decks that have a link, each with its id."""
    page = min(page, max(len(shared) - 1, 0) // _PAGE)
    return screen(
        lines(
            bold(_("Share a deck")),
            # Translators: "it" is the deck to share. In the example, "Spanish" is a deck's name.
            sentence("Name it, as in {example}.", example=code(_("/share Spanish"))),
            _("You get a link and a file. Both hold only the cards, without your progress."),
        ),
        _("These decks have a link:") if shared else None,
        buttons=[
            *(button(shorten(name, 40), Verb.SHARE_LINK, deck_id) for name, deck_id in shared[page * _PAGE :][:_PAGE]),
            pager(page, len(shared), _PAGE, Verb.SHARES),
        ],
    )


def link(name: str, cards: int, address: str, is_open: bool, link_id: int, deck_id: int) -> Screen:
    return screen(
        lines(bold(ngettext("{deck} is shared: {n} card", "{deck} is shared: {n} cards", cards, deck=name)), address),
        _(
            "Whoever opens this link gets their own copy, and opening it again brings your changes. "
            "They see nothing of your progress, your other decks or who you are."
        ),
        None if is_open else _("This bot is private, so the link works only for its users. Give anyone else the file."),
        buttons=[
            (
                button(_("Stop sharing"), Verb.STOP_SHARING, link_id, deck_id),
                button(_("New file"), Verb.SHARE, deck_id),
            ),
            button(_("‹ All my links"), Verb.SHARES, 0),
        ],
    )


def own_link(shown: Screen) -> Screen:
    return replace(shown, text=join((italic(_("That is your own link, and it works.")), shown.text), "\n\n"))


def stopped(name: str, deck_id: int) -> Screen:
    return screen(
        _(
            "{deck} is no longer shared, and its link has stopped working. People keep the copies that they have.",
            deck=name,
        ),
        buttons=[button(_("Share with a new link"), Verb.SHARE, deck_id)],
    )


def nothing_in(name: str) -> str:
    return _("There is no card in {deck} to share.", deck=name)


def file(upload: Upload, cards: int, name: str, is_for_anki: bool) -> Screen:
    """Caption the cards-only file, in words that still make sense once it is forwarded."""
    # Translators: "it" is a file. A recallbot is any bot that runs this program.
    use = _("Open it in Anki, or send it to a recallbot.") if is_for_anki else _("Send it to a recallbot to import it.")
    return replace(screen(f"{with_colon(name)} {card_count(cards)}. {use}"), media=(upload,))


def greeting() -> Screen:
    return screen(
        lines(
            bold(_("I help you remember things.")),
            _(
                "Someone has shared a deck of cards with you. Import it, and /review brings each card back just before "
                "you would forget it. /timezone tells me when your day begins, and /help has the rest."
            ),
        )
    )


def dead_link() -> str:
    return _("That link does not work. Its deck is no longer shared, or the link was cut short. Ask for a new one.")


def empty_link() -> str:
    return _("That shared deck has no cards at the moment.")


def already_stopped() -> str:
    return _("That link has been stopped already. The deck has a newer one, which /share lists.")


def making_file() -> str:
    return pgettext("work in progress", "Making the file")


def reading_deck() -> str:
    return pgettext("work in progress", "Reading the shared deck")
