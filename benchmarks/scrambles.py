"""Scrambles, beside the npm packages `cstimer_module` and `cubing`."""

import tempfile
from collections import deque
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks.measure import Row, get_peer_output, measure_command, measure_seconds
from cubewright.scrambles import EVENTS, scramble, scramble_many
from tests.support.server import Server

# Each prints the seconds that one scramble takes, after a second's warming up.
_TIMING_SCRIPT = """
const each = async (make, limit) => {
  const start = performance.now();
  let made = 0;
  for (; performance.now() - start < limit; made++) String(await make());
  return (performance.now() - start) / 1000 / made;
};
const report = async (make) => {
  await each(make, 1000);
  console.log(await each(make, 2000));
  process.exit(0);
};
"""
_CSTIMER = 'const peer = require("cstimer_module"); report(() => peer.getScramble(%s));'
_CUBING = """
Promise.all([import("cubing/scramble"), import("cubing/search")]).then(([peer, search]) => {
  search.setSearchDebug({ logPerf: false, scramblePrefetchLevel: "none" });
  report(() => peer.randomScrambleForEvent("%s"));
});
"""
_CSTIMER_NAMES = {"333": '"333"', "222": '"222so"', "pyram": '"pyrso", 10', "skewb": '"skbso"'}
_BUDGET_SECONDS = 0.02


def run_benchmarks() -> Iterator[Row]:
    for event in _CSTIMER_NAMES:
        peer, peer_value = _measure_fastest_peer(event)
        label, aim = f"One {EVENTS[event].name} scramble", 8 if event == "333" else 2
        yield Row(
            label,
            "Python",
            _measure_per_scramble(event, 3000),
            peer=peer,
            peer_value=peer_value,
            target_ratio=aim,
        )
    others = EVENTS.keys() - _CSTIMER_NAMES.keys() - {"sq1", "fto"}  # see side_puzzles.py
    slowest = max(_measure_per_scramble(event, 100) for event in others)
    yield Row("One scramble of the slowest other event", "Python", slowest, budget=_BUDGET_SECONDS)
    one, two = (
        measure_seconds(partial(_consume_scrambles, "333", 10_000, jobs), 1) for jobs in (1, 2)
    )
    yield Row(
        "10,000 3x3 scrambles: two threads' time over one's", "Python", two / one, "x", 1 / 1.7
    )
    yield from _measure_commands()
    yield from _measure_http()


def _consume_scrambles(event: str, count: int, jobs: int) -> None:
    deque(map(str, scramble_many(event, count, seed=1, jobs=jobs)), 0)


def _measure_per_scramble(event: str, count: int) -> float:
    scramble(event)
    return measure_seconds(lambda: [str(scramble(event)) for _ in range(count)], 3) / count


def _measure_fastest_peer(event: str) -> tuple[str | None, float | None]:
    scripts = {"cstimer_module": _CSTIMER % _CSTIMER_NAMES[event], "cubing": _CUBING % event}
    output = {
        name: get_peer_output(["node", "-e", _TIMING_SCRIPT + code])
        for name, code in scripts.items()
    }
    times = [(name, float(text)) for name, text in output.items() if text]
    return min(times, key=lambda pair: pair[1], default=(None, None))


def _measure_commands() -> Iterator[Row]:
    for event in ("333", "222", "777"):
        yield Row(f"`scramble {event}`", "CLI", measure_command("scramble", event)[0], budget=1)
    _, small_peak = measure_command("scramble", "-n", "10000", repeats=1)
    elapsed, peak = measure_command("scramble", "-n", "100000", repeats=1)
    yield Row("`scramble -n 100000`", "CLI", elapsed)
    yield Row("`scramble -n 100000`: memory, against 10,000", "CLI", peak, "MB", 1.05 * small_peak)


def _measure_http() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as directory:
        server = Server(Path(directory)).start()

        def measure_request(path: str) -> float:
            return measure_seconds(lambda: server.http.get(path).raise_for_status(), 9)

        try:
            events = list(EVENTS)
            times = {event: measure_request(f"/api/scramble?event={event}") for event in events}
            yield Row("A 3x3 scramble with its net", "HTTP", times["333"], budget=_BUDGET_SECONDS)
            yield Row("A scramble of the slowest event", "HTTP", max(times.values()), budget=0.05)
            yield Row(
                "A stock of 50 scrambles",
                "HTTP",
                measure_request("/api/scrambles?count=50"),
                budget=0.2,
            )
        finally:
            server.kill()
