"""Every catalogue has every sentence of the views, with the same placeholders, and is compiled as it stands."""

import re
from gettext import c2py

import pytest

from bot.handlers.routes import COMMANDS
from bot.language import translation, vocabulary
from tools import catalogues, sentences

RUN = "Run `make catalogues`, translate what it adds, and run it again."
OTHERS = translation.languages()[1:]


@pytest.fixture(scope="module")
def template():
    return {(each.context, each.id): each for each in sentences.template() if each.id}


@pytest.fixture(scope="module")
def found():
    return {file.stem: (file, catalogue) for file, catalogue in catalogues.catalogues()}


def forms(text):
    return (text,) if isinstance(text, str) else tuple(text)


def placeholders(text):
    return set(re.findall(r"(?<!\{)\{[^{}]*\}", text))


def commands(text):
    return {name for name in re.findall(r"(?<![\w}])/([a-z]+)", text) if name in COMMANDS}


def test_each_catalogue_is_a_language_with_a_vocabulary(found):
    with_words = {file.stem for file in vocabulary.VOCABULARIES.glob("*.toml")}

    assert {"ru", "es", "fr"} <= set(found) == set(OTHERS) == with_words - {"en"}


@pytest.mark.parametrize("language", OTHERS)
def test_a_vocabulary_has_every_table_and_every_meaning(language):
    english, tables = vocabulary.load(), vocabulary.load(language)

    assert tables.keys() == vocabulary.load("ru").keys()
    assert tables["words"].keys() == english["words"].keys() and all(tables["words"].values())


@pytest.mark.parametrize("language", OTHERS)
def test_no_translation_is_missing_or_stale(language, found, template):
    file, catalogue = found[language]
    translated = {(each.context, each.id) for each in catalogue if each.id and catalogues.is_translated(each)}

    assert translated == set(template) and not catalogue.obsolete, RUN
    assert file.with_suffix(".mo").read_bytes() == catalogues.compiled(catalogue), RUN


@pytest.mark.parametrize("language", OTHERS)
def test_a_translation_keeps_the_placeholders_and_commands(language, found):
    _, catalogue = found[language]
    form_of = c2py(catalogue.plural_expr)
    wrong = []
    for message in (each for each in catalogue if each.id):
        english = forms(message.id)[-1]
        for number, text in enumerate(forms(message.string)):
            # Russian's first form is also for 21, so it cannot say "a card" where English does.
            is_for_one_only = message.pluralizable and all(form_of(n) != number for n in (0, *range(2, 200)))
            optional = {"{n}"} if is_for_one_only else set()
            is_kept = placeholders(english) - optional <= placeholders(text) <= placeholders(english)
            has_braces = all(english.count(brace * 2) == text.count(brace * 2) for brace in "{}")
            if not (
                is_kept and has_braces and text.count("{") == text.count("}") and commands(english) == commands(text)
            ):
                wrong.append((english, text))

    assert wrong == []
