"""`seconds`, `max_moves` and Ctrl-C, for any method that yields ever shorter solutions."""

import math
import time
from collections.abc import Callable, Iterator

from cubewright.cube import Alg
from cubewright.runtime.cancellation import cancel_after
from cubewright.solvers.results import NoSolutionError, OptimalResult, SearchInterrupted


def select_solution(
    solutions: Iterator[Alg],
    max_moves: int | None,
    seconds: float | None,
    find_lower_bound: Callable[[], int] = lambda: 1,
) -> Alg:
    """Return the first solution within `max_moves`, or the shortest found in `seconds`.

    The first solution is always completed, even if that takes longer.
    """
    start, bound = time.monotonic(), math.inf if max_moves is None else max_moves
    best = next(solutions)
    try:
        with cancel_after(None if seconds is None else start + seconds - time.monotonic()):
            while best and (seconds is not None or len(best) > bound):
                if (shorter := next(solutions, None)) is None:
                    break
                best = shorter
    except KeyboardInterrupt:
        if len(best) > bound:
            raise
        raise SearchInterrupted(OptimalResult(best, find_lower_bound())) from None
    if max_moves is not None and len(best) > max_moves:
        raise NoSolutionError(max_moves, proven=False)
    return best
