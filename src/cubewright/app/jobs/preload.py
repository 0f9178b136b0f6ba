"""What the interactive worker loads at startup, so that no first request waits for it."""

import logging
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Future
from contextlib import suppress
from functools import partial

from cubewright.app.jobs.runner import JobRunner
lazy from cubewright.app.jobs import lessons, scrambles, solve
lazy from cubewright.app.schemas import PuzzleInput
lazy from cubewright.events import EVENTS
lazy from cubewright.scrambles.provisional import FALLBACKS

_SCRAMBLE = "F2 L2 U' B2 D R2 U2 F2 D' R2 B' L D2 R' U F' D B2 R U'"


def start_preloading(jobs: JobRunner) -> None:
    """Submit one small job after another, so that requests can run between them."""
    steps = iter_steps()

    def submit_next(previous: Future[None] | None = None) -> None:
        # RuntimeError: `jobs` was closed meanwhile.
        with suppress(CancelledError, RuntimeError):
            error = previous and previous.exception()
            if isinstance(error, CancelledError):
                return
            if error:  # the request that needs this step reports the error again
                logging.getLogger(__name__).error("Preloading failed: %s", error)
            if step := next(steps, None):
                jobs.submit(step).future.add_done_callback(submit_next)

    submit_next()


def iter_steps() -> Iterator[Callable[[], None]]:
    yield partial(_load_scrambler, "333")  # the timer is waiting for this one
    for event in EVENTS.values():
        # A large table would occupy the worker that serves every other event.
        if event.random_state and event.puzzle not in FALLBACKS:
            yield partial(_load_scrambler, event.id)
    yield _load_solvers


def _load_scrambler(event_id: str) -> None:
    scrambles.generate_scrambles(scrambles.ScrambleRequest.model_construct(event=event_id), 1)


def _load_solvers() -> None:
    solve.solve_input(PuzzleInput.model_construct(cube=_SCRAMBLE))
    for method in "beginner", "cfop":
        lessons.build_lesson(lessons.LessonRequest.model_construct(cube=_SCRAMBLE, method=method))
