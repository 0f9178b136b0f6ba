from random import Random

import pytest

from cubewright import Alg, Cube, NoSolutionError, solve, solve_many, solve_optimally

FACE_TURNS = [face + amount for face in "URFDLB" for amount in ("", "2", "'")]
DOMINO_TURNS = [move for move in FACE_TURNS if move[0] in "UD" or move[-1] == "2"]


def generate_moves(seed, turns, length):
    rng, moves = Random(seed), ["x"]
    while len(moves) <= length:
        moves.append(rng.choice([move for move in turns if move[0] != moves[-1][0]]))
    return " ".join(moves[1:])


@pytest.mark.parametrize("turns", [FACE_TURNS, DOMINO_TURNS, FACE_TURNS[1::3]])
def test_solve_is_optimal_within_10_moves(turns):
    for seed in range(20):
        cube = Cube().apply(generate_moves(seed, turns, 9 + seed % 2))
        solution = solve(cube)
        assert cube.apply(solution).is_solved
        assert len(solution) == len(solve_optimally(cube).solution) <= 10


@pytest.mark.parametrize(
    ("moves", "expected"),
    [("R' B D2 B D2 B D F' R", 9), ("R2 U R U R' U' R' U' R' U R'", 9), ("M2 U M2 U2 M2 U M2", 10)],
)
def test_solve_finds_the_known_optimal_length(moves, expected):
    assert len(solve(Cube().apply(moves))) == expected


@pytest.mark.parametrize("suffix", ["", " y Rw", " M // and a Comment, R U F D L B R U F"])
def test_solve_never_exceeds_the_given_moves(suffix):
    texts = [generate_moves(seed, FACE_TURNS, 13) + suffix for seed in range(10)]
    for text, from_many in zip(texts, solve_many(texts), strict=True):
        for solution in solve(text), solve(Alg(text)), from_many:
            assert Cube().apply(text).apply(solution).is_solved
            assert all(move.text in FACE_TURNS for move in solution)
            assert len(solution) <= Alg(text).htm


@pytest.mark.parametrize(
    ("moves", "distance"),
    [
        ("F R U' R' U' R U R' F' R U R' U' R' F R F'", 13),  # the Y perm
        ("U2 B2 U F2 L2 F2 R2 D2 B2 D R2 D R2 D", 14),
        ("U2 F2 U2 R2 F2 U2 L2 F2 U2 L2 B2 D2", 12),
    ],
)
def test_solve_decides_max_moves_and_finishes_early_in_g1(moves, distance):
    cube = Cube().apply(moves)
    for solution in solve(cube, distance), solve(cube, seconds=3600):
        assert cube.apply(solution).is_solved
        assert len(solution) == distance
    for seconds in None, 3600:
        with pytest.raises(NoSolutionError) as raised:
            solve(cube, distance - 1, seconds=seconds)
        assert raised.value.proven
