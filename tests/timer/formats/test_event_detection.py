import pytest

from tests.support.timer_files import CSTIMER_HEADER, read_sessions


@pytest.mark.parametrize(
    ("scramble", "event"),
    [
        ("R U' F2 R2 U F' U2 R F", "222"),
        ("R U L' B R' U B L u'", "pyram"),
        ("R U L' B R' U B L", "skewb"),
        ("Rw U " * 22, "444"),
        ("3Rw U " * 50, "777"),
        ("R D2 " * 10 + "Rw", "333bf"),
        ("UR3+ ALL1-", "clock"),
    ],
)
def test_detect_event_classifies_scrambles(scramble, event):
    assert read_sessions(f"{CSTIMER_HEADER}1;9.00;;{scramble};;9.00")[0][1] == event
