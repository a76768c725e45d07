"""Charts and details, which replay a learner's whole history."""

from bot.jobs.context import Running
from bot.model.conversation import Upload
from bot.model.jobs import Insights
from bot.offline import memory, worker
from bot.views import insights as views


async def insights(running: Running, job: Insights) -> None:
    if not job.charts:
        async with running.reporting(views.reading()):
            details = await worker.run(memory.details, running.account)
        await running.finish(lambda tx: views.details(details))
        return
    with running.tools.home.scratch(running.user_id) as folder:
        async with running.reporting(views.drawing()):
            paths = await worker.run(memory.draw_charts, running.account, folder)
        await running.send_files(*views.charts([Upload("photo", str(path)) for path in paths]))
