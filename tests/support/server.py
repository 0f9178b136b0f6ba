"""Fixtures: the app in this process or in its own, and Chromium."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import httpx2
import psutil
import pytest

TIMEOUT_MS = 60_000  # a first request may wait for tables to be built

# A test of --lan must not open a port to the network.
_LOOPBACK_ONLY_SCRIPT = (
    "from cubewright import cli; from cubewright.app import ports;"
    " ports.ALL_INTERFACES = ports.LOOPBACK; cli.main()"
)
_OFFLINE_FLAGS = [
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


def wait_until(condition):
    deadline = time.monotonic() + 2 * TIMEOUT_MS / 1000
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


class Server:
    """`cubewright app` as a process of its own. After `kill`, `start` returns to the same port."""

    def __init__(self, data_directory, *options):
        self.data_directory, self.options = data_directory, options
        self.port, self.process = 0, None

    def start(self, **popen_options):
        program = ["-c", _LOOPBACK_ONLY_SCRIPT] if "--lan" in self.options else ["-m", "cubewright"]
        command = [sys.executable, *program, "app", "--no-browser", *self.options]
        self._stderr_file = tempfile.TemporaryFile("w+")  # noqa: SIM115 (closed by kill)
        self.process = subprocess.Popen(
            [*command, "--port", str(self.port)],
            env=self.get_environment(),
            stdout=subprocess.PIPE,
            stderr=self._stderr_file,
            text=True,
            **popen_options,
        )
        self.startup_output = ""
        for line in self.process.stdout:
            self.startup_output += line
            if "Ctrl-C" in line:
                break
        else:
            self.process = None
            raise RuntimeError(
                f"the server did not start: {self.startup_output}{self.read_stderr()}"
            )
        self.link, self.url, port = re.search(
            r"((http://.+?:(\d+))\S*)", self.startup_output
        ).groups()
        self.port = int(port)
        self.http = httpx2.Client(base_url=self.url, timeout=TIMEOUT_MS / 1000, trust_env=False)
        return self

    def get_environment(self):
        return os.environ | {"CUBEWRIGHT_DATA": str(self.data_directory)}

    def list_processes(self):
        process = psutil.Process(self.process.pid)
        return [process, *process.children()]

    def measure_megabytes(self):
        """Return the memory of the server and its workers. Linux counts a shared page once."""
        usages = (process.memory_full_info() for process in self.list_processes())
        return sum(getattr(usage, "pss", usage.rss) for usage in usages) / 1e6

    def read_stderr(self):
        self._stderr_file.seek(0)
        return self._stderr_file.read()

    def kill(self):
        """Kill the server with SIGKILL, and wait until its workers have closed stdout."""
        if self.process:
            self.process.kill()
            self.process.communicate()
            self.http.close()
            sys.stderr.write(self.read_stderr())
            self._stderr_file.close()
            self.process = None


def launch_chromium(playwright, flags=()):
    """Launch the Chromium on PATH, or else Playwright's own."""
    installed_path = shutil.which("chromium") or shutil.which("chromium-browser")
    path = installed_path or playwright.chromium.executable_path
    if not Path(path).exists():
        raise FileNotFoundError("no Chromium: install it, or run `playwright install chromium`")
    return playwright.chromium.launch(executable_path=path, args=[*_OFFLINE_FLAGS, *flags])


@pytest.fixture
def client(data_directory):
    """The app in this process, on an empty history."""
    from fastapi.testclient import TestClient

    from cubewright.app.factory import create_app

    with TestClient(create_app(), base_url="http://127.0.0.1") as client:
        yield client


@pytest.fixture
def start_server(data_directory):
    """Starts servers on the test's history, with any options, and ends them afterwards."""
    started = []

    def start(*options):
        started.append(Server(data_directory, *options))
        return started[-1].start()

    yield start
    for server in started:
        server.kill()


@pytest.fixture
def server(start_server):
    """A server for this test alone, on an empty history."""
    return start_server()


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory):
    """One server for all the tests that do not depend on its history."""
    server = Server(tmp_path_factory.mktemp("shared-data")).start()
    yield server
    server.kill()


@pytest.fixture(scope="module")
def chromium_flags():
    """A test module can override this."""
    return []


@pytest.fixture(scope="module")
def browser(chromium_flags):
    # Playwright keeps an event loop running in this thread, so it ends with each module.
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=TIMEOUT_MS / 2)
    with sync_playwright() as playwright:
        try:
            browser = launch_chromium(playwright, chromium_flags)
        except FileNotFoundError as error:
            pytest.skip(str(error))
        yield browser
        browser.close()


@pytest.fixture
def open_page(browser):
    """`open_page(server, "/cube", **context)` opens a page in a fresh browser profile.

    The test fails on an uncaught exception, a console error, a request to another origin, or
    status 500. Chromium also logs every failed request; those are the page's to handle.
    """
    contexts, problems = [], []

    def record_console_error(message):
        if message.type == "error" and not message.text.startswith("Failed to load resource"):
            problems.append(message.text)

    def open_page(server, path="/", **options):
        def record_cross_origin_request(request):
            if not request.url.startswith((server.url, "blob:", "data:")):
                problems.append(f"another origin: {request.url}")

        context = browser.new_context(base_url=server.url, **options)
        contexts.append(context)
        context.set_default_timeout(TIMEOUT_MS)
        context.on("console", record_console_error)
        context.on("weberror", lambda error: problems.append(error.error.stack or str(error.error)))
        context.on("request", record_cross_origin_request)
        context.on(
            "response",
            lambda response: response.status == 500 and problems.append(f"500: {response.url}"),
        )
        page = context.new_page()
        page.goto(path)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not problems
