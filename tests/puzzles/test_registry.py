import pytest

from cubewright import CubewrightError
from cubewright.puzzles import PUZZLE_IDS, get_puzzle


@pytest.mark.parametrize("puzzle_id", PUZZLE_IDS)
def test_get_puzzle_accepts_display_name(puzzle_id):
    puzzle = get_puzzle(puzzle_id)
    assert get_puzzle(puzzle.name) is puzzle


@pytest.mark.parametrize(("name", "expected_id"), [("3×3×3", "333"), ("square 1", "sq1")])
def test_get_puzzle_normalizes_name(name, expected_id):
    assert get_puzzle(name).id == expected_id


@pytest.mark.parametrize(
    ("puzzle_id", "move"), [("333", "Rw"), ("minx", "BR"), ("clock", "UR"), ("sq1", "(1,0)")]
)
def test_parse_alg_counts_each_written_move_once(puzzle_id, move, monkeypatch):
    monkeypatch.setattr("cubewright.notation.parser.MAX_EXPANDED_MOVES", 10)
    puzzle = get_puzzle(puzzle_id)
    assert len(puzzle.parse_alg(f"{move} " * 10)) == 10
    with pytest.raises(CubewrightError, match="an algorithm has at most 10 moves"):
        puzzle.parse_alg(f"{move} " * 11)
