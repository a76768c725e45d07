import asyncio
import io
import os
import pty
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from bot.local.chat import Chat
from bot.local.terminal import HINT, converse
from tests.local import echo_bot


@pytest.fixture
def transcript(monkeypatch, capsys, tmp_path):
    async def run(typed):
        monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
        await echo_bot.main(tmp_path / "downloads")
        return capsys.readouterr().out.removeprefix(HINT).strip()

    monkeypatch.delenv("FORCE_COLOR", raising=False)
    return run


async def test_piped_input_reads_as_a_transcript(transcript):
    assert await transcript("one\\\n[two](example.com)\n/ask\n:2\n:skip 2h\n:quit\nnever\n") == (
        "you> one\\\n"
        "...> [two](example.com)\n"
        "bot> one\n"
        "     two <http://example.com/>\n\n"
        "you> /ask\n"
        "bot> /ask\n"
        "     :1 [Goodness]  :2 [Good]\n"
        "     :3 [👎 Bad · 1d]\n\n"
        "you> :2\n"
        "bot> (noted)\n"
        "bot> tapped good\n\n"
        "you> :skip 2h\n"
        "2h later\n"
        "bot> skipped 7200 s\n\n"
        "you> :quit"
    )


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        (":goodn", "tapped goodness"),
        ("[Bad]", "tapped bad"),
        (":goo", "could be [Goodness] or [Good]"),
        (":4", "no button 4"),
        (":nope", "no button [nope]"),
        (":say :)", "bot> :)"),
        (":skip", "skipped 86400 s"),
        (":skip 1.5", "skipped 129600 s"),
        (":skip -1", "how far to skip"),
        (":skip 99999", "at most 3650 days"),
        (":file", "Name the file"),
        (":file missing.csv", "no file at missing.csv"),
        (":help", ":file PATH [caption]"),
        ("unfinished\\", "bot> unfinished"),
    ],
)
async def test_commands_act_or_say_why_not(transcript, typed, expected):
    assert expected in await transcript(f"/ask\n\n{typed}")


async def test_text_is_never_markup_or_an_escape(transcript):
    output = await transcript("a [red]b[/red] :smile: \x1b[2J \x9b2J\n")

    assert "bot> a [red]b[/red] :smile:" in output
    assert not {"\x1b", "\x9b"} & set(output)


async def test_formatting_and_buttons_are_coloured(transcript, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)

    output = await transcript("😀 **strong** weak\n/ask\n")

    assert "😀 \x1b[1mstrong\x1b[0m weak" in output
    assert "\x1b[1;32m[Good]" in output


async def test_files_go_both_ways_and_stay_in_their_folder(transcript, tmp_path, monkeypatch, picture):
    monkeypatch.chdir(tmp_path)
    Path("my cards.csv").write_bytes(b"one")
    Path("b.csv").write_bytes(b"two")
    Path("c.PNG").write_bytes(picture())

    output = await transcript(':file "my cards.csv" ../out.csv\n:file b.csv ../out.csv\n:file c.PNG\n')

    saved = {path.name: path.read_bytes() for path in (tmp_path / "downloads").iterdir()}
    assert saved == {"out.csv": b"ONE", "out-2.csv": b"TWO"}
    assert f"saved as {tmp_path}/downloads/out.csv" in output
    assert "bot> a photo" in output


async def test_the_bot_is_heard_while_the_user_is_idle(api, monkeypatch, capsys, tmp_path):
    reading, writing = os.pipe()
    async with echo_bot.running(api) as bot, asyncio.timeout(10):
        with os.fdopen(reading) as stdin:
            monkeypatch.setattr(sys, "stdin", stdin)
            conversation = asyncio.create_task(converse(Chat(api, 7, api.confirmed), None, tmp_path))
            for words in (":quit leaves", "bot> digest"):
                while words not in capsys.readouterr().out:
                    await asyncio.sleep(0.01)
                await bot.send_message(7, "digest")
            os.close(writing)
            await conversation


@pytest.mark.parametrize("key", ["Ctrl-C", "Ctrl-D"])
def test_a_real_terminal_exits_cleanly(key, tmp_path):
    keyboard, terminal = pty.openpty()
    command = [sys.executable, "-m", echo_bot.__name__, str(tmp_path)]
    pipes = {"stdin": terminal, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, cwd=Path(__file__).parents[2], **pipes) as process:
        try:
            os.write(keyboard, b"hello\n")
            assert any(b"hello" in line for line in process.stdout)
            if key == "Ctrl-C":
                process.send_signal(signal.SIGINT)
            else:
                os.write(keyboard, b"\x04")
            assert (process.communicate(timeout=20)[1], process.returncode) == (b"", 0)
        finally:
            process.kill()
            os.close(keyboard)
            os.close(terminal)
