"""The registry's entry for the 4x4 and larger cubes."""

from cubewright.cube import Alg, Cube, SizeError
from cubewright.solvers.base import Solver
from cubewright.solvers.options import SolveOptions
from cubewright.solvers.results import NoSolutionError, OptimalResult
lazy from cubewright.solvers.big_cube.commutator_method import solve_by_commutators
lazy from cubewright.solvers.big_cube.reduction import solve_by_reduction
lazy from cubewright.solvers.big_cube.short_solutions import find_short_solution

# By size: below this length, an undone scramble beats a reduction, and needs no large table.
_REDUCTION_LENGTHS = frozendict({4: 40, 5: 65})


class BigCubeSolver(Solver):
    def solve(self, cube: Cube, options: SolveOptions) -> Alg:
        solution, max_moves = find_short_solution(cube), options.max_moves
        if cube.size in _REDUCTION_LENGTHS and (
            solution is None or len(solution) > _REDUCTION_LENGTHS[cube.size]
        ):
            return solve_by_reduction(cube, max_moves, options.seconds)
        if solution is None:
            return solve_by_commutators(cube, max_moves, options.seconds)
        if max_moves is not None and len(solution) > max_moves:
            raise NoSolutionError(max_moves, proven=False)
        return solution

    def solve_optimally(self, cube: Cube, options: SolveOptions) -> OptimalResult:
        raise SizeError(
            "no_optimal_solver",
            "a solution for the {size}x{size} cannot be proven shortest: the largest is the 3x3",
            size=cube.size,
        )
