"""The server's start and the Timer page, on a heavy user's history and on ten times as much."""

import json
import random
import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from playwright.sync_api import Browser, expect, sync_playwright

from benchmarks.measure import CUBEWRIGHT, Row, measure_seconds
from cubewright.scrambles import EVENTS
from tests.support.server import Server, launch_chromium

SOLVES = 20_000, 200_000
REPEATS = 9
T_PERMUTATION = "R U R' U' R' F R2 U' R' U' R U R' F'"

# Runs in the page: milliseconds from the next key press until the text of an element has changed.
_TIME_CHANGE = """(selector) => {
  const text = () => document.querySelector(selector).textContent;
  const before = text();
  window.changed = new Promise((done) => {
    new MutationObserver(() => text() !== before && done(performance.now() - lastPress))
      .observe(document.body, { subtree: true, childList: true, characterData: true });
  });
}"""
_STOPWATCHES = """
addEventListener("keydown", ({ timeStamp }) => { window.lastPress = timeStamp; }, true);
window.opened = new Promise((done) => new MutationObserver(() => {
  const parts = [".scramble", ".net g path", ".recent"];
  if (parts.every((part) => document.querySelector(part))) done(performance.now());
}).observe(document, { subtree: true, childList: true }));"""


def run_benchmarks() -> Iterator[Row]:
    with sync_playwright() as playwright:
        browser = launch_chromium(playwright)
        for count in SOLVES:
            with tempfile.TemporaryDirectory() as directory:
                server = Server(Path(directory))
                try:
                    _fill(server, count)
                    yield from _measure(browser, server, f"{count:,} solves")
                    if count == SOLVES[-1]:
                        yield from _events(server)
                finally:
                    server.kill()


def _fill(server: Server, count: int) -> None:
    times = random.Random(1)
    solves = [
        [
            [0, round(times.gauss(14_000, 1500))],
            "R U F2 D' L B " * 3,
            "",
            1_500_000_000 + 60 * index,
        ]
        for index in range(count)
    ]
    file = server.data_directory / "cstimer.json"
    file.write_text(json.dumps({"session1": solves, "properties": {}}))
    command = [*CUBEWRIGHT, "import", file]
    subprocess.run(command, env=server.get_environment(), check=True, capture_output=True)


def _measure(browser: Browser, server: Server, history: str) -> Iterator[Row]:
    def first_scramble() -> None:
        server.kill()
        server.start().http.get("/api/scramble").raise_for_status()

    first_scramble()  # builds the tables if need be
    yield Row(
        f"Start to first scramble, {history}",
        "HTTP",
        measure_seconds(first_scramble, 3),
        budget=2.5,
    )
    _wait_until_idle(server)
    server.http.patch("/api/settings", json={"hold_ms": 0})

    openings = []
    for _ in range(3):
        page = browser.new_context().new_page()
        page.add_init_script(_STOPWATCHES)
        page.goto(server.url)
        openings.append(page.evaluate("opened") / 1000)
        if len(openings) < 3:
            page.context.close()
    yield Row(f"Open the Timer page, {history}", "page", statistics.median(openings), budget=0.5)

    for work, selector in (
        ("Stop to stored solve and new averages", ".totals"),
        ("Stop to next scramble", ".scramble"),
    ):
        delays = []
        for _ in range(REPEATS):
            time.sleep(0.4)  # the timer ignores a key that bounces
            page.keyboard.press("Space")
            expect(page.get_by_role("timer")).to_have_attribute("data-status", "running")
            page.evaluate(_TIME_CHANGE, selector)
            time.sleep(0.2)
            page.keyboard.press("Space")
            delays.append(page.evaluate("changed") / 1000)
        yield Row(f"{work}, {history}", "page", statistics.median(delays), budget=0.05)
    page.context.close()

    yield Row(f"Server after timing, {history}", "HTTP", server.measure_megabytes(), "MB")
    # A last-layer case loads the Bloom filter.
    server.http.post("/api/solve", json={"cube": T_PERMUTATION}).raise_for_status()
    megabytes = server.measure_megabytes()
    yield Row(f"Server with every solver loaded, {history}", "HTTP", megabytes, "MB", budget=500)


def _events(server: Server) -> Iterator[Row]:
    """A stock is fetched ahead, so this is only felt on first choosing an event."""
    slowest = max(
        measure_seconds(lambda id=event.id: server.http.get(f"/api/scramble?event={id}"), 3)
        for event in EVENTS.values()
    )
    yield Row("A scramble of the slowest event", "HTTP", slowest, budget=0.1)


def _wait_until_idle(server: Server) -> None:
    while any(process.cpu_percent(0.5) > 5 for process in server.list_processes()):
        pass
