import asyncio
import itertools
import os
from concurrent.futures import CancelledError
from contextlib import aclosing, closing
from functools import partial

import psutil
import pytest
from starlette.requests import ClientDisconnect, Request

from cubewright import Alg, NotationError
from cubewright.app.dependencies import RequestJobs
from cubewright.app.jobs import preload, worker
from cubewright.app.jobs.runner import (
    MAX_JOBS_PER_POOL,
    JobError,
    JobRunner,
    PoolConfig,
    WorkerPool,
)
from tests.support.jobs import BUILDING, build_until_cancelled, get_pid_after, ignore_cancellation
from tests.support.server import wait_until


@pytest.fixture(scope="module")
def runner():
    with closing(JobRunner(use_processes=True)) as runner:
        yield runner


def run_job(runner, function, pool="search"):
    return runner.submit(function, pool).future.result(60)


def test_run_reuses_worker_process(runner):
    assert run_job(runner, os.getpid) == asyncio.run(runner.run(os.getpid, "search")) != os.getpid()


def test_run_search_moves_only_slow_job_to_search_pool(runner):
    assert asyncio.run(runner.run_search(os.getpid)) == run_job(runner, os.getpid, "interactive")
    assert asyncio.run(runner.run_search(partial(get_pid_after, 0.05))) == run_job(
        runner, os.getpid
    )


def test_run_raises_job_error_with_attributes(runner):
    with pytest.raises(NotationError) as raised:
        run_job(runner, partial(Alg, "R Q"))
    assert raised.value.span == (2, 3)


def test_run_survives_unpicklable_function(runner):
    pid = run_job(runner, os.getpid)
    with pytest.raises(Exception, match="pickle"):
        run_job(runner, lambda: None)
    assert run_job(runner, os.getpid) == pid


def test_cancel_stops_job_and_keeps_worker(runner):
    pid = run_job(runner, os.getpid)
    job = runner.submit(build_until_cancelled, "search")
    wait_until(lambda: runner.get_progress() == [BUILDING])
    job.cancel()
    with pytest.raises(CancelledError):
        job.future.result(60)
    assert (runner.get_progress(), run_job(runner, os.getpid)) == ([], pid)


def test_cancel_kills_unresponsive_worker(runner, monkeypatch):
    monkeypatch.setattr(worker, "KILL_TIMEOUT_SECONDS", 0.1)
    pid = run_job(runner, os.getpid)
    job = runner.submit(ignore_cancellation, "search")
    wait_until(runner.get_progress)
    job.cancel()
    wait_until(lambda: not psutil.pid_exists(pid))
    assert run_job(runner, os.getpid) != pid


def test_client_disconnect_cancels_job(runner):
    async def receive():
        await asyncio.to_thread(wait_until, runner.get_progress)
        return {"type": "http.disconnect"}

    request_jobs = RequestJobs(runner, Request({"type": "http"}, receive))
    with pytest.raises(ClientDisconnect):
        asyncio.run(request_jobs.run(build_until_cancelled, "search"))
    wait_until(lambda: not runner.get_progress())


def test_worker_that_dies_in_job_is_replaced(runner):
    with pytest.raises(JobError, match="ended unexpectedly"):
        run_job(runner, partial(os._exit, 1))
    assert run_job(runner, partial(abs, -1)) == 1


def test_worker_that_dies_while_idle_is_replaced(runner):
    pid = run_job(runner, os.getpid)
    psutil.Process(pid).kill()
    wait_until(lambda: not psutil.pid_exists(pid))
    assert run_job(runner, os.getpid) != pid


def test_full_queue_rejects_jobs_without_blocking_other_pools(runner):
    queued = [runner.submit(build_until_cancelled, "search") for _ in range(MAX_JOBS_PER_POOL)]
    with pytest.raises(JobError) as raised:
        runner.submit(os.getpid, "search")
    assert raised.value.code == "job_queue_full"
    assert run_job(runner, partial(abs, -1), "interactive") == 1
    for job in reversed(queued):
        job.cancel()
    assert run_job(runner, partial(abs, -1)) == 1


def test_interactive_job_does_not_wait_for_table_build(runner):
    build = runner.submit(build_until_cancelled, "interactive")
    assert run_job(runner, partial(abs, -1), "interactive") == 1
    assert not build.future.done()
    build.cancel()


def test_stream_yields_items_then_error(runner):
    items = []

    async def consume():
        async for item in runner.stream(partial(map, int, [*map(str, range(200)), "x"])):
            items.append(item)

    with pytest.raises(ValueError, match="invalid literal"):
        asyncio.run(consume())
    assert items == list(range(200))


def test_closing_stream_cancels_endless_job(runner):
    async def take_first():
        async with aclosing(runner.stream(itertools.count, "file")) as items:
            return await anext(items)

    assert asyncio.run(take_first()) == 0
    assert run_job(runner, partial(abs, -1), "file") == 1  # the pool has one worker


def test_close_idle_workers_ends_process():
    with closing(WorkerPool(PoolConfig(1, idle_seconds=0), use_processes=True)) as pool:
        pid = pool.submit(os.getpid, print).future.result(60)
        pool.close_idle_workers()
        wait_until(lambda: not psutil.pid_exists(pid))


def test_progress_route_lists_running_tasks(client):
    client.app.state.services.jobs.submit(build_until_cancelled)
    expected = {"label": "Building", "fraction": 0.25}
    wait_until(lambda: expected in client.get("/api/progress").json())


def test_preload_steps_succeed_in_worker(runner):
    """The server only logs a failed step."""
    assert {run_job(runner, step) for step in preload.iter_steps()} == {None}
