"""Import of a timer's file."""

from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

from fastapi import APIRouter, Query, Request
from fastapi.concurrency import run_in_threadpool

from cubewright.app.dependencies import HistoryDependency, JobsDependency
from cubewright.app.jobs.history import import_upload
from cubewright.app.schemas import Name
from cubewright.timer.formats import MAX_BYTES
from cubewright.timer.formats.parsed_session import DateOrder
from cubewright.timer.import_report import ImportReport
from cubewright.timer.importer import ConflictPolicy

router = APIRouter(prefix="/api/import", tags=["history"])

MAX_BODY_BYTES = MAX_BYTES
_REQUEST_BODY = {"required": True, "content": {"application/octet-stream": {}}}


@router.post("", openapi_extra={"requestBody": _REQUEST_BODY})
async def import_file(
    history: HistoryDependency,
    jobs: JobsDependency,
    request: Request,
    name: Annotated[str, Query(max_length=1000)] = "the file",
    preview: bool = False,
    sessions: Annotated[str | None, Query(pattern=r"^(\d{1,6}(,\d{1,6})*)?$")] = None,
    conflicts: ConflictPolicy = "keep",
    event: Name | None = None,
    zone: Name | None = None,
    dates: DateOrder | None = None,
    encoding: Annotated[str | None, Query(pattern=r"^cp\d{3,4}$")] = None,
) -> ImportReport:
    """The body is the file, whose format is detected from its content. A preview changes nothing.

    `sessions` lists the indices to import, as in `0,2`; the default is all but deleted sessions.
    `event`, `zone` and `dates` apply only where the file does not specify them. `encoding` is a
    Windows code page, such as `cp1252`, for a file that is not Unicode.
    """
    indices = None if sessions is None else [int(index) for index in sessions.split(",") if index]
    with TemporaryDirectory(prefix="cubewright-import-", ignore_cleanup_errors=True) as directory:
        path = Path(directory, "upload")
        with path.open("wb") as file:
            async for chunk in request.stream():
                file.write(chunk)
        options = {
            "preview": preview,
            "sessions": indices,
            "conflicts": conflicts,
            "event": event,
            "zone": zone,
            "dates": dates,
            "encoding": encoding,
        }
        report = await jobs.run(
            partial(import_upload, history.directory, name, path, options), "file"
        )
    if not preview:
        await run_in_threadpool(history.warm_up)  # so that the next solve is stored at once
    return report
