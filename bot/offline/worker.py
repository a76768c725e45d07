"""Running a function in a process of its own, which keeps taps quick and gives its memory back."""

import asyncio
import os
import pickle
import struct
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from contextvars import ContextVar
from typing import Any, BinaryIO, ParamSpec, TypeVar

from bot.errors import UserError
from bot.language.translation import speak, spoken

P = ParamSpec("P")
T = TypeVar("T")

_LENGTH = struct.Struct("!I")
_NICENESS = 10
# Set by a caller that wants to hear of `progress` calls.
on_progress: ContextVar[Callable[[int, int], None]] = ContextVar("on_progress", default=lambda done, total: None)


class Crashed(Exception):
    """A worker failed. The text says where and how, and never quotes the input."""


async def run(function: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
    child = await _start()
    assert child.stdin and child.stdout
    try:
        child.stdin.write(pickle.dumps((spoken(), function, args, kwargs)))
        while True:
            (length,) = _LENGTH.unpack(await child.stdout.readexactly(_LENGTH.size))
            kind, value = pickle.loads(await child.stdout.readexactly(length))
            if kind == "raise":
                raise value
            if kind == "return":
                result: T = value
                return result
            on_progress.get()(*value)
    except asyncio.IncompleteReadError:
        raise Crashed(f"the worker process ended with status {await child.wait()}") from None
    finally:
        with suppress(ProcessLookupError):
            child.kill()
        child.stdin.close()
        await child.wait()


def progress(done: int, total: int) -> None:
    """Report a worker's progress to its caller. Pass this to `run` as the function's progress callback."""
    on_progress.get()(done, total)


def serve() -> None:
    channel = os.fdopen(os.dup(1), "wb")
    # What libraries print may quote cards, and must not reach the channel or the log.
    for descriptor in (1, 2):
        os.dup2(os.open(os.devnull, os.O_WRONLY), descriptor)
    os.nice(_NICENESS)
    on_progress.set(lambda done, total: _post(channel, "progress", (done, total)))
    try:
        language, function, args, kwargs = pickle.load(os.fdopen(0, "rb", closefd=False))
        speak(language)
        threading.Thread(target=_end_with_parent, daemon=True).start()
        _post(channel, "return", function(*args, **kwargs))
    except UserError as error:
        _post(channel, "raise", UserError(str(error)))
    except Exception as error:
        _post(channel, "raise", Crashed("".join(traceback.format_tb(error.__traceback__)) + type(error).__name__))


async def _start() -> asyncio.subprocess.Process:
    # -P keeps a folder called "bot" in the working directory from standing in for this package.
    return await asyncio.create_subprocess_exec(
        sys.executable, "-P", "-c", f"import {__name__} as worker; worker.serve()",
        stdin=asyncio.subprocess.PIPE, stdout=asyncio.subprocess.PIPE, start_new_session=True,
    )  # fmt: skip


def _post(channel: BinaryIO, kind: str, value: Any) -> None:
    data = pickle.dumps((kind, value))
    channel.write(_LENGTH.pack(len(data)) + data)
    channel.flush()


def _end_with_parent() -> None:
    """End the worker when its input closes, which means that the parent was killed."""
    os.read(0, 1)
    os._exit(1)
