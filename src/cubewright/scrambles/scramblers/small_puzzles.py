"""Random states of the 2x2, Pyraminx and Skewb."""

from random import Random

from cubewright.cube import Alg, Cube
from cubewright.cube.alg import get_named_move
lazy from cubewright.solvers.phases.small_puzzles import (
    find_moves,
    find_shortest_moves,
    get_distance,
    get_phase,
    sample_state,
)

# Every state has a solution of exactly this length, so the length does not reveal an easy one.
SCRAMBLE_LENGTH = 11


def generate_cube2_scramble(rng: Random) -> Alg:
    return Alg(map(get_named_move, _generate_moves("222", rng, min_distance=4)))


def find_cube2_scramble(cube: Cube, rng: Random) -> Alg:
    """Return one of the scrambles of `cube`, whose DBL corner is solved."""
    solution = find_shortest_moves("222", cube.origins, SCRAMBLE_LENGTH, rng.getrandbits(30))
    return Alg(map(get_named_move, solution)).inverse().simplify()  # writes F2' as F2


def generate_pyraminx_scramble(rng: Random) -> str:
    moves = _generate_moves("pyram", rng, min_distance=6)
    tips = [rng.choice(("", tip, f"{tip}'")) for tip in "ulrb"]
    return " ".join(filter(None, moves + tips))


def generate_skewb_scramble(rng: Random) -> str:
    return " ".join(_generate_moves("skewb", rng, min_distance=7))


def _generate_moves(puzzle_id: str, rng: Random, min_distance: int) -> list[str]:
    """A solution reaches the inverse of its state, which is as random and as far from solved."""
    phase = get_phase(puzzle_id)
    while get_distance(phase, values := sample_state(phase, rng)) < min_distance:
        pass
    return find_moves(phase, values, SCRAMBLE_LENGTH, rng.getrandbits(30))
