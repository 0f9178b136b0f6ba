from itertools import pairwise
from random import Random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cubewright import Cube, get_puzzle, scramble_many, solve
from cubewright.search.symmetry import SYMMETRY_BITS
from cubewright.solvers.phases.small_puzzles import (
    find_moves,
    get_distance,
    get_phase,
    solve_pyraminx,
)
from tests.scrambles.fairness import is_uniform, matches_weights
from tests.support.phases import count_distances, get_lower_bound

# The well-known number of states at each distance.
DEPTH_DISTRIBUTIONS = {
    "222": [1, 9, 54, 321, 1847, 9992, 50136, 227536, 870072, 1887748, 623800, 2644],
    "pyram": [1, 8, 48, 288, 1728, 9896, 51808, 220111, 480467, 166276, 2457, 32],
    "skewb": [1, 8, 48, 288, 1728, 10248, 59304, 315198, 1225483, 1455856, 81028, 90],
}
MIN_DISTANCES = [("222", 4), ("pyram", 6), ("skewb", 7)]
MOVES = [family + amount for family in "URFDLBxyz" for amount in ("", "2", "'")]


@pytest.mark.parametrize("puzzle_id", DEPTH_DISTRIBUTIONS)
def test_pruning_table_has_the_known_depth_distribution(puzzle_id):
    expected = dict(enumerate(DEPTH_DISTRIBUTIONS[puzzle_id]))
    assert count_distances(get_phase(puzzle_id)) == expected


@pytest.mark.parametrize(("event", "min_distance"), MIN_DISTANCES)
def test_scrambles_are_11_moves_to_a_uniform_distant_state(event, min_distance):
    texts = map(str, scramble_many(event, 1200, seed=1))
    scrambles = [[word for word in text.split() if word.isupper()] for text in texts]
    assert {len(words) for words in scrambles} == {11}
    assert all(a[0] != b[0] for words in scrambles for a, b in pairwise(words))
    patterns = [get_puzzle(event).solved.apply(" ".join(words)) for words in scrambles]
    distances = [get_lower_bound(get_phase(event), pattern) for pattern in patterns]
    assert min(distances) >= min_distance
    counts = DEPTH_DISTRIBUTIONS[event]
    weights = {7: sum(counts[min_distance:8]), 8: counts[8], 9: sum(counts[9:])}
    assert matches_weights((min(max(distance, 7), 9) for distance in distances), weights)
    for origins in np.transpose(patterns):
        assert len(set(origins)) == 1 or is_uniform(origins, len(set(origins)))


@pytest.mark.parametrize(("puzzle_id", "min_distance"), MIN_DISTANCES)
def test_find_moves_writes_the_nearest_and_farthest_states_in_11_moves(puzzle_id, min_distance):
    phase, puzzle = get_phase(puzzle_id), get_puzzle(puzzle_id)
    packed = phase.arrays["distances"]
    distances = np.dstack([packed & 15, packed >> 4]).reshape(phase.state_counts)
    for distance in (min_distance, 11):
        for indices in np.argwhere(distances == distance)[:30]:
            values = indices.astype(np.int32) << SYMMETRY_BITS
            assert get_distance(phase, values) == distance
            moves = find_moves(phase, values, 11, 1)
            state = puzzle.get_transformation(" ".join(moves)).inverse()
            assert (len(moves), phase.encode([state])[0, -2:].tolist()) == (11, values.tolist())


def test_pyraminx_tips_come_last_in_any_of_81_ways():
    tips = [text.split()[11:] for text in scramble_many("pyram", 2500, seed=1)]
    assert is_uniform(map(tuple, tips), 81)
    assert {*moves for moves in tips} == {"u", "u'", "l", "l'", "r", "r'", "b", "b'"}


@pytest.mark.parametrize("seed", range(10))
def test_solve_pyraminx_solves_the_tips_too(seed):
    pattern = get_puzzle("pyram").solved.apply(" ".join(Random(seed).choices("ULRBulrb", k=40)))
    assert pattern.apply(solve_pyraminx(pattern)).is_solved


@given(st.lists(st.sampled_from(MOVES), max_size=30))
def test_solve_2x2_accepts_any_orientation(moves):
    cube = Cube(2).apply(" ".join(moves))
    solution = solve(Cube.from_facelets(cube.facelets))
    assert cube.apply(solution).is_solved
    assert len(solution) <= min(11, sum(move[0].isupper() for move in moves))
    assert len(solve(cube.apply("x y"))) == len(solution)


@pytest.mark.parametrize(
    ("moves", "length"),
    [("", 0), ("x y", 0), ("R L'", 0), ("R L", 1), ("z D B2", 2), ("R U R' U R U2 R'", 7)],
)
def test_solve_2x2_is_optimal(moves, length):
    assert len(solve(Cube(2).apply(moves))) == length
