"""Run the two-phase search: node limits, retries with a looser bound, and time limits."""

import threading
from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cubewright.cube import Alg, Pieces
from cubewright.cube.cubie_vector import CubeArray, create_alg, pack_cubes
from cubewright.i18n import Message
from cubewright.runtime.cancellation import (
    cancel_after,
    get_remaining_seconds,
    raise_if_cancelled,
    suspend_deadline,
)
from cubewright.runtime.jit import StructRecord
from cubewright.runtime.progress import track_task
from cubewright.runtime.table_cache import Arrays, allocate_aligned, load_tables
from cubewright.solvers.cube3.two_phase.phase_1 import resume_search
from cubewright.solvers.cube3.two_phase.search_state import (
    MAX_SOLUTION_LENGTH,
    RESULT_DTYPE,
    SEARCH_STATE_DTYPE,
)
from cubewright.solvers.cube3.two_phase.tables import TABLES_DTYPE, TABLES_NAME
from cubewright.solvers.results import NoSolutionError, OptimalResult, SearchInterrupted
lazy from cubewright.solvers.cube3.two_phase.table_builder import fill_tables


class _Attempt(NamedTuple):
    max_moves: int
    node_limit: int  # not seconds, so that a cube gets the same solution on every machine


NO_NODE_LIMIT = 2**62
NO_TARGET_LENGTH = -1
BOUNDED_NODE_LIMIT = 500_000_000  # when the caller gives `max_moves`
_DEFAULT_ATTEMPTS = (
    _Attempt(20, 50_000_000),
    _Attempt(21, 15_000_000),
    _Attempt(22, 5_000_000),
    _Attempt(MAX_SOLUTION_LENGTH, NO_NODE_LIMIT),
)
# Ctrl-C, cancellation and deadlines are noticed between kernel calls.
_MIN_NODES_PER_CALL, _MAX_NODES_PER_CALL = 15_000, 2_000_000
_MIN_NODES_PER_SECOND = 10_000_000  # about a fifth of the usual rate
_thread_local = threading.local()


def solve_pieces(states: list[Pieces], max_moves: int | None = None) -> list[Alg | NoSolutionError]:
    """Return the first solution within `max_moves`, or the error, for each legal 3x3 state."""
    return convert_results(solve_cube_array(pack_cubes(states), max_moves), max_moves)


def convert_results(results: NDArray[Any], max_moves: int | None) -> list[Alg | NoSolutionError]:
    bound = MAX_SOLUTION_LENGTH if max_moves is None else min(max_moves, MAX_SOLUTION_LENGTH)
    return [
        create_alg(moves.tobytes()[:length])
        if length >= 0
        else NoSolutionError(bound, proven=exhausted_depth >= bound)
        for moves, length, exhausted_depth in results.tolist()
    ]


def solve_cube_array(
    cubes: CubeArray, max_moves: int | None, node_limit: int | None = None
) -> NDArray[Any]:
    """Return a RESULT_DTYPE record for each cube. `node_limit` applies with `max_moves`."""
    attempts: tuple[_Attempt, ...] = _DEFAULT_ATTEMPTS
    if max_moves is not None:
        # Under a loose bound, 21 moves are still found sooner than 25.
        tighter = [attempt for attempt in attempts[1:] if attempt.max_moves < max_moves]
        attempts = (
            *tighter,
            _Attempt(min(max_moves, MAX_SOLUTION_LENGTH), node_limit or BOUNDED_NODE_LIMIT),
        )
    return _run_attempts(cubes, attempts)


