"""Playing a card's words. It runs beside the conversation, so that no tap waits for a voice, a worker or an upload."""

import asyncio
import logging
import time
from collections.abc import Coroutine, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any, TypeVar

from telegram.error import TelegramError

from bot.actions import speech as actions
from bot.content.text import Text
from bot.model.conversation import Upload
from bot.model.speech import Moment, Phrase, Speech, Trouble
from bot.service.conversations import Conversations
from bot.service.studio import Studio
from bot.transport.holds import Superseded
from bot.transport.messenger import Manner, Refused
from bot.transport.parts import Part
from bot.views import speech as views

log = logging.getLogger(__name__)
T = TypeVar("T")

_LOOK_SECONDS, _PROGRESS_SECONDS = 0.05, 2
_QUIETLY = Manner(silent=True)


@dataclass(slots=True)
class _Stage:
    """What is played under one card. It all goes with the card, or it could give away the next one."""

    moment: Moment
    showing: tuple[Phrase, ...] = ()
    begun: set[Phrase] = field(default_factory=set)  # played, or on the way
    waiting: set[Phrase] = field(default_factory=set)
    messages: dict[Phrase, int] = field(default_factory=dict)  # each one's sound, or the reason why there is none
    sending: asyncio.Lock = field(default_factory=asyncio.Lock)


