import json

from click.testing import CliRunner

from cubewright import Cube
from cubewright.cli import main
from tests.support.photos import write_photos

CUBE = Cube().apply("D2 F' U2 L2 F U2 R2 B' L2 F2 R' D' B U L' B2 D' R U2 F'")


def run_command(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)))


def test_scan_and_solve_read_a_directory_or_files(tmp_path):
    paths = write_photos(tmp_path, CUBE)
    for arguments in [tmp_path], sorted(paths):
        assert run_command("scan", *arguments).stdout == f"{CUBE.facelets}\n"
        assert CUBE.apply(run_command("solve", *arguments).stdout).is_solved


def test_solve_says_how_to_hold_scanned_cube(tmp_path):
    write_photos(tmp_path, CUBE)
    stderr = run_command("solve", tmp_path).stderr
    assert "blue on top, orange in front and white on the right" in stderr
    assert f"/cube?size=3&tab=solve&cube={CUBE.facelets}" in stderr


def test_uncertain_scan_fails_and_lists_the_stickers(tmp_path):
    class FlippedCube:
        size, facelets = 3, list(CUBE.facelets)
        facelets[7], facelets[19] = facelets[19], facelets[7]

    write_photos(tmp_path, FlippedCube)
    for command in "scan", "solve":
        result = run_command(command, tmp_path)
        assert (result.exit_code, result.stdout) == (1, "")
        assert "Check row 3, column 2 of the top face" in result.stderr
    assert 7 in json.loads(run_command("scan", tmp_path, "--json").stdout)["uncertain_facelets"]


def test_solve_reads_a_move_beside_a_directory_of_its_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "R").mkdir()
    assert run_command("solve", "R").stdout == "R'\n"
