"""The history facade: the store, with statistics, import and export."""

import threading
from collections.abc import Collection, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from sqlite3 import Connection

import numpy as np

from cubewright.timer.errors import NotFoundError
from cubewright.timer.models import Session, Solve
from cubewright.timer.statistics import graphs, queries, records, summary, totals
from cubewright.timer.statistics.graphs import Histogram, Series
from cubewright.timer.statistics.queries import Average, SolvePage, SolveView
from cubewright.timer.statistics.records import Records
from cubewright.timer.statistics.session_results import SessionResults
from cubewright.timer.statistics.summary import CaseTimes, SessionStats, Summary
from cubewright.timer.statistics.totals import Totals
from cubewright.timer.storage import analyses
from cubewright.timer.storage.columns import load_columns, refresh_columns
from cubewright.timer.storage.connection import get_revision
from cubewright.timer.storage.sessions import SessionRow, find_session, get_session, list_sessions
from cubewright.timer.storage.settings import get_decimals
from cubewright.timer.storage.solves import locate_solves
from cubewright.timer.store import Store, pause_garbage_collection
from cubewright.timer.time_zones import find_zone
lazy from cubewright.timer import exporter, importer
lazy from cubewright.timer.exporter import ExportFormat
lazy from cubewright.timer.formats import MAX_BYTES
lazy from cubewright.timer.formats.parsed_session import DateOrder
lazy from cubewright.timer.import_report import ImportReport
lazy from cubewright.timer.importer import ConflictPolicy
lazy from cubewright.timer.statistics import stages
lazy from cubewright.timer.statistics.stages import SessionAnalysis


@dataclass(frozen=True)
class StoreSolveResponse:
    solve: SolveView | None  # None if it was deleted after an earlier delivery
    summary: Summary
    notices: list[str]


