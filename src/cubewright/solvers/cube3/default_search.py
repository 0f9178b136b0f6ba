"""The default 3x3 search: two-phase, and IDA* where that is weak.

The two-phase tables prune nothing near G1, as for most last-layer cases. There the optimal
solver's search finishes the job, on its small tables.
"""

import time
from collections.abc import Sequence
from typing import Any

from numpy.typing import NDArray

from cubewright.cube import Alg, Cube, Pieces
from cubewright.cube.cubie_vector import FACE_TURNS, CubeArray, pack_cubes
from cubewright.runtime.jit import StructRecord
from cubewright.solvers.cube3.two_phase.search_state import MAX_SOLUTION_LENGTH, OPTIMAL_DEPTH
from cubewright.solvers.cube3.two_phase.solver import (
    NO_NODE_LIMIT,
    convert_results,
    iter_search_results,
    load_two_phase_tables,
    solve_cube_array,
    solve_with_time_limit,
)
from cubewright.solvers.results import NoSolutionError
lazy from cubewright.solvers.cube3.optimal.short_search import find_short_solution
lazy from cubewright.solvers.cube3.optimal.solver import find_optimal_solution

# IDA* decides a `max_moves` up to this within a second, so the two-phase search yields early.
_MAX_DECIDED_MOVES, _NODES_BEFORE_IDA_STAR = 15, 2_000_000
_MIN_IDA_STAR_SECONDS = 0.5  # a shorter time limit could pass while its tables load


def solve_cubes(cubes: Sequence[Cube], max_moves: int | None) -> list[Alg | NoSolutionError]:
    results = search_cube_array(pack_cubes([cube.pieces for cube in cubes]), max_moves)
    return convert_results(results, max_moves)


def search_cube_array(cubes: CubeArray, max_moves: int | None) -> NDArray[Any]:
    """Return a RESULT_DTYPE record for each cube."""
    bound = max_moves if max_moves is not None and max_moves <= _MAX_DECIDED_MOVES else -1
    results = solve_cube_array(cubes, max_moves, _NODES_BEFORE_IDA_STAR if bound >= 0 else None)
    lengths, depths = results["length"].tolist(), results["exhausted_depth"].tolist()
    for index, (length, exhausted_depth) in enumerate(zip(lengths, depths, strict=True)):
        if length < 0 and exhausted_depth < bound:
            _decide_bound(cubes[index : index + 1], bound, results[index])
        for depth in range(exhausted_depth + 1, min(length - 1, OPTIMAL_DEPTH) + 1):
            if (moves := find_short_solution(cubes[index], depth)) is not None:
                results["moves"][index, :depth], results["length"][index] = moves, depth
                break
    return results


def find_shortest_in_time(pieces: Pieces, max_moves: int | None, seconds: float) -> Alg:
    if seconds < _MIN_IDA_STAR_SECONDS:
        return solve_with_time_limit(pieces, max_moves, seconds)
    load_two_phase_tables()  # before the clock starts
    deadline, cube = time.monotonic() + seconds, pack_cubes([pieces])
    if not _is_near_g1(cube):
        return solve_with_time_limit(pieces, max_moves, deadline - time.monotonic())
    seconds = deadline - time.monotonic()
    result = find_optimal_solution(cube, max_moves, seconds, 1, small_tables_only=True)
    if max_moves is not None and len(result.solution) > max_moves:
        raise NoSolutionError(max_moves, proven=result.lower_bound > max_moves)
    return result.solution


def _is_near_g1(cube: CubeArray) -> bool:
    """There the search fails to exhaust OPTIMAL_DEPTH. With no bound, any cube is quick."""
    *_, [result] = iter_search_results(
        cube, MAX_SOLUTION_LENGTH, MAX_SOLUTION_LENGTH, NO_NODE_LIMIT
    )
    return bool(result["exhausted_depth"] < min(result["length"] - 1, OPTIMAL_DEPTH))


def _decide_bound(cube: CubeArray, max_moves: int, result: StructRecord) -> None:
    """Record a solution within `max_moves`, or that there is none."""
    best = find_optimal_solution(cube, max_moves, None, 1, small_tables_only=True)
    solution, result["exhausted_depth"] = best.solution, best.lower_bound - 1
    if len(solution) <= max_moves:
        result["length"] = len(solution)
        result["moves"][: len(solution)] = [*map(FACE_TURNS.index, solution)]
