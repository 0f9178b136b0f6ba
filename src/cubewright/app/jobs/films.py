"""Films that the app renders in the background, and their temporary files."""

import logging
import secrets
import shutil
import threading
import time
from concurrent.futures import CancelledError, Future
from contextlib import suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory, gettempdir
from typing import Literal

from cubewright.app.jobs.runner import POOLS, JobRunner
from cubewright.app.jobs.worker import emit_item
from cubewright.errors import CubewrightError
from cubewright.film import FilmStyle, Timeline, render_film
from cubewright.film.render import check_format
from cubewright.film.storyboard import Storyboard
from cubewright.i18n import bind_language
from cubewright.runtime.parallel import get_thread_count

type FilmState = Literal["running", "done", "failed"]

MAX_FRAMES = 18_000  # ten minutes at 30 frames per second
MAX_RUNNING = POOLS["film"].max_workers
MAX_RETAINED = 8
_DIRECTORY_PREFIX = "cubewright-film-"
_STALE_SECONDS = 24 * 3600


class FilmJob:
    def __init__(self, jobs: JobRunner, timeline: Timeline, style: FilmStyle, suffix: str) -> None:
        storyboard = Storyboard(timeline, style)
        storyboard.check_length(MAX_FRAMES)
        check_format(suffix, storyboard)
        self.id = secrets.token_hex(8)
        self.state: FilmState = "running"
        self.fraction = 0.0
        self.error: str | None = None
        self._directory = TemporaryDirectory(prefix=_DIRECTORY_PREFIX, ignore_cleanup_errors=True)
        self.path = Path(self._directory.name, f"cube{suffix}")
        render = partial(
            render_film,
            self.path,
            timeline,
            style=style,
            jobs=max(1, get_thread_count() - 1),  # a core stays free for the timer
            on_progress=emit_item,
        )
        self._job = jobs.submit(render, "film", partial(setattr, self, "fraction"))
        self._job.future.add_done_callback(bind_language(self._record_result))

    def discard(self) -> None:
        """Cancel the job, and delete the file once the worker has closed it."""
        self._job.cancel()
        self._job.future.add_done_callback(lambda _: self._directory.cleanup())

    def _record_result(self, future: Future[Timeline]) -> None:
        try:
            future.result()
            self.fraction, self.state = 1, "done"
        except Exception as error:
            if not isinstance(error, CubewrightError | OSError | CancelledError):
                logging.getLogger(__name__).exception("Rendering a film failed")
            self.error, self.state = str(error), "failed"


class FilmJobs:
    """The latest `MAX_RETAINED` films."""

    def __init__(self, jobs: JobRunner) -> None:
        self._jobs = jobs
        self._films: dict[str, FilmJob] = {}
        self._lock = threading.Lock()

    def start(self, timeline: Timeline, style: FilmStyle, suffix: str) -> FilmJob:
        with self._lock:
            finished = [film for film in self._films.values() if film.state != "running"]
            if len(self._films) - len(finished) >= MAX_RUNNING:
                raise CubewrightError(
                    "too_many_films",
                    "{maximum} films are already being rendered: wait for one to finish",
                    maximum=MAX_RUNNING,
                )
            film = FilmJob(self._jobs, timeline, style, suffix)
            self._films[film.id] = film
            if len(self._films) > MAX_RETAINED:
                self._films.pop(finished[0].id).discard()
            return film

    def find(self, film_id: str) -> FilmJob | None:
        return self._films.get(film_id)

    def discard(self, film_id: str) -> None:
        with self._lock:
            if film := self._films.pop(film_id, None):
                film.discard()

    def close(self) -> None:
        for film_id in list(self._films):
            self.discard(film_id)


def delete_stale_films() -> None:
    """Delete the films that a killed server left. Newer ones may be another server's."""
    for directory in Path(gettempdir()).glob(f"{_DIRECTORY_PREFIX}*"):
        with suppress(OSError):
            if time.time() - directory.stat().st_mtime > _STALE_SECONDS:
                shutil.rmtree(directory)
