"""A short solution."""

from functools import partial

from fastapi import APIRouter
from fastapi.concurrency import run_in_threadpool

from cubewright.app.dependencies import JobsDependency
from cubewright.app.jobs.solve import ShortSolution, solve_input
from cubewright.app.schemas import PuzzleInput
from cubewright.cube import Cube

router = APIRouter(prefix="/api/solve", tags=["cube"])


@router.post("")
async def solve_cube(jobs: JobsDependency, body: PuzzleInput) -> ShortSolution:
    """Any puzzle, and a cube of any size. The fewest moves for a 2x2, Pyraminx or Skewb."""
    state = await run_in_threadpool(body.parse_state) if body.puzzle else None
    size = state.size if isinstance(state, Cube) else body.size
    if size > 3:  # its tables stay out of the interactive pool
        return await jobs.run(partial(solve_input, body), "search")
    return await jobs.run_search(partial(solve_input, body))
