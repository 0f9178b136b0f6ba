"""The 4x4 and 5x5: search for reductions to a 3x3, then give the shortest to the 3x3's solver."""

import math
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from typing import NamedTuple

from cubewright.cube import Alg, Cube
from cubewright.cube.alg import get_named_move
from cubewright.cube.cubie_vector import pack_cubes
from cubewright.cube.rotations import defer_rotations
from cubewright.i18n import Message
from cubewright.runtime.cancellation import get_remaining_seconds, suspend_deadline
from cubewright.runtime.resources import check_table_resources
from cubewright.runtime.table_cache import get_table_path
from cubewright.search.multi_phase import find_phase_solutions
from cubewright.search.phase import SearchPhase
from cubewright.solvers.big_cube import cube4, cube5, pairing_table
from cubewright.solvers.big_cube.improvement import select_solution
from cubewright.solvers.big_cube.piece_model import get_piece_model
from cubewright.solvers.big_cube.skeleton import extract_skeleton
from cubewright.solvers.cube3.two_phase.search_state import MAX_SOLUTION_LENGTH
from cubewright.solvers.cube3.two_phase.solver import (
    NO_TARGET_LENGTH,
    iter_search_results,
    read_solution,
    solve_pieces,
)
from cubewright.solvers.results import get_solution


class _Method(NamedTuple):
    get_phases: Callable[[], Sequence[SearchPhase]]
    table_bytes: int
    build_bytes: int  # the peak memory of building the tables
    node_limit: int  # of the 3x3 searches, at effort 1
    bounded_effort: int  # the most that is spent on `max_moves` without `seconds`


_METHODS = frozendict(
    {
        4: _Method(cube4.get_phases, 265_000_000, 900_000_000, 140_000, 64),
        5: _Method(cube5.get_phases, 500_000_000, 1_800_000_000, 2_000_000, 16),
    }
)
_MIN_EFFORT, _MAX_EFFORT = 1 / 4, 256  # the latter bounds the candidates' memory
_EFFORT_GROWTH = 8
_load_lock = threading.Lock()  # a second thread would count the tables themselves as used memory


def solve_by_reduction(
    cube: Cube, max_moves: int | None = None, seconds: float | None = None
) -> Alg:
    """Return the first solution within `max_moves`, or the shortest found in `seconds`."""
    with _load_lock:
        _load_tables(cube.size)  # before the clock starts
    solutions = _iter_bounded(cube, max_moves) if seconds is None else _iter_timed(cube)
    return select_solution(solutions, max_moves, seconds, partial(_find_lower_bound, cube))


def _iter_bounded(cube: Cube, max_moves: int | None) -> Iterator[Alg]:
    """Yield the default solution, then those within `max_moves` that more effort finds."""
    *_, first = _iter_solutions(cube, effort := 1, math.inf)
    yield first
    while max_moves is not None and (effort := 4 * effort) <= _METHODS[cube.size].bounded_effort:
        yield from _iter_solutions(cube, effort, max_moves)


def _iter_timed(cube: Cube) -> Iterator[Alg]:
    """Yield ever shorter solutions. Each round takes a few times as long, or the remaining time."""
    effort, start = _MIN_EFFORT, time.monotonic()
    *_, best = _iter_solutions(cube, effort, math.inf)
    yield best
    while True:
        affordable = get_remaining_seconds() / max(time.monotonic() - start, 1e-3)
        growth = affordable if affordable < _EFFORT_GROWTH**1.5 else _EFFORT_GROWTH
        effort, start = max(effort * growth, _MIN_EFFORT), time.monotonic()
        for solution in _iter_solutions(cube, effort, len(best) - 1):
            yield (best := solution)


def are_tables_built(size: int) -> bool:
    names = [phase.table_name for phase in _METHODS[size].get_phases()]
    names += [pairing_table.TABLE_NAME, cube4.PERIMETER_NAME] * (size == 4)
    return all(get_table_path(name).exists() for name in names)


@cache
def _load_tables(size: int) -> None:
    """Load or build the tables, and compile the kernels by solving the solved cube."""
    method, is_built = _METHODS[size], are_tables_built(size)
    check_table_resources(
        Message("big_cube_solver", "the {size}x{size} solver", size=size),
        method.table_bytes if is_built else method.build_bytes,
        0 if is_built else method.table_bytes,
    )
    with suspend_deadline():
        next(_iter_solutions(Cube(size), 1e-3, math.inf))


def _find_lower_bound(cube: Cube) -> int:
    """Every solution in outer block turns also completes the first phase."""
    state = get_piece_model(cube.size).read_state(cube)
    [shortest, *_] = find_phase_solutions(_METHODS[cube.size].get_phases()[:1], state[None])
    return sum(name[0].isupper() for name in shortest.moves)


def _iter_solutions(cube: Cube, effort: float, max_length: float) -> Iterator[Alg]:
    """Yield ever shorter solutions, of at most `max_length` moves."""
    method, state = _METHODS[cube.size], get_piece_model(cube.size).read_state(cube)
    results = find_phase_solutions(
        method.get_phases(), state[None], effort=min(effort, _MAX_EFFORT)
    )
    # The cube may end in any orientation, so the deferred rotations are dropped.
    reductions = [
        Alg(m for m in defer_rotations(Alg(map(get_named_move, moves))) if not m.is_rotation)
        for _, moves in results
    ]
    node_limit = round(method.node_limit * effort / len(reductions))
    for reduction in reductions:
        pieces = extract_skeleton(cube.apply(reduction).facelets, cube.size, 3).pieces
        if max_length == math.inf:  # the search below may find nothing
            yield (solution := (reduction + get_solution(solve_pieces([pieces])[0])).simplify())
            max_length = len(solution) - 1
        if (bound := min(int(max_length) - len(reduction), MAX_SOLUTION_LENGTH)) < 0:
            return
        for [result] in iter_search_results(
            pack_cubes([pieces]), bound, NO_TARGET_LENGTH, node_limit
        ):
            if 0 <= result["length"] <= max_length - len(reduction):
                yield (solution := (reduction + read_solution(result, Alg())).simplify())
                max_length = len(solution) - 1
