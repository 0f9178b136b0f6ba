import csv
import json
import shutil
import subprocess
import sys
from types import SimpleNamespace

import numpy as np
import psutil
import pytest
from numba import njit

from cubewright import (
    Alg,
    Cube,
    CubewrightError,
    NoSolutionError,
    UnprovenError,
    scramble_many,
    solve,
    solve_optimally,
)
from cubewright.cube.cubie_vector import create_alg, pack_cubes
from cubewright.runtime.paths import get_cache_directory
from cubewright.solvers.cube3.coordinates import compute_coordinates
from cubewright.solvers.cube3.optimal import bloom_filter, solver, tables
from cubewright.solvers.cube3.optimal.prefixes import compute_class_keys, list_distinct_prefixes
from cubewright.solvers.cube3.optimal.search import search_prefixes
from cubewright.solvers.cube3.optimal.short_search import find_short_solution
from cubewright.solvers.cube3.pruning_table import SYMMETRY_REDUCTION_DTYPE
from cubewright.solvers.cube3.pruning_table_builder import CoordinateSpace
from cubewright.solvers.cube3.symmetry import conjugate_by_ud_symmetries, invert_cubes
from tests.strategies import face_turns, random_cube


@pytest.fixture
def small_table_only(monkeypatch):
    monkeypatch.setattr(tables, "load_large_heuristic", lambda: pytest.fail("large table loaded"))
    monkeypatch.setattr(tables, "estimate_large_load_seconds", lambda: 100)


def test_solve_optimal_matches_reference_up_to_15_moves(reference, small_table_only):
    checked_count = 0
    for name in ("optimal-positions.tsv", "hard-states.tsv"):
        with (reference / "solver" / name).open() as file:
            for row in csv.DictReader(file, delimiter="\t"):
                if int(row["optimal_htm"]) <= 15:
                    cube = Cube.from_facelets(row["facelets"])
                    solution = solve(cube, optimal=True)
                    assert cube.apply(solution).is_solved
                    assert len(solution) == int(row["optimal_htm"]), row["name"]
                    checked_count += 1
    assert checked_count > 20


@pytest.mark.parametrize(("jobs", "use_deep_filter"), [(1, False), (3, True)])
def test_ida_star_matches_exhaustive_two_phase_search(
    monkeypatch, small_table_only, jobs, use_deep_filter
):
    monkeypatch.setattr(solver, "is_filter_loaded", lambda depth: use_deep_filter)
    monkeypatch.setattr(solver, "TWO_PHASE_EFFORT", 0)
    monkeypatch.setattr(solver, "PROBES_PER_TASK", 2000)
    for seed in range(25):
        cube = Cube().apply(face_turns(13, seed))
        result = solve_optimally(cube, jobs=jobs)
        assert result.is_optimal
        assert cube.apply(result.solution).is_solved
        assert len(result.solution) == len(solve(cube, 13, seconds=600))


LARGE_TABLE_SCRIPT = """
import json, sys
from cubewright import solve_optimally
from cubewright.solvers.cube3.optimal import solver, tables

solver.TWO_PHASE_EFFORT = 0  # IDA* must find the solutions itself
results = [solve_optimally(scramble) for scramble in json.load(sys.stdin)]
assert tables.estimate_large_load_seconds() == 0
print(json.dumps([[str(result.solution), result.lower_bound] for result in results]))
"""


