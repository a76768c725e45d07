"""The real `recallbot` process, pointed at a Bot API on loopback."""

import asyncio
import os
import sys
from contextlib import asynccontextmanager, suppress

from bot.config import Settings

# Nothing listens here, so a test that names no server still cannot reach the real one.
NOWHERE = "http://127.0.0.1:9"


def environment(data_dir, **settings):
    ours = {name.upper() for name in Settings.model_fields}
    inherited = {name: value for name, value in os.environ.items() if name not in ours and "proxy" not in name.lower()}
    return inherited | {"DATA_DIR": str(data_dir), "TELEGRAM_API_URL": NOWHERE} | {k: str(v) for k, v in settings.items()}


@asynccontextmanager
async def recallbot(*arguments, data_dir, **settings):
    """Runs beside `data_dir`, where there is no .env."""
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "bot", *map(str, arguments)),
        env=environment(data_dir, **settings),
        cwd=data_dir.parent,
        stdin=asyncio.subprocess.PIPE,
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.STDOUT,
    )
    try:
        yield process
    finally:
        with suppress(ProcessLookupError):
            process.kill()
        await process.communicate()


async def output_of(*arguments, data_dir, stdin="", **settings):
    """The exit status, and all that was printed."""
    async with recallbot(*arguments, data_dir=data_dir, **settings) as process, asyncio.timeout(120):
        printed, _ = await process.communicate(stdin.encode())
    return process.returncode, printed.decode()
