"""An import's new solves, written in short transactions and then published in one.

They are staged in sessions that are deleted, so no query shows them, and whose ids have a prefix
that no valid id has. What a killed import staged is discarded by the next import or purge.
"""

import math
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import batched
from operator import attrgetter
from sqlite3 import Connection

from cubewright.timer.errors import StorageError
from cubewright.timer.models import Solve, generate_id
from cubewright.timer.storage.connection import get_revision, lock_file
from cubewright.timer.storage.database import Database
from cubewright.timer.storage.solves import (
    append_solve,
    encode_splits,
    get_next_key,
    insert_move_record,
)

type StagedSolve = tuple[Solve, int, str, int, str]  # with session key, id, position, source_values

BATCH_SIZE = 10_000  # holds the write lock for about 50 ms
_ID_PREFIX = "staged:"
STAGED_SESSIONS = f"SELECT key FROM sessions WHERE deleted AND id GLOB '{_ID_PREFIX}*'"
_INSERT = """INSERT INTO solves (
    revision, key, session, assigned_session, source_session, id, position, source_values,
    ms, penalty_ms, dnf, scramble, comment, splits, started_at, moves, solved, attempted, case_name
) VALUES ({revision:d}, ?1, ?2, ?2, ?2, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"""
_get_optional_values = attrgetter("started_at", "moves", "solved", "attempted", "case")
# SQLite stores NaN as NULL. sqlite3 binds None and bool through its slow adapter protocol.
_NULL = math.nan


@contextmanager
def lock_staging(database: Database) -> Iterator[None]:
    """Exclude other imports. The block starts with nothing staged, and leaves nothing staged."""
    with lock_file(database.path.with_name("import")):
        _discard_staged(database)
        try:
            yield
        finally:
            with suppress(StorageError):  # left for the next import or purge
                _discard_staged(database)


def stage_session(connection: Connection, key: int) -> None:
    """Hide a session that this transaction inserted."""
    connection.execute(
        "UPDATE sessions SET deleted = 1, id = ? || id WHERE key = ?", [_ID_PREFIX, key]
    )


def reserve_keys(connection: Connection, session_key: int, count: int) -> range:
    """Return keys that no other writer takes, because a staged placeholder has the next one."""
    start = get_next_key(connection)
    append_solve(connection, session_key, Solve(0, id=generate_id()))
    connection.execute("UPDATE solves SET key = key + ? WHERE key = ?", [count, start])
    return range(start, start + count)


def stage_solves(database: Database, keys: range, solves: Iterable[StagedSolve]) -> None:
    """Each batch is encoded without the write lock, which gives other writers their turn."""
    for batch in batched(zip(keys, solves, strict=True), BATCH_SIZE, strict=False):
        rows = list(_encode_rows(batch))
        records = [(key, record) for key, staged in batch if (record := staged[0].replay)]
        with database.write_transaction() as connection:
            connection.executemany(_INSERT.format(revision=get_revision(connection)), rows)
            for key, record in records:
                insert_move_record(connection, key, record)


def _encode_rows(batch: Iterable[tuple[int, StagedSolve]]) -> Iterator[tuple[object, ...]]:
    for key, (solve, session_key, solve_id, position, source_values) in batch:
        yield (
            key,
            session_key,
            solve_id,
            position,
            source_values,
            solve.ms,
            solve.penalty_ms,
            int(solve.dnf),
            solve.scramble,
            solve.comment,
            encode_splits(solve.splits) if solve.splits else "",
            *[_NULL if value is None else value for value in _get_optional_values(solve)],
        )


def publish_session(connection: Connection, key: int) -> None:
    connection.execute(
        "UPDATE sessions SET deleted = 0, id = substr(id, ?) WHERE key = ?",
        [len(_ID_PREFIX) + 1, key],
    )


def publish_solves(connection: Connection, keys: range, session_key: int) -> None:
    """Move staged solves to an existing session."""
    connection.execute(
        "UPDATE solves SET session = ?1, assigned_session = ?1, source_session = ?1, revision = ?2"
        " WHERE key >= ?3 AND key < ?4",
        [session_key, get_revision(connection), keys.start, keys.stop],
    )


def _discard_staged(database: Database) -> None:
    with database.read_transaction() as connection:
        if not connection.execute(STAGED_SESSIONS).fetchone():
            return
    with database.write_transaction() as connection:
        connection.execute(f"DELETE FROM solves WHERE session IN ({STAGED_SESSIONS})")
        connection.execute(f"DELETE FROM sessions WHERE key IN ({STAGED_SESSIONS})")
