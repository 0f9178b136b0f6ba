"""Other move sequences for a 3x3 state, for when the solver's own is unsuitable."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache
from itertools import accumulate, count
from random import Random

import numpy as np

from cubewright.cube import FACES, Alg, Axis, Cube, Move
from cubewright.cube.geometry import get_facelet_geometry
from cubewright.scrambles.random_moves import generate_moves
from cubewright.solvers.results import NoSolutionError, get_solution
lazy from cubewright.solvers.cube3 import solve_pieces

MAX_SOLUTION_MOVES = 20
_OBFUSCATED_LENGTHS = range(20, 25)
_RETAINED_MOVE_COUNT = 2  # random moves that must survive cancellation at each end
_MAX_RECOGNISABLE_LENGTH = 17  # nobody would recognise a longer algorithm at sight
_ATTEMPTS_PER_LENGTH = 100  # then one more random move is added, so that the search terminates

_QUARTER_TURNS = [Move(face, amount) for face in FACES for amount in (1, -1)]
_F2L_FACELETS = np.flatnonzero(get_facelet_geometry(3).cubies[:, Axis.Y] < 2)


def find_equivalent_alg(alg: Alg, rng: Random, is_acceptable: Callable[[Alg], bool]) -> Alg:
    """Return at most 21 acceptable moves for the same state. A new state would be biased."""
    original, attempts = alg, count()
    while len(alg) > MAX_SOLUTION_MOVES + 1 or not is_acceptable(alg):
        extra = generate_moves(rng, 1 + next(attempts) // _ATTEMPTS_PER_LENGTH)
        prefix, suffix = (extra, Alg()) if rng.randrange(2) else (Alg(), extra)
        with suppress(NoSolutionError):
            alg = _complete_scramble(prefix, suffix, original.inverse())
    return alg


def obfuscate_scramble(cube: Cube, rng: Random) -> Alg:
    """Return a scramble for an easy state that does not reveal its solution.

    The solver alone would often return the inverse of the algorithm being practised. So it is
    given a random prefix and suffix, until it finds moves that do not simply cancel them.
    """
    # The solver is slow on an easy state, where it proves that no short solution exists.
    setup = _generate_affix(rng, 3)
    solution = setup + _solve_cube(cube.apply(setup))
    while True:
        length = _RETAINED_MOVE_COUNT + rng.randrange(2)
        prefix, suffix = _generate_affix(rng, length), _generate_affix(rng, length)
        with suppress(NoSolutionError):
            alg = _complete_scramble(prefix, suffix, solution)
            if (
                len(alg) in _OBFUSCATED_LENGTHS
                and alg.moves[:_RETAINED_MOVE_COUNT] == prefix.moves[:_RETAINED_MOVE_COUNT]
                and alg.moves[-_RETAINED_MOVE_COUNT:] == suffix.moves[-_RETAINED_MOVE_COUNT:]
                and not _contains_last_layer_algorithm(alg)
            ):
                return alg


def _complete_scramble(prefix: Alg, suffix: Alg, solution: Alg) -> Alg:
    """Return `prefix + middle + suffix`, simplified, such that `solution` solves it."""
    middle = _solve_cube(Cube().apply(suffix).apply(solution).apply(prefix), MAX_SOLUTION_MOVES)
    return (prefix + middle + suffix).simplify()


def _solve_cube(cube: Cube, max_moves: int | None = None) -> Alg:
    """Unlike `solve`, this loads no Bloom filter to find the shortest solution of an easy state."""
    return get_solution(solve_pieces([cube.pieces], max_moves)[0])


def _generate_affix(rng: Random, length: int) -> Alg:
    """Return quarter turns on changing axes. The solver would cancel half turns, being in G1."""
    moves = [rng.choice(_QUARTER_TURNS)]
    while len(moves) < length:
        moves.append(rng.choice([move for move in _QUARTER_TURNS if move.axis != moves[-1].axis]))
    return Alg(moves)


def _contains_last_layer_algorithm(alg: Alg) -> bool:
    """Whether a contiguous part of `alg`, other than one U turn, changes only the last layer."""
    first_indices: dict[bytes, int] = {}
    for index, cube in enumerate(accumulate(map(_to_alg, alg), Cube.apply, initial=Cube())):
        length = index - first_indices.setdefault(cube.origins[_F2L_FACELETS].tobytes(), index)
        if 1 < length <= _MAX_RECOGNISABLE_LENGTH:
            return True
    return False


@cache
def _to_alg(move: Move) -> Alg:
    """An `Alg` caches its permutation, which a `Move` does not."""
    return Alg([move])
