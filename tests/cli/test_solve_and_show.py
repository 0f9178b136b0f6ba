import json
import signal
import subprocess
import sys

import pytest
from click.testing import CliRunner

from cubewright import Cube, solve
from cubewright.cli import main
from cubewright.runtime.cancellation import cancel_when
from tests.strategies import random_cube

COMMAND = [sys.executable, "-m", "cubewright"]
PIPES = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)


def run_command(*arguments, **options):
    return CliRunner().invoke(main, arguments, catch_exceptions=False, **options)


def test_show_colours_net_only_on_terminal():
    plain = run_command("show", "R", "--size", "2").stdout
    assert plain.split("\n\n")[1].splitlines()[0].split() == list("OOGYRRWB")
    assert "\x1b[" not in plain
    assert "\x1b[" in run_command("show", color=True).stdout


@pytest.mark.parametrize(
    ("view", "part"),
    [
        ("facelets", "UUFUUFUUF"),
        ("labels", "W1  W2  G3"),
        ("pieces", "DFR UFL"),
        ("cubies", "FFFFFFFF"),
    ],
)
def test_show_prints_each_view(view, part):
    assert part in run_command("show", "R", "--as", view).stdout


@pytest.mark.parametrize("arguments", [["--help"], ["show", "R"], ["stats"]])
def test_light_commands_do_not_import_numba_or_fastapi(arguments):
    command = [sys.executable, "-X", "importtime", "-m", "cubewright", *arguments]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "click" in imports
    assert "numba" not in imports
    assert "fastapi" not in imports


def test_version_and_shell_completion():
    assert run_command("--version").stdout.startswith("cubewright 0.")
    request = {
        "_CUBEWRIGHT_COMPLETE": "bash_complete",
        "COMP_WORDS": "cubewright so",
        "COMP_CWORD": "1",
    }
    assert run_command(env=request).stdout == "plain,solve\n"


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ([], "either a CUBE or --file"),
        (["R Q"], "Q is not a move"),
        ([Cube().facelets[:-1]], "has 53"),
        (["R", "--size", "5", "--optimal"], "cannot be proven"),
        (["R U F", "--max-moves", "2"], "no solution of at most 2"),
        (["--file", "missing.txt"], "missing.txt"),
        ([__file__], "write --file"),
        (["-"], "write --file -"),
        (["--file", __file__, "--size", "4", "--method", "cfop"], "only the 3x3"),
        (["--file", __file__, "--method", "cfop", "--cross", "mauve"], "mauve"),
    ],
)
def test_solve_reports_error_with_nonzero_status(arguments, expected):
    result = run_command("solve", *arguments)
    assert (result.exit_code > 0, result.stdout) == (True, "")
    assert expected in result.stderr


def test_show_reads_facelets_with_inner_slices_option():
    facelets = random_cube(1).facelets
    assert (
        run_command("show", facelets, "--inner-slices", "--as", "facelets").stdout.strip()
        == facelets
    )


def test_solve_prints_json():
    assert json.loads(run_command("solve", "R", "U", "--json").stdout) == {
        "solution": "U' R'",
        "length": 2,
    }
    proof = json.loads(run_command("solve", "R U", "--optimal", "--json").stdout)
    assert (proof["optimal"], proof["lower_bound"]) == (True, 2)


@pytest.mark.parametrize("method", ["beginner", "cfop"])
def test_solve_with_method_prints_solution_and_steps(method):
    cube = random_cube(2)
    assert cube.apply(run_command("solve", cube.facelets, "--method", method).stdout).is_solved
    steps = json.loads(run_command("solve", cube.facelets, "--method", method, "--json").stdout)[
        "steps"
    ]
    assert cube.apply(" ".join(step["moves"] for step in steps)).is_solved
    assert all(step["stage"] and step["note"] for step in steps)


def test_solve_file_reports_bad_line_in_position():
    result = run_command("solve", "--file", "-", "--json", input="R\n\nR Q\nx\n")
    assert [json.loads(line) for line in result.stdout.splitlines()] == [
        {"solution": "R'", "length": 1},
        {"line": 3, "error": "Q is not a move (column 3)"},
        {"solution": "", "length": 0},
    ]
    assert result.exit_code == 1
    assert "line 3" in result.stderr


def test_solve_file_streams_while_input_is_open():
    with subprocess.Popen([*COMMAND, "solve", "--file", "-"], text=True, **PIPES) as process:
        for face in "RUF":
            print(face, file=process.stdin, flush=True)
            assert process.stdout.readline() == f"{face}'\n"
        process.stdin.close()
    assert process.returncode == 0


def test_solve_file_exits_quietly_on_closed_pipe(tmp_path):
    solve("R")
    (tmp_path / "cubes").write_text(f"{random_cube(1)}\n" * 50_000)
    with subprocess.Popen([*COMMAND, "solve", "--file", tmp_path / "cubes"], **PIPES) as process:
        process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == b""


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
def test_solve_file_cancels_worker_thread_on_interrupt():
    arguments = ["solve", "--file", "-", "--seconds", "9999"]
    with subprocess.Popen([*COMMAND, *arguments], text=True, **PIPES) as process:
        print(f"R\n{random_cube(1)}", file=process.stdin, flush=True)
        assert process.stdout.readline() == "R'\n"
        process.send_signal(signal.SIGINT)
        assert process.wait(timeout=60) == 1
        assert "Traceback" not in process.stderr.read()


@pytest.mark.parametrize("option", [["--seconds", "9999"], ["--optimal"]])
def test_solve_prints_best_solution_after_interrupt(option):
    cube = random_cube(1)
    solve(cube)
    with cancel_when(lambda: signal.raise_signal(signal.SIGINT)):
        result = run_command("solve", cube.facelets, *option)
    assert result.exit_code == 130
    assert cube.apply(result.stdout).is_solved
    assert "Stopped before the proof" in result.stderr


def test_solve_file_reads_only_the_scramble_column():
    result = run_command("solve", "--file", "-", input="Scramble,Solver\nR U F,Bud\nR U F,Ed\n")
    assert (result.exit_code, result.stdout) == (0, "F' U' R'\n" * 2)


def test_command_list_does_not_import_numpy():
    script = "import sys, cubewright.cli; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
