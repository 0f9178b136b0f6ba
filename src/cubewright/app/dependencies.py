"""What a route can take as a parameter, and the lifespan that closes it."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, FastAPI, Request
from fastapi.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect

from cubewright.app.jobs.films import FilmJobs, delete_stale_films
from cubewright.app.jobs.runner import JobRunner, PoolName
from cubewright.app.services import Services
from cubewright.timer import History


@asynccontextmanager
async def manage_lifespan(app: FastAPI) -> AsyncIterator[None]:
    await run_in_threadpool(delete_stale_films)
    try:
        yield
    finally:
        app.state.services.close()


@dataclass(frozen=True)
class RequestJobs:
    """Runs the jobs of one request, and cancels them if its client disconnects."""

    runner: JobRunner
    request: Request

    async def run[T](self, function: Callable[[], T], pool: PoolName = "interactive") -> T:
        """Return the job's result. The request's body must have been read."""
        return await self.cancel_on_disconnect(self.runner.run(function, pool))

    async def run_search[T](self, function: Callable[[], T]) -> T:
        return await self.cancel_on_disconnect(self.runner.run_search(function))

    async def cancel_on_disconnect[T](self, awaitable: Awaitable[T]) -> T:
        result = asyncio.ensure_future(awaitable)
        disconnect = asyncio.create_task(self._wait_for_disconnect())
        try:
            await asyncio.wait([result, disconnect], return_when=asyncio.FIRST_COMPLETED)
            if not result.done():
                raise ClientDisconnect
            return result.result()
        finally:
            result.cancel()
            disconnect.cancel()

    async def _wait_for_disconnect(self) -> None:
        while (await self.request.receive())["type"] != "http.disconnect":
            pass


# These are coroutines, because FastAPI would run a plain function on another thread.
async def get_services(request: Request) -> Services:
    services: Services = request.app.state.services
    return services


async def get_history(request: Request) -> History:
    services = await get_services(request)
    return services.history or await run_in_threadpool(services.open_history)


async def get_jobs(request: Request) -> RequestJobs:
    return RequestJobs((await get_services(request)).jobs, request)


async def get_films(request: Request) -> FilmJobs:
    return (await get_services(request)).films


HistoryDependency = Annotated[History, Depends(get_history)]
JobsDependency = Annotated[RequestJobs, Depends(get_jobs)]
FilmsDependency = Annotated[FilmJobs, Depends(get_films)]
