"""The 4x4 beside TPR and `cstimer_module`, the 5x5 beside cube555, and larger cubes: CPU time."""

import os
import resource
import subprocess
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random
from statistics import mean
from tempfile import TemporaryDirectory

from benchmarks.measure import CUBEWRIGHT, PEERS, REFERENCE, Row, get_peer_output
from cubewright import Alg, Cube, Move, scramble, solve

_JAVA_DRIVER = Path(__file__).with_name("BigCubePeer.java")
_CSTIMER = """
const peer = require("cstimer_module");
for (let index = 0; index < 3; index++) peer.getScramble("444wca");
const start = process.cpuUsage();
for (let index = 0; index < 100; index++) peer.getScramble("444wca");
console.log(process.cpuUsage(start).user / 100e6);
"""


def run_benchmarks() -> Iterator[Row]:
    cubes = _read_cubes(4, 200)
    seconds, length = _measure_solves(cubes)
    peer_seconds, peer_length = _measure_java_peer(cubes)
    yield Row("A 4x4, mean of 200", "Python", seconds, "s", None, "TPR", peer_seconds, 10)
    yield Row("A 4x4, length", "Python", length, "moves", 44, "TPR", peer_length, 1)
    length = _measure_solves(cubes[:20], seconds=1)[1]
    yield Row("A 4x4 with `seconds=1`, mean length of 20", "Python", length, "moves", 42)

    start = time.process_time()
    for seed in range(200):
        scramble("444", seed=seed)
    seconds = (time.process_time() - start) / 200
    output = get_peer_output(["node", "-e", _CSTIMER])
    peer_seconds = float(output) if output else None
    yield Row("A 4x4 scramble", "Python", seconds, "s", None, "cstimer_module", peer_seconds, 10)

    cubes = _read_cubes(5, 20)
    seconds, length = _measure_solves(cubes)
    peer_seconds, peer_length = _measure_java_peer(cubes)
    peer = "cube555, reduction only"
    yield Row("A 5x5, mean of 20", "Python", seconds, "s", None, peer, peer_seconds)
    peer_length = peer_length and peer_length + 20
    yield Row("A 5x5, length", "Python", length, "moves", 71, "cube555, plus 20", peer_length, 1)

    for size, budget in (6, None), (7, 0.5), (33, 10):
        seconds, length = _measure_solves([_create_cube(size, seed) for seed in range(2)])
        yield Row(f"A {size}x{size}", "Python", seconds, budget=budget)
        yield Row(f"A {size}x{size}, length", "Python", length, "moves", 25 * size**2)
    yield from _measure_first_solve(4, 60, 400)
    yield from _measure_first_solve(5, 180, 600)


def _read_cubes(size: int, count: int) -> list[Cube]:
    lines = (REFERENCE / "solver" / f"states-{str(size) * 3}.txt").read_text().split()
    return [*map(Cube.from_facelets, lines[:count])]


def _create_cube(size: int, seed: int) -> Cube:
    rng = Random(seed)
    alg = Alg(
        Move(rng.choice("URFDLB"), rng.choice((1, 2, -1)), (1, rng.randint(1, size // 2)))
        for _ in range(60 * size)
    )
    return Cube.from_facelets(Cube(size).apply(alg).facelets)


def _measure_solves(cubes: Sequence[Cube], seconds: float | None = None) -> tuple[float, float]:
    """Return the mean CPU seconds and the mean length."""
    solve(cubes[0])  # loads the tables
    start = time.process_time()
    solutions = [solve(cube, seconds=seconds) for cube in cubes]
    elapsed = time.process_time() - start
    assert all(cube.apply(alg).is_solved for cube, alg in zip(cubes, solutions, strict=True))
    return elapsed / len(cubes), mean(map(len, solutions))


def _measure_java_peer(cubes: Sequence[Cube]) -> tuple[float | None, float | None]:
    class_path = os.pathsep.join(map(str, (PEERS / "big-cube", PEERS / "tpr" / "twophase.jar")))
    facelets = "\n".join(cube.facelets for cube in cubes)
    if output := get_peer_output(["java", "-cp", class_path, _JAVA_DRIVER], facelets):
        seconds, length = output.splitlines()[-1].split()
        return float(seconds), float(length)
    return None, None


def _measure_first_solve(size: int, max_seconds: float, max_megabytes: float) -> Iterator[Row]:
    """From an empty cache, so with the 3x3's tables and all compilation."""
    with TemporaryDirectory() as directory:
        start = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        command = [*CUBEWRIGHT, "solve", _read_cubes(size, 1)[0].facelets]
        environment = os.environ | {"CUBEWRIGHT_CACHE": directory}
        subprocess.run(command, env=environment, capture_output=True, check=True)
        seconds = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - start
        megabytes = sum(path.stat().st_size for path in Path(directory).glob(f"{size}x*")) / 1e6
    yield Row(f"First {size}x{size}: build and compile", "CLI", seconds, budget=max_seconds)
    yield Row(f"The {size}x{size}'s tables", "CLI", megabytes, "MB", max_megabytes)
