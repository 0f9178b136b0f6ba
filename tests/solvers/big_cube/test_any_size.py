from random import Random

import pytest

from cubewright import Alg, Cube, Move, NoSolutionError, SizeError, solve
from cubewright.solvers.big_cube.commutator_method import solve_by_commutators
from cubewright.solvers.big_cube.short_solutions import find_short_solution


def create_cube(size, move_count, seed=0):
    """Return a cube that is known by its facelets alone, in a random orientation."""
    rng = Random(seed)
    moves = [
        Move(rng.choice("URFDLB"), rng.choice((1, 2, -1)), (1, rng.randint(1, size // 2)))
        for _ in range(move_count)
    ]
    rotations = " ".join(rng.choices("xyz", k=5))
    return Cube.from_facelets(Cube(size).apply(Alg(moves) + rotations).facelets)


@pytest.mark.parametrize("size", [4, 5, 6, 7, 8, 9, 14, 33])
def test_solve_by_commutators_takes_at_most_25_n_squared_moves(size):
    for seed in range(5 if size < 10 else 1):
        cube = create_cube(size, 60 * size, seed)
        solution = solve_by_commutators(cube, None, None)
        assert cube.apply(str(solution)).is_solved
        assert len(solution) <= 25 * size**2


@pytest.mark.parametrize("size", [4, 5, 6, 11])
@pytest.mark.parametrize("move_count", [0, 1, 5])
def test_solve_undoes_a_light_scramble(size, move_count):
    cube = create_cube(size, move_count, seed=size)
    solution = solve(cube)
    assert cube.apply(solution).is_solved
    assert len(solution) <= 2 * move_count


def test_find_short_solution_solves_outer_turns_as_a_3x3():
    cube = Cube(6).apply(" ".join(Random(0).choices("URFDLB", k=80)))
    solution = find_short_solution(cube)
    assert cube.apply(solution).is_solved
    assert len(solution) <= 20


def test_solve_handles_a_reduced_cube_with_parity():
    cube = Cube(6).apply("2-3Rw2 U2 2-3Rw2 3Uw2 2-3Rw2 3Uw2 U2")
    assert cube.apply(solve(cube)).is_solved


def test_solve_reports_what_it_cannot_do():
    with pytest.raises(NoSolutionError):
        solve(create_cube(6, 300), max_moves=50)
    with pytest.raises(SizeError, match="6x6 cannot be proven shortest"):
        solve(Cube(6), optimal=True)


def test_solve_never_exceeds_the_given_moves():
    text = " ".join(Random(0).choices(["R", "U'", "Fw", "3Lw2", "2D", "B", "y"], k=120))
    solution = solve(text, puzzle="666")
    assert Cube(6).apply(text).apply(solution).is_solved
    assert len(solution) <= 120


def test_solve_searches_for_a_shorter_6x6_solution_under_max_moves():
    cube = create_cube(6, 360)
    max_moves = len(solve(cube)) - 10
    solution = solve(cube, max_moves)
    assert cube.apply(solution).is_solved
    assert len(solution) <= max_moves
