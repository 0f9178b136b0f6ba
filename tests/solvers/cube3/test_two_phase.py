import csv
import subprocess
import sys

import pytest
from hypothesis import given

from cubewright import Cube, NoSolutionError, solve, solve_many
from cubewright.solvers.cube3.two_phase import solver
from tests.strategies import algs, face_turns, random_cube

SUPERFLIP = Cube.from_pieces(Cube().pieces._replace(edge_orientation=(1,) * 12))
HARDEST = "F' U2 R D B' F2 L F' U' F2 U' R2 D' R2 B U' F2 L R U'"


def is_solution(cube, solution):
    return cube.apply(solution).is_solved and solution.simplify() == solution


def test_solve_many_solves_reference_states_within_20_moves(reference):
    cubes = list(map(Cube.from_facelets, (reference / "solver/states.txt").read_text().split()))
    for cube, solution in zip(cubes, solve_many(cubes), strict=True):
        assert is_solution(cube, solution)
        assert len(solution) <= 20


def test_solve_handles_hard_states(reference):
    with (reference / "solver/hard-states.tsv").open() as file:
        for row in csv.DictReader(file, delimiter="\t"):
            cube, distance = Cube.from_facelets(row["facelets"]), int(row["optimal_htm"])
            solution = solve(cube)
            assert is_solution(cube, solution)
            maximum = distance if distance <= 8 else 21 if row["name"] == "cube20-hardest" else 20
            assert distance <= len(solution) <= maximum, row["name"]


@given(algs())
def test_solve_accepts_any_orientation(alg):
    cube = Cube().apply(alg)
    solution = solve(cube)
    assert is_solution(cube, solution)
    assert len(solution) <= 20


def test_solve_returns_no_moves_for_solved_cube():
    assert len(solve(Cube())) == len(solve("x y'", max_moves=0)) == 0


def test_solve_matches_breadth_first_distances():
    turns = [face + amount for face in "URFDLB" for amount in ("", "2", "'")]
    visited, frontier = {Cube()}, {Cube()}
    for distance, count in [(1, 18), (2, 243), (3, 3240)]:
        frontier = {cube.apply(turn) for cube in frontier for turn in turns} - visited
        visited |= frontier
        assert len(frontier) == count
        assert {len(solution) for solution in solve_many(frontier)} == {distance}


@pytest.mark.parametrize("length", range(4, 9))
def test_solve_never_exceeds_length_of_short_scramble(length):
    scrambles = [face_turns(length, seed) for seed in range(150)]
    assert max(map(len, solve_many(scrambles))) == length


@pytest.mark.parametrize("bound", [18, 19, 21, 25, 1000])
def test_solve_respects_max_moves(bound):
    cube = random_cube(3)
    solution = solve(cube, max_moves=bound)
    assert is_solution(cube, solution)
    assert len(solution) <= min(bound, 21)


def test_solve_proves_max_moves_infeasible():
    for seconds in (None, 60):
        with pytest.raises(NoSolutionError, match="there is no solution of at most 12 moves"):
            solve(random_cube(1), 12, seconds)


def test_solve_stops_at_node_or_time_limit(monkeypatch):
    monkeypatch.setattr(solver, "BOUNDED_NODE_LIMIT", 100_000)
    for seconds in (None, 0.01):
        with pytest.raises(NoSolutionError, match="reached its limit") as error:
            solve(SUPERFLIP, 19, seconds)
        assert not error.value.proven


def test_solve_relaxes_default_bound_for_hardest_cube():
    assert len(solve(Cube().apply(HARDEST))) == 21


def test_solve_with_seconds_shortens_until_proof():
    cube = Cube().apply("R2 D' B U2 L' F D2 R U' B2 L D F'")
    assert len(solve(cube)) > len(solve(cube, seconds=600)) == 13
    assert solve(random_cube(1), seconds=0).htm <= 20


def test_solve_builds_tables_and_kernels_once_from_empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("CUBEWRIGHT_CACHE", str(tmp_path))
    cube = random_cube(1)

    def run_solve():
        command = [sys.executable, "-m", "cubewright", "solve", cube.facelets]
        result = subprocess.run(command, capture_output=True, text=True, check=True)
        assert cube.apply(result.stdout) == Cube()
        return result.stderr, {path: path.stat().st_mtime_ns for path in tmp_path.rglob("*")}

    stderr, modification_times = run_solve()
    assert "Building" in stderr
    assert sum(path.stat().st_size for path in modification_times) < 160e6
    assert run_solve() == ("", modification_times)
