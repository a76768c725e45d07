"""A pseudo-language: English in Greek letters, so that whatever is still in Latin ones was not translated.

It is added as any language is, with one catalogue and one vocabulary.
"""

import json
import re
import shutil
from contextlib import contextmanager
from functools import cache
from string import ascii_letters

import pytest
from babel.messages import Catalog

from bot.language import translation, vocabulary
from tools import catalogues, sentences

CODE = "el"  # Babel has Greek dates, numbers and names for it
_GREEK = str.maketrans(ascii_letters, "αβψδεφγηιξκλμνοπϙρστθωϝχυζΑΒΨΔΕΦΓΗΙΞΚΛΜΝΟΠϘΡΣΤΘΩϜΧΥΖ")
_KEPT = re.compile(r"(\{\w+\}|(?<![\w}])/[a-z]+)")  # placeholders and commands


def greek(english):
    """Translate a sentence, or any part of one. It keeps its length."""
    return "".join(part if odd % 2 else part.translate(_GREEK) for odd, part in enumerate(_KEPT.split(english)))


@cache
def messages():
    return [each for each in sentences.template() if each.id]


@contextmanager
def installed(folder, translate=greek):
    """Add the language to a copy of the bot's own, which this process and its workers then use."""
    folders = folder / "catalogues", folder / "vocabularies"
    shutil.copytree(translation.CATALOGUES, folders[0], ignore=shutil.ignore_patterns("*.po"))
    shutil.copytree(vocabulary.VOCABULARIES, folders[1])
    (folders[0] / f"{CODE}.mo").write_bytes(_catalogue(translate))
    (folders[1] / f"{CODE}.toml").write_text(_vocabulary(), encoding="utf-8")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(translation, "CATALOGUES", folders[0])
        patch.setattr(vocabulary, "VOCABULARIES", folders[1])
        _forget()
        try:
            yield
        finally:
            _forget()


def _forget():
    """Other caches are by language, and the pseudo-language's vocabulary is always the same."""
    translation.languages.cache_clear()
    translation.catalogue.cache_clear()


@cache
def _catalogue(translate):
    catalogue = Catalog(CODE, fuzzy=False)
    for each in messages():
        if each.context != "date pattern":
            text = tuple(map(translate, each.id)) if each.pluralizable else translate(each.id)
            catalogue.add(each.id, text, context=each.context)
    return catalogues.compiled(catalogue)


def _vocabulary():
    """Single words are English in Greek letters. For patterns it borrows Russian's, which no test's English matches."""
    english = vocabulary.load()
    words = {meaning: list(map(greek, listed)) for meaning, listed in english["words"].items()}
    tables = vocabulary.load("ru") | {"words": words, "decks": {"default": greek(english["decks"]["default"])}}
    return "\n".join(f"{name} = {_toml(table)}" for name, table in tables.items())


def _toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_toml(name)} = {_toml(each)}" for name, each in value.items()) + "}"
    return f"[{', '.join(map(_toml, value))}]" if isinstance(value, list) else json.dumps(value, ensure_ascii=False)