class History(Store):
    """The timer's history in `directory`, by default the user's own.

    Results have the precision of the settings, unless `milliseconds` is given.
    """

    def __init__(
        self, directory: Path | str | None = None, *, milliseconds: bool | None = None
    ) -> None:
        super().__init__(directory)
        self._decimals = None if milliseconds is None else 2 + milliseconds
        self._cache: dict[int, tuple[int, SessionResults]] = {}  # with the revision, by session key
        self._cache_lock = threading.Lock()

    def stats(self) -> list[SessionStats]:
        """Return the main statistics of each session."""
        return list(map(summary.build_stats, self.list_results()))

    def list_results(self) -> list[SessionResults]:
        """Return each session's results as arrays."""
        with self._lock_cache() as connection:
            return [self._get_results(connection, row) for row in list_sessions(connection)]

    def summary(self, session: Session | str) -> Summary:
        """Return the current and best averages, the mean, and the latest solves."""
        with self._read_results(session) as (connection, results):
            return summary.build_summary(connection, results)

    def page(
        self, session: Session | str, offset: int = 0, limit: int = 50, search: str = ""
    ) -> SolvePage:
        """Return solves, newest first. `search` finds text, `DNF`, `+2`, a time or `#120`."""
        with self._read_results(session) as (connection, results):
            return queries.build_page(connection, results, offset, limit, search)

    def average(self, session: Session | str, size: int = 5, end: int | None = None) -> Average:
        """Return the average that ends at solve number `end`, by default the last."""
        with self._read_results(session) as (connection, results):
            return queries.build_average(connection, results, size, end or results.session.count)

    def records(self, session: Session | str, *, whole_event: bool = False) -> Records:
        """Return the ten best and each personal best, of the session or of its `whole_event`."""
        with self._lock_cache() as connection:
            results = self._get_results(connection, find_session(connection, session))
            others = self._get_other_sessions(connection, results) if whole_event else []
            return records.build_records(connection, [results, *others])

    def series(
        self, session: Session | str, first: int = 1, last: int | None = None, points: int = 1500
    ) -> Series:
        with self._read_results(session) as (_, results):
            return graphs.build_series(results, first, last, points)

    def histogram(self, session: Session | str) -> Histogram:
        with self._read_results(session) as (_, results):
            return graphs.build_histogram(results)

    def cases(self, session: Session | str) -> list[CaseTimes]:
        """Return the times of each trained case, slowest first."""
        with self._read_results(session) as (connection, results):
            return summary.build_case_times(connection, results)

    def analyze(self, session: Session | str) -> SessionAnalysis:
        """Return stage and phase statistics. Each move record is analysed once, then cached."""
        return stages.analyze_session(self._database, session)

    def has_stage_times(self, session: Session | str) -> bool:
        """Return whether `analyze` has any solve to work on."""
        with self._database.read_transaction() as connection:
            return analyses.has_stage_times(connection, find_session(connection, session).key)

    def get_recording(self, id: str) -> tuple[str, str]:
        """Return the scramble and the timed moves of a 3x3 solve, as `analyze_solve` takes them."""
        with self._database.read_transaction() as connection:
            (session_key,) = locate_solves(connection, [id]).values()
            if stages.may_be_3x3(get_session(connection, session_key).event):
                for _, scramble, moves in analyses.get_recordings(connection, [id]):
                    return scramble, moves
        raise NotFoundError("no_move_record", "this solve has no move record of a 3x3")

    def totals(self, session: Session | str | None = None, zone: str | None = None) -> Totals:
        """Return solve counts and time spent, by the days of `zone` or by local days."""
        with self._lock_cache() as connection:
            rows = [find_session(connection, session)] if session else list_sessions(connection)
            columns = [self._get_results(connection, row).columns for row in rows]
        return totals.build_totals(columns, find_zone(zone))

    def store_solve(self, session_id: str, event: str, solve: Solve) -> StoreSolveResponse:
        """Deliver `solve`, and return the new statistics and the records that it set."""
        session_id = self.deliver_solve(session_id, event, solve)
        with self._lock_cache() as connection:
            results = self._get_results(connection, find_session(connection, session_id))
            view, notices = None, []
            with suppress(NotFoundError):
                results, view = self._find_solve(connection, solve.id)
                others = self._get_other_sessions(connection, results)
                notices = list(map(str, records.list_notices(results, view.number, others)))
            return StoreSolveResponse(view, summary.build_summary(connection, results), notices)

    def get_solve(self, id: str) -> SolveView:
        with self._lock_cache() as connection:
            return self._find_solve(connection, id)[1]

    def import_file(
        self,
        file: Path | str,
        data: bytes | None = None,
        *,
        preview: bool = False,
        sessions: Collection[int | str] | None = None,
        conflicts: ConflictPolicy = "keep",
        event: str | None = None,
        zone: str | None = None,
        dates: DateOrder | None = None,
        encoding: str | None = None,
    ) -> ImportReport:
        """Merge a timer's export into the history. With `data`, `file` is only its name.

        `sessions` selects by index or name; the default is all but those deleted here. `conflicts`
        applies to values that changed both here and in the file. `event`, `zone`, `dates` and
        `encoding` apply where the file does not specify them.
        """
        if data is None:
            with Path(file).open("rb") as stream:
                data = stream.read(MAX_BYTES + 1)
        with pause_garbage_collection():
            parsed = importer.parse_file(
                data, Path(file).name, event=event, zone=zone, dates=dates, encoding=encoding
            )
            report = importer.import_file(
                self._database, parsed, preview=preview, sessions=sessions, conflicts=conflicts
            )
            del parsed  # before the collector resumes
        self._start_backup_if_due()
        return report

    def export(
        self,
        format: ExportFormat = "cubewright",
        session: Session | str | None = None,
        zone: str | None = None,
    ) -> str:
        """Return the text of a file, to be saved as UTF-8. Only `cubewright` is lossless."""
        with self._database.read_transaction() as connection:
            return exporter.export_history(connection, format, session, find_zone(zone))

    def warm_up(self) -> None:
        """Compute every average now, so that no later solve waits for that."""
        for results in self.list_results():
            for size in results.kind.average_sizes:
                results.get_window_sums(size)

    @contextmanager
    def _lock_cache(self) -> Iterator[Connection]:
        """Start the transaction inside the lock, so that the cache's revision never decreases."""
        with self._cache_lock, self._database.read_transaction() as connection:
            yield connection

    @contextmanager
    def _read_results(self, session: Session | str) -> Iterator[tuple[Connection, SessionResults]]:
        """Release the lock before yielding, so that a slow query delays no solve."""
        with ExitStack() as stack:
            with self._cache_lock:
                connection = stack.enter_context(self._database.read_transaction())
                results = self._get_results(connection, find_session(connection, session))
            yield connection, results

    def _find_solve(self, connection: Connection, id: str) -> tuple[SessionResults, SolveView]:
        ((key, session_key),) = locate_solves(connection, [id]).items()
        results = self._get_results(connection, get_session(connection, session_key))
        indices = np.flatnonzero(results.columns.key == key).tolist()
        return results, queries.build_views(connection, results, indices)[0]

    def _get_other_sessions(
        self, connection: Connection, results: SessionResults
    ) -> list[SessionResults]:
        """Return the other sessions with the same event and kind of result."""
        others = (
            self._get_results(connection, row)
            for row in list_sessions(connection)
            if row.event == results.row.event and row.key != results.row.key
        )
        return [other for other in others if other.kind is results.kind]

    def _get_results(self, connection: Connection, row: SessionRow) -> SessionResults:
        revision, decimals = get_revision(connection), self._decimals or get_decimals(connection)
        cached_revision, results = self._cache.get(row.key, (0, None))
        if results is None or results.row.event != row.event:
            results = SessionResults(row, load_columns(connection, row), decimals)
        elif cached_revision != revision:
            columns = refresh_columns(connection, row, results.columns, cached_revision)
            if columns is not results.columns or (row, decimals) != (results.row, results.decimals):
                results = SessionResults(row, columns, decimals, results)
        self._cache[row.key] = revision, results
        return results
