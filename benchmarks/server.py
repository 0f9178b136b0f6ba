"""How long the timer's requests take while the server starts or runs long jobs."""

import json
import os
import select
import time
import uuid
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from http.client import HTTPConnection
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from benchmarks.measure import Row, measure_seconds
from cubewright.runtime.paths import get_cache_directory
from tests.support.server import Server, wait_until

SUPERFLIP = "U R2 F B R B2 R U2 L B2 R U' D' R2 F R' L B2 U2 F2"  # slow for two-phase
SLOW_SOLVE_COUNT = 45
IMPORTED_SOLVE_COUNT = 200_000
LOAD_SECONDS = 4
STORE_BUDGET_SECONDS = 0.05
RESPONSE_BUDGET_SECONDS = 0.25


def run_benchmarks() -> Iterator[Row]:
    with _start_server() as server:
        probes = _build_probes(server)
        storing = {"Store a solve": probes["Store a solve"]}
        yield from _measure_probes(storing, "in the 2 s after a start", _start_countdown(2))
        for probe in probes.values():
            probe()
        yield from _measure_beside_solves(server, probes)
        film = server.http.post("/api/films", json={"alg": "(R U)500"}).json()
        yield from _measure_probes(probes, "beside a film", _start_countdown(LOAD_SECONDS))
        server.http.delete(f"/api/films/{film['id']}")
        yield from _measure_beside_import(server, storing)
        with ThreadPoolExecutor(1) as executor:
            export = executor.submit(server.http.get, "/api/export")
            yield from _measure_probes(storing, "beside their export", export.done, store_budget=1)
    yield from _measure_beside_table_build()


@contextmanager
def _start_server() -> Iterator[Server]:
    with TemporaryDirectory() as directory:
        server = Server(Path(directory)).start()
        try:
            yield server
        finally:
            server.process.terminate()
            server.process.wait()
            server.kill()


def _build_probes(server: Server, event: str = "333") -> dict[str, Callable[[], object]]:
    """The first solve names no existing session, so that it is the server's first request."""
    http, solve = server.http, {"session": "benchmark", "ms": 9_340}
    return {
        "Store a solve": lambda: http.put(f"/api/solves/{uuid.uuid7().hex}", json=solve),
        f"A {event} scramble": lambda: http.get("/api/scramble", params={"event": event}),
        "A lesson": lambda: http.post("/api/lesson", json={"cube": "R U F2 D' L B"}),
    }


def _start_countdown(duration_seconds: float) -> Callable[[], bool]:
    deadline = time.monotonic() + duration_seconds
    return lambda: time.monotonic() > deadline


def _measure_probes(
    probes: dict[str, Callable[[], object]],
    condition: str,
    is_finished: Callable[[], bool],
    store_budget: float = STORE_BUDGET_SECONDS,
) -> Iterator[Row]:
    def measure_slowest(probe: Callable[[], object]) -> float:
        durations = []
        while not (durations and is_finished()):
            durations.append(measure_seconds(lambda: probe().raise_for_status(), 1))
            time.sleep(0.1)
        return max(durations)

    with ThreadPoolExecutor(len(probes)) as executor:
        for name, slowest in zip(
            probes, executor.map(measure_slowest, probes.values()), strict=True
        ):
            budget = store_budget if name == "Store a solve" else RESPONSE_BUDGET_SECONDS
            yield Row(f"{name} {condition}, slowest", "HTTP", slowest, budget=budget)


def _measure_beside_solves(server: Server, probes: dict) -> Iterator[Row]:
    body = json.dumps({"cube": SUPERFLIP})
    connections = [HTTPConnection("127.0.0.1", server.port) for _ in range(SLOW_SOLVE_COUNT)]
    for connection in connections:
        connection.request("POST", "/api/solve", body, {"content-type": "application/json"})
    condition = f"beside {SLOW_SOLVE_COUNT} slow solves"
    yield from _measure_probes(probes, condition, _start_countdown(LOAD_SECONDS))
    answered, _, _ = select.select([connection.sock for connection in connections], [], [], 0)
    assert len(answered) < SLOW_SOLVE_COUNT, "the solves were not slow"
    for connection in connections:
        connection.close()  # cancels the job


def _measure_beside_import(server: Server, probes: dict) -> Iterator[Row]:
    solves = [
        [[0, 10_000 + index % 5000], "R U F2 D' L B " * 3, "", 1_500_000_000 + 60 * index]
        for index in range(IMPORTED_SOLVE_COUNT)
    ]
    content = json.dumps({"session1": solves, "properties": {}})
    with ThreadPoolExecutor(1) as executor:
        response = executor.submit(server.http.post, "/api/import", content=content)
        condition = f"beside an import of {IMPORTED_SOLVE_COUNT:,} solves"
        yield from _measure_probes(probes, condition, response.done, store_budget=1)
    report = response.result().json()
    assert report["added"] == IMPORTED_SOLVE_COUNT, report


def _measure_beside_table_build() -> Iterator[Row]:
    """The cache keeps the compiled kernels, and has no table."""
    with TemporaryDirectory() as cache_directory:
        Path(cache_directory, "kernels").symlink_to(get_cache_directory() / "kernels")
        with patch.dict(os.environ, CUBEWRIGHT_CACHE=cache_directory), _start_server() as server:
            get_tasks = lambda: server.http.get("/api/progress").json()  # noqa: E731
            wait_until(get_tasks)
            probes = _build_probes(server, "555")  # a 3x3 scramble needs the table
            first = measure_seconds(lambda: probes["A lesson"]().raise_for_status(), 1)
            yield Row("The first lesson beside a table build, in a new worker", "HTTP", first)
            assert get_tasks(), "the build ended before the measurement"
            yield from _measure_probes(probes, "beside a table build", lambda: not get_tasks())
