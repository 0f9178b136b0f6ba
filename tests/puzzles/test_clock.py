import pytest

from cubewright import get_puzzle
from cubewright.notation import NotationError
from cubewright.puzzle.errors import ImpossiblePatternError

CLOCK = get_puzzle("clock")


def test_a_pin_turns_four_dials_and_the_corner_behind():
    assert str(CLOCK.solved.apply("UR3+")) == (
        "dark:12,3,3,12,3,3,12,12,12/light:9,12,12,12,12,12,12,12,12"
    )


def test_bare_pin_names_turn_nothing():
    alg = CLOCK.parse_alg("U2- y2 ALL1+ UR DL")
    assert str(alg) == "U2- y2 ALL1+ UR DL"
    assert CLOCK.solved.apply(alg) == CLOCK.solved.apply("U2- y2 ALL1+")
    assert CLOCK.solved.apply("y2 UL").is_solved


def test_inverse_and_simplify_keep_hours_from_minus_5_to_6():
    assert str(CLOCK.parse_alg("UR6+ y2 D0+ L5-").inverse()) == "L5+ D0+ y2 UR6+"
    assert str(CLOCK.parse_alg("U4+ R0+ y2 y2 D1- U4+ y2 U1+ UR").simplify()) == "U4- D1- y2 U1+"


@pytest.mark.parametrize(("text", "span"), [("U1+ UR3", (4, 7)), ("ALL", (0, 3)), ("y", (0, 1))])
def test_parse_alg_locates_an_incomplete_move(text, span):
    with pytest.raises(NotationError) as error:
        CLOCK.parse_alg(text)
    assert error.value.span == span


@pytest.mark.parametrize("moves", ["", "UR3+ D2-", "DL1+ y2 R5- ALL2+"])
def test_read_pattern_reads_its_own_text(moves):
    pattern = CLOCK.read_pattern(moves)
    assert CLOCK.read_pattern(str(pattern)) == pattern


def test_read_pattern_accepts_hours_alone():
    assert CLOCK.read_pattern("0 3 3 0 3 3 0 0 0\n9" + " 12" * 8) == CLOCK.solved.apply("UR3+")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1 2 3", "lists the hours of 18 dials"),
        ("13" + " 0" * 17, "between 0 and 12, got 13"),
        ("0 0 3" + " 0" * 15, "the UR dial shows 3, .* must show 9, not 0"),
    ],
)
def test_read_pattern_names_the_cause_of_an_impossible_state(text, expected):
    with pytest.raises(ImpossiblePatternError, match=expected):
        CLOCK.read_pattern(text)


def test_slash_commutator_of_a_flip_equals_its_expansion():
    assert CLOCK.solved.apply("[y2/UR1+]") == CLOCK.solved.apply("y2 UR1+ y2 y2 UR1- y2")


def test_read_pattern_rejects_a_long_run_of_spaces_without_backtracking():
    with pytest.raises(NotationError):
        CLOCK.read_pattern(" " * 1_000_000 + "!")
