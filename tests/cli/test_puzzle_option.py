import pytest
from click.testing import CliRunner

from cubewright import draw, get_puzzle
from cubewright.cli import main

SCRAMBLES = {
    "pyram": "U L' b",
    "skewb": "R U' L",
    "minx": "R++ D-- U'",
    "fto": "R BL' U",
    "sq1": "(1,0) / (-3,3) /",
    "clock": "UR3+ y2 ALL2-",
}


def run_command(*arguments, **options):
    return CliRunner().invoke(main, arguments, **options)


@pytest.mark.parametrize(("puzzle_id", "scramble"), SCRAMBLES.items())
def test_draw_reads_the_text_that_show_prints(puzzle_id, scramble):
    text = run_command("show", scramble, "--puzzle", puzzle_id, "--as", "facelets").stdout.strip()
    pattern = get_puzzle(puzzle_id).solved.apply(scramble)
    svg = run_command("draw", text, "--puzzle", puzzle_id, "-o", "-").stdout.strip()
    assert svg == draw(pattern).svg != draw(puzzle=puzzle_id).svg
    assert pattern._repr_svg_() == draw(pattern, width=320).svg


@pytest.mark.parametrize("puzzle_id", ["pyram", "skewb", "minx", "fto"])
def test_show_prints_every_sticker(puzzle_id):
    words = run_command("show", "--puzzle", puzzle_id).stdout.split()
    assert sum(len(word) == 1 for word in words) == len(get_puzzle(puzzle_id).colors)


def test_show_prints_square1_layers_by_piece():
    lines = run_command("show", "(1,0) /", "--puzzle", "sq1").stdout.splitlines()
    assert [line.rstrip() for line in lines] == [
        "U: Y   Y Y   Y   Y Y   W   W W   W   W W",
        "   R   R B   B   B O   R   R G   G   G O",
        "",
        "E: R   O",
        "",
        "D: Y   Y Y   Y   Y Y   W   W W   W   W W",
        "   O   O G   G   G R   O   O B   B   B R",
    ]


def test_show_prints_clock_dials_in_rows():
    assert run_command("show", "UR3+", "--puzzle", "clock").stdout.splitlines() == [
        "dark:        light:",
        "12  3  3      9 12 12",
        "12  3  3     12 12 12",
        "12 12 12     12 12 12",
    ]


@pytest.mark.parametrize("puzzle_id", ["pyram", "skewb", "clock"])
@pytest.mark.parametrize(
    "layout", ["1. {0} # first\r\n\r\n{1}\r\n", 'No,Scramble\n1,"{0}"\n2,"{1}"', '1,"{0}"\n2\t{1}']
)
def test_solve_file_reads_moves_and_states(puzzle_id, layout):
    pattern = get_puzzle(puzzle_id).solved.apply(SCRAMBLES[puzzle_id])
    text = layout.format(SCRAMBLES[puzzle_id], pattern.facelets)
    result = run_command("solve", "--file", "-", "--puzzle", puzzle_id, input=text)
    assert [pattern.apply(line).is_solved for line in result.stdout.splitlines()] == [True, True]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("solve R --puzzle pyram --size 3", "give only one"),
        ("solve R --puzzle skewb --method cfop", "only the 3x3"),
        ("solve R U --puzzle skewb --max-moves 1", "no solution of at most 1 move"),
        ("solve R --puzzle minx --optimal", "cannot be proven shortest"),
        ("show hello --puzzle pyram", "column 1"),
        ("show --puzzle gear", "puzzle must be one of"),
        ("draw --puzzle fto --view 3d -o -", "view applies only to a cube"),
    ],
)
def test_puzzle_option_errors_name_the_cause(arguments, message):
    result = run_command(*arguments.split())
    assert result.exit_code
    assert message in result.stderr
