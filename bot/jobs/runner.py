"""Starting jobs, and making sure that each one ends with a word to its user."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import Any
from weakref import WeakValueDictionary

from bot.errors import UserError
from bot.jobs import bulk, directions, drafting, due_dates, editing, exams, files, insights, removal
from bot.jobs.context import Running, Tools
from bot.language.translation import speak
from bot.model import jobs
from bot.model.conversation import Live
from bot.offline import worker
from bot.store.journal import StoredJob
from bot.views import general
from bot.views.layout import screen

log = logging.getLogger(__name__)

# A job that keeps being there when the process dies may be what kills it.
_MOST_STARTS = 5
_NEVER_GIVEN_UP = (jobs.EraseUser, jobs.DeleteDeck, jobs.ChangeCards)  # they would be left half done
_RUNNERS: dict[type, Callable[[Running, Any], Awaitable[None]]] = {
    jobs.DraftCards: drafting.draft_cards,
    jobs.DraftWords: drafting.draft_words,
    jobs.AskInReview: drafting.ask_in_review,
    jobs.AskAboutSection: drafting.ask_about_section,
    jobs.EditField: editing.edit_field,
    jobs.PreviewFile: files.preview,
    jobs.ImportFile: files.import_file,
    jobs.TidyImports: files.tidy,
    jobs.Export: files.export,
    jobs.Insights: insights.insights,
    jobs.ExamChart: exams.chart,
    jobs.ShelveTag: exams.shelve_tag,
    jobs.MoveDueDates: due_dates.move,
    jobs.RestoreDueDates: due_dates.restore,
    jobs.DeleteDeck: removal.delete_deck,
    jobs.ChangeCards: bulk.change_cards,
    jobs.SetDirections: directions.set_directions,
    jobs.EraseUser: removal.erase_user,
}


class Runner:
    def __init__(self) -> None:
        self.tasks: dict[asyncio.Task[None], int] = {}
        self._turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def start(self, tools: Tools, stored: StoredJob) -> None:
        if isinstance(stored.job, jobs.EraseUser):
            for task, user_id in self.tasks.items():
                if user_id == stored.user_id:
                    task.cancel()
        # One heavy job at a time for each user, so that nobody can take all the workers.
        heavy = not isinstance(
            stored.job, jobs.DraftCards | jobs.DraftWords | jobs.AskAboutSection | jobs.AskInReview | jobs.ChangeCards
        )
        turn = self._turns.setdefault(stored.user_id, asyncio.Lock()) if heavy else asyncio.Lock()
        task = asyncio.create_task(_run(tools, stored, turn))
        self.tasks[task] = stored.user_id
        task.add_done_callback(self.tasks.pop)


async def _run(tools: Tools, stored: StoredJob, turn: asyncio.Lock) -> None:
    running = Running(tools, stored.id, stored.user_id, Live(stored.message_id) if stored.message_id else None)
    speak(tools.conversations.language_of(stored.user_id))
    try:
        if stored.starts > _MOST_STARTS and not isinstance(stored.job, _NEVER_GIVEN_UP):
            raise UserError(general.job_given_up())
        async with turn:
            await _RUNNERS[type(stored.job)](running, stored.job)
        if isinstance(stored.job, jobs.EraseUser):
            await running.in_turn(lambda: tools.conversations.forget(stored.user_id))
        return None
    except UserError as mistake:
        last_words = screen(str(mistake))
    except Exception as error:
        log.exception("%s failed. %s", type(stored.job).__name__, error if isinstance(error, worker.Crashed) else "")
        last_words = general.job_failed()
    return await running.finish(lambda tx: last_words)
