"""The command line. Each subcommand imports what it needs, so that none pays for the others."""

import asyncio
import gc
import os
import sqlite3
import sys
import time
from io import TextIOWrapper
from pathlib import Path
from typing import Annotated

import typer

from bot import logs
from bot.config import Settings, load_settings
from bot.errors import UserError

TERMINAL_USER = 1

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
User = Annotated[int, typer.Option(help=f"A Telegram id. The terminal chat is user {TERMINAL_USER}.", min=1, max=2**62)]
File = Annotated[Path, typer.Argument(metavar="FILE")]


def _settings() -> Settings:
    settings = load_settings()
    logs.configure(settings.secrets)
    return settings


def _replacing(file: Path) -> str:
    return " It replaced the file that was there." if file.exists() else ""


@app.callback(invoke_without_command=True)
def start(context: typer.Context) -> None:
    """Spaced repetition on Telegram. With no command: Telegram if a token is set, else the terminal chat."""
    if context.invoked_subcommand:
        return None
    if load_settings().telegram_bot_token:
        return run()
    print("No TELEGRAM_BOT_TOKEN is set, so this is the terminal chat. To use Telegram, send /newbot to @BotFather,")
    print("put TELEGRAM_BOT_TOKEN=<the token> in a file called .env, and start again.\n")
    return chat()


@app.command()
def run(
    idle_on_conflict: Annotated[
        bool, typer.Option("--idle-on-conflict", help="When another instance has the token, idle in place of exiting.")
    ] = False,
) -> None:
    """Run the bot on Telegram."""
    from bot.running import on_telegram

    asyncio.run(on_telegram(_settings(), idle_on_conflict))


@app.command()
def chat(
    user: User = TERMINAL_USER,
    language: Annotated[
        str, typer.Option(help="A new user's language, as a code such as es. /language changes it.")
    ] = "",
) -> None:
    """Talk to the bot in this terminal."""
    from bot.language.translation import languages, supported
    from bot.offline import backup_expiry
    from bot.running import in_terminal

    if language and not supported(language):
        raise UserError(f"--language must be one of {', '.join(languages())}.")
    settings = _settings()
    # The terminal chat makes no backups, so it deletes only those that /deleteme has promised to.
    backup_expiry.expire(settings.home, time.time(), kept=None)
    asyncio.run(in_terminal(settings, user, language))


@app.command()
def simulate(
    seeds: Annotated[int, typer.Option(help="Runs to average.")] = 1,
    days: int = 365,
    policies: Annotated[str | None, typer.Option(help="Names with commas between them.")] = None,
    learner: Annotated[Path | None, typer.Option(help="A JSON list of daily capacities.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON in place of a table.")] = False,
    plot: Annotated[Path | None, typer.Option(help="Draw a plot into this file.")] = None,
    forgetful: Annotated[
        bool, typer.Option("--forgetful", help="Learners whose memory is worse than assumed.")
    ] = False,
    no_extras: Annotated[bool, typer.Option("--no-extras", help="The learner never takes Learn more cards.")] = False,
    exam: Annotated[
        str | None, typer.Option(metavar="CARDS,DAYS,ANSWERS", help="Prepare for an exam, with so many answers a day.")
    ] = None,
) -> None:
    """Compare the pacing with other rules, on simulated learners."""
    from bot import simulate, simulate_exam

    if exam is None:
        simulate.run(seeds, days, policies, learner, as_json, plot, forgetful=forgetful, extras=not no_extras)
    else:
        simulate_exam.run(exam, seeds, policies, learner, as_json, plot, forgetful=forgetful, extras=not no_extras)


