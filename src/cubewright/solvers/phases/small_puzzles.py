"""The 2x2, Pyraminx and Skewb: one phase each, whose table holds every state's exact distance."""

from collections.abc import Sequence
from functools import cache
from random import Random

import numpy as np
from numpy.typing import ArrayLike

from cubewright.cube import FACES, Alg, Cube
from cubewright.cube.geometry import get_piece_facelets
from cubewright.notation.puzzle_alg import PuzzleAlg
from cubewright.puzzle.definition import Pattern, Puzzle
from cubewright.puzzle.mask import Mask
from cubewright.puzzles import get_cube_puzzle, get_puzzle
from cubewright.search import ida_star
from cubewright.search.breadth_first import IntTable
from cubewright.search.coordinates import Coordinate
from cubewright.search.move_set import MoveSet
from cubewright.search.phase import SearchPhase
from cubewright.search.pruning_tables import PruningTable
from cubewright.search.symmetry import SYMMETRY_BITS


@cache
def get_phase(puzzle_id: str) -> SearchPhase:
    """The two coordinates are independent: each pair of values is one state."""
    puzzle = get_puzzle(puzzle_id)
    if puzzle_id == "222":  # R, U and F leave the DBL corner fixed
        labels = np.zeros(len(puzzle.colors), int)
        labels[puzzle.get_orbit("corners").facelets] = np.arange(1, 9)[:, None]
        is_up_or_down = np.isin(puzzle.colors, (FACES.index("U"), FACES.index("D")))
        return _create_phase(puzzle, "RUF", Mask(labels), Mask(is_up_or_down))
    # The Pyraminx's tips are the orbit "corners"; they turn independently of the rest.
    orbit_names = ("edges", "corners_2") if puzzle_id == "pyram" else ("corners", "centers")
    masks = (puzzle.full_mask.select(puzzle.get_orbit(name).facelets) for name in orbit_names)
    return _create_phase(puzzle, "ULRB", *masks)


def _create_phase(
    puzzle: Puzzle, generators: Sequence[str], row: Mask, column: Mask
) -> SearchPhase:
    table = PruningTable(Coordinate(row), Coordinate(column))
    return SearchPhase(puzzle.name, MoveSet(puzzle.get_powers(generators)), [table])


def sample_state(phase: SearchPhase, rng: Random) -> IntTable:
    """Return the coordinate values of a uniformly random state."""
    row_count, column_count = phase.state_counts
    row, column = divmod(rng.randrange(row_count * column_count), column_count)
    return np.array((row << SYMMETRY_BITS, column << SYMMETRY_BITS), np.int32)


def get_distance(phase: SearchPhase, values: IntTable) -> int:
    return ida_star.get_lower_bound(phase.pruning_arrays, values)


def find_moves(phase: SearchPhase, values: IntTable, min_length: int, seed: int) -> list[str]:
    """Return a solution of at least `min_length` moves. A non-zero `seed` varies it."""
    moves = ida_star.find_first_solution(
        phase.move_arrays, phase.pruning_arrays, values, min_length, seed
    )
    return [phase.moves.names[move] for move in moves.tolist()]


def find_shortest_moves(
    puzzle_id: str, state: ArrayLike, min_length: int = 0, seed: int = 0
) -> list[str]:
    phase = get_phase(puzzle_id)
    [root] = phase.encode(np.asarray(state)[None])
    if root[ida_star.LOWER_BOUND] == ida_star.NO_BOUND:
        raise ValueError(f"the state is not in the group of {phase.moves.names}")
    return find_moves(phase, root[ida_star.ROOT_NODE + ida_star.COORDINATES :], min_length, seed)


def solve_2x2(cube: Cube) -> Alg:
    """Return a shortest solution in R, U and F, however the cube is held."""
    fixed = [cube.facelets[facelet] for facelet in get_piece_facelets(2, "DBL")]
    opposite = [FACES[FACES.index(face) - 3] for face in fixed]
    recolored = cube.facelets.translate(str.maketrans("".join(fixed + opposite), "DBLUFR"))
    pattern = get_cube_puzzle(2).identify_pieces([FACES.index(face) for face in recolored])
    return Alg(" ".join(find_shortest_moves("222", pattern)))


def solve_pyraminx(pattern: Pattern) -> PuzzleAlg:
    """Return a shortest solution, with the tips last."""
    puzzle = pattern.puzzle
    moves = find_shortest_moves("pyram", pattern)
    pattern = pattern.apply(" ".join(moves))
    for tip, turn in puzzle.get_powers("ulrb").items():
        is_turned = turn.permutation != np.arange(len(turn.permutation))
        if (pattern.apply(turn).colors == puzzle.colors)[is_turned].all():
            moves.append(tip)
    return puzzle.parse_alg(" ".join(moves))


def solve_skewb(pattern: Pattern) -> PuzzleAlg:
    """Return a shortest solution."""
    return pattern.puzzle.parse_alg(" ".join(find_shortest_moves("skewb", pattern)))
