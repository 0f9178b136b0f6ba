"""Random-state 3x3 scrambles."""

from collections.abc import Sequence
from random import Random

from cubewright.cube import Alg
from cubewright.scrambles.affixes import choose_affixes
from cubewright.scrambles.obfuscation import MAX_SOLUTION_MOVES, find_equivalent_alg
from cubewright.scrambles.options import ScrambleOptions
from cubewright.scrambles.random_states import sample_scrambled_pieces
lazy from cubewright.solvers.cube3 import solve_pieces


def generate_cube3_scrambles(options: ScrambleOptions, rngs: Sequence[Random]) -> list[Alg]:
    algs = _solve_random_states(rngs)
    for index, rng in enumerate(rngs):
        if affixes := choose_affixes(options.event, 3, rng):
            algs[index] = affixes.wrap(find_equivalent_alg(algs[index], rng, affixes.can_wrap))
    return algs


def _solve_random_states(rngs: Sequence[Random]) -> list[Alg]:
    """A solution is a scramble for the inverse state, which is equally uniform.

    All states are solved in one call, without the GIL. One that hits the node limit is resampled.
    """
    solutions = solve_pieces([sample_scrambled_pieces(rng) for rng in rngs], MAX_SOLUTION_MOVES)
    return [
        solution if isinstance(solution, Alg) else _solve_random_states([rng])[0]
        for solution, rng in zip(solutions, rngs, strict=True)
    ]
