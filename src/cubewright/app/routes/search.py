"""Algorithm search, streamed as one JSON object a line."""

from collections.abc import AsyncIterator
from functools import partial

from fastapi import APIRouter
from fastapi.responses import StreamingResponse

from cubewright.app.dependencies import JobsDependency
from cubewright.app.jobs.search import SearchEvent, SearchRequest, iter_events
from cubewright.errors import CubewrightError

router = APIRouter(prefix="/api/search", tags=["cube"])

_MEDIA_TYPE = "application/x-ndjson"


class _EventStream(StreamingResponse):
    media_type = _MEDIA_TYPE


@router.post("", response_class=_EventStream, responses={200: {"model": SearchEvent}})
async def stream_algorithms(jobs: JobsDependency, body: SearchRequest) -> StreamingResponse:
    """Algorithms, shortest first. Closing the connection cancels the search."""
    events = jobs.runner.stream(partial(iter_events, body))  # the response ends it on a disconnect
    first_event = await jobs.cancel_on_disconnect(anext(events))  # raises for an invalid request
    return _EventStream(_iter_lines(first_event, events))


async def _iter_lines(first: SearchEvent, events: AsyncIterator[SearchEvent]) -> AsyncIterator[str]:
    yield _format_line(first)
    try:
        async for event in events:
            yield _format_line(event)
    except CubewrightError as error:
        yield _format_line(SearchEvent(type="error", error=str(error), code=error.code))


def _format_line(event: SearchEvent) -> str:
    return event.model_dump_json(exclude_none=True) + "\n"
