import json

import pytest
from click.testing import CliRunner

from cubewright import Cube
from cubewright.cli import main

SUNE, ANTISUNE = "R U R' U R U2 R'", "R U2 R' U' R U' R'"


def run_command(*arguments, **options):
    return CliRunner().invoke(main, arguments, **options)


def test_search_prints_one_algorithm_a_line():
    result = run_command("search", ANTISUNE, "--generators", "R,U", "--max-moves", "13", "-n", "2")
    first, second = result.stdout.splitlines()
    assert first == SUNE
    assert Cube().apply(f"{ANTISUNE} {second}").is_solved


def test_search_takes_case_name_with_its_goal():
    assert SUNE in run_command("search", "OLL", "27", "--generators", "R,U").stdout.splitlines()
    assert "OLL is not a move" in run_command("search", "OLL 99").stderr


def test_search_prints_json_for_facelets():
    result = run_command("search", Cube().apply(ANTISUNE).facelets, "--goal", "OLL", "--json")
    lines = [json.loads(line) for line in result.stdout.splitlines()]
    assert {"algorithm": SUNE, "length": 7, "cost": 7.5} in lines


def test_search_reports_goal_already_reached():
    result = run_command("search", "M2 U M2 U2 M2 U M2", "--ignore", "uf, UR UB,LU")
    assert (result.stdout, result.stderr) == ("\n", "The goal is already reached.\n")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["F", "--generators", "R,U"], "no sequence of R,U"),
        ([SUNE, "--max-moves", "6"], "no algorithm of at most 6 moves"),
        (["R", "--ignore", "UD"], "has the colours 'UD'"),
        (["R", "--ignore", "UF", "--goal", "oll"], "either --goal or --ignore"),
        (["R", "--puzzle", "minx", "--goal", "oll"], "is for cubes"),
    ],
)
def test_search_fails_with_cause(arguments, message):
    result = run_command("search", *arguments)
    assert (bool(result.exit_code), result.stdout) == (True, "")
    assert message in result.stderr


def test_solve_file_uses_only_generators():
    result = run_command("solve", "--file", "-", "--generators", "U,R,F,D,L", input="B\nR U\n")
    first, second = result.stdout.splitlines()
    assert ("B" in first, Cube().apply(f"B {first}").is_solved, second) == (False, True, "U' R'")
