"""The optimal solver beside vcube, on one thread each."""

import os
import random
import tempfile
from collections.abc import Iterator
from unittest.mock import patch

from benchmarks.cube import generate_moves
from benchmarks.measure import PEERS, Row, get_peer_output, measure_command, measure_seconds
from cubewright import Alg, scramble_many, solve_optimally
from cubewright.solvers.cube3.optimal import tables

VCUBE_TABLE, VCUBE_NAME = "304", "vcube, 1,423 MB"  # its smallest table that is larger than ours
DOMINO_TURNS = ("U", "U2", "U'", "D", "D2", "D'", "R2", "F2", "L2", "B2")


def run_benchmarks() -> Iterator[Row]:
    rng = random.Random(2027)
    sixteen = [Alg(Alg(generate_moves(rng, 40)).simplify().moves[:16]) for _ in range(40)]
    states = _generate_states("333", 10)
    with (
        tempfile.TemporaryDirectory() as directory,
        patch.dict(os.environ, CUBEWRIGHT_CACHE=directory),
    ):
        cold_seconds, _ = measure_command("solve", "--optimal", str(states[0]), repeats=1)
    yield Row(
        "First `solve --optimal`: build all tables and solve", "CLI", cold_seconds, budget=300
    )
    tables.load_large_heuristic()
    solve_optimally(sixteen[0], jobs=1)
    kinds = {
        "40 scrambles of 16 moves": sixteen,
        "10 random states": states,
        "40 PLL states": _generate_states("333pll", 40),
        "40 ZBLL states": _generate_states("333zbll", 40),
        "40 last layers": _generate_states("333ll", 40),
        "40 domino states": [Alg(" ".join(rng.choices(DOMINO_TURNS, k=80))) for _ in range(40)],
    }
    for name, cubes in kinds.items():
        yield _compare_with_vcube(f"Shortest solution, one thread, mean of {name}", cubes)
    one, two = (_measure_solves(states, jobs)[0] for jobs in (1, 2))
    label = "Shortest solution, two threads, mean of 10 random states"
    yield Row(label, "Python", two, peer="one thread", peer_value=one, target_ratio=1.7)


def _measure_solves(cubes: list[Alg], jobs: int) -> tuple[float, list[int]]:
    lengths: list[int] = []
    wall = measure_seconds(
        lambda: lengths.extend(len(solve_optimally(c, jobs=jobs).solution) for c in cubes), 1
    )
    return wall / len(cubes), lengths


def _generate_states(event: str, count: int) -> list[Alg]:
    return [Alg(str(alg)) for alg in scramble_many(event, count, seed=2027)]


def _compare_with_vcube(label: str, cubes: list[Alg]) -> Row:
    ours, lengths = _measure_solves(cubes, 1)
    arguments = [PEERS / "vc-optimal", "--coord", VCUBE_TABLE, "--workers", "1", "--ordered"]
    output = get_peer_output(arguments, "".join(f"{cube}\n" for cube in cubes))
    fields = [line.split() for line in (output or "").splitlines()]
    if fields and [int(line[2]) for line in fields] != lengths:
        raise RuntimeError("the solvers disagree about the shortest lengths")
    peer_value = sum(float(line[1]) for line in fields) / len(cubes) or None
    return Row(label, "Python", ours, peer=VCUBE_NAME, peer_value=peer_value)
