"""Changing a field of an Anki note, whose cards are rendered again away from the shared thread."""

import asyncio

from bot.actions import editing, note_fields
from bot.content.notes import Content
from bot.errors import UserError
from bot.handlers import cards as menu
from bot.jobs.context import Running
from bot.model.conversation import Reply
from bot.model.jobs import EditField
from bot.offline import worker
from bot.store.tx import Tx
from bot.views import card_changes
from bot.views import editing as views


async def edit_field(running: Running, job: EditField) -> None:
    work = await running.transact(lambda tx: note_fields.anki_edit(tx, job))
    if work is None:
        return
    try:
        await _render_and_save(running, job, work)
    except UserError as mistake:
        refusal = views.refused(str(mistake), job)
        await running.finish(lambda tx: refusal)


async def _render_and_save(running: Running, job: EditField, work: note_fields.AnkiEdit) -> None:
    made = await asyncio.to_thread(note_fields.redrawn_quickly, work) or await _in_worker(running, work)

    def save(tx: Tx) -> Reply:
        card = editing.require(tx, job.card_id)
        if card.content != work.card.content:
            raise UserError(views.kept_changing())
        return menu.done(tx, note_fields.save(tx, card, made), job.origin, card_changes.saved(), typed=True)

    await running.finish(save)


async def _in_worker(running: Running, work: note_fields.AnkiEdit) -> Content:
    async with running.reporting(views.saving_step()):
        return await worker.run(note_fields.redrawn, work, running.tools.home.media(running.user_id))