def test_large_table_is_built_and_finds_same_lengths_as_small_table(
    tmp_path, monkeypatch, small_table_only
):
    # The first needs depth 16, which builds the table. Once loaded, it serves every depth.
    scrambles = [face_turns(length, length) for length in (17, 16, 15, 14, 13)]
    expected = [len(solve_optimally(alg).solution) for alg in scrambles[2:]]
    for path in get_cache_directory().iterdir():
        if path.stem != "optimal-1":
            (tmp_path / path.name).symlink_to(path)
    monkeypatch.setenv("CUBEWRIGHT_CACHE", str(tmp_path))
    process = subprocess.run(
        [sys.executable, "-c", LARGE_TABLE_SCRIPT],
        input=json.dumps(list(map(str, scrambles))),
        capture_output=True,
        text=True,
    )
    assert process.returncode == 0, process.stderr
    assert (tmp_path / "optimal-1.tables").stat().st_size > 882e6
    shutil.rmtree(tmp_path)  # pytest would keep it for three runs
    lengths = []
    for scramble, (solution, lower_bound) in zip(
        scrambles, json.loads(process.stdout), strict=True
    ):
        assert Cube().apply(scramble).apply(solution).is_solved
        assert lower_bound == len(solution.split()) <= len(scramble)
        lengths.append(lower_bound)
    assert lengths[2:] == expected


@pytest.mark.parametrize(
    ("scramble", "distance"),
    [
        ("(U D R2 L2 F B)2", 12),
        ("(U D' R L F2)2 U D", 12),
        ("(R U F)4", 12),
    ],
)
def test_list_distinct_prefixes_keeps_a_solution(scramble, distance):
    heuristic = tables.load_small_heuristic()
    for cube in (Cube().apply(f"{rotation} {scramble}") for rotation in ("", "x", "z", "y2 x")):
        packed = pack_cubes([cube.pieces])
        result = search_prefixes(packed, heuristic, distance, list_distinct_prefixes(packed), False)
        assert cube.apply(result.solution).is_solved


def test_list_distinct_prefixes_reduces_only_symmetric_cubes():
    superflip = pack_cubes([Cube().pieces._replace(edge_orientation=(1,) * 12)])
    assert len(list_distinct_prefixes(superflip)) == 2 * 12 + 4
    asymmetric = pack_cubes([random_cube(1).pieces])
    assert len(list_distinct_prefixes(asymmetric)) == 243


@pytest.mark.parametrize("turn", ["U", "U'", "D", "D'"])
def test_list_distinct_prefixes_distinguishes_one_turn_from_two(turn):
    # After U, the prefixes U2 and U' D' reach symmetric cubes, in one move and in two.
    cube = pack_cubes([Cube().apply(f"(U D F R2 L2)2 {turn}").pieces])
    assert {"U2 R", "D2 R"} <= {str(create_alg(prefix)) for prefix in list_distinct_prefixes(cube)}


@pytest.mark.parametrize(
    ("scramble", "distance"),
    [
        ("F R U' R' U' R U R' F' R U R' U' R' F R F'", 13),  # the Y perm
        ("U2 B2 U F2 L2 F2 R2 D2 B2 D R2 D R2 D", 14),
        ("U2 F2 U2 R2 F2 U2 L2 F2 U2 L2 B2 D2", 12),
        ("R2 U F B' R2 F' B U R2", 9),  # a U perm
        ("R' F R' B2 R F' R' B2 R2 U", 10),  # an A perm
    ],
)
def test_solve_optimally_handles_cubes_in_g1(small_table_only, scramble, distance):
    result = solve_optimally(scramble, seconds=60)
    assert (len(result.solution), result.is_optimal) == (distance, True)
    assert Cube().apply(scramble).apply(result.solution).is_solved


@pytest.mark.parametrize("depth", [7, 8, 10])
def test_find_short_solution_solves_near_cubes_and_rejects_random_ones(depth):
    for seed in range(300):
        far, near = random_cube(seed), Cube().apply(face_turns(depth - seed % 3, seed))
        assert find_short_solution(pack_cubes([far.pieces]), depth) is None
        moves = find_short_solution(pack_cubes([near.pieces]), depth)
        assert len(moves) <= depth
        assert near.apply(create_alg(moves)).is_solved


