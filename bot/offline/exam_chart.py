"""Drawing an exam's forecast, in a worker."""

from pathlib import Path

from bot.actions import exam_planning, exams
from bot.model.exams import Exam
from bot.offline.account import Account


def draw(account: Account, exam_id: int, path: Path) -> Exam | None:
    """Draw the chart and return its exam, or None if that has gone or has no cards."""
    from bot.pictures import charts  # matplotlib stays out of the bot's own process
    from srs.exams import advice

    with account.open() as desk, desk.transaction(write=False) as tx:
        exam, prepared = exams.find(tx, exam_id), exams.preparation(tx)
        situation = exam_planning.read_situation(tx, prepared) if prepared else None
    every = advice.curves(situation) if situation else []
    curves = next((each for each in every if each.outlook.id == exam_id), None)
    if curves is None:
        return None
    charts.exam(curves, path)
    return exam
