import pytest

from tests.support.timer_files import build_cstimer_json, read_results, read_sessions


@pytest.mark.parametrize(
    ("scramble_type", "ms", "comment", "expected"),
    [
        ("r3ni", 2_000_000, "[5/6]", "5/6 33:20"),
        ("r3ni", 2_000_000, "on 3/4/2026 I got 5/6", "5/6 33:20"),
        ("333fm", 3_000_123, "EO in 4 moves, DR in 15 moves, 27 moves", "27"),
        ("333fm", 280, "", "28"),
        ("333fm", 28_000, "31 at first", "28"),
    ],
)
def test_extract_scores_reads_time_or_comment(scramble_type, ms, comment, expected):
    text = build_cstimer_json([[[0, ms], "", comment]], scrType=scramble_type)
    assert read_results(text)[0][1] == [expected]


def test_extract_scores_does_not_read_duration_as_move_count():
    text = build_cstimer_json([[[0, 3_000_000], "", "20 minutes wasted"]], scrType="333fm")
    assert read_sessions(text)[0][2][0].moves is None
