"""The state that the routes share: the history, the job runner and the films."""

import threading

from cubewright.app.jobs.films import FilmJobs
from cubewright.app.jobs.runner import JobRunner
from cubewright.runtime.paths import get_data_directory
from cubewright.timer.history import History


class Services:
    """The state of one app. It also works without the lifespan, which a test client may skip."""

    def __init__(self, jobs: JobRunner) -> None:
        self.jobs = jobs
        self.films = FilmJobs(jobs)
        self.history: History | None = None
        self._data_directory = get_data_directory()
        self._lock = threading.Lock()

    def open_history(self) -> History:
        """Open the history and compute its averages, unless it is open."""
        with self._lock:
            if self.history is None:
                history = History(self._data_directory)
                history.warm_up()
                self.history = history
            return self.history

    def close(self) -> None:
        self.films.close()
        self.jobs.close()
        if self.history:
            self.history.close()
