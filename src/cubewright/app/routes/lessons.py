"""Solves by a human method: a lesson for a cube, and its shortest crosses."""

from functools import partial

from fastapi import APIRouter

from cubewright.app.dependencies import JobsDependency
from cubewright.app.jobs.lessons import (
    CrossesRequest,
    Lesson,
    LessonRequest,
    ShortestCross,
    build_lesson,
    compute_crosses,
)

router = APIRouter(prefix="/api", tags=["methods"])


@router.post("/lesson")
async def create_lesson(jobs: JobsDependency, request: LessonRequest) -> Lesson:
    """The steps from this cube to solved, by the beginner's method or by CFOP."""
    return await jobs.run(partial(build_lesson, request))


@router.post("/crosses")
async def find_crosses(jobs: JobsDependency, request: CrossesRequest) -> list[ShortestCross]:
    """The shortest cross on each colour, in the order U R F D L B."""
    return await jobs.run(partial(compute_crosses, request))
