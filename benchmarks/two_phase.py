"""The two-phase solver, alone and in bulk, beside min2phase.js and kociemba."""

import os
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from unittest.mock import patch

from benchmarks.measure import PEER_PYTHON, Row, get_peer_output, measure_command, measure_seconds
from cubewright import Cube, scramble_many, solve, solve_many

HARDEST = "F' U2 R D B' F2 L F' U' F2 U' R2 D' R2 B U' F2 L R U'"
MIN2PHASE = """
const solver = require("min2phase.js");
const states = require("fs").readFileSync(0, "utf8").split("\\n");
solver.initFull();
const search = new solver.Search();
for (let i = 0; i < 1000; i++) search.solution(solver.randomCube(), 21);
const start = performance.now();
for (const state of states) search.solution(state, 20);
console.log((performance.now() - start) / 1000 / states.length);
"""
KOCIEMBA = """
import sys, time, kociemba
states = sys.stdin.read().split()
kociemba.solve(states[0])
start = time.perf_counter()
for state in states:
    kociemba.solve(state)
print((time.perf_counter() - start) / len(states))
"""


def run_benchmarks() -> Iterator[Row]:
    states = [Cube().apply(alg).facelets for alg in scramble_many("333", 100_000, seed=2027)]
    min2phase = get_peer_output(["node", "-e", MIN2PHASE], "\n".join(states[:2000]))
    kociemba = get_peer_output([PEER_PYTHON, "-c", KOCIEMBA], "\n".join(states[:500]))
    yield from _measure_library(
        states, float(min2phase) if min2phase else None, float(kociemba) if kociemba else None
    )
    with tempfile.TemporaryDirectory() as directory:
        yield from _measure_file_input(
            Path(directory), states, float(kociemba) if kociemba else None
        )
        with patch.dict(os.environ, CUBEWRIGHT_CACHE=directory):
            cold_seconds, _ = measure_command("solve", states[0], repeats=1)
        yield Row("First `solve`: build tables and compile", "CLI", cold_seconds, budget=30)
    wall, memory = measure_command("solve", states[0], repeats=5)
    yield Row("`solve`", "CLI", wall, budget=1)
    yield Row("`solve`, peak memory", "CLI", memory, "MB", budget=350)
    yield Row(
        "`solve`, the hardest known position", "CLI", measure_command("solve", HARDEST)[0], budget=2
    )


def _measure_library(
    states: list[str], min2phase: float | None, kociemba: float | None
) -> Iterator[Row]:
    def measure_per_cube(count: int) -> float:
        return measure_seconds(lambda: list(solve_many(states[:count], 20, jobs=1)), 3) / count

    label = "A cube in 20 moves, one thread, mean of"
    yield Row(
        f"{label} 2,000",
        "Python",
        measure_per_cube(2000),
        peer="min2phase.js",
        peer_value=min2phase,
        target_ratio=25,
    )
    yield Row(f"{label} 20,000", "Python", measure_per_cube(20_000))
    hardest = Cube().apply(HARDEST)
    for seconds in 0.001, 0.01, 0.5:
        overshoot = measure_seconds(partial(solve, hardest, seconds=seconds)) - seconds
        name = f"Past `seconds={seconds}`, on the hardest known position"
        yield Row(name, "Python", overshoot, budget=0.002)
    call = (
        measure_seconds(lambda: [str(solve(Cube.from_facelets(state))) for state in states[:2000]])
        / 2000
    )
    yield Row(
        "One `solve()`, text to text",
        "Python",
        call,
        peer="kociemba",
        peer_value=kociemba,
        target_ratio=50,
    )


def _measure_file_input(
    directory: Path, states: list[str], kociemba: float | None
) -> Iterator[Row]:
    def measure_file(count: int, *options: str) -> tuple[float, float]:
        path = directory / "states.txt"
        with path.open("w") as file:
            file.writelines(f"{states[line % len(states)]}\n" for line in range(count))
        return measure_command("solve", "--file", path, *options, repeats=1)

    one, two = (measure_file(100_000, "--jobs", jobs)[0] / 100_000 for jobs in "12")
    label = "`solve --file`, a cube of 100,000"
    yield Row(label, "CLI", two, peer="kociemba", peer_value=kociemba, target_ratio=100)
    yield Row(
        f"{label}, two threads", "CLI", two, peer="one thread", peer_value=one, target_ratio=1.7
    )
    few, many = measure_file(10_000)[1], measure_file(1_000_000)[1]
    yield Row(
        "`solve --file`, memory for 1,000,000 lines over 10,000",
        "CLI",
        many / few,
        "x",
        budget=1.05,
    )
