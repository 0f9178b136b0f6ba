"""Assembles the app from its routes, static files and middleware."""

from functools import cache
from pathlib import Path
from typing import Any
lazy from importlib.metadata import version

from fastapi import APIRouter, FastAPI, Request
from fastapi.openapi.utils import get_openapi
from fastapi.responses import HTMLResponse
from fastapi.staticfiles import StaticFiles

from cubewright.app.dependencies import manage_lifespan
from cubewright.app.error_handlers import ErrorResponse, add_error_handlers
from cubewright.app.jobs.runner import JobRunner
from cubewright.app.localization import LanguageMiddleware, localize_page
from cubewright.app.middleware import AccessControlMiddleware, BodyLimitMiddleware
from cubewright.app.routes import (
    algorithms,
    analysis,
    cases,
    colours,
    cube,
    diagrams,
    events,
    exports,
    fewest_moves,
    films,
    geometry,
    imports,
    lessons,
    progress,
    revision,
    scans,
    scrambles,
    search,
    sessions,
    settings,
    sheets,
    solve,
    solves,
    totals,
    typed,
    undo,
)
from cubewright.app.services import Services
from cubewright.i18n.languages import get_language

STATIC_DIRECTORY = Path(__file__).parent / "static"
PAGE_FILES = {"/": "index.html", "/history": "history.html", "/cube": "cube.html"}
ROUTERS = (
    analysis.router,
    algorithms.router,
    cases.router,
    colours.router,
    cube.router,
    diagrams.router,
    events.router,
    exports.router,
    fewest_moves.router,
    films.router,
    geometry.router,
    imports.router,
    lessons.router,
    progress.router,
    revision.router,
    scans.router,
    scrambles.router,
    search.router,
    sessions.router,
    settings.router,
    sheets.router,
    solve.router,
    solves.router,
    totals.router,
    typed.router,
    undo.router,
)
# The paths that accept a larger body than the default limit.
BODY_LIMITS = {imports.router.prefix: imports.MAX_BODY_BYTES, **scans.BODY_LIMITS}


def create_app(
    secret: str | None = None, *, lan: bool = False, services: Services | None = None
) -> FastAPI:
    """Create the app on the history in the data directory.

    With a `secret`, a client needs that or the owner's account; with `lan` too, other machines may
    connect and every client needs it. Without `services`, jobs run on threads of this process.
    """
    # FastAPI's two viewers load their scripts from another origin.
    app = FastAPI(docs_url=None, redoc_url=None, lifespan=manage_lifespan)
    app.openapi = _describe_api  # type: ignore[method-assign]
    app.state.services = services or Services(JobRunner(use_processes=False))
    # `include_router` would build each route's validators again, during its first request.
    app.router.routes += [*router.routes for router in ROUTERS]
    for path in PAGE_FILES:
        app.add_api_route(path, _get_page, include_in_schema=False)
    app.mount("/static", StaticFiles(directory=STATIC_DIRECTORY, check_dir=False))
    add_error_handlers(app)
    app.add_middleware(BodyLimitMiddleware, limits_by_path=BODY_LIMITS)
    app.add_middleware(AccessControlMiddleware, secret=secret, lan=lan)
    app.add_middleware(LanguageMiddleware)
    return app


@cache
def _describe_api() -> dict[str, Any]:
    api = APIRouter(responses={"4XX": {"model": ErrorResponse}, "5XX": {"model": ErrorResponse}})
    for router in ROUTERS:
        api.include_router(router)
    return get_openapi(title="Cubewright", version=version("cubewright"), routes=api.routes)


def _get_page(request: Request) -> HTMLResponse:
    html = (STATIC_DIRECTORY / PAGE_FILES[request.scope["route"].path]).read_text()
    return HTMLResponse(localize_page(html, get_language()))
