"""Jobs run in worker processes, so that the process that stores solves never waits for them."""

import asyncio
import threading
import time
from collections.abc import AsyncIterator, Callable, Iterable
from concurrent.futures import BrokenExecutor, CancelledError, Future, ThreadPoolExecutor
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal

from cubewright.app.jobs.worker import (
    POLL_SECONDS,
    TaskProgress,
    Worker,
    emit_item,
    get_local_progress,
)
from cubewright.errors import CubewrightError
from cubewright.i18n import bind_language
from cubewright.runtime.cancellation import cancel_when
from cubewright.runtime.parallel import get_thread_count

type PoolName = Literal["interactive", "search", "film", "scan", "file"]

MAX_JOBS_PER_POOL = 64  # running and queued
_STREAM_BUFFER_SIZE = 64
_ATTEMPT_SECONDS = 0.02
_WORKER_STARTUP_SECONDS = 5


class JobError(CubewrightError):
    """The request was valid, but its job could not run. It may be repeated."""


@dataclass(frozen=True)
class PoolConfig:
    max_workers: int
    idle_seconds: float  # after which a worker exits and returns its memory
    niceness: int = 0
    min_workers: int = 0  # exempt from `idle_seconds`
    growth_seconds: float = 0  # how long every worker must be busy before another starts


_BACKGROUND_CORE_COUNT = max(1, get_thread_count() - 1)
POOLS: frozendict[PoolName, PoolConfig] = frozendict(
    {
        "interactive": PoolConfig(4, 60, niceness=5, min_workers=1, growth_seconds=1),
        "search": PoolConfig(min(4, _BACKGROUND_CORE_COUNT), 600, niceness=10, growth_seconds=1),
        "film": PoolConfig(2, idle_seconds=60, niceness=10),
        "scan": PoolConfig(1, idle_seconds=120),
        # Not niced, since an import holds the history's write lock.
        "file": PoolConfig(1, idle_seconds=5),
    }
)


@dataclass(frozen=True, eq=False)
class Job[T]:
    future: Future[T]
    cancelled: threading.Event

    def cancel(self) -> None:
        """Drop the job if it is queued, or stop it at its next `raise_if_cancelled`."""
        self.cancelled.set()
        self.future.cancel()


class WorkerPool:
    """A bounded queue of jobs, and workers that start on demand."""

    def __init__(self, config: PoolConfig, *, use_processes: bool) -> None:
        self._config, self._use_processes = config, use_processes
        self._dispatchers = ThreadPoolExecutor(config.max_workers, "dispatcher")
        self._condition = threading.Condition()
        self._jobs: set[Job[Any]] = set()
        self._idle: dict[Worker, float] = {}  # with the time at which each may exit
        self._busy: dict[Worker, float] = {}  # with the time after which its job counts as slow

    def submit[T](self, function: Callable[[], T], on_item: Callable[[Any], object]) -> Job[T]:
        with self._condition:
            self._jobs = {job for job in self._jobs if not job.future.done()}
            if len(self._jobs) >= MAX_JOBS_PER_POOL:
                raise JobError(
                    "job_queue_full",
                    "the server already has {maximum} jobs of this kind: try again later",
                    maximum=MAX_JOBS_PER_POOL,
                )
            cancelled = threading.Event()
            future = self._dispatchers.submit(self._dispatch, function, on_item, cancelled)
            self._jobs.add(job := Job(future, cancelled))
            return job

    def get_progress(self) -> list[TaskProgress]:
        with self._condition:
            return [*worker.progress for worker in self._busy]

    def close_idle_workers(self) -> None:
        with self._condition:
            self._idle = {worker: end for worker, end in self._idle.items() if worker.is_alive}
            spare = list(self._idle)[: max(0, len(self._idle) - self._config.min_workers)]
            expired = [worker for worker in spare if time.monotonic() > self._idle[worker]]
            for worker in expired:
                del self._idle[worker]
        for worker in expired:
            worker.close()

    def close(self) -> None:
        with self._condition:
            self._dispatchers.shutdown(wait=False, cancel_futures=True)
            for job in self._jobs:
                job.cancel()
            for worker in (*self._idle, *self._busy):
                worker.close()
        self._dispatchers.shutdown()
        self._idle.clear()  # closes the pipes, which ends worker threads

    def _dispatch[T](
        self,
        function: Callable[[], T],
        on_item: Callable[[Any], object],
        cancelled: threading.Event,
    ) -> T:
        worker = self._acquire_worker(cancelled)
        try:
            return worker.run(function, on_item, cancelled.is_set)
        except BrokenExecutor:
            worker.close()
            if cancelled.is_set():
                raise CancelledError from None
            raise JobError(
                "worker_died", "a worker process ended unexpectedly, possibly for lack of memory"
            ) from None
        finally:
            with self._condition:
                del self._busy[worker]
                if worker.is_alive:
                    self._idle[worker] = time.monotonic() + self._config.idle_seconds
                self._condition.notify()

    def _acquire_worker(self, cancelled: threading.Event) -> Worker:
        """Prefer a worker that has its tables loaded: start another only if all are slow."""
        growth_seconds = self._config.growth_seconds
        with self._condition:
            while not cancelled.is_set():
                now = time.monotonic()
                if self._idle:
                    worker, _ = self._idle.popitem()
                    if not worker.is_alive:
                        continue
                    self._busy[worker] = now + growth_seconds
                    return worker
                if all(busy.progress or now >= slow for busy, slow in self._busy.items()):
                    worker = Worker(use_process=self._use_processes, niceness=self._config.niceness)
                    self._busy[worker] = now + (growth_seconds and _WORKER_STARTUP_SECONDS)
                    return worker
                self._condition.wait(POLL_SECONDS)
        raise CancelledError


