import subprocess
import sys
from itertools import islice
from typing import get_args

import distributed
import pytest
from click.testing import CliRunner

from cubewright.cli import main
from cubewright.cube import Alg, Cube
from cubewright.errors import CubewrightError
from cubewright.scrambles import EVENTS, find_event, scramble, scramble_many
from cubewright.scrambles.generator import CubeEvent


def run_command(*arguments):
    return CliRunner().invoke(main, ["scramble", *arguments])


@pytest.mark.parametrize("event", EVENTS)
def test_seed_repeats_run_for_any_jobs_and_count(event):
    expected = list(scramble_many(event, 20, seed=7, jobs=1))
    assert list(islice(scramble_many(event, seed=7, jobs=3), 20)) == expected
    assert scramble(event, seed=7) == expected[0]
    assert len(set(expected)) == 20
    assert not set(expected) & set(scramble_many(event, 20, seed=8))
    assert isinstance(expected[0], Alg if EVENTS[event].size else str)


def test_seed_gives_independent_scrambles_to_each_event_and_option():
    requests = [{"event": event} for event in EVENTS if EVENTS[event].size]
    requests += [{"moves": 12}, {"moves": 13}, {"quarter_turns": 30}, {"event": "oh", "moves": 12}]
    algs = [alg for request in requests for alg in scramble_many(count=3, seed=7, **request)]
    windows = [
        window for alg in algs for window in {alg.moves[i : i + 8] for i in range(len(alg) - 7)}
    ]
    assert len(set(windows)) == len(windows)
    # Equal states could be written with different moves.
    for events in (["333", "333oh", "333bf", "333fm", "333mbf"], ["333ll", "333oll"]):
        states = [Cube().apply(alg) for e in events for alg in scramble_many(e, 3, seed=7)]
        assert len(set(states)) == len(states)


@pytest.mark.parametrize("seed", [0, -1, 10**40, "", "Zürich", "\udcff"])
def test_seed_accepts_any_number_or_text(seed):
    assert scramble("555", seed=seed) == scramble("555", seed=str(seed))


def test_scrambles_differ_without_seed():
    assert len({scramble() for _ in range(20)}) == 20


def test_scramble_command_prints_same_output_on_cluster():
    with distributed.LocalCluster(
        n_workers=1,
        processes=False,
        protocol="tcp",
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
    ) as cluster:
        arguments = "pll", "--cases", "T,Y", "-n", "30", "--seed", "7"
        result = run_command(*arguments, "--scheduler", cluster.scheduler_address)
    assert (result.exit_code, result.stdout) == (0, run_command(*arguments).stdout)


@pytest.mark.parametrize(
    ("name", "id"),
    [
        ("333", "333"),
        ("3x3", "333"),
        ("3×3×3", "333"),
        (" OH ", "333oh"),
        ("333BF", "333bf"),
        ("Pyraminx", "pyram"),
        ("square 1", "sq1"),
        ("last layer", "333ll"),
        ("PLL", "333pll"),
        ("FMC", "333fm"),
        ("multi-blind", "333mbf"),
    ],
)
def test_find_event_accepts_common_names(name, id):
    assert find_event(name).id == id


def test_scramble_command_matches_library():
    output = run_command("-n", "5", "--seed", "7").stdout.splitlines()
    assert output == [str(alg) for alg in scramble_many("333", 5, seed=7)]


def test_scramble_help_lists_events_by_kind():
    text = run_command("-h").stdout.replace("\n" + " " * 17, " ")  # join continuation lines
    lines = dict(line.strip().split(":", 1) for line in text.splitlines() if ":" in line)
    for heading, kind in (
        ("Random state", (True, False)),
        ("Random moves", (False, False)),
        ("Training", (True, True)),
    ):
        ids = [id for id in EVENTS if (EVENTS[id].random_state, EVENTS[id].training) == kind]
        assert lines[heading].split() == ids


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("888", "'888' is not an event: the events are 333, 222"),
        ("-n -1", "must not be negative, got -1"),
        ("--moves 0", "from 1 to 10,000, got 0"),
        ("--quarter-turns 10001", "from 1 to 10,000, got 10001"),
        ("--moves 5 --quarter-turns 5", "not both"),
        ("skewb --moves 5", "not to skewb"),
        ("oll --moves 5", "not to 333oll"),
        ("--cases T", "not to 333"),
        ("oll --cases 58", "58"),
        ("oll --cases Ua", "Ua"),
        ("--cross 3", "only to the event 333cross"),
        ("cross --cross 9", "from 1 to 8, got 9"),
        ("--jobs 0", "jobs must be between 1"),
    ],
)
def test_scramble_command_names_cause_of_error(arguments, expected):
    result = run_command(*arguments.split())
    assert (result.exit_code, result.stdout) == (1, "")
    assert expected in result.stderr


@pytest.mark.parametrize("length", [2.5, 3.0, "3"])
def test_scramble_rejects_non_integer_length(length):
    with pytest.raises(CubewrightError, match="must be an integer"):
        scramble(moves=length)


def test_scramble_many_validates_before_iteration():
    with pytest.raises(CubewrightError, match="is not an event"):
        scramble_many("888")


def test_scramble_command_streams_and_exits_quietly_on_closed_pipe():
    command = [sys.executable, "-m", "cubewright", "scramble", "-n", str(10**12)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert len(Alg(process.stdout.readline().decode())) > 10
        process.stdout.close()
        assert b"Error" not in process.stderr.read()


def test_light_scramblers_and_parser_do_not_load_numba():
    code = (
        "import sys; from cubewright.scrambles import read_scramble, scramble;"
        " scramble('555bf'), scramble('minx'), scramble(moves=25), read_scramble('333oll', 'U');"
        " sys.exit('numba' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_cube_event_type_lists_every_cube_event():
    assert set(get_args(CubeEvent)) == {event.id for event in EVENTS.values() if event.size}
