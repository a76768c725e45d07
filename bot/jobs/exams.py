"""An exam's chart, and shelving the cards of a tag."""

from bot.errors import UserError
from bot.jobs.context import Running
from bot.model.cards import Scope
from bot.model.conversation import Upload
from bot.model.jobs import ExamChart, ShelveTag
from bot.offline import exam_chart, worker
from bot.store import exam_cards
from bot.store.tx import Tx
from bot.views import exam_changes as changes
from bot.views import exams as views


async def chart(running: Running, job: ExamChart) -> None:
    with running.tools.home.scratch(running.user_id) as folder:
        async with running.reporting(changes.drawing()):
            exam = await worker.run(exam_chart.draw, running.account, job.exam_id, folder / "exam.png")
        if exam is None:
            raise UserError(changes.nothing_to_draw())
        await running.send_files(views.chart(exam, Upload("photo", str(folder / "exam.png"))))


async def shelve_tag(running: Running, job: ShelveTag) -> None:
    def suspend_some(tx: Tx) -> bool:
        return exam_cards.suspend_some(tx, Scope(tags=(job.tag,)))

    while await running.transact(suspend_some):
        await running.give_way()
    await running.finish(lambda tx: changes.shelved_tag(job.tag))