class JobRunner:
    """One pool for each kind of job, so that no kind queues behind another.

    A job is a picklable function without parameters, such as a `partial`. Without `use_processes`
    workers are threads, since a new process would import the embedding program's main module.
    """

    def __init__(self, *, use_processes: bool) -> None:
        self._pools = {
            name: WorkerPool(config, use_processes=use_processes) for name, config in POOLS.items()
        }
        self._closed = threading.Event()
        self._attempt_lock = threading.Lock()
        if use_processes:
            threading.Thread(target=self._close_idle_workers, daemon=True).start()

    def submit[T](
        self,
        function: Callable[[], T],
        pool: PoolName = "interactive",
        on_item: Callable[[Any], object] = lambda _item: None,
    ) -> Job[T]:
        """Queue a job. `on_item` receives, on another thread, what it passes to `emit_item`."""
        return self._pools[pool].submit(bind_language(function), on_item)

    async def run[T](self, function: Callable[[], T], pool: PoolName = "interactive") -> T:
        """Return the job's result. Cancelling the awaiting task cancels the job."""
        job = self.submit(function, pool)
        try:
            return await asyncio.wrap_future(job.future)
        finally:
            job.cancel()

    async def run_search[T](self, function: Callable[[], T]) -> T:
        """Run a job that is usually fast but may be slow, and can be repeated.

        One such job at a time gets a brief attempt in the interactive pool, whose tables are
        loaded. So the search pool starts a process only for slow or concurrent jobs.
        """
        with ExitStack() as stack:
            if self._attempt_lock.acquire(blocking=False):
                stack.callback(self._attempt_lock.release)
                with suppress(TimeoutError):
                    return await self.run(partial(_attempt_job, function))
            return await self.run(function, "search")

    async def stream[T](
        self, function: Callable[[], Iterable[T]], pool: PoolName = "search"
    ) -> AsyncIterator[T]:
        """Yield the items of a job's iterable. Closing this iterator cancels the job."""
        loop = asyncio.get_running_loop()
        items: asyncio.Queue[T] = asyncio.Queue()
        capacity, closed = threading.Semaphore(_STREAM_BUFFER_SIZE), threading.Event()

        def enqueue_item(item: T) -> None:
            while not (closed.is_set() or self._closed.is_set()):
                if capacity.acquire(timeout=POLL_SECONDS):
                    loop.call_soon_threadsafe(items.put_nowait, item)
                    return

        job = self.submit(partial(_emit_items, function), pool, enqueue_item)
        result = asyncio.wrap_future(job.future)
        result.add_done_callback(lambda _: items.shutdown())
        try:
            with suppress(asyncio.QueueShutDown):
                while True:
                    yield await items.get()
                    capacity.release()
            await result
        finally:
            closed.set()
            result.cancel()
            job.cancel()

    def get_progress(self) -> list[TaskProgress]:
        return get_local_progress() + [*pool.get_progress() for pool in self._pools.values()]

    def close(self) -> None:
        """Cancel every job and end every worker."""
        self._closed.set()
        for pool in self._pools.values():
            pool.close()

    def _close_idle_workers(self) -> None:
        while not self._closed.wait(1):
            for pool in self._pools.values():
                pool.close_idle_workers()


def _attempt_job[T](function: Callable[[], T]) -> T:
    # Not `cancel_after`: a solver would adapt its result to that deadline.
    deadline = time.monotonic() + _ATTEMPT_SECONDS
    try:
        with cancel_when(lambda: time.monotonic() > deadline):
            return function()
    except CancelledError:
        raise TimeoutError from None


def _emit_items(function: Callable[[], Iterable[object]]) -> None:
    for item in function():
        emit_item(item)
