from dataclasses import replace
from random import Random

import numpy as np
import pytest

from cubewright import get_puzzle
from cubewright.puzzle.mask import Mask
from cubewright.search.coordinates import Coordinate
from cubewright.search.ida_star import LENGTH
from cubewright.search.move_set import MoveSet
from cubewright.search.multi_phase import PhaseSearch, get_move_names, solve_phases
from cubewright.search.phase import SearchPhase
from cubewright.search.pruning_tables import PruningTable
from tests.support.phases import count_distances, get_lower_bound

CUBE = get_puzzle("333")
MOVES = MoveSet(CUBE.get_powers("URFDLB"))
DOMINO_MOVES = MoveSet(CUBE.get_powers(["U", "D", "R2", "L2", "F2", "B2"]))
DOMINO_MASK = Mask.from_generators(DOMINO_MOVES.permutations)
CORNERS, EDGES = (orbit.facelets for orbit in CUBE.orbits[:2])
IS_UP_OR_DOWN = np.isin(CUBE.colors, (0, 3))
SLICE_EDGES = EDGES[~IS_UP_OR_DOWN[EDGES].any(axis=1)]
TWIST = Coordinate(DOMINO_MASK.select(CORNERS[IS_UP_OR_DOWN[CORNERS]]))
SLICE = Coordinate(Mask(np.isin(np.arange(54), SLICE_EDGES)))
TWIST_AND_SLICE = SearchPhase(
    "test", MOVES, [PruningTable(TWIST, SLICE)], DOMINO_MOVES.names, solution_count=20
)


def generate_scramble(seed):
    return " ".join(Random(seed).choices(MOVES.names, k=30))


def test_move_set_accepts_the_known_number_of_canonical_sequences():
    states, counts = np.zeros(1, int), []
    for _ in range(4):
        states = MOVES.transitions[states].ravel()
        states = states[states >= 0]
        counts.append(len(states))
    assert counts == [18, 243, 3240, 43254]


def test_coordinates_have_the_known_sizes():
    assert TWIST_AND_SLICE.state_counts == [2187, 495]


def test_symmetry_reduction_keeps_every_distance():
    mirror = CUBE.geometry.get_symmetry_permutation(np.diag([-1, 1, 1]))
    reduced = replace(
        TWIST_AND_SLICE,
        pruning_tables=[PruningTable(replace(TWIST, is_reduced=True), SLICE)],
        symmetries=[*map(CUBE.get_transformation, ("y", "x2")), mirror],
    )
    assert sum(count_distances(reduced).values()) == 168 * 495
    for seed in range(200):
        pattern = CUBE.solved.apply(generate_scramble(seed))
        distance = get_lower_bound(TWIST_AND_SLICE, pattern)
        assert get_lower_bound(reduced, pattern) == distance
        assert len(solve_phases([reduced], [pattern]).moves) == distance


def test_phase_search_resumes_and_yields_distinct_solutions_shortest_first():
    pattern = CUBE.solved.apply(generate_scramble(0))
    search = PhaseSearch(TWIST_AND_SLICE, TWIST_AND_SLICE.encode([pattern]))
    solutions = np.concatenate([search.find_solutions(count) for count in (1, 7, 200)])
    algs = {" ".join(get_move_names(MOVES, solution)) for solution in solutions}
    assert len(algs) == 208
    assert (np.diff(solutions[:, LENGTH]) >= 0).all()
    assert all((TWIST.mask | SLICE.mask).is_solved(pattern.apply(alg)) for alg in algs)


@pytest.mark.parametrize("seed", range(5))
def test_solve_phases_chains_phases_and_respects_max_length(seed):
    corners = CUBE.full_mask.select(CORNERS)
    table = PruningTable(Coordinate(corners))
    phases = [TWIST_AND_SLICE, SearchPhase("test", DOMINO_MOVES, [table], candidate_count=10)]
    patterns = [CUBE.solved.apply(generate_scramble(seed + offset)) for offset in (0, 100)]
    index, moves = solve_phases([replace(phases[0], candidate_count=2), phases[1]], patterns)
    assert corners.is_solved(patterns[index].apply(" ".join(moves)))


def test_get_lower_bound_is_none_outside_the_phases_group():
    phase = SearchPhase("test", DOMINO_MOVES, [PruningTable(TWIST)])
    assert get_lower_bound(phase, CUBE.solved.apply("U R2")) == 0
    assert get_lower_bound(phase, CUBE.solved.apply("R")) is None
