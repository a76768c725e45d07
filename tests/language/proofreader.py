"""Reading a chat in the pseudo-language for English, and for buttons that a phone would cut off in any language."""

import re
from collections import defaultdict

from bot.handlers.routes import COMMANDS
from bot.language import codes, translation
from bot.local.history import Answer
from bot.views.layout import ROW_WIDTH
from tests import pseudo

_WORD = "[A-Za-zÀ-ÖØ-öø-ÿ]+"
_PHRASE = re.compile(rf"(…?)({_WORD}(?: {_WORD})*)(…?)")
# What is typed alike in every language: links, commands, a search's states, a gap and a line for the server's shell.
_SYNTAX = re.compile(rf"https://\S+|(?<!\w)/(?:{'|'.join(COMMANDS)})\b|\bis:[a-z]+|\{{\{{c\d|recallbot import .*")
_NAMES = ("CSV", "TSV", "JSON", "FSRS", "SM", "UTC", "Grazie")  # the same in every language, as are the languages' own


def phrases(text):
    return [phrase for _, phrase, _ in _PHRASE.findall(text)]


class Proofreader:
    def __init__(self, chat, monkeypatch):
        self._chat, self._learners = chat, ""
        self._messages = defaultdict(list)  # by their pseudo-translation
        for message in pseudo.messages():
            for english in message.id if message.pluralizable else (message.id,):
                self._messages[pseudo.greek(english)].append(message)
        self._origins = {}  # what each translated text was made from: a sentence and its values
        fill = translation._filled

        def recording(sentence, values):
            self._origins[filled := fill(sentence, values)] = sentence, values
            return filled

        monkeypatch.setattr(translation, "_filled", recording)

    def allow(self, *texts):
        """Take these as the learner's own words, which the bot may repeat. What they type is taken so anyway."""
        self._learners += "".join(f"| {phrase} " for text in texts for phrase in phrases(text))

    def texts(self):
        """Yield every toast, message, caption and label that the bot has shown, even for a moment."""
        yield from (event.toast for event in self._log() if isinstance(event, Answer))
        for message in self._shown():
            yield from (message.text, *(each.label for each in message.buttons))

    def english(self, *more):
        """Return each run of Latin words in the chat, and in `more`, but for names, syntax and the learner's own."""
        self.allow(*(f"{each.text}\n{each.name or ''}" for each in self._chat.messages if not each.from_bot))
        names = {*_NAMES, *map(codes.own_name, translation.languages())}
        whole = {found[0] for each in pseudo.messages() if len(found := self._phrases_of(each)) == 1}
        shown = {found for text in (*self.texts(), *more) for found in _PHRASE.findall(_SYNTAX.sub("|", text))}
        return sorted(
            phrase
            for cut_before, phrase, cut_after in shown
            if phrase not in names
            # One of the bot's sentences is never excused, since "today" may be both typed and left untranslated.
            and (phrase in whole or f"{' ' * (not cut_before)}{phrase}{' ' * (not cut_after)}" not in self._learners)
        )

    def cut_off(self):
        """Return the rows that are too wide as they came, and the labels that no row could hold in some language."""
        rows = {tuple(each.label for each in row) for message in self._shown() for row in message.keyboard}
        found = [row for row in rows if len(row) > 1 and max(map(len, row)) * len(row) > ROW_WIDTH]
        for language in translation.languages():
            with translation.speaking(language):
                for label in {label for row in rows for label in row}:
                    worded = self._reworded(label)
                    found += [(language, worded)] * (len(worded) > ROW_WIDTH)
        return found

    def _reworded(self, text):
        """Make a label again in the spoken language, from the sentences and values that made it, less the learner's."""
        if text not in self._origins:
            parts = re.split("(^✓ | · )", text)
            return _PHRASE.sub("", text) if text in parts else "".join(map(self._reworded, parts))
        sentence, values = self._origins[text]
        values = {name: self._reworded(each) if isinstance(each, str) else each for name, each in values.items()}
        return max((_translated(message, values) for message in self._messages[sentence]), key=len, default=text)

    def _log(self):
        return self._chat.api.history(self._chat.user_id).log

    def _shown(self):
        return [event.message for event in self._log() if not isinstance(event, Answer) and event.message.from_bot]

    @staticmethod
    def _phrases_of(message):
        return phrases(re.sub(r"\{\w+\}", "|", message.id[-1] if message.pluralizable else message.id))


def _translated(message, values):
    context = (message.context,) if message.context else ()
    if not message.pluralizable:
        return (translation.pgettext if context else translation._)(*context, message.id, **values)
    others = {name: each for name, each in values.items() if name != "n"}
    return (translation.npgettext if context else translation.ngettext)(*context, *message.id, values["n"], **others)
