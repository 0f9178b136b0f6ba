"""New scrambles, and the state that an existing scramble produces."""

from functools import partial
from typing import Annotated
from weakref import WeakKeyDictionary

from fastapi import APIRouter, Query, Request
from fastapi.concurrency import run_in_threadpool
from pydantic import Field

from cubewright.app.dependencies import JobsDependency, get_history
from cubewright.app.jobs.runner import Job, JobRunner
from cubewright.app.jobs.scrambles import (
    Scramble,
    ScrambleContext,
    ScrambleListRequest,
    ScrambleRequest,
    describe_scramble,
    generate_provisional_scrambles,
    generate_scrambles,
    generate_weighted_scrambles,
)
from cubewright.cases import get_algorithm_set
from cubewright.cube import Colours
from cubewright.scrambles import find_event, read_scramble, scramble
from cubewright.scrambles.provisional import (
    FALLBACKS,
    are_tables_built,
)

router = APIRouter(prefix="/api", tags=["scrambles"])

_table_builds = WeakKeyDictionary[JobRunner, dict[str, Job[object]]]()  # by puzzle id


class ExistingScramble(ScrambleContext):
    scramble: str = Field(max_length=100_000)


@router.get("/scramble")
async def get_scramble(
    jobs: JobsDependency, request: Annotated[ScrambleRequest, Query()]
) -> Scramble:
    """A new scramble, with the stickers of its net."""
    return (await jobs.run(partial(generate_scrambles, request, 1)))[0]


@router.get("/scrambles")
async def list_scrambles(
    jobs: JobsDependency, http_request: Request, request: Annotated[ScrambleListRequest, Query()]
) -> list[Scramble]:
    """Several new scrambles."""
    if request.adaptive and (event := find_event(request.event)).cases:
        ids = [case.id for case in get_algorithm_set(event.cases).select_cases(request.cases)]
        history = await get_history(http_request)
        weights = await run_in_threadpool(history.algorithms.get_case_weights, event.id, ids)
        return await jobs.run(partial(generate_weighted_scrambles, request, weights))
    if request.provisional and await _must_wait_for_tables(jobs, request):
        return await jobs.run(partial(generate_provisional_scrambles, request))
    return await jobs.run(partial(generate_scrambles, request, request.count))


@router.post("/scramble")
def parse_scramble(body: ExistingScramble) -> Scramble:
    """The same response for a scramble that was pasted or stored."""
    event = find_event(body.event)
    return describe_scramble(event, read_scramble(event, body.scramble), Colours.read(body.colours))


async def _must_wait_for_tables(jobs: JobsDependency, request: ScrambleRequest) -> bool:
    """If so, they are being built in the background. A failed build is tried again."""
    puzzle_id = find_event(request.event).puzzle
    if puzzle_id not in FALLBACKS or request.moves or request.quarter_turns:
        return False
    builds = _table_builds.setdefault(jobs.runner, {})
    build = builds.get(puzzle_id)
    if build is None or build.future.done():
        if await jobs.run(partial(are_tables_built, puzzle_id)):
            return False
        if builds.get(puzzle_id) is build:  # no other request has started one
            builds[puzzle_id] = jobs.runner.submit(partial(scramble, puzzle_id), "search")
    return True
