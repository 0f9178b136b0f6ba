import shutil
from concurrent.futures import CancelledError
from itertools import count
from statistics import mean
from types import SimpleNamespace

import psutil
import pytest
from click.testing import CliRunner

from cubewright import Cube, CubewrightError, NoSolutionError, scramble, solve, solve_many
from cubewright.cli import main
from cubewright.runtime.cancellation import cancel_when
from cubewright.solvers import SearchInterrupted
from cubewright.solvers.batch import split_big_cubes
from cubewright.solvers.big_cube import reduction
from cubewright.solvers.big_cube.reduction import solve_by_reduction

ROTATIONS = ("", "x", "y z2", "z'", "x2 y")
OLL_PARITY = "Rw U2 x Rw U2 Rw U2 Rw' U2 Lw U2 Rw' U2 Rw U2 Rw' U2 Rw'"
PLL_PARITY = "2R2 U2 2R2 Uw2 2R2 Uw2 U2"


def create_cube(size, seed=0):
    """Return a cube that is known by its facelets alone, and is not held in the standard way."""
    moves = scramble(str(size) * 3, moves=200, seed=seed) + ROTATIONS[seed % len(ROTATIONS)]
    return Cube.from_facelets(Cube(size).apply(moves).facelets)


@pytest.mark.parametrize(("size", "cube_count", "max_mean"), [(4, 60, 44), (5, 5, 72)])
def test_solve_many_finds_short_outer_block_solutions(size, cube_count, max_mean):
    cubes = [create_cube(size, seed) for seed in range(cube_count)]
    solutions = list(solve_many(cubes))
    assert all(cube.apply(str(alg)).is_solved for cube, alg in zip(cubes, solutions, strict=True))
    assert {move.layers for move in [*alg for alg in solutions]} == {(1, 1), (1, 2)}
    assert mean(map(len, solutions)) <= max_mean


@pytest.mark.parametrize(
    ("size", "moves"),
    [(4, ""), (4, "Rw"), (4, OLL_PARITY), (4, PLL_PARITY), (5, "3Rw"), (5, OLL_PARITY)],
)
def test_solve_by_reduction_handles_nearly_solved_cubes(size, moves):
    cube = Cube(size).apply(moves)
    assert cube.apply(solve_by_reduction(cube)).is_solved


def test_solve_searches_harder_for_max_moves():
    cube = create_cube(4)
    max_moves = len(solve(cube)) - 1
    solution = solve(cube, max_moves)
    assert len(solution) <= max_moves
    assert cube.apply(solution).is_solved
    with pytest.raises(NoSolutionError, match="at most 30 moves"):
        solve(cube, 30, seconds=0)


@pytest.mark.parametrize("seconds", [0, 0.2])
def test_solve_returns_a_solution_at_any_time_limit(seconds):
    cube = create_cube(4)
    assert cube.apply(solve(cube, seconds=seconds)).is_solved


def test_solve_keeps_the_best_solution_on_ctrl_c():
    def interrupt():
        if next(poll_counts) == 500:
            raise KeyboardInterrupt

    cube, poll_counts = create_cube(4), count()
    solve(cube)  # loads the tables
    with cancel_when(interrupt), pytest.raises(SearchInterrupted) as caught:
        solve(cube, seconds=1000)
    assert cube.apply(caught.value.best.solution).is_solved
    with cancel_when(lambda: True), pytest.raises(CancelledError):
        solve(cube)


def test_solve_checks_memory_and_disk_before_a_build(monkeypatch, tmp_path):
    reduction._load_tables.cache_clear()
    monkeypatch.setenv("CUBEWRIGHT_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(available=5e8))
    with pytest.raises(CubewrightError, match=r"5x5 solver needs .* memory, and there is 500 MB"):
        solve(create_cube(5))
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(available=5e9))
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=1e8))
    with pytest.raises(CubewrightError, match=r"4x4 solver needs .* free disk space"):
        solve(create_cube(4))


def test_split_big_cubes_leaves_3x3_batches_whole():
    small, big = ["R U " * 30, Cube().facelets], [Cube(4), Cube(5).facelets]
    assert list(split_big_cubes([small, big])) == [small, big[:1], big[1:]]


def test_solve_command_and_route_read_the_size_from_facelets(client):
    cubes = [create_cube(size) for size in (4, 3, 6)]
    lines = "\n".join(cube.facelets for cube in cubes)
    solutions = CliRunner().invoke(main, ["solve", "--file", "-"], lines).stdout.splitlines()
    for cube, solution in zip(cubes, solutions, strict=True):
        assert cube.apply(solution).is_solved
        response = client.post("/api/solve", json={"cube": cube.facelets, "size": cube.size})
        assert response.json()["solution"] == solution
