"""A deck's languages."""

from collections.abc import Sequence

from bot.content import languages
from bot.content.labels import shorten
from bot.content.languages import UNKNOWN, Languages
from bot.content.text import bold, code
from bot.language.translation import _, pgettext
from bot.model.cards import Deck
from bot.model.conversation import Asked, Screen, Verb
from bot.views.layout import ask, button, lines, screen


def stated(pair: Languages) -> str | None:
    question, answer = (each and languages.name(each) for each in pair)
    if question and question == answer:
        # Translators: a language comes by its dictionary name. If that would need a case, write "Language: ...".
        return _("Questions and answers are in {language}.", language=answer)
    if question and answer:
        # Translators: both are dictionary names of languages, and cannot be declined.
        return _("Questions are in {first}, answers in {second}.", first=question, second=answer)
    if question:
        # Translators: the dictionary name of a language, which cannot be declined.
        return _("Questions are in {language}.", language=question)
    # Translators: the dictionary name of a language, which cannot be declined.
    return _("Answers are in {language}.", language=answer) if answer else None


def of_deck(deck: Deck, above: Sequence[Deck]) -> str | None:
    """Say which languages the deck has, and from which deck above it if they are not its own."""
    giver = next((each for each in (deck, *reversed(above)) if each.options.languages != UNKNOWN), deck)
    sentence = stated(giver.options.languages)
    return sentence if giver is deck else _("It has the languages of {deck}.", deck=giver.name) + f" {sentence}"


def of_import(pairs: Sequence[Languages]) -> str | None:
    if len(pairs) < 2:
        return stated(pairs[0]) if pairs else None
    names = dict.fromkeys(languages.name(each) for pair in pairs for each in pair if each)
    # Translators: the decks in a file that is being imported.
    return _("Its decks have these languages: {languages}.", languages=shorten(", ".join(names), 200))


def ask_languages(deck: Deck, above: Sequence[Deck]) -> Screen:
    return screen(
        lines(bold(_("Languages of {deck}", deck=deck.name)), of_deck(deck, above)),
        _("With them I can say the words aloud, and check typed answers by their language's rules."),
        lines(
            _("Send the question's language, then the answer's:"),
            code(_example()),
            # Translators: "none" is typed. Use one of the words under language_names.none in your vocabulary.
            _("One alone is the question's. To clear them, send none."),
        ),
        buttons=[button(pgettext("button", "Cancel"), Verb.DECK, deck.id)],
        asks=ask(Asked.DECK_LANGUAGES, deck.id),
    )


def not_languages(unknown: str, nearest: str) -> str:
    if not unknown:
        return _("Send one or two languages, the question's first, such as: {example}", example=_example())
    refusal = _("I know no language called “{name}”.", name=shorten(unknown, 40))
    if nearest:
        # Translators: the dictionary name of a language, which cannot be declined.
        return f"{refusal} " + _("If you mean {language}, send that.", language=languages.name(nearest))
    return f"{refusal} " + _("Send their usual names, such as: {example}", example=_example())


def _example() -> str:
    # Translators: an example to type: a language that your readers often learn, and then their own.
    return pgettext("two languages", "German, Russian")