@app.command("import")
def import_(
    user: User,
    file: File,
    columns: Annotated[
        str, typer.Option(help="The question's column and the answer's, by number or name: 3,4 or word+tense,meaning.")
    ] = "",
    separator: Annotated[str, typer.Option(help="What stands between the sides, such as ';' or tab.")] = "",
    both_directions: Annotated[bool, typer.Option("--both-directions", help="Ask each answer too.")] = False,
    anyway: Annotated[bool, typer.Option("--anyway", help="Import the file even if its reading is in doubt.")] = False,
    update: Annotated[bool, typer.Option("--update", help="Replace a card that has the same question.")] = False,
    suspend_missing: Annotated[
        bool, typer.Option("--suspend-missing", help="Suspend the cards that the file no longer has.")
    ] = False,
) -> None:
    """Import a file, or a folder of notes."""
    gc.set_threshold(200_000)  # the libraries below make many objects and no garbage
    from rich.console import Console
    from rich.progress import Progress

    from bot.content.choices import Choices
    from bot.offline.account import Account
    from bot.offline.importing import Source, import_file
    from bot.views.columns import placed
    from bot.views.files import summary
    from bot.views.merging import flags_to_try

    settings = _settings()
    named = tuple(name.strip() for name in columns.split(",")) if columns else ()
    choices = Choices(
        Choices.separator_named(separator), named, both_directions=both_directions, anyway=anyway, update=update
    )
    with Progress(console=Console(stderr=True)) as bar:
        task = bar.add_task("Importing", total=None)
        account = Account(settings.home, settings.host, user, time.time())
        source = Source(file, file.resolve().name, choices=choices, suspend_missing=suspend_missing)
        report = import_file(account, source, lambda done, total: bar.update(task, completed=done, total=total))
        bar.update(task, completed=1, total=1)
    print(summary(report, len(report.problems)).plain)
    if where := placed(report.table):
        print(where.plain)
    if advice := flags_to_try(report):
        print(advice.plain)
    if report.new_user:
        print(f"User {user} is new here. If that is not the id you meant, import again with the right one.")
    gc.freeze()  # or Python looks through every object on its way out


@app.command()
def export(user: User, file: File) -> None:
    """Export a collection. The extension picks the format: .json .zip .apkg .md .csv .revlog.csv"""
    from bot.formats.write import format_for
    from bot.offline.account import Account
    from bot.offline.exporting import export_file
    from bot.views.leaving import SCHEDULES_IN_ANKI
    from bot.views.wording import card_count

    settings, replacing = _settings(), _replacing(file)
    cards = export_file(Account(settings.home, settings.host, user, time.time()), file, format_for(file.name))
    print(f"Exported {card_count(cards)} to {file}.{replacing}")
    if format_for(file.name) == "apkg":
        print(SCHEDULES_IN_ANKI)


@app.command()
def backup(file: File) -> None:
    """Write everyone's data and media to one file. Safe while the bot runs."""
    from bot.offline import backup

    replacing = _replacing(file)
    backup.write(_settings().home, file)
    print(f"Backed up to {file}.{replacing}")


@app.command()
def restore(file: File) -> None:
    """Replace all data with a backup's. Stop the bot first."""
    from bot.offline import backup

    previous = backup.restore(_settings().home, file)
    print(f"Restored {file}." + (f" The database that it replaced is at {previous}." if previous else ""))


@app.command()
def doctor() -> None:
    """Check the settings, token, database, disk and model server."""
    from bot.doctor import examine

    raise typer.Exit(0 if asyncio.run(examine()) else 1)


def main() -> None:
    os.umask(0o077)
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # an ASCII locale cannot print every card
    # httpx loads its own command line whenever click and rich are installed, which takes 4 MB.
    sys.modules["httpx._main"] = None  # type: ignore[assignment]
    try:
        app()
    except UserError as error:
        sys.exit(f"recallbot: {error}")
    except OSError as error:
        sys.exit(f"recallbot: cannot use {error.filename or 'a file'}: {error.strerror}. Check DATA_DIR.")
    except sqlite3.DatabaseError as error:
        sys.exit(f"recallbot: the database failed: {error}. `recallbot doctor` says what to do.")
