import json

import pytest

from cubewright.timer import Solve
from tests.support.timer_files import (
    CSTIMER_HEADER,
    START_MS,
    build_cstimer_json,
    read_results,
    read_sessions,
)


def test_cstimer_csv_keeps_bare_quotes():
    comments = ['"open', 'shut"', '"both"']
    text = CSTIMER_HEADER + "".join(f"1;9.00;{comment};R;;9.00\n" for comment in comments)
    assert [solve.comment for solve in read_sessions(text)[0][2]] == comments


def test_cstimer_json_reads_old_and_cubetime_variants():
    old = {
        "properties": json.dumps({"sessionName": '{"1":"Old"}', "sessionScr": '{"1":"zbll"}'}),
        "session1": json.dumps([[[0, 1234.5], "R", ""]]),
    }
    assert read_sessions(json.dumps(old)) == [("Old", "333zbll", [Solve(1235, scramble="R")])]
    metadata = {"1": {"name": "CubeTime Export - A", "scrType": "333bld"}}
    solves = [[[0, 20], "", "\ud83d", 1700000060], [[0, 10], "", "", 1700000000]]
    from_cubetime = {"session1": solves, "properties": {"sessionData": metadata}}
    ((_, event, solves),) = read_sessions(json.dumps(from_cubetime))
    assert (event, solves) == (
        "333bf",
        [Solve(10, started_at=START_MS), Solve(20, comment="?", started_at=START_MS + 60_000)],
    )


@pytest.mark.parametrize(
    ("name", "scramble", "options", "event"),
    [
        ("1", "R U' F2 R' U R2 F' U2 R F U'", {}, "222"),
        ("OH practice", "R D", {}, "333oh"),
        ("John", "R D", {}, "333"),
        ("OH", "R D", {"scrType": "333"}, "333"),
    ],
)
def test_cstimer_json_infers_event_without_scramble_type(name, scramble, options, event):
    assert read_results(build_cstimer_json([[[0, 4000], scramble]], name, **options))[0][0] == event


def test_cstimer_json_separates_2x2_solves_of_default_session():
    solves = [[[0, 15_000], "R D2 " * 10], [[0, 4000], "R U' F2 R' U R2 F' U2 R"]] * 2
    assert read_results(build_cstimer_json(solves[:3])) == [
        ("333", ["15.00"] * 2),
        ("222", ["4.00"]),
    ]
