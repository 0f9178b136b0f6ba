"""A worker runs one job at a time, and reports its items and progress through a pipe."""

import ctypes
import multiprocessing
import os
import pickle
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, CancelledError
from contextlib import suppress
from contextvars import ContextVar
from dataclasses import dataclass, field
from multiprocessing.process import BaseProcess
from typing import Any, NamedTuple, cast

from cubewright.i18n import Message
from cubewright.runtime.cancellation import cancel_when, raise_if_cancelled
from cubewright.runtime.progress import get_running_tasks

POLL_SECONDS = 0.1
KILL_TIMEOUT_SECONDS = 5  # between a job's cancellation and the killing of its process


class TaskProgress(NamedTuple):
    label: Message | str  # rendered by the route, in the language of its request
    fraction: float | None


def get_local_progress() -> list[TaskProgress]:
    """Return the progress of the tasks in this process."""
    return [
        TaskProgress(task.label, min(1, task.done / task.total) if task.total else None)
        for task in get_running_tasks()
    ]


class Worker:
    """The server's handle on a worker process or, without `use_process`, on a thread."""

    def __init__(self, *, use_process: bool, niceness: int) -> None:
        context = multiprocessing.get_context("spawn")  # forking a threaded server is unsafe
        self._connection, self._remote_connection = context.Pipe()
        self._cancelled = context.RawValue(ctypes.c_bool)
        shared = self._remote_connection, self._cancelled
        self._runner: BaseProcess | threading.Thread = (
            context.Process(target=_run_process, args=shared, daemon=True)
            if use_process
            else threading.Thread(target=_serve_jobs, args=[_Channel(*shared)], daemon=True)
        )
        self._niceness, self._is_closed = niceness, False
        self.progress: list[TaskProgress] = []

    @property
    def is_alive(self) -> bool:
        return not self._is_closed and self._runner.is_alive()

    def run[T](
        self,
        function: Callable[[], T],
        on_item: Callable[[Any], object],
        is_cancelled: Callable[[], bool],
    ) -> T:
        """Return the result of `function`. Raise `BrokenExecutor` if the process dies."""
        payload = pickle.dumps(function)
        self._cancelled.value = False
        try:
            if self._runner.ident is None:
                self._start()
            self._connection.send_bytes(payload)
            kind, value = self._relay_messages(on_item, is_cancelled)
        except EOFError, OSError:
            raise BrokenExecutor from None
        except BaseException:
            self.close()  # the next job would receive this one's messages
            raise
        finally:
            self.progress = []
        if kind == "error":
            raise value
        return cast(T, value)

    def close(self) -> None:
        """Kill the process. A thread stops at its job's next cancellation check."""
        self._is_closed = self._cancelled.value = True
        if isinstance(self._runner, BaseProcess) and self._runner.is_alive():
            self._runner.kill()
            self._runner.join()

    def _start(self) -> None:
        if sys.platform != "win32":  # inherited, so that Ctrl-C cannot interrupt a starting process
            signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        self._runner.start()
        if isinstance(self._runner, BaseProcess):
            self._remote_connection.close()  # so that the pipe ends when the process does
            if sys.platform != "win32" and (pid := self._runner.pid):
                # Set from here, so that it also covers the interpreter's startup.
                priority = os.getpriority(os.PRIO_PROCESS, 0) + self._niceness
                os.setpriority(os.PRIO_PROCESS, pid, priority)

    def _relay_messages(
        self, on_item: Callable[[Any], object], is_cancelled: Callable[[], bool]
    ) -> tuple[str, Any]:
        """Return the job's last message, which holds its result or its error."""
        kill_time = None
        while True:
            if is_cancelled():
                self._cancelled.value = True
                kill_time = kill_time or time.monotonic() + KILL_TIMEOUT_SECONDS
                if self._is_closed or time.monotonic() > kill_time:
                    raise CancelledError
            if self._connection.poll(POLL_SECONDS):
                match self._connection.recv():
                    case "item", item:
                        on_item(item)
                    case "progress", progress:
                        self.progress = progress
                    case kind, value:
                        return kind, value


# The rest runs in the worker.


@dataclass
class _Channel:
    connection: Any
    cancelled: ctypes.c_bool
    lock: threading.Lock = field(default_factory=threading.Lock)

    def send(self, kind: str, value: object) -> None:
        with self.lock:
            self.connection.send((kind, value))


_channel: ContextVar[_Channel] = ContextVar("channel")


def emit_item(item: object) -> None:
    """Send a partial result from inside a job. Block while the consumer is behind."""
    raise_if_cancelled()
    _channel.get().send("item", item)


def _serve_jobs(channel: _Channel) -> None:
    """Run jobs until the server closes the pipe."""
    _channel.set(channel)
    with suppress(EOFError, OSError), cancel_when(lambda: channel.cancelled.value):
        while True:
            _execute_job(channel, channel.connection.recv_bytes())


def _execute_job(channel: _Channel, payload: bytes) -> None:
    try:
        channel.send("result", pickle.loads(payload)())
    except Exception as error:
        error.add_note(traceback.format_exc())  # pickle drops the traceback
        channel.send("error", error)


def _run_process(connection: Any, cancelled: ctypes.c_bool) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the server handles Ctrl-C
    channel = _Channel(connection, cancelled)
    threading.Thread(target=_monitor_server, args=[channel], daemon=True).start()
    _serve_jobs(channel)


def _monitor_server(channel: _Channel) -> None:
    """Report progress while the server lives, and terminate this process when it dies."""
    server = multiprocessing.parent_process()
    assert server
    reported: list[TaskProgress] = []
    with suppress(OSError):
        while server.is_alive():
            if (progress := get_local_progress()) or reported:
                channel.send("progress", reported := progress)
            server.join(POLL_SECONDS)
    os.kill(os.getpid(), signal.SIGTERM)
