"""The method for any size: the outer skeleton by search, then each other orbit by 3-cycles."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from itertools import chain, count, product

import numpy as np

from cubewright.cube import Alg, Cube, Move
from cubewright.cube.geometry import Indices
from cubewright.puzzle.permutations import is_odd
from cubewright.runtime.cancellation import raise_if_cancelled
from cubewright.solvers.big_cube.improvement import select_solution
from cubewright.solvers.big_cube.skeleton import extract_skeleton
from cubewright.solvers.big_cube.three_cycles import (
    MODEL_MOVES,
    MODEL_SIZE,
    get_orbit_facelets,
    get_three_cycles,
)
from cubewright.solvers.cube2 import Cube2Solver
from cubewright.solvers.cube3 import Cube3Solver
from cubewright.solvers.options import SolveOptions

type _OrbitSolver = Callable[[np.random.Generator | None], Iterator[Move]]

_MODEL_MIDDLE = MODEL_SIZE // 2
_NOISE_MOVES = 1
_BOUNDED_ROUND_COUNT = 30  # the most that is spent on `max_moves` without `seconds`


def solve_by_commutators(cube: Cube, max_moves: int | None, seconds: float | None) -> Alg:
    rounds = range(_BOUNDED_ROUND_COUNT) if seconds is None else count()
    prefix, orbits = _plan_orbits(cube)
    return select_solution(_iter_solutions(prefix, orbits, rounds), max_moves, seconds)


def _iter_solutions(
    prefix: list[Move], orbits: list[_OrbitSolver], rounds: Iterable[int]
) -> Iterator[Alg]:
    """Orbits are independent, so each keeps the shortest of its randomised solutions."""
    parts = [Alg(solve_orbit(None)).simplify() for solve_orbit in orbits]
    yield (best := Alg(chain(prefix, *parts)).simplify())
    for rng in map(np.random.default_rng, rounds):
        for index, solve_orbit in enumerate(orbits):
            parts[index] = min(parts[index], Alg(solve_orbit(rng)).simplify(), key=len)
        if len(solution := Alg(chain(prefix, *parts)).simplify()) < len(best):
            yield (best := solution)


def _plan_orbits(cube: Cube) -> tuple[list[Move], list[_OrbitSolver]]:
    """Return the moves that solve the skeleton and the parities, and a solver for each orbit."""
    size, orbits = cube.size, list[_OrbitSolver]()
    solver = Cube3Solver() if size % 2 else Cube2Solver()
    moves = [*solver.solve(extract_skeleton(cube.facelets, size, 2 + size % 2), SolveOptions())]
    cube = cube.apply(Alg(moves))
    # 3-cycles are even. A slice's quarter turn changes the parity of its own wings alone.
    wing_depths = range(1, size // 2)
    slices = [
        Move("R", 1, (depth + 1, depth + 1))
        for depth in wing_depths
        if is_odd(_find_wing_homes(_read_colors(cube), size, depth).tolist())
    ]
    moves += slices
    colors = _read_colors(cube.apply(Alg(slices)))
    for depth in wing_depths:
        homes = _find_wing_homes(colors, size, depth)
        orbits.append(partial(_solve_orbit, homes, np.arange(24), (0, 1), (depth, depth, depth)))
    for row, column in product(range(1, size // 2), range(1, (size + 1) // 2)):
        facelets = get_orbit_facelets(size, row, column)
        model_column = _MODEL_MIDDLE if 2 * column + 1 == size else 1 if row == column else 2
        labels, goal = colors[facelets], facelets // size**2
        orbits.append(partial(_solve_orbit, labels, goal, (1, model_column), (row, column, column)))
    return moves, orbits


def _read_colors(cube: Cube) -> Indices:
    """Return for each facelet the face whose first corner has its colour."""
    faces = bytes.maketrans(cube.facelets[:: cube.size**2].encode(), bytes(range(6)))
    return np.frombuffer(cube.facelets.encode().translate(faces), np.uint8).astype(np.intp)


def _find_wing_homes(colors: Indices, size: int, depth: int) -> Indices:
    """Return the solved position of the wing at each position. Its two colours identify it."""
    first = get_orbit_facelets(size, 0, depth)
    second = get_orbit_facelets(size, 5 * size, size - 1 - depth)  # beside it, on the B face
    homes = np.empty((6, 6), np.intp)
    homes[first // size**2, second // size**2] = np.arange(24)
    return np.asarray(homes[colors[first], colors[second]])


def _solve_orbit(
    labels: Indices,
    goal: Indices,
    model_orbit: tuple[int, int],
    depths: tuple[int, int, int],
    rng: np.random.Generator | None,
) -> Iterator[Move]:
    """Greedily take the 3-cycle that solves the most pieces per move, give or take `rng`."""
    raise_if_cancelled()
    positions, lengths, algs = get_three_cycles(*model_orbit)
    destinations = np.roll(positions, -1, axis=1)
    source_columns, goal_columns = positions.T.copy(), goal[destinations].T.copy()
    moves, labels, last_move = _substitute_depths(depths), labels.copy(), -3
    while not (is_solved := labels == goal).all():
        gains = (labels[source_columns] == goal_columns).sum(0) - is_solved[source_columns].sum(0)
        merges = algs[:, 0] // 3 == last_move // 3
        cancels = merges & (algs[:, 0] % 3 + last_move % 3 == 2)
        noise = rng.random(len(lengths)) * _NOISE_MOVES if rng else 0
        cycle = np.argmax(gains / (lengths - merges - cancels + noise))
        labels[destinations[cycle]] = labels[positions[cycle]]
        alg = algs[cycle, : lengths[cycle]].tolist()
        yield from (moves[move] for move in alg)
        last_move = alg[-1]


def _substitute_depths(depths: tuple[int, int, int]) -> list[Move]:
    """Return MODEL_MOVES with its three slices at `depths`."""
    return [move for depth in (0, *depths) for move in _get_layer_moves(depth)]


@cache
def _get_layer_moves(depth: int) -> list[Move]:
    return [Move(move.family, move.amount, (depth + 1, depth + 1)) for move in MODEL_MOVES[:18]]
