import asyncio
import io
import sys
import threading
from contextlib import suppress
from typing import TextIO


def typed_lines() -> asyncio.Queue[str | None]:
    """Standard input line by line, then None. The reader is a daemon thread, so it never delays the exit."""
    loop = asyncio.get_running_loop()
    lines: asyncio.Queue[str | None] = asyncio.Queue()

    def read(stream: TextIO) -> None:
        # RuntimeError: the loop has closed. OSError: the terminal has.
        with suppress(RuntimeError, OSError):
            try:
                for line in stream:
                    loop.call_soon_threadsafe(lines.put_nowait, line.rstrip("\r\n"))
            finally:
                loop.call_soon_threadsafe(lines.put_nowait, None)

    threading.Thread(target=read, args=(_own_stdin(),), daemon=True).start()
    return lines


def _own_stdin() -> TextIO:
    # Python aborts at exit if a daemon thread is still blocked inside sys.stdin itself.
    try:
        return open(sys.stdin.fileno(), encoding="utf-8-sig", errors="replace", closefd=False)
    except io.UnsupportedOperation:
        return sys.stdin