@dataclass(slots=True)
class Speaker:
    conversations: Conversations
    studio: Studio
    tasks: dict[asyncio.Task[Any], int]  # with each one's user; they are waited for and cancelled as jobs are
    _stages: dict[int, _Stage] = field(default_factory=dict)
    _preparing: set[int] = field(default_factory=set)
    _reporting: set[tuple[int, str]] = field(default_factory=set)  # users who are shown a language's download
    _told: set[tuple[int, str, Trouble]] = field(default_factory=set)

    def follow(self, user_id: int, speech: Speech | None) -> None:
        """Take note of the screen that a round has just shown."""
        stage = self._stage(user_id, speech)
        if not (speech and stage):
            return
        if speech.unasked and (new := [phrase for phrase in speech.phrases if phrase not in stage.begun]):
            self._begin(user_id, stage, new, asked=False)
        is_behind = speech.opens_round or any(self.studio.could_make(user_id, each) for each in speech.phrases)
        if is_behind and user_id not in self._preparing:
            self._preparing.add(user_id)
            preparing = self._start(user_id, self._prepare(user_id, speech.moment))
            preparing.add_done_callback(lambda _: self._preparing.discard(user_id))

    def play(self, user_id: int, speech: Speech) -> str:
        """Begin to play what the user has asked for, and return the toast for their tap."""
        if stage := self._stage(user_id, speech):
            self._begin(user_id, stage, [each for each in speech.phrases if each not in stage.waiting], asked=True)
        return "" if any(self.studio.clip(user_id, each) for each in speech.phrases) else views.not_ready()

    async def forget(self, user_id: int) -> None:
        """Drop what is known of a user who is being erased, whose tasks have been cancelled with their jobs."""
        if ending := [task for task, owner in self.tasks.items() if owner == user_id and task.cancelling()]:
            await asyncio.wait(ending)
        self._stage(user_id, None)
        self._told = {told for told in self._told if told[0] != user_id}
        self.studio.forget(user_id)

    def _stage(self, user_id: int, speech: Speech | None) -> _Stage | None:
        """Return the stage for this screen, and take down whatever belongs to a side that it does not show."""
        stage = self._stages.pop(user_id, None)
        if stage:
            stage.showing = speech.phrases if speech and speech.moment == stage.moment else ()
            if outdated := [stage.messages.pop(each) for each in list(stage.messages) if each not in stage.showing]:
                self._start(user_id, self.conversations.messenger.remove(user_id, outdated[0], outdated[1:]))
        if speech:
            is_same = stage is not None and stage.moment == speech.moment
            self._stages[user_id] = stage if stage and is_same else _Stage(speech.moment, speech.phrases)
        return self._stages.get(user_id)

    def _begin(self, user_id: int, stage: _Stage, phrases: Sequence[Phrase], asked: bool) -> None:
        stage.begun.update(phrases)
        stage.waiting.update(phrases)
        for phrase in phrases:
            self._start(user_id, self._play(user_id, stage, phrase, asked))

    async def _play(self, user_id: int, stage: _Stage, phrase: Phrase, asked: bool) -> None:
        try:
            trouble = None if asked else self.studio.failure(user_id, phrase.language)
            if not (trouble or self.studio.clip(user_id, phrase)):
                trouble = await self._wait_for(user_id, stage, phrase)
            clip = self.studio.clip(user_id, phrase)
            if clip and clip.stat().st_size:
                await self._post(user_id, stage, phrase, Part(Text(), Upload("voice", str(clip))))
            elif phrase in stage.showing:
                await self._explain(user_id, stage, phrase, Trouble.SILENCE if clip else trouble, asked)
        finally:
            stage.waiting.discard(phrase)

    async def _wait_for(self, user_id: int, stage: _Stage, phrase: Phrase) -> Trouble | None:
        """Wait for the phrase's speech. The worker then goes on to the rest of the round."""

        async def make() -> Trouble | None:
            coming = (await self._coming(user_id, stage.moment)).get(phrase.language, ())
            return await self.studio.make(user_id, phrase.language, [phrase.text, *coming], fetch=True)

        making = self._start(user_id, make())
        while phrase in stage.showing and not (making.done() or self.studio.clip(user_id, phrase)):
            await asyncio.wait([making], timeout=_LOOK_SECONDS)
            if self.studio.download(phrase.language) and (user_id, phrase.language) not in self._reporting:
                self._reporting.add((user_id, phrase.language))
                self._start(user_id, self._report_download(user_id, phrase.language))
        return making.result() if making.done() else None

    async def _prepare(self, user_id: int, moment: Moment) -> None:
        for language, texts in (await self._coming(user_id, moment)).items():
            if not self.studio.failure(user_id, language):
                await self.studio.make(user_id, language, texts, fetch=False)

    async def _coming(self, user_id: int, moment: Moment) -> dict[str, list[str]]:
        ahead = partial(actions.ahead, in_drill=moment.in_drill)
        by_language: dict[str, list[str]] = {}
        for language, text in await self.conversations.transact(user_id, ahead, write=False) or ():
            by_language.setdefault(language, []).append(text)
        return by_language

    async def _explain(self, user_id: int, stage: _Stage, phrase: Phrase, why: Trouble | None, asked: bool) -> None:
        """Say why there is no sound: once, and again only for a tap that would otherwise get nothing."""
        why = why or Trouble.NO_ROOM
        told = (user_id, "" if why is Trouble.NO_EXTRA else phrase.language, why)
        gets_nothing = phrase == stage.showing[0] and not any(self.studio.clip(user_id, e) for e in stage.showing[1:])
        if told not in self._told or (asked and gets_nothing):
            self._told.add(told)
            await self._post(user_id, stage, phrase, Part(views.trouble(why, phrase.language)))

    async def _post(self, user_id: int, stage: _Stage, phrase: Phrase, part: Part) -> None:
        """Send what stands for a phrase, in place of what did before, unless its side has gone meanwhile."""
        messenger = self.conversations.messenger
        async with stage.sending:
            if phrase not in stage.showing:
                return
            with suppress(TelegramError, Refused, Superseded):
                manner = _QUIETLY._replace(wanted=lambda: phrase in stage.showing)
                [sent] = (await messenger.post(user_id, part, (), manner)).message_ids
                outdated = stage.messages.get(phrase) if phrase in stage.showing else sent
                if phrase in stage.showing:
                    stage.messages[phrase] = sent
                if outdated:
                    await messenger.remove(user_id, outdated)

    async def _report_download(self, user_id: int, language: str) -> None:
        messenger, shown, shown_at = self.conversations.messenger, (0, 0), time.monotonic()
        try:
            with suppress(TelegramError, Refused):
                status = (await messenger.post(user_id, Part(views.fetching(language)), (), _QUIETLY)).message_ids[0]
                while latest := self.studio.download(language):
                    if latest != shown and (not shown[0] or time.monotonic() - shown_at > _PROGRESS_SECONDS):
                        shown, shown_at = latest, time.monotonic()
                        await messenger.edit(user_id, status, Part(views.fetching(language, *latest)), ())
                    await asyncio.sleep(_LOOK_SECONDS)
                await messenger.remove(user_id, status)
        finally:
            self._reporting.discard((user_id, language))

    def _start(self, user_id: int, work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        task = asyncio.create_task(work)
        self.tasks[task] = user_id
        task.add_done_callback(self._finish)
        return task

    def _finish(self, task: asyncio.Task[Any]) -> None:
        user_id = self.tasks.pop(task)
        if not task.cancelled() and (error := task.exception()):
            log.error("Speech for user %d failed.", user_id, exc_info=error)
