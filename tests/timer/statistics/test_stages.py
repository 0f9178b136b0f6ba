import json
from dataclasses import replace
from functools import cache

import pytest
from click.testing import CliRunner

from cubewright import Cube, CubewrightError, History, Solve
from cubewright.cli import main
from cubewright.timer import MoveRecord
from cubewright.timer.statistics import stages
from tests.support.recorded_solves import CFOP_STEPS, ROUX_STEPS, SUNE, create_recording

ANTISUNE = "R U2 R' U' R U' R'"


def create_solve(steps):
    scramble, moves = create_recording(steps)
    return Solve(int(moves.rpartition("@")[2]), scramble=scramble, replay=MoveRecord(moves))


def create_oll_solve(*oll_steps):
    return create_solve([*CFOP_STEPS[:5], *oll_steps, CFOP_STEPS[6]])


@pytest.fixture
def history():
    with History() as history:
        history.create_session("Main")
        yield history


def add_solves(history, solves):
    return [history.add("Main", solve) for solve in solves]


def test_analyze_ranks_cases_by_frequency_times_excess(history):
    slow_antisune = create_oll_solve("R U2 R'", "U' R U' R'")  # a pause adds 900 ms
    add_solves(history, [create_oll_solve(SUNE)] * 6 + [slow_antisune] * 3)
    add_solves(history, [create_oll_solve("F R U R' U' F'", ANTISUNE)])  # 1,500 ms more
    (summary,) = history.analyze("Main").methods
    losses = [loss for loss in summary.cases if loss.algorithm_set == "oll"]
    assert [(loss.count, loss.median_ms, loss.lost_ms, loss.cause) for loss in losses] == [
        (3, 1600, 270, "execution"),
        (1, 1600, 150, "looks"),
    ]
    assert (summary.practice[0].algorithm_set, summary.practice[0].cases) == ("oll", ["OLL 26"])
    oll = summary.stages[5]
    assert (oll.mean_ms, oll.change_ms, oll.two_look_rate) == (2020, 840, 0.1)
    assert oll.series == [1600, 2440]


def test_analyze_separates_methods_and_leaves_out_unusable_solves(history):
    cfop = create_solve(CFOP_STEPS)
    unusable = [replace(cfop, scramble=scramble) for scramble in ("", "R U F", "(1,0) /")]
    add_solves(history, [cfop, replace(cfop, dnf=True), *[create_solve(ROUX_STEPS)] * 2, *unusable])
    analysis = history.analyze("Main")
    assert [(each.method, each.solve_count) for each in analysis.methods] == [
        ("roux", 2),
        ("cfop", 1),
    ]
    assert analysis.unrecognized_count == 3


def test_analyze_caches_each_solve_until_the_version_changes(history, monkeypatch):
    first, _ = add_solves(history, [create_solve(CFOP_STEPS)] * 2)
    revision, expected = history.revision, history.analyze("Main")
    assert history.revision == revision
    monkeypatch.setattr(stages, "analyze_solve", lambda *_: 1 / 0)
    assert history.analyze("Main") == expected
    history.delete_solves([first.id])
    history.purge()
    assert history.analyze("Main").methods[0].solve_count == 1
    monkeypatch.setattr(stages, "ANALYSIS_VERSION", 0)
    with pytest.raises(ZeroDivisionError):
        history.analyze("Main")


def test_name_phases_is_undoable_and_survives_export(history, tmp_path):
    add_solves(history, [Solve(9000, splits=(1000, 2000))])
    add_solves(history, [Solve(10_000, splits=(4000 - 100 * index,)) for index in range(10)])
    history.name_phases("Main", [" Memo ", ""])
    analysis = history.analyze("Main")
    assert analysis.phase_solve_count == 10
    assert [(phase.label, phase.mean_ms, phase.change_ms) for phase in analysis.phases] == [
        ("Memo", 3550, -500),
        ("Phase 2", 6450, 500),
    ]
    with History(tmp_path / "other") as other:
        other.import_file("export.json", history.export().encode())
        assert other.analyze("Main").phases == analysis.phases
    history.undo()
    assert history.analyze("Main").phases[0].name is None
    with pytest.raises(CubewrightError, match="200 characters"):
        history.name_phases("Main", ["x" * 201])


def list_timed_states(record):
    """Return the effect and the time of each move that changes a cube."""
    moves = (timed_move.split("@") for timed_move in record.split())
    return [(state, ms) for move, ms in moves if (state := apply_move(move)) != apply_move("")]


@cache
def apply_move(move):
    return Cube().apply(move).facelets


@pytest.mark.parametrize(
    ("name", "count"),
    [("acubemy.csv", 302), ("cubeast_cfop_i3.csv", 52), ("cstimer_virtual_cube.txt", 600)],
)
def test_imported_move_records_survive_every_export(history, reference, tmp_path, name, count):
    def list_moves(history):
        solves = [*history.solves(session) for session in history.sessions()]
        return [solve.replay.moves for solve in solves if solve.replay]

    history.import_file(reference / "devices" / "solves" / name)
    assert len(list_moves(history)) == count
    for format in "cubewright", "cstimer", "csv":
        with History(tmp_path / format) as other:
            other.import_file("export", history.export(format).encode())
            for actual, expected in zip(list_moves(other), list_moves(history), strict=True):
                if format == "cstimer" and name == "acubemy.csv":  # U2' is written as U2
                    assert list_timed_states(actual) == list_timed_states(expected)
                else:
                    assert actual == expected


def test_import_file_adds_move_records_to_solves_that_were_imported_without(history, reference):
    text = (reference / "devices" / "solves" / "cubeast_cfop_i3.csv").read_text()
    history.import_file("old.csv", text.replace(",solution,", ",unknown,", 1).encode())
    assert history.analyze("Cubeast").methods == []
    for expected_count in 52, 0:
        (report,) = history.import_file("new.csv", text.encode()).sessions
        assert (report.new, report.updated) == (0, expected_count)
    assert history.analyze("Cubeast").methods[0].solve_count == 52


def test_analyze_command_prints_stages_and_trainer_links(history):
    assert "No solve has stages yet" in CliRunner().invoke(main, ["analyze"]).output
    add_solves(history, [create_oll_solve(SUNE)] * 2 + [create_oll_solve("R U2 R'", "U' R U' R'")])
    output = CliRunner().invoke(main, ["analyze", "--session", "main"]).output
    assert "Execute OLL 26 faster, to save 0.30 s per solve." in output
    assert "/?train=oll&cases=OLL+26" in output
    (session,) = json.loads(CliRunner().invoke(main, ["analyze", "--json"]).output)
    assert session["methods"][0]["stages"][0]["mean_ms"] == 300
