"""The sample file of each format."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from cubewright.timer import FormatError, Solve
from cubewright.timer.models import MoveRecord
from tests.support.timer_files import START_MS, read_results, read_sessions

TWISTY_LIST_NAME = "Solves_222_Club_2023-11-15_10-00.txt"
MEGAMINX_SCRAMBLE = "R++ D-- U'\nR-- D++ U"
EXPECTED_SESSIONS = {
    "cstimer.txt": [
        (
            "Main",
            "333",
            [
                Solve(12345, 0, False, "R U F2", "", START_MS),
                Solve(11500, 2000, False, "D2 L' B", "lockup", START_MS + 60_000, (2500, 9000)),
                Solve(15020, 0, True, "F R2 U'", "", START_MS + 120_000),
            ],
        ),
        (
            "2",
            "222",
            [
                Solve(
                    4210,
                    0,
                    False,
                    "R U' F",
                    "",
                    START_MS + 300_000,
                    replay=MoveRecord("R@0 U@130", "222"),
                )
            ],
        ),
    ],
    "cstimer.csv": [
        (
            "cstimer",
            "333",
            [
                Solve(12340, 0, False, "R U F2", '"fast, for me', START_MS),
                Solve(11500, 2000, False, "D2 L' B", "slow; lockup", START_MS + 60_000, (2500,)),
                Solve(65020, 0, True, "F R2 U'", "café", START_MS + 120_000),
            ],
        ),
    ],
    "twisty.txt": [
        (
            "Normal",
            "333",
            [
                Solve(12340, 0, False, "R U F2", "", START_MS),
                Solve(10000, 2000, False, "D2 L' B", 'a "good", long; one', START_MS + 60_000),
            ],
        ),
        ("OH", "333oh", [Solve(23500, 0, True, "F R2 U'", "", START_MS + 120_000)]),
        ("Normal", "minx", [Solve(95000, 0, False, MEGAMINX_SCRAMBLE, "", START_MS + 180_000)]),
    ],
    "cubic.txt": [
        ("Normal", "333bf", [Solve(62345, 0, False, "R U Rw", 'said "go" \\o/', START_MS)]),
        ("Normal", "333fm", [Solve(0, 0, False, "R' U' F", "", START_MS + 60_000, moves=28)]),
        (
            "Normal",
            "333mbf",
            [Solve(2430000, 0, False, "R U Fw", "", START_MS + 120_000, solved=3, attempted=5)],
        ),
    ],
    TWISTY_LIST_NAME: [
        (
            "Club",
            "222",
            [
                Solve(12340, 0, False, "R U F2", "", START_MS),
                Solve(3665020, 0, True, "F R2 U'", "", START_MS + 120_000),
            ],
        ),
    ],
    "CubeTime - Mixed.csv": [
        (
            "Mixed",
            "sq1",
            [
                Solve(31999, 0, False, "(1,0) / (-3,3) /", "parity, again", START_MS),
                Solve(95500, 0, False, MEGAMINX_SCRAMBLE, "", START_MS + 60_000),
                Solve(12345, 0, False, "R U F2", "", START_MS + 120_000),
            ],
        ),
    ],
    "cubedesk.txt": [
        (
            "Main",
            "333",
            [
                Solve(11500, 2000, False, "D2 L' B", "lockup", START_MS + 60_000),
                Solve(8030, 0, True, "F", "", START_MS + 120_000),
            ],
        ),
        ("CubeDesk", "333bf", [Solve(61001)]),
    ],
    "block-keeper.json": [
        (
            "Main",
            "222",
            [
                Solve(11500, 2000, False, "D2 L' B", "lockup", START_MS + 60_000, (2500,)),
                Solve(8030, 0, True, "F"),
            ],
        ),
    ],
    "block-keeper.csv": [
        (
            "Main",
            "222",
            [
                Solve(11500, 2000, False, "D2 L' B", 'a "good" one', START_MS + 60_000, (2500,)),
                Solve(8030, 0, True, "F"),
            ],
        ),
    ],
    "cubeast.csv": [
        (
            "Main",
            "333",
            [
                Solve(11500, 4000, False, "D2 L' B", "lockup", START_MS + 60_000, (2500,)),
                Solve(0, 0, True, "F R2 U'", "", START_MS + 120_000),
            ],
        ),
    ],
}


@pytest.mark.parametrize("name", EXPECTED_SESSIONS)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_parse_file_reads_each_format_in_each_encoding(samples, name, encoding):
    text = (samples / name).read_text()
    saved = text.rstrip("\n") if encoding == "utf-8" else text.replace("\n", "\r\n") + "\r\n"
    assert read_sessions(saved.encode(encoding), name) == EXPECTED_SESSIONS[name]


MUTATIONS = [
    '"',
    ";",
    ",",
    "\n",
    "null",
    "-1",
    "1e999",
    "NaN",
    "[]",
    "{}",
    "true",
    "\\ud800",
    "9" * 30,
    "",
]


@settings(max_examples=300, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    name=st.sampled_from(list(EXPECTED_SESSIONS)),
    edits=st.lists(
        st.tuples(st.integers(0, 500), st.integers(0, 12), st.sampled_from(MUTATIONS)), max_size=3
    ),
)
def test_import_file_is_atomic_on_mutated_files(history, samples, name, edits):
    text = (samples / name).read_text()
    for start, length, mutation in edits:
        text = text[:start] + mutation + text[start + length :]
    before = sum(session.count for session in history.sessions())
    try:
        added = history.import_file(name, text.encode()).added
    except FormatError:
        added = 0
    assert sum(session.count for session in history.sessions()) == before + added


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("cubedesk-event-type.txt", [("222", ["3.90"]), ("333", ["14.20", "12.80"])]),
        ("nanotimer.csv", [("333", ["15.42", "18.10+"]), ("333oh", ["31.75"]), ("222", ["4.31"])]),
        ("nanotimer-dnf.csv", [("333", ["15.42", "DNF(17.30)"])]),
        ("cstimer-multiblind.txt", [("333mbf", ["2/2 4:50", "9/10 55:10", "DNF(2/7 40:00)"])]),
        ("cstimer-timed-fewest-moves.txt", [("333fm", ["31", "28"])]),
        ("cstimer-time-list.txt", [("333", ["13.20", "11.90", "15.30+", "DNF(12.75)", "14.00"])]),
        ("date-time-sheet.tsv", [("333", ["48.20", "41.75"]), ("222", ["12.60"])]),
        ("numbered-times.csv", [("333", ["24.10", "22.85", "26.40"])]),
        ("block-keeper-feet.json", [("333", ["14.50"]), ("333ft", ["1:58.20"])]),
        ("twisty-zero-time.txt", [("222", ["5.23"])]),
        ("Solves_333mbld_Normal_2026-03-01_10-00.txt", [("333mbf", ["4/5 38:20", "2/2 6:05"])]),
        ("xl-dayfrac.csv", [("333", ["1:05.02", "12.34"])]),
        ("native-event.csv", [("333", ["12.34"]), ("333", ["12.35"])]),
    ],
)
def test_parse_file_reads_events_and_results(samples, name, expected):
    assert read_results((samples / name).read_bytes(), name) == expected


def test_parse_file_keeps_skipped_and_listed_phases(samples):
    ((*_, solves),) = read_sessions((samples / "cstimer-phases.txt").read_bytes())
    assert solves[0].phase_durations == [0, 7000, 2500, 2500]
    assert read_sessions((samples / "cubedesk-event-type.txt").read_bytes())[1][2][0].splits == (
        2100,
        9000,
    )


def test_import_file_reports_ignored_fields(history, samples):
    assert history.import_file(samples / "numbered-times.csv").ignored_fields == ["ao5"]
    assert history.import_file(samples / "cubeast.csv").ignored_fields == ["user"]
    text = '{"sessions":[],"solves":[{"time":9,"smart_turns":"[1]","match_id":null}]}'
    assert history.import_file("a", text.encode()).ignored_fields == ["smart_turns"]


def test_import_file_summarizes_derived_columns(history):
    text = "solve_id,date,total_time,scramble,oll_time,tps,gyro_data\n,2026-03-18,9000,R,900,5,x\n"
    report = history.import_file("a.csv", text.encode())
    assert report.ignored_fields == ["gyro_data"]
    assert "computed again from the moves" in report.warnings[0]
