"""The solvers and random states of the Megaminx, FTO, Square-1 and Clock."""

from itertools import product
from random import Random
from statistics import mean

import numpy as np
import pytest

from cubewright import get_puzzle, scramble_many, solve
from cubewright.puzzle.permutations import is_odd
from cubewright.scrambles.scramblers import square1 as square1_scrambler
from cubewright.solvers.phases import fto, square1
from cubewright.solvers.phases.square1_distance import is_within_five_slashes
from tests.scrambles.fairness import is_uniform, matches_weights

FTO, SQUARE1 = get_puzzle("fto"), get_puzzle("sq1")


def count_slashes(alg):
    return str(alg).count("/")


@pytest.mark.parametrize(
    ("event", "count", "get_length", "max_mean"),
    [
        ("minx", 10, len, 90),
        ("fto", 12, len, 26.8),
        ("sq1", 400, count_slashes, 11.8),
        ("clock", 50, len, 15),
    ],
)
def test_solve_needs_only_the_text_of_the_state(event, count, get_length, max_mean):
    puzzle = get_puzzle(event)
    patterns = [puzzle.solved.apply(text) for text in scramble_many(event, count, seed=1)]
    solutions = [solve(puzzle.parse_pattern(str(pattern))) for pattern in patterns]
    for pattern, solution in zip(patterns, solutions, strict=True):
        assert pattern.apply(str(solution)).is_solved
    assert mean(map(get_length, solutions)) <= max_mean


@pytest.mark.parametrize(
    ("event", "moves", "expected"),
    [
        *((event, "", "") for event in ("minx", "fto", "sq1", "clock")),
        ("minx", "y Fv", ""),
        ("minx", "R U2'", "U2 R'"),
        ("minx", "D", "D'"),
        ("fto", "T Rv", ""),
        ("fto", "U", "U'"),
        ("fto", "T BR' F", "F' BR"),
        ("sq1", "/", "/"),
        ("sq1", "(2,1)", "(-2,-1)"),
        ("sq1", "(1,0) / (2,3)", "(-2,-3) / (-1,0)"),
        ("clock", "y2 UR3+", "UR3-"),
    ],
)
def test_solve_undoes_a_short_scramble(event, moves, expected):
    assert str(solve(get_puzzle(event).solved.apply(moves))) == expected


def get_square1_shape(pattern):
    return tuple(map(str.isalpha, str(pattern)[:-1]))


def get_square1_parity(pattern):
    return is_odd([int(name, 18) for name in dict.fromkeys(str(pattern)[:-1])])


def test_square1_sample_pattern_is_uniform_over_3678_shapes():
    rng = Random(1)
    assert is_uniform((get_square1_shape(square1.sample_pattern(rng)) for _ in range(50_000)), 3678)


def test_square1_scrambles_have_uniform_shapes_parity_middle_and_pieces():
    patterns = [SQUARE1.solved.apply(text) for text in scramble_many("sq1", 1500, seed=2)]
    # A half layer with 0 to 3 corners has 1, 5, 6 or 1 arrangements.
    weights = dict.fromkeys(range(2, 7), 0)
    for corner_counts in product(range(4), repeat=4):
        if sum(corner_counts) == 8:
            weights[sum(corner_counts[:2])] += np.prod(np.take([1, 5, 6, 1], corner_counts))
    assert matches_weights((sum(get_square1_shape(p)[:12]) // 2 for p in patterns), weights)
    assert is_uniform(((get_square1_parity(p), str(p)[-1]) for p in patterns), 4)
    for is_kind in (str.isalpha, str.isdigit):
        assert is_uniform((next(filter(is_kind, str(p))) for p in patterns), 8)


def test_square1_find_scramble_reaches_exactly_the_sampled_state():
    for pattern in map(square1.sample_pattern, map(Random, range(50))):
        assert SQUARE1.solved.apply(square1.find_scramble(pattern)) == pattern


def test_square1_scrambler_resamples_a_state_within_five_slashes(monkeypatch):
    near = SQUARE1.solved.apply("(0,2) / (1,-2) / (-3,-3) / (3,0) / (-4,-1) / (3,0)")
    far = near.apply("/")
    assert [*map(is_within_five_slashes, (SQUARE1.solved, near, far))] == [True, True, False]
    patterns = iter([near, far])
    monkeypatch.setattr(square1_scrambler, "sample_pattern", lambda rng: next(patterns))
    assert SQUARE1.solved.apply(square1_scrambler.generate_square1_scramble(Random(0))) == far


def test_fto_sample_pattern_is_uniform_in_each_orbit():
    rng = Random(1)
    origins = np.array([fto.sample_pattern(rng).origins for _ in range(4000)])
    for orbit, outcome_count in zip(FTO.orbits, (12, 12, 4), strict=True):
        for facelet in orbit.facelets[:, 0]:
            assert is_uniform(origins[:, facelet].tolist(), outcome_count)
    first, second = FTO.get_orbit("corners").facelets[-2:, 0]
    assert is_uniform(map(tuple, origins[:, [first, second]].tolist()), 12 * 10)


def test_fto_find_scramble_reaches_the_sampled_state_in_some_orientation():
    rotations = [*map(FTO.geometry.get_symmetry_permutation, FTO.geometry.rotations)]
    for pattern in map(fto.sample_pattern, map(Random, range(8))):
        colors = FTO.solved.apply(fto.find_scramble(pattern)).colors
        assert any((colors[rotation] == pattern.colors).all() for rotation in rotations)
