"""The 3x3's entry in the solver registry."""

from collections.abc import Sequence

from cubewright.cube import Alg, Cube
from cubewright.errors import CubewrightError
from cubewright.solvers.base import Solver
from cubewright.solvers.options import SolveOptions
from cubewright.solvers.results import OptimalResult, SolveResult, get_solution
lazy from cubewright.cube.cubie_vector import pack_cubes
lazy from cubewright.solvers.cube3.default_search import find_shortest_in_time, solve_cubes
lazy from cubewright.solvers.cube3.optimal.solver import find_optimal_solution
lazy from cubewright.solvers.methods import Lesson, explain


class Cube3Solver(Solver):
    def solve(self, cube: Cube, options: SolveOptions) -> Alg:
        if options.seconds is None:
            return get_solution(solve_cubes([cube], options.max_moves)[0])
        return find_shortest_in_time(cube.pieces, options.max_moves, options.seconds)

    def solve_optimally(self, cube: Cube, options: SolveOptions) -> OptimalResult:
        packed = pack_cubes([cube.pieces])
        return find_optimal_solution(packed, options.max_moves, options.seconds, options.jobs)

    def explain(self, cube: Cube, method: str, options: SolveOptions) -> Lesson:
        return explain(cube, method, options.colours, cross=options.cross)

    def solve_batch(
        self, cubes: Sequence[Cube], options: SolveOptions
    ) -> Sequence[SolveResult | CubewrightError]:
        if options.stops_at_first_solution:  # one kernel call, without the GIL, solves them all
            return solve_cubes(cubes, options.max_moves)
        return super().solve_batch(cubes, options)
