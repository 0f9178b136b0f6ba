"""The history at a heavy user's size, and at ten times that."""

import json
import os
import random
import tempfile
import time
from collections.abc import Iterator
from functools import partial
from itertools import count
from pathlib import Path
from unittest.mock import patch

from benchmarks.measure import Row, measure_command, measure_seconds
from cubewright.timer import History, Solve
from tests.support.server import Server

SIZES = 20_000, 200_000
_VIEWS = "summary", "solves", "solves?search=R2 U", "records", "series", "histogram"


def run_benchmarks() -> Iterator[Row]:
    import_budget = 1.5
    for size in SIZES:
        with tempfile.TemporaryDirectory() as scratch:
            file, directory = Path(scratch, "cstimer.txt"), Path(scratch, "data")
            file.write_text(_generate_export(size))
            size_label = f"{size:,} solves"
            with patch.dict(os.environ, CUBEWRIGHT_DATA=str(directory)):
                elapsed, _ = measure_command("import", file, repeats=1)
                yield Row(f"Import {size_label}", "CLI", elapsed, budget=import_budget)
                import_budget = 10 * elapsed
                yield Row(
                    f"Import {size_label} again",
                    "CLI",
                    measure_command("import", file, repeats=1)[0],
                )
                yield Row(f"Statistics of {size_label}", "CLI", measure_command("stats")[0])
                for format in "cubewright", "cstimer", "csv":
                    elapsed, _ = measure_command("export", "--format", format, repeats=1)
                    yield Row(f"Export {size_label} as {format}", "CLI", elapsed)
            yield from _measure_library(directory, size_label)
            yield from _measure_server(directory, file, size_label)


def _generate_export(size: int) -> str:
    generator = random.Random(size)
    moves = [face + turn for face in "URFDLB" for turn in ("", "'", "2")]
    solves = [
        [
            [
                generator.choices([0, 2000, -1], [96, 2, 2])[0],
                int(generator.lognormvariate(9.6, 0.15)),
            ],
            " ".join(generator.choices(moves, k=20)),
            "",
            1_500_000_000 + 1000 * number,
        ]
        for number in range(size)
    ]
    return json.dumps({"session1": solves})


def _measure_library(directory: Path, size_label: str) -> Iterator[Row]:
    def open_and_summarise() -> None:
        with History(directory) as history:
            history.summary("1")

    yield Row(
        f"Open {size_label} and find every best average",
        "Python",
        measure_seconds(open_and_summarise, 3),
    )
    with History(directory) as history:
        yield Row(f"Read {size_label}", "Python", measure_seconds(partial(history.solves, "1"), 1))
        yield Row(
            f"Add one to {size_label}",
            "Python",
            measure_seconds(partial(history.add, "1", Solve(15_000))),
        )


def _measure_server(directory: Path, file: Path, size_label: str) -> Iterator[Row]:
    server = Server(directory).start()
    try:
        session, ids = server.http.get("/api/sessions").json()[0]["id"], count()

        def store_solve() -> None:
            solve = {"session": session, "ms": 9000, "started_at": int(time.time() * 1000)}
            server.http.put(f"/api/solves/{next(ids)}", json=solve).raise_for_status()

        def get_path(path: str) -> None:
            server.http.get(path).raise_for_status()

        name = f"Store a solve after {size_label}, with averages and notices"
        yield Row(
            f"{name}, just after a start", "HTTP", measure_seconds(store_solve, 1), budget=0.05
        )
        get_path("/api/scramble")  # by now the solvers have loaded
        yield Row(name, "HTTP", measure_seconds(store_solve, 25), budget=0.05)
        for view in _VIEWS:
            elapsed = measure_seconds(partial(get_path, f"/api/sessions/{session}/{view}"))
            yield Row(f"GET {view} of {size_label}", "HTTP", elapsed, budget=0.5)
        yield Row(
            f"GET totals of {size_label}",
            "HTTP",
            measure_seconds(partial(get_path, "/api/totals")),
            budget=0.5,
        )
        preview = partial(server.http.post, "/api/import?preview=true", content=file.read_bytes())
        yield Row(
            f"Preview an import of {size_label}",
            "HTTP",
            measure_seconds(lambda: preview().raise_for_status(), 1),
        )
        get_path("/api/export")
        megabytes = server.measure_megabytes()
        yield Row(
            f"Server after that, and an export of {size_label}", "HTTP", megabytes, "MB", budget=500
        )
    finally:
        server.kill()