@pytest.mark.parametrize(("depth", "max_false_count"), [(8, 60), (9, 200)])
def test_bloom_filter_holds_every_near_cube_and_few_others(depth, max_false_count):
    words, reduction = bloom_filter.load_bloom_filter(depth), bloom_filter.load_corner_reduction()
    locate_cube = njit(bloom_filter.locate_cube.py_func)

    def count_hits(cubes):
        packed = pack_cubes([cube.pieces for cube in cubes])
        pairs = np.stack([packed, invert_cubes(packed)], axis=1)
        locations = (locate_cube(reduction, words, pair, 0, depth) for pair in pairs)
        return sum(int(words.flat[index]) & bits == bits for index, bits in locations)

    assert (
        count_hits(Cube().apply(face_turns(depth - seed % 3, seed)) for seed in range(2000)) == 2000
    )
    assert 0 < count_hits(map(random_cube, range(2000))) < max_false_count


@pytest.mark.parametrize("event", ["333pll", "333zbll", "333ll"])
def test_solve_optimally_finds_one_length_for_a_cube_its_inverse_and_a_rotation(
    monkeypatch, small_table_only, event
):
    monkeypatch.setattr(solver, "TWO_PHASE_EFFORT", 0)
    for seed in range(3):
        alg = Alg(str(next(scramble_many(event, 1, seed=seed))))
        lengths = set()
        for cube in map(Cube().apply, (alg, alg.inverse(), f"x y {alg}")):
            solution = solve_optimally(cube).solution
            assert cube.apply(solution).is_solved
            lengths.add(len(solution))
        assert len(lengths) == 1


def test_compute_class_keys_has_one_key_for_each_symmetry_class():
    # The known counts of positions at each distance, up to symmetry: 1, 2, 9, 75 and 934.
    table = bloom_filter.load_corner_reduction()
    keys = [compute_class_keys(table, bloom_filter.enumerate_cubes(n)) for n in range(5)]
    assert [len(np.unique(layer)) for layer in keys] == [1, 3, 12, 87, 1021]


def test_solve_optimally_reports_unproven_result_at_time_limit(small_table_only):
    cube = random_cube(1)
    result = solve_optimally(cube, seconds=0)
    assert (result.is_optimal, result.lower_bound) == (False, 11)
    assert cube.apply(result.solution).is_solved
    with pytest.raises(UnprovenError, match="at least 11 are needed"):
        solve(cube, seconds=0, optimal=True)


def test_solve_optimally_skips_large_table_under_short_time_limit(small_table_only):
    assert solve_optimally(random_cube(1), seconds=1).lower_bound >= 13


def test_solve_optimal_stops_past_max_moves(small_table_only):
    with pytest.raises(NoSolutionError, match="there is no solution of at most 14"):
        solve(random_cube(1), 14, optimal=True)


def test_sorted_slice_reduction_maps_conjugates_to_one_entry():
    space, reduction = CoordinateSpace(sorted_slice=True), np.zeros(1, SYMMETRY_REDUCTION_DTYPE)[0]
    space.fill_reduction(reduction)
    scrambles = [face_turns(30, seed) for seed in range(40)]
    cubes, inverses = (
        compute_coordinates(
            conjugate_by_ud_symmetries(pack_cubes([Cube().apply(alg).pieces for alg in algs]))
        )
        for algs in (scrambles, [alg.inverse() for alg in scrambles])
    )
    classes = reduction["slice_classes"][inverses.inverse_sorted_slice]
    symmetries = classes >> 12 & 15
    twists = reduction["twist_conjugates"][symmetries, cubes.twist]
    flips = reduction["flip_conjugates"][symmetries, cubes.flip] ^ classes & 0x7FF
    is_asymmetric = np.bincount(space.classes)[classes[0] >> 16] == 16
    assert is_asymmetric.sum() > 30
    for values in (classes >> 16, twists, flips):
        assert (values == values[0])[:, is_asymmetric].all()


def test_load_large_heuristic_checks_memory_and_disk_first(monkeypatch, tmp_path):
    monkeypatch.setenv("CUBEWRIGHT_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(available=5e8))
    with pytest.raises(CubewrightError, match="1,032 MB of free memory, and there is 500 MB"):
        tables.load_large_heuristic()
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(available=5e9))
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=1e8))
    with pytest.raises(CubewrightError, match="free disk space"):
        tables.load_large_heuristic()
