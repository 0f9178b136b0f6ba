"""Random states of the face-turning octahedron."""

from random import Random

lazy from cubewright.puzzles import get_puzzle
lazy from cubewright.runtime.table_cache import get_table_path
lazy from cubewright.solvers.phases.fto import find_scramble, get_phases, sample_pattern

_RANDOM_MOVE_COUNT = 40


def generate_fto_scramble(rng: Random) -> str:
    return str(find_scramble(sample_pattern(rng)))


def generate_fto_random_moves(rng: Random) -> str:
    puzzle = get_puzzle("fto")
    alg = puzzle.parse_alg("")
    while len(alg) < _RANDOM_MOVE_COUNT:
        alg += puzzle.parse_alg(rng.choice(puzzle.generators) + rng.choice(("", "'")))
        alg = alg.simplify()
    return str(alg)


def are_fto_tables_built() -> bool:
    return all(get_table_path(phase.table_name).exists() for phase in get_phases())
