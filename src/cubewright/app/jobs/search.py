"""Algorithm search, as a sequence of events."""

from collections.abc import Iterator
from itertools import islice
from typing import Literal

from pydantic import BaseModel, Field

from cubewright.app.jobs.worker import emit_item
from cubewright.app.schemas import PuzzleInput
from cubewright.runtime.cancellation import cancel_after
from cubewright.search.algorithms.api import find_puzzle, get_search
from cubewright.search.algorithms.limits import MAX_MOVES


class SearchRequest(PuzzleInput):
    generators: str | None = Field(None, max_length=200, description="Such as R,U,F.")
    goal: str = Field(
        "solved", max_length=1000, description="Mask names, or facelets with dots for ignored ones."
    )
    metric: Literal["htm", "qtm", "stm"] = "htm"
    auf: bool = False
    inverse: bool = False
    max_moves: int | None = Field(None, ge=0, le=MAX_MOVES)
    extra_moves: int | None = Field(None, ge=0, le=MAX_MOVES)
    rank: Literal["length", "fingertricks"] = "length"
    count: int = Field(200, ge=1, le=10_000, description="The most algorithms to list.")
    seconds: float = Field(120, gt=0, le=3600, description="The time limit.")


class SearchEvent(BaseModel):
    """`depth` starts a length, `algorithm` is a result, and the other types end the stream."""

    type: Literal["depth", "algorithm", "complete", "limit", "timeout", "error"]
    length: int | None = None
    algorithm: str | None = None
    cost: float | None = Field(default=None, description="The finger-trick cost, for cubes.")
    error: str | None = None
    code: str | None = None


def iter_events(body: SearchRequest) -> Iterator[SearchEvent]:
    state = body.parse_state()
    puzzle = find_puzzle(state)
    search = get_search(puzzle, body.generators, body.goal, body.metric, body.auf)
    solutions = search.iter_solutions(
        state if puzzle.is_pattern_text(body.cube) else body.cube,
        max_moves=body.max_moves,
        extra_moves=body.extra_moves,
        inverse=body.inverse,
        rank=body.rank,
        on_length=lambda length: emit_item(SearchEvent(type="depth", length=length)),
    )
    ending, solution_count = SearchEvent(type="timeout"), 0
    with cancel_after(body.seconds):
        for found in islice(solutions, body.count):
            solution_count += 1
            cost = found.finger_trick_cost
            emit_item(
                SearchEvent(type="algorithm", algorithm=str(found), length=found.length, cost=cost)
            )
        ending = SearchEvent(type="limit" if solution_count == body.count else "complete")
    yield ending
