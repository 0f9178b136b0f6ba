"""Starting the app: bind a port, start the workers, print the links and serve."""

import asyncio
import gc
import logging
import os
import signal
import sys
import threading
import webbrowser
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

lazy import uvicorn
lazy from fastapi import FastAPI
lazy from rich.console import Console

from cubewright.app.jobs.preload import start_preloading
from cubewright.app.jobs.runner import JobRunner
from cubewright.app.lan import OWNER_KEY, list_lan_addresses, load_secret, render_qr_code
from cubewright.app.ports import LOOPBACK, RunningServer, bind_port, read_remembered_port
from cubewright.errors import CubewrightError
from cubewright.i18n import Message, join_list
lazy from cubewright.app.factory import STATIC_DIRECTORY, create_app
lazy from cubewright.app.middleware import PriorityMiddleware
lazy from cubewright.app.services import Services

type Echo = Callable[[object], object]

_SHUTDOWN_TIMEOUT_SECONDS = 1
# Storing a solve releases the GIL hundreds of times. Beside an export it waits this long for each.
_SWITCH_INTERVAL_SECONDS = 0.0001


def run_server(port: int | None, *, open_browser: bool, lan: bool, echo: Echo) -> None:
    """Serve until interrupted. If a server already runs on this history, only print its links."""
    remembered_port = read_remembered_port()
    binding = bind_port(port, lan)
    if isinstance(binding, RunningServer):
        if lan and not binding.lan:
            raise CubewrightError(
                "server_running_without_lan",
                "Cubewright is already running without --lan: stop it first",
            )
        link = _format_local_link(binding.port, binding.lan)
        echo(
            Message("server_already_running", "Cubewright is already running at {link}", link=link)
        )
        _print_secret_links(binding.port, binding.lan, echo)
        if open_browser:
            _open_browser(binding.port, binding.lan)
        return

    signal.signal(signal.SIGTERM, signal.default_int_handler)  # clean up as after Ctrl-C
    os.environ["PYTHONSAFEPATH"] = "1"  # workers must not import from the working directory
    with closing(JobRunner(use_processes=True)) as jobs:
        start_preloading(jobs)  # runs while this process imports FastAPI
        gc.disable()  # imports make many objects, and little garbage
        sys.setswitchinterval(_SWITCH_INTERVAL_SECONDS)
        services = Services(jobs)
        with ThreadPoolExecutor(1) as executor:
            opening = executor.submit(services.open_history)  # SQLite and NumPy release the GIL
            server = _create_uvicorn_server(create_app(load_secret(), lan=lan, services=services))
            opening.result()  # reports a damaged or newer history in the terminal
        if not (STATIC_DIRECTORY / "index.html").exists():
            raise CubewrightError(
                "page_not_built",
                "the page is not built: run `uv sync --reinstall-package cubewright`",
            )
        gc.freeze()  # a full collection of the imported modules would delay a request by 50 ms
        gc.enable()
        link = _format_local_link(binding.port, lan)
        echo(Message("server_running", "Cubewright is running at {link}", link=link))
        _print_secret_links(binding.port, lan, echo)
        if port is None and remembered_port not in (None, binding.port):
            echo(
                Message(
                    "fallback_port",
                    "Another program has the usual port, {port}. Solves that the browser holds for"
                    " that port are stored when Cubewright next starts there.",
                    port=remembered_port,
                )
            )
        echo(Message("server_stop_hint", "Press Ctrl-C to stop."))
        if open_browser:
            _open_browser(binding.port, lan)
        with suppress(KeyboardInterrupt):
            server.run([binding.listener])
    Console(stderr=True).show_cursor()  # a killed worker's progress bar has hidden it


def _create_uvicorn_server(app: FastAPI) -> uvicorn.Server:
    config = uvicorn.Config(
        PriorityMiddleware(app),  # not in `create_app`: its lock belongs to one event loop
        log_level="warning",
        proxy_headers=False,
        server_header=False,
        ws="none",
        timeout_keep_alive=120,  # longer than a solve, so that storing it needs no new connection
        timeout_graceful_shutdown=_SHUTDOWN_TIMEOUT_SECONDS,
    )
    logging.getLogger("uvicorn.error").addFilter(_is_not_shutdown_noise)
    config.load()
    return uvicorn.Server(config)


def _is_not_shutdown_noise(record: logging.LogRecord) -> bool:
    """Uvicorn logs each request that the shutdown timeout cancels as an error."""
    is_cancellation = record.exc_info and record.exc_info[0] is asyncio.CancelledError
    return not (is_cancellation or "graceful shutdown" in str(record.msg))


def _format_link(host: str, port: int, key: str | None) -> str:
    return f"http://{host}:{port}/" + (f"?key={key}" if key else "")


def _format_local_link(port: int, lan: bool) -> str:
    return _format_link(LOOPBACK, port, load_secret() if lan else None)


def _print_secret_links(port: int, lan: bool, echo: Echo) -> None:
    secret = load_secret()
    if not lan:
        link = _format_link(LOOPBACK, port, secret)
        echo(Message("secret_link", "From another account or a container, open {link}", link=link))
    elif links := [_format_link(host, port, secret) for host in list_lan_addresses()]:
        echo(
            Message(
                "lan_links",
                "On a phone on the same network, scan the code or open {links}",
                links=join_list(links, "or"),
            )
        )
        echo(render_qr_code(links[0]))
        echo(Message("lan_warning", "Whoever has this link can read and change your history."))
    else:
        echo(Message("no_network", "This machine is on no network, so no phone can reach it yet."))


def _open_browser(port: int, lan: bool) -> None:
    link = _format_link(LOOPBACK, port, OWNER_KEY if lan else None)
    threading.Thread(target=webbrowser.open, args=[link]).start()  # some browsers never return
