"""The importer's SQL."""

import json
from collections.abc import Collection, Iterator, Sequence
from sqlite3 import Connection
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cubewright.timer.models import Solve, get_event_name
from cubewright.timer.storage.columns import parse_integers
from cubewright.timer.storage.connection import IN_LIST
from cubewright.timer.storage.schema import LIVE
from cubewright.timer.storage.solves import get_solves
from cubewright.timer.storage.staging import STAGED_SESSIONS

NUMERIC_FIELDS = "ms", "penalty_ms", "dnf", "started_at", "moves", "solved", "attempted"
_NUMERIC_COLUMNS = {name: f"ifnull({name}, 0)" for name in NUMERIC_FIELDS} | {
    "key": "key",
    "session": "session",
    "origin": "ifnull(source_session, assigned_session)",
    "position": "position",
    "is_timed": "source_session IS NULL",
    "is_deleted": "deleted",
    "is_edited": "edited",
    "split_count": "length(splits) - length(replace(splits, ' ', '')) + (splits != '')",
}
_MATCHABLE_SOLVES = (  # in key order
    f"FROM solves NOT INDEXED WHERE NOT withdrawn AND session NOT IN ({STAGED_SESSIONS})"
)


class StoredSession(NamedTuple):
    key: int
    id: str
    name: str
    event: str
    is_deleted: bool


class StoredSolve(NamedTuple):
    solve: Solve
    source_values: str | None
    is_edited: bool


def get_stored_sessions(connection: Connection) -> dict[int, StoredSession]:
    """Return all sessions by key, including deleted, merged and hidden ones."""
    rows = connection.execute("SELECT key, id, name, event, deleted AS is_deleted FROM sessions")
    return {session.key: session for session in map(StoredSession._make, rows)}


def list_unrecorded_solves(connection: Connection, keys: Sequence[int]) -> list[tuple[int, str]]:
    """Return the key and the scramble of each of these solves that has no move record."""
    return connection.execute(
        f"SELECT key, scramble FROM solves WHERE key {IN_LIST}"
        " AND (hide_record OR key NOT IN (SELECT solve FROM move_records))",
        [json.dumps(keys)],
    ).fetchall()


def list_format_1_imports(connection: Connection, session_keys: Collection[int]) -> list[int]:
    """Return the solves that format 1 imported into these sessions, and that were never moved.

    A session whose event the user has changed since is left out.
    """
    edited = "SELECT row_key FROM edits WHERE table_name = '{}' AND column_name = '{}'"
    rows = connection.execute(
        f"SELECT key FROM solves WHERE session {IN_LIST} AND state = {LIVE}"
        " AND source_session IS NULL AND session = assigned_session"
        " AND EXISTS (SELECT 1 FROM changes WHERE solves.key BETWEEN start_key AND stop_key - 1)"
        f" AND session NOT IN ({edited.format('sessions', 'event')})"
        f" AND key NOT IN ({edited.format('solves', 'assigned_session')} AND change IN"
        " (SELECT key FROM changes WHERE undone_at IS NULL))",
        [json.dumps(list(session_keys))],
    )
    return [key for (key,) in rows]


def find_empty_starter_session(connection: Connection) -> int | None:
    """Return the key of the session that a new history starts with, if it was never used."""
    row = connection.execute(
        "SELECT key FROM live_sessions WHERE key = 1 AND name = ? AND event = '333'"
        " AND NOT EXISTS (SELECT 1 FROM solves WHERE session = 1)",
        [get_event_name("333")],
    ).fetchone()
    return row[0] if row else None


def load_numeric_columns(connection: Connection) -> dict[str, NDArray[np.int64]]:
    """Return the columns of all solves but those of undone imports."""
    columns = ", ".join(f"group_concat({column})" for column in _NUMERIC_COLUMNS.values())
    row = connection.execute(f"SELECT {columns} {_MATCHABLE_SOLVES}").fetchone()
    return dict(zip(_NUMERIC_COLUMNS, map(parse_integers, row), strict=True))


def iter_texts(connection: Connection) -> Iterator[tuple[str, str]]:
    """Yield the scramble and comment of the solves of `load_numeric_columns`."""
    return connection.execute(f"SELECT scramble, comment {_MATCHABLE_SOLVES}")


def get_keys_by_id(connection: Connection, ids: Collection[str]) -> dict[str, int]:
    query = f"SELECT id, key FROM solves WHERE id {IN_LIST}"
    return dict(connection.execute(query, [json.dumps(list(ids))]))


def get_stored_solves(connection: Connection, keys: Sequence[int]) -> list[StoredSolve]:
    query = f"SELECT key, source_values, edited FROM solves WHERE key {IN_LIST}"
    rows = {
        key: (values, bool(edited))
        for key, values, edited in connection.execute(query, [json.dumps(keys)])
    }
    return [
        StoredSolve(solve, *rows[key])
        for key, solve in zip(keys, get_solves(connection, keys), strict=True)
    ]


def get_keys_changed_since(connection: Connection, revision: int, stop_key: int) -> set[int]:
    query = "SELECT key FROM solves INDEXED BY solves_by_revision WHERE revision > ? AND key < ?"
    return {key for (key,) in connection.execute(query, [revision, stop_key])}


def set_source_values(connection: Connection, values_by_key: dict[int, str]) -> None:
    connection.executemany(
        "UPDATE solves SET source_values = ?2 WHERE key = ?1", values_by_key.items()
    )
