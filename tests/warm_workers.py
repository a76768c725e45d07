"""Workers that are forked from a process which has done their imports, since those take longer than most tests.

They are real processes and speak the real protocol. Tests that run the bot as a command start theirs from cold.
"""

import asyncio
import multiprocessing
import os
import socket

from bot.language import translation, vocabulary
from bot.offline import worker

_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload(
    [
        "bot.jobs.runner",
        "bot.formats.read",
        "bot.formats.json.write",
        "bot.formats.anki.reader",
        "bot.formats.anki.writer",
        "bot.pictures.charts",
    ]
)


class _Forked:
    def __init__(self, process, stdout, stdin):
        self.stdout, self.stdin, self.kill, self._process = stdout, stdin, process.kill, process

    async def wait(self):
        await asyncio.to_thread(self._process.join)
        return self._process.exitcode


async def start():
    ours, theirs = socket.socketpair()
    languages = translation.CATALOGUES, vocabulary.VOCABULARIES
    with theirs:
        process = _FORKS.Process(target=_serve, args=(theirs, *languages), daemon=True)
        process.start()
    return _Forked(process, *await asyncio.open_connection(sock=ours))


def _serve(channel, catalogues, vocabularies):
    translation.CATALOGUES, vocabulary.VOCABULARIES = catalogues, vocabularies  # a test may have added a language
    for descriptor in (0, 1):
        os.dup2(channel.fileno(), descriptor)
    worker.serve()
