"""The solves and move_records tables. Each function runs inside a transaction."""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, fields
from operator import attrgetter
from sqlite3 import Connection
from typing import Any

from cubewright.timer.errors import NotFoundError
from cubewright.timer.models import MoveRecord, Solve
from cubewright.timer.storage.connection import IN_LIST, get_revision
from cubewright.timer.storage.schema import LIVE

_FIELDS = tuple(field.name for field in fields(Solve) if field.name != "replay")
_COLUMNS = tuple("case_name" if name == "case" else name for name in _FIELDS)
MOVE_RECORD_COLUMNS = tuple(field.name for field in fields(MoveRecord))
_get_field_values = attrgetter(*_FIELDS)
_SELECT = (
    f"SELECT {', '.join(f'solves.{column}' for column in _COLUMNS)}, key,"
    " (SELECT json_object("
    + ", ".join(f"'{column}', record.{column}" for column in MOVE_RECORD_COLUMNS)
    + ") FROM move_records AS record WHERE solve = key AND NOT hide_record) FROM solves"
)


def encode_splits(splits: Iterable[int]) -> str:
    return " ".join(map(str, splits))


def _decode_solve(row: Sequence[Any]) -> Solve:
    ms, penalty_ms, dnf, scramble, comment, started_at, splits, *optional, id, _, record = row
    splits = tuple(map(int, splits.split())) if splits else ()
    optional += record and MoveRecord(**json.loads(record)), id
    return Solve(ms, penalty_ms, bool(dnf), scramble, comment, started_at, splits, *optional)


def append_solve(connection: Connection, session_key: int, solve: Solve) -> None:
    (last_position,) = connection.execute(
        f"SELECT max(position) FROM solves WHERE session = ? AND state = {LIVE}", [session_key]
    ).fetchone()
    position = max(last_position or 0, solve.started_at or 0)
    values = dict(zip(_COLUMNS, _get_field_values(solve), strict=True))
    values |= {"session": session_key, "assigned_session": session_key, "position": position}
    values |= {"splits": encode_splits(solve.splits), "revision": get_revision(connection)}
    key = _insert_row(connection, "solves", values)
    if solve.replay:
        insert_move_record(connection, key, solve.replay)


def insert_move_record(connection: Connection, solve_key: int, record: MoveRecord) -> None:
    _insert_row(connection, "move_records", {"solve": solve_key} | asdict(record))


def insert_hidden_move_record(connection: Connection, solve_key: int, record: MoveRecord) -> None:
    """Replace any record of an undone import. A logged edit of `hide_record` then shows it."""
    connection.execute("DELETE FROM move_records WHERE solve = ?", [solve_key])
    connection.execute("UPDATE solves SET hide_record = 1 WHERE key = ?", [solve_key])
    insert_move_record(connection, solve_key, record)


def _insert_row(connection: Connection, table: str, values: dict[str, Any]) -> int:
    query = f"INSERT INTO {table} ({', '.join(values)}) VALUES (:{', :'.join(values)})"
    return connection.execute(query, values).lastrowid or 0


def mark_edited(connection: Connection, key: int) -> None:
    connection.execute("UPDATE solves SET edited = 1 WHERE key = ?", [key])


def get_next_key(connection: Connection) -> int:
    return int(connection.execute("SELECT ifnull(max(key), 0) + 1 FROM solves").fetchone()[0])


def count_solves(connection: Connection, session_key: int) -> int:
    query = f"SELECT count(*) FROM solves WHERE session = ? AND state = {LIVE}"
    return int(connection.execute(query, [session_key]).fetchone()[0])


def iter_session_solves(connection: Connection, session_key: int) -> Iterator[Solve]:
    query = f"{_SELECT} WHERE session = ? AND state = {LIVE} ORDER BY position, key"
    return map(_decode_solve, connection.execute(query, [session_key]))


def get_solves(connection: Connection, keys: Sequence[int]) -> list[Solve]:
    """Return the solves in the order of `keys`."""
    rows = connection.execute(f"{_SELECT} WHERE key {IN_LIST}", [json.dumps(keys)])
    solves_by_key = {row[-2]: _decode_solve(row) for row in rows}
    return [solves_by_key[key] for key in keys]


def get_solve_id(connection: Connection, key: int) -> str:
    return str(connection.execute("SELECT id FROM solves WHERE key = ?", [key]).fetchone()[0])


def locate_solves(connection: Connection, ids: Iterable[str]) -> dict[int, int]:
    """Map each solve's key to its session's key. Raise unless all `ids` are live."""
    unique_ids = list(set(ids))
    query = (
        f"SELECT key, session FROM solves WHERE id {IN_LIST} AND +state = {LIVE}"
        " AND +session IN (SELECT key FROM live_sessions)"
    )
    session_keys = dict(connection.execute(query, [json.dumps(unique_ids)]))
    if not unique_ids or len(session_keys) < len(unique_ids):
        raise NotFoundError(
            "solve_not_found", "there is no such solve; it may have been deleted in another tab"
        )
    return session_keys


def find_session_id(connection: Connection, solve_id: str) -> str | None:
    """Return the id of the session that has the solve, in any state. Empty if it was purged."""
    row = connection.execute(
        "SELECT sessions.id FROM solves JOIN sessions ON sessions.key = session"
        " WHERE solves.id = :id UNION ALL SELECT '' FROM purged_solves WHERE id = :id",
        {"id": solve_id},
    ).fetchone()
    return row[0] if row else None


def purge_deleted(connection: Connection) -> tuple[int, int]:
    """Erase what is deleted, and the undo log. Return the counts of solves and sessions."""
    hidden = f"FROM solves WHERE state != {LIVE} OR session NOT IN (SELECT key FROM live_sessions)"
    connection.execute("DELETE FROM edits")
    connection.execute("DELETE FROM changes")
    connection.execute("DELETE FROM algorithms WHERE withdrawn")
    connection.execute(
        "DELETE FROM move_records WHERE solve IN (SELECT key FROM solves WHERE hide_record)"
    )
    connection.execute(f"INSERT OR IGNORE INTO purged_solves SELECT id {hidden}")
    solve_count = connection.execute(f"DELETE {hidden}").rowcount
    # A session that was merged into a live one stays, to redirect pending solves.
    session_keys = connection.execute(
        "WITH RECURSIVE retained (key) AS (SELECT key FROM live_sessions UNION"
        " SELECT sessions.key FROM sessions JOIN retained ON merged_into = retained.key)"
        " DELETE FROM sessions WHERE key NOT IN retained RETURNING key"
    ).fetchall()
    connection.execute("UPDATE revision SET last_purge = number")
    return solve_count, len(session_keys)


def compact_file(connection: Connection) -> None:
    """Remove erased content from the free pages and the log. Runs outside a transaction."""
    connection.executescript("VACUUM; PRAGMA wal_checkpoint(TRUNCATE)")
