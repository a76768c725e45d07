"""Importing and exporting."""

import asyncio
from dataclasses import astuple, replace
from pathlib import Path

from bot.content import paths
from bot.errors import UserError
from bot.formats.model import Columns
from bot.formats.write import ENDINGS
from bot.jobs.context import Running
from bot.model.conversation import Reply, Screen, Upload
from bot.model.jobs import Export, ImportFile, PreviewFile, TidyImports
from bot.model.pending import SentFile
from bot.offline import exporting, importing, worker
from bot.offline.export_parts import Part
from bot.store import imports, pending
from bot.store.tx import Tx
from bot.transport.downloads import download
from bot.views import columns, doubts, leaving, sharing
from bot.views import files as views

MAX_UPLOAD_BYTES = 50_000_000
PART_BYTES = 20_000_000  # the most that a bot may download, so that each part can be sent back to one


async def preview(running: Running, job: PreviewFile) -> None:
    file = await running.transact(lambda tx: pending.get(tx, SentFile, job.pending_id))
    if file is None:
        return None
    with running.tools.home.scratch(running.user_id) as folder:
        source = await _fetch(running, file, folder)
        try:
            async with running.reporting(views.reading()):
                found = await worker.run(importing.preview, running.account, source, worker.progress)
        except UserError as mistake:
            if not file.choices.separator:
                raise
            asking = columns.ask_separator(job.pending_id, str(mistake))
            return await running.finish(lambda tx: asking)

    read = replace(
        file,
        columns=astuple(found.columns) if found.columns else None,
        column_labels=found.labels,
        table=found.report.table,
        is_text=found.is_text,
    )

    def show(tx: Tx) -> Screen:
        pending.change(tx, job.pending_id, read)
        if found.doubt:
            return doubts.asking(found.doubt, found.report, job.pending_id, read)
        return views.preview(found.report, job.pending_id, read, found.reversible)

    return await running.finish(show)


async def import_file(running: Running, job: ImportFile) -> None:
    file = await running.transact(lambda tx: pending.get(tx, SentFile, job.pending_id))
    if file is None:
        return
    # It has an id if it was published just before a kill.
    import_id = file.import_id
    if import_id is None:
        with running.tools.home.scratch(running.user_id) as folder:
            source = await _fetch(running, file, folder)
            async with running.reporting(views.importing()):
                report = await worker.run(
                    importing.import_file, running.account, source, worker.progress, job.pending_id
                )
        import_id = report.import_id
    else:
        await worker.run(importing.tidy, running.account, wait=True)

    def show(tx: Tx) -> Screen:
        for pending_id in (job.pending_id, *file.pasted):
            pending.drop(tx, pending_id)
        return views.imported(imports.report(tx, import_id or 0))

    await running.finish(show)


async def tidy(running: Running, job: TidyImports) -> None:
    await worker.run(importing.tidy, running.account, wait=True)
    await running.finish(lambda tx: Reply())


async def export(running: Running, job: Export) -> None:
    ending = next(ending for format, ending in ENDINGS.items() if format == job.format)
    account, scope = running.account, job.scope
    name = exporting.shared_name(scope, ending) if job.cards_only else exporting.file_name(scope, account.now, ending)
    with running.tools.home.scratch(running.user_id) as folder:
        path = folder / name
        most = PART_BYTES if job.cards_only else MAX_UPLOAD_BYTES  # a shared file may be meant for another bot
        async with running.reporting(views.exporting()):
            parts = await worker.run(exporting.export_to_send, account, path, job, most, PART_BYTES)
        size = path.stat().st_size
        if not size:  # the last cards went while this job waited its turn
            raise UserError(views.nothing_to_export())
        if any(part.path.stat().st_size > MAX_UPLOAD_BYTES for part in parts):
            await running.finish(lambda tx: leaving.export_too_big(size, tx.user.id, ending, job.cards_only))
        else:
            await running.send_files(*_captioned(parts, job))


def _captioned(parts: list[Part], job: Export) -> list[Screen]:
    files = [(Upload("document", str(part.path)), part.cards) for part in parts]
    goes_home = job.format == "apkg" and not job.cards_only
    if len(files) > 1:
        return [leaving.exported_part(*file, number, len(files), goes_home) for number, file in enumerate(files, 1)]
    if job.cards_only:
        return [sharing.file(*files[0], paths.leaf(job.scope.name), is_for_anki=job.format == "apkg")]
    return [leaving.exported(*files[0], job.scope.name, goes_home)]


async def _fetch(running: Running, file: SentFile, folder: Path) -> importing.Source:
    path = folder / "upload"
    if file.pasted or file.share:
        return importing.Source(path, file.name, pasted=file.pasted, choices=file.choices, share=file.share)
    await asyncio.to_thread(path.write_bytes, await download(running.tools.bot, file.file_id))
    chosen = Columns(*file.columns) if file.columns and file.chosen else None
    return importing.Source(path, file.name, chosen, choices=file.choices)
