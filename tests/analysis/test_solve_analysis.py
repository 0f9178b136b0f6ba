import csv
import json
from statistics import mean

import pytest

from cubewright import Alg, Cube, CubewrightError, analyze_solve
from cubewright.analysis import Pause
from cubewright.analysis.detection import detect_stages
from cubewright.analysis.reconstruction import format_moves, reconstruct_solve
from cubewright.analysis.recording import parse_recording
from cubewright.cube.rotations import defer_rotations, get_shortest_rotations
from tests.support.recorded_solves import (
    CFOP_STEPS,
    ROUX_STEPS,
    SUNE,
    compare_with_cubeast,
    create_recording,
    read_cubeast_rows,
)


@pytest.fixture(scope="module")
def solves_directory(reference):
    return reference / "devices" / "solves"


def reconstruct(scramble, moves):
    recording = parse_recording(scramble, moves)
    return reconstruct_solve(recording, detect_stages(recording))


def test_analyze_solve_measures_each_cfop_stage():
    analysis = analyze_solve(*create_recording(CFOP_STEPS))
    assert (analysis.method, analysis.bottom_face, analysis.is_solved) == ("cfop", "D", True)
    assert [(stage.name, stage.end_ms, stage.turn_count) for stage in analysis.stages] == [
        ("cross", 300, 4),
        ("pair1", 1500, 3),
        ("pair2", 2800, 4),
        ("pair3", 4000, 3),
        ("pair4", 5300, 4),
        ("oll", 6900, 7),
        ("pll", 9200, 14),
    ]
    _, first_pair, second_pair, *_, oll, pll = analysis.stages
    assert first_pair.case.startswith("F2L ")
    assert (first_pair.recognition_ms, second_pair.recognition_ms) == (1000, 1100)  # with the AUF
    assert (oll.case, oll.execution_ms, oll.look_count, pll.case) == ("OLL 27", 600, 1, "PLL T")


@pytest.mark.parametrize(("steps", "method"), [(CFOP_STEPS, "cfop"), (ROUX_STEPS, "roux")])
def test_analyze_solve_is_the_same_on_every_colour(steps, method):
    scramble, moves = create_recording(steps)
    expected = analyze_solve(scramble, moves)
    assert expected.method == method
    bottom_faces = set()
    for rotations in get_shortest_rotations().values():
        analysis = analyze_solve(Alg([*rotations, *Alg(scramble)]), moves)
        assert analysis.stages == expected.stages
        bottom_faces.add(analysis.bottom_face)
    assert len(bottom_faces) == 6


def test_analyze_solve_marks_skips_x_cross_looks_and_pauses():
    steps = [CFOP_STEPS[0], *CFOP_STEPS[2:4], "U R", "U' R'", "F R U R' U' F'", SUNE, "U"]
    analysis = analyze_solve(*create_recording(steps))
    cross, first_pair, *_, last_pair, oll, pll = analysis.stages
    assert analysis.cross_pair_count == 1
    assert (first_pair.is_skipped, first_pair.end_ms) == (True, cross.end_ms)
    assert last_pair.pauses == (Pause(3900, 4900),)
    assert oll.look_count == 2
    assert (pll.is_skipped, pll.case, pll.turn_count) == (True, None, 1)
    assert pll.end_ms == oll.end_ms + 1000  # as in Cubeast, it ends with its AUF


def test_analyze_solve_returns_the_completed_stages_of_an_unfinished_solve():
    scramble, moves = create_recording(CFOP_STEPS)
    analysis = analyze_solve(scramble, moves.rsplit(" ", 5)[0])
    assert (analysis.method, analysis.is_solved, len(analysis.stages)) == ("cfop", False, 6)


def test_analyze_solve_finds_no_method_in_a_reversed_scramble_or_an_empty_record():
    scramble, moves = create_recording(["U2 R U' F2 D' L U2 R' F D B2 U' B2 U2 F2 L2 D L2 F R"])
    for arguments in (scramble, moves), (scramble, ""), ("", moves):
        analysis = analyze_solve(*arguments)
        assert (analysis.method, analysis.stages) == (None, ())


@pytest.mark.parametrize("moves", ["R", "R@", "R@1.5", "Q@0", "4Rw@0", "RU@0", "R@0 " * 10_001])
def test_analyze_solve_rejects_invalid_moves(moves):
    with pytest.raises(CubewrightError, match=r"move@milliseconds|at most 10,000"):
        analyze_solve("R", moves)


@pytest.mark.parametrize(("method", "count", "minimum"), [("CFOP", 518, 0.99), ("Roux", 596, 0.95)])
def test_analyze_solve_agrees_with_cubeast(solves_directory, method, count, minimum):
    results = compare_with_cubeast(read_cubeast_rows(solves_directory, method))
    assert len(results["all"]) == count
    assert mean(results["all"]) >= minimum
    assert mean(results["recognition"]) >= 0.9


def test_analyze_solve_agrees_with_acubemy_on_the_method(solves_directory):
    with (solves_directory / "acubemy.csv").open(newline="") as file:
        rows = [row for row in csv.DictReader(file) if row["analysis_type"] != "ZZ"]
    agreements = []
    for row in rows:
        pairs = zip(row["solution"].split(), row["move_times"].split(), strict=True)
        analysis = analyze_solve(row["scramble"], " ".join(map("@".join, pairs)))
        agreements.append(analysis.is_solved and analysis.method == row["analysis_type"].lower())
    assert mean(agreements) >= 0.97


def test_reconstruct_solve_solves_real_scrambles(solves_directory):
    entries = json.loads((solves_directory / "cstimer_virtual_cube.txt").read_text())["session1"]
    recordings = [(entry[1], entry[4][0]) for entry in entries[::10]]
    for method in "CFOP", "Roux":
        rows = read_cubeast_rows(solves_directory, method)[::4]
        recordings += [(row["scramble"], row["moves"]) for row in rows]
    for scramble, moves in recordings:
        analysis = analyze_solve(scramble, moves)
        text = reconstruct(scramble, moves).format_text(analysis)
        assert Cube().apply(scramble).apply(text).is_solved == analysis.is_solved, text


def test_reconstruct_solve_puts_a_smart_cubes_cross_on_the_bottom():
    steps = [str(Alg(defer_rotations(Alg(f"z2 {step} z2")))) for step in CFOP_STEPS]
    scramble, moves = create_recording(steps)
    lines = reconstruct(scramble, moves).format_text(analyze_solve(scramble, moves)).splitlines()
    assert lines[0] == "z2 // Inspection"
    assert lines[6] == f"{SUNE} // OLL (OLL 27)"


def test_reconstruct_solve_restores_the_slice_and_wide_turns_of_roux(solves_directory):
    row = read_cubeast_rows(solves_directory, "Roux")[0]
    lines = reconstruct(row["scramble"], row["moves"]).lines
    assert {move.text.rstrip("2'") for move, _ in lines[1].moves} == {"R", "Rw", "M", "U"}
    assert format_moves(lines[3].moves) == row["step_3_moves"]
