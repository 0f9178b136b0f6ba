"""Reading and writing sessions, solves and settings."""

import gc
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from sqlite3 import Connection
from typing import Any, Self

from cubewright.runtime.paths import get_data_directory
from cubewright.timer import changes
from cubewright.timer.algorithms import AlgorithmStore
from cubewright.timer.changes import Undo
from cubewright.timer.models import Session, Solve, generate_id, get_event_name
from cubewright.timer.storage import sessions, settings, solves, staging, undo_log
from cubewright.timer.storage.algorithms import has_algorithms
from cubewright.timer.storage.backups import DailyBackup
from cubewright.timer.storage.connection import get_revision
from cubewright.timer.storage.database import Database, has_solves
from cubewright.timer.storage.sessions import SessionRow, find_session


@dataclass(frozen=True)
class PurgeCounts:
    solves: int
    sessions: int


class Store:
    """A session is given as itself, by its id, or by its name. Threads may share one store."""

    def __init__(self, directory: Path | str | None = None) -> None:
        self.directory = Path(directory or get_data_directory())
        self._database = Database(self.directory)
        self.algorithms = AlgorithmStore(self._database, self._start_backup_if_due)
        self._backup = DailyBackup(self._database.path)
        self._start_backup_if_due()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"{type(self).__name__}({str(self.directory)!r})"

    def close(self) -> None:
        self._backup.wait()
        self._database.close()

    @property
    def revision(self) -> int:
        """A number that increases with every write, by any process."""
        with self._database.read_transaction() as connection:
            return get_revision(connection)

    def sessions(self) -> list[Session]:
        with self._database.read_transaction() as connection:
            return [_build_session(connection, row) for row in sessions.list_sessions(connection)]

    def solves(self, session: Session | str) -> list[Solve]:
        """Return the session's solves, oldest first."""
        with self._database.read_transaction() as connection, pause_garbage_collection():
            key = find_session(connection, session).key
            return list(solves.iter_session_solves(connection, key))

    def create_session(self, name: str, event: str = "333", id: str | None = None) -> Session:
        """Create a session. The call is idempotent if `id` is given."""
        with self._write_transaction() as connection:
            if id and sessions.has_session_id(connection, id):
                return _build_session(connection, find_session(connection, id))
            return sessions.insert_session(connection, name, event, id).to_session(0)

    def ensure_session(self) -> None:
        """Create a 3x3 session if the history has none."""
        with self._write_transaction() as connection:
            if not sessions.list_sessions(connection):
                sessions.insert_session(connection, get_event_name("333"), "333")

    def change_session(
        self, session: Session | str, *, name: str | None = None, event: str | None = None
    ) -> Session:
        return self.update_session(session, name=name, event=event)[0]

    def update_session(
        self, session: Session | str, *, name: str | None = None, event: str | None = None
    ) -> tuple[Session, Undo | None]:
        """As `change_session`, but also return the undo entry, if anything changed."""
        with self._write_transaction() as connection:
            row = find_session(connection, session)
            undo = changes.change_session(connection, row, name, event)
            return _build_session(connection, sessions.get_session(connection, row.key)), undo

    def name_phases(self, session: Session | str, names: Sequence[str]) -> Undo | None:
        """Name the session's manually timed phases. Return None if they had those `names`."""
        with self._write_transaction() as connection:
            return changes.name_phases(connection, find_session(connection, session), names)

    def delete_session(self, session: Session | str) -> Undo:
        with self._write_transaction() as connection:
            return changes.delete_session(connection, find_session(connection, session))

    def merge(self, session: Session | str, into: Session | str) -> Undo:
        """Merge two sessions of one event. Their solves interleave by date."""
        with self._write_transaction() as connection:
            source, target = find_session(connection, session), find_session(connection, into)
            return changes.merge_sessions(connection, source, target)

    def add(self, session: Session | str, solve: Solve) -> Solve:
        """Append `solve`, and return it with its new id."""
        solve = replace(solve, id=generate_id())
        with self._write_transaction() as connection:
            solves.append_solve(connection, find_session(connection, session).key, solve)
        return solve

    def deliver_solve(self, session_id: str, event: str, solve: Solve) -> str:
        """Store a solve that may arrive late or twice. Return the id of a live session.

        The solve follows a merged session, and goes to "Recovered" if its session is deleted.
        """
        with self._write_transaction() as connection:
            stored_in = solves.find_session_id(connection, solve.id)
            target = sessions.find_successor(connection, stored_in or session_id)
            live = sessions.list_sessions(connection)
            name = "Recovered"  # stored, so not translated
            if stored_in is None:
                candidates = [target, *(r for r in live if (r.name, r.event) == (name, event))]
            else:
                candidates = [target if target in live else None, *live]
            target = next(filter(None, candidates), None)
            target = target or sessions.insert_session(connection, name, event)
            if stored_in is None:
                solves.append_solve(connection, target.key, solve)
            return target.id

    def change_solve(
        self,
        id: str,
        *,
        penalty_ms: int | None = None,
        dnf: bool | None = None,
        comment: str | None = None,
        moves: int | None = None,
        solved: int | None = None,
        attempted: int | None = None,
    ) -> Solve:
        """Set the fields that are not None."""
        counts = {"moves": moves, "solved": solved, "attempted": attempted}
        values = {"penalty_ms": penalty_ms, "dnf": dnf, "comment": comment, **counts}
        return self.update_solve(id, values)[0]

    def update_solve(self, id: str, values: Mapping[str, Any]) -> tuple[Solve, Undo | None]:
        """As `change_solve`, but also return the undo entry, if anything changed."""
        values = {name: value for name, value in values.items() if value is not None}
        with self._write_transaction() as connection:
            return changes.change_solve(connection, id, values)

    def delete_solves(self, ids: Iterable[str]) -> Undo:
        with self._write_transaction() as connection:
            return changes.delete_solves(connection, ids)

    def move_solves(self, ids: Iterable[str], to: Session | str) -> Undo:
        with self._write_transaction() as connection:
            return changes.move_solves(connection, ids, find_session(connection, to))

    def list_changes(self, *, undone: bool = False, limit: int = 50) -> list[Undo]:
        """Return the changes that can be undone, or with `undone` redone, latest first."""
        with self._database.read_transaction() as connection:
            entries = undo_log.list_changes(connection, undone=undone, limit=limit)
            return list(map(changes.build_undo, entries))

    def undo(self, number: int | None = None) -> str:
        """Undo change `number`, or the latest that is not an import. Return a description."""
        return self.set_undone(number, True).text

    def redo(self, number: int | None = None) -> str:
        """Redo change `number`, or the one that was undone last. Return a description."""
        return self.set_undone(number, False).text

    def set_undone(self, number: int | None, undone: bool) -> Undo:
        """As `undo` or `redo`, but return the change's number too."""
        with self._write_transaction() as connection:
            return (changes.undo_change if undone else changes.redo_change)(connection, number)

    def purge(self) -> PurgeCounts:
        """Permanently erase deleted solves and sessions, undone imports and the undo log."""
        with staging.lock_staging(self._database), self._write_transaction() as connection:
            counts = PurgeCounts(*solves.purge_deleted(connection))
        with self._database.connect() as connection:
            solves.compact_file(connection)
        return counts

    def get_settings(self) -> dict[str, Any]:
        """Return the settings that were ever changed."""
        with self._database.read_transaction() as connection:
            return settings.get_settings(connection)

    def change_settings(self, values: Mapping[str, Any]) -> None:
        with self._write_transaction() as connection:
            settings.update_settings(connection, values)

    @contextmanager
    def _write_transaction(self) -> Iterator[Connection]:
        with self._database.write_transaction() as connection:
            yield connection
        self._start_backup_if_due()

    def _start_backup_if_due(self) -> None:
        with self._database.read_transaction() as connection:
            if has_solves(connection) or has_algorithms(connection):
                self._backup.start_if_due()


def _build_session(connection: Connection, row: SessionRow) -> Session:
    return row.to_session(solves.count_solves(connection, row.key))


@contextmanager
def pause_garbage_collection() -> Iterator[None]:
    """For a block that retains many objects without cycles, which the collector would rescan."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
