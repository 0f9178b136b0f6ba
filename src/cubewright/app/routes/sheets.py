"""The printable sheet of scrambles, under a form that asks for another."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Query, Response
from fastapi.responses import HTMLResponse

from cubewright.app.dependencies import JobsDependency
from cubewright.app.jobs.sheets import SheetRequest, render_sheet

router = APIRouter(prefix="/api", tags=["pictures"])


@router.get("/sheet", response_class=Response, responses={200: {"content": {"text/html": {}}}})
async def get_sheet(jobs: JobsDependency, query: Annotated[SheetRequest, Query()]) -> HTMLResponse:
    """A page of new scrambles with their nets, to print."""
    return HTMLResponse(await jobs.run(partial(render_sheet, query)))