def solve_with_time_limit(pieces: Pieces, max_moves: int | None, seconds: float) -> Alg:
    """Return the shortest solution found in `seconds`."""
    cube, best, exhausted_depth = pack_cubes([pieces]), None, -1
    bound = MAX_SOLUTION_LENGTH if max_moves is None else min(max_moves, MAX_SOLUTION_LENGTH)
    load_two_phase_tables()  # before the clock starts
    try:
        with cancel_after(seconds):
            if bound > 20:  # a quick first solution, so that even the shortest limit has a result
                with suspend_deadline():
                    [result] = _run_attempts(cube, _DEFAULT_ATTEMPTS[1 if bound == 21 else 2 :])
                if result["length"] <= bound:
                    bound, best = int(result["length"]) - 1, read_solution(result, None)
            for [result] in iter_search_results(cube, bound, NO_TARGET_LENGTH, NO_NODE_LIMIT):
                best, exhausted_depth = read_solution(result, best), int(result["exhausted_depth"])
    except KeyboardInterrupt:
        if best is None:
            raise
        raise SearchInterrupted(OptimalResult(best, exhausted_depth + 1)) from None
    if best is None:
        raise NoSolutionError(bound, proven=exhausted_depth >= bound)
    return best


def find_first_solution(cube: CubeArray) -> OptimalResult:
    """Return the default solution of one cube, with the lower bound that its search proved."""
    [result] = _run_attempts(cube, _DEFAULT_ATTEMPTS)
    return OptimalResult(read_solution(result, Alg()), int(result["exhausted_depth"]) + 1)


def read_solution[Default](result: StructRecord, default: Default) -> Alg | Default:
    length = result["length"]
    return create_alg(result["moves"].tobytes()[:length]) if length >= 0 else default


def iter_search_results(
    cubes: CubeArray, max_moves: int, target_length: int, node_limit: int
) -> Iterator[NDArray[Any]]:
    """Yield the results so far after each kernel call. A thread runs one search at a time."""
    if not hasattr(_thread_local, "state"):
        _thread_local.state = allocate_aligned((1,), SEARCH_STATE_DTYPE)[0]
    state, tables = _thread_local.state, load_two_phase_tables()
    state["max_moves"], state["target_length"] = max_moves, target_length
    state["node_limit"], state["cube_index"], state["depth_limit"] = node_limit, 0, -1
    results = np.zeros(len(cubes), RESULT_DTYPE)
    while not resume_search(tables, state, cubes, results, get_node_budget()):
        yield results
        raise_if_cancelled()
    yield results


def get_node_budget() -> int:
    """Return how many nodes a kernel call may visit before it checks for cancellation."""
    node_count = get_remaining_seconds() * _MIN_NODES_PER_SECOND
    return int(max(_MIN_NODES_PER_CALL, min(node_count, _MAX_NODES_PER_CALL)))


def _run_attempts(cubes: CubeArray, attempts: tuple[_Attempt, ...]) -> NDArray[Any]:
    """Search each cube up to its first solution, and pass the unsolved ones to the next attempt."""
    max_moves, node_limit = attempts[0]
    *_, results = iter_search_results(cubes, max_moves, max_moves, node_limit)
    if attempts[1:] and -1 in results["length"].tolist():
        is_unsolved = results["length"] < 0
        results[is_unsolved] = _run_attempts(cubes[is_unsolved], attempts[1:])
    return results


@cache
def load_two_phase_tables() -> StructRecord:
    """Load or build the tables, and compile the search."""
    tables = load_tables(TABLES_NAME, _build_tables)["record"].view(TABLES_DTYPE)[0]
    _compile_search(tables)
    return tables


def _compile_search(tables: StructRecord) -> None:
    state, results = np.zeros(1, SEARCH_STATE_DTYPE)[0], np.zeros(0, RESULT_DTYPE)
    resume_search(tables, state, np.zeros((0, 32), np.uint8), results, 0)


def _build_tables() -> Arrays:
    buffer = allocate_aligned((TABLES_DTYPE.itemsize,), np.uint8)
    tables = buffer.view(TABLES_DTYPE)[0]
    label = Message("building_two_phase_tables", "Building the solver's tables (once only)")
    with track_task(label, 1, announce=True) as task:
        fill_tables(tables, lambda fraction: task.advance(0.6 * fraction))
        _compile_search(tables)  # here, so that the progress bar covers it
        task.advance(0.4)
    return {"record": buffer}
