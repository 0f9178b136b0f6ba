"""The undo log, which supports undo and redo in any order.

A change is a set of edits, each with the old and new value of one cell. The applied edits of a
cell form a chain in log order, and the cell holds the new value of the last. Undo unlinks an edit
from its chain and redo links it in again, so the history always equals the result of the applied
changes alone.
"""

import json
from collections.abc import Iterable, Mapping
from sqlite3 import Connection
from typing import Any, Literal, NamedTuple

from cubewright.timer.errors import UndoConflictError
from cubewright.timer.storage.connection import IN_LIST, get_revision
from cubewright.timer.storage.schema import LIVE
from cubewright.timer.storage.sessions import follow_merges
from cubewright.timer.storage.settings import add_missing_settings, remove_unchanged_settings

IMPORT_CODE = "imported"
_LOCATION_COLUMNS = "assigned_session", "merged_into"
_CELL = "table_name = ? AND column_name = ? AND row_key = ?"

type Row = tuple[str, int]  # a table and a key


class Edit(NamedTuple):
    table: Literal["solves", "sessions", "algorithms"]
    column: str
    key: int
    value: object


class Change(NamedTuple):
    key: int
    code: str
    params: dict[str, Any]
    inserted_keys: range


class Outcome(NamedTuple):
    skipped_count: int  # of the solves that a later change has overridden
    deleted_sessions: list[int]  # keys of deleted sessions that received solves


def apply_change(
    connection: Connection,
    code: str,
    params: Mapping[str, Any],
    edits: Iterable[Edit],
    inserted_keys: range = range(0),
) -> Change:
    """Apply `edits`, and log them with the keys of the solves that the caller inserted."""
    (key,) = connection.execute(
        "INSERT INTO changes (code, params, start_key, stop_key, undone_imports)"
        " SELECT :code, :params, :start, :stop, json_group_array(key) FROM changes"
        " WHERE :stop > :start AND stop_key > start_key AND undone_at IS NOT NULL RETURNING key",
        {"code": code, "params": json.dumps(params)}
        | {"start": inserted_keys.start, "stop": inserted_keys.stop},
    ).fetchone()
    edits = list(edits)
    connection.executemany(
        "INSERT OR IGNORE INTO edits (table_name, column_name, row_key, new_value, change,"
        " old_value) VALUES (?, ?, ?, ?, ?, ?)",
        [(*edit, key, _read_cell(connection, *edit[:3])) for edit in edits],
    )
    _write_cells(connection, edits)
    return Change(key, code, dict(params), inserted_keys)


def list_changes(connection: Connection, *, undone: bool, limit: int) -> list[Change]:
    """Return the latest applied changes, or the most recently undone ones."""
    return _select_changes(connection, undone, "", limit=limit)


def find_change(connection: Connection, key: int | None, *, undone: bool) -> Change | None:
    """Return change `key`, or else the latest. An import is undone only by its key."""
    condition = "AND (key = :key OR :key IS NULL AND (:undone OR code != :import_code))"
    changes = _select_changes(connection, undone, condition, key=key, import_code=IMPORT_CODE)
    return changes[0] if changes else None


def find_session_deletion(connection: Connection, session_key: int) -> Change | None:
    condition = (
        "AND key IN (SELECT change FROM edits WHERE table_name = 'sessions'"
        " AND row_key = :session AND column_name = 'deleted' AND new_value)"
    )
    changes = _select_changes(connection, False, condition, session=session_key)
    return changes[0] if changes else None


def find_repeated_import(connection: Connection, change: Change) -> Change | None:
    """Return an applied import that shares solves with `change` and never saw its rows."""
    condition = """AND (
        :key IN (SELECT value FROM json_each(undone_imports)) OR key IN
        (SELECT value FROM changes AS own, json_each(own.undone_imports) WHERE own.key = :key)
    ) AND EXISTS (
        SELECT ms, scramble FROM solves WHERE solves.key >= start_key AND solves.key < stop_key
        INTERSECT SELECT ms, scramble FROM solves WHERE solves.key >= :start AND solves.key < :stop
    )"""
    keys = change.inserted_keys
    changes = _select_changes(
        connection, False, condition, key=change.key, start=keys.start, stop=keys.stop
    )
    return changes[0] if changes else None


def list_merges(connection: Connection, change: Change) -> list[tuple[int, int]]:
    """Return the keys of each source and target session that `change` merges."""
    query = "SELECT row_key, new_value FROM edits WHERE change = ? AND column_name = 'merged_into'"
    return connection.execute(f"{query} AND new_value", [change.key]).fetchall()


def set_undone(connection: Connection, change: Change, undone: bool) -> Outcome:
    """Undo or redo `change`. Raise if that would have no visible effect."""
    rows: set[Row] = set()
    overridden_rows: set[Row] = set()
    writes = []
    for table, column, key, old_value, new_value, next_change in connection.execute(
        "SELECT table_name, column_name, row_key, old_value, new_value, ("
        " SELECT min(change) FROM edits AS later JOIN changes ON key = change"
        " WHERE (table_name, row_key, column_name) = (own.table_name, own.row_key, own.column_name)"
        " AND change > own.change AND undone_at IS NULL"
        ") FROM edits AS own WHERE change = ?",
        [change.key],
    ).fetchall():
        cell = table, column, key
        current_value = _read_cell(connection, *cell)
        value = old_value if undone else new_value
        rows.add((table, key))
        if next_change:
            old_value = _swap_old_value(connection, cell, next_change, value)
        elif not undone or current_value == new_value:  # a migrated log can disagree with the rows
            writes.append(Edit(*cell, value))
            old_value, current_value = current_value, value
        if current_value != value:
            overridden_rows.add((table, key))
        if not undone:
            _swap_old_value(connection, cell, change.key, old_value)

    rows -= overridden_rows
    was_visible = _is_any_visible(connection, rows)
    revision, keys = get_revision(connection), change.inserted_keys
    connection.execute(
        "UPDATE changes SET undone_at = ? WHERE key = ?", [revision if undone else None, change.key]
    )
    connection.execute(
        "UPDATE solves SET withdrawn = ?, revision = ? WHERE key >= ? AND key < ?",
        [undone, revision, keys.start, keys.stop],
    )
    _write_cells(connection, writes)
    settings = change.params.get("settings", {})  # those that an import added
    (remove_unchanged_settings if undone else add_missing_settings)(connection, settings)
    # Only a change of location, or of a solve's state, can put solves in a deleted session.
    relocates = keys or any(edit.column in ("deleted", *_LOCATION_COLUMNS) for edit in writes)
    deleted_sessions = _list_deleted_recipients(connection) if relocates else []
    if not (
        keys or settings or was_visible or deleted_sessions or _is_any_visible(connection, rows)
    ):
        raise UndoConflictError(
            "change_overridden", "a later change has altered or removed what it affects"
        )
    return Outcome(sum(table == "solves" for table, _ in overridden_rows), deleted_sessions)


def _select_changes(
    connection: Connection, undone: bool, condition: str, limit: int = 1, **parameters: object
) -> list[Change]:
    rows = connection.execute(
        "SELECT key, code, params, start_key, stop_key FROM changes"
        f" WHERE (undone_at IS NOT NULL) = :undone {condition}"
        " ORDER BY undone_at DESC, key DESC LIMIT :limit",
        parameters | {"undone": undone, "limit": limit},
    )
    return [
        Change(key, code, json.loads(params), range(*keys)) for key, code, params, *keys in rows
    ]


def _read_cell(connection: Connection, table: str, column: str, key: int) -> object:
    return connection.execute(f"SELECT {column} FROM {table} WHERE key = ?", [key]).fetchone()[0]


def _write_cells(connection: Connection, edits: list[Edit]) -> None:
    """A solve's revision tells readers to reload it."""
    revision = get_revision(connection)
    for table, column, key, value in edits:
        set_revision = f", revision = {revision}" if table == "solves" else ""
        query = f"UPDATE {table} SET {column} = ?{set_revision} WHERE key = ?"
        connection.execute(query, [value, key])
    if any(edit.column in _LOCATION_COLUMNS for edit in edits):
        follow_merges(connection)


def _swap_old_value(
    connection: Connection, cell: tuple[str, str, int], change_key: int, value: object
) -> object:
    """Set the old value of an edit, and return the one that it had."""
    where, parameters = f"WHERE {_CELL} AND change = ?", (*cell, change_key)
    (previous,) = connection.execute(f"SELECT old_value FROM edits {where}", parameters).fetchone()
    connection.execute(f"UPDATE edits SET old_value = ? {where}", (value, *parameters))
    return previous


def _is_any_visible(connection: Connection, rows: set[Row]) -> bool:
    keys = [[key for table, key in rows if table == name] for name in ("sessions", "solves")]
    match = connection.execute(
        f"SELECT 1 FROM live_sessions WHERE key {IN_LIST} UNION ALL"
        f" SELECT 1 FROM solves WHERE key {IN_LIST} AND +state = {LIVE}"
        " AND +session IN (SELECT key FROM live_sessions)",
        list(map(json.dumps, keys)),
    )
    return match.fetchone() is not None or any(table == "algorithms" for table, _ in rows)


def _list_deleted_recipients(connection: Connection) -> list[int]:
    """Return the deleted sessions that have a live solve which this transaction wrote."""
    rows = connection.execute(
        "SELECT DISTINCT session FROM solves INDEXED BY solves_by_revision WHERE revision = ?"
        f" AND state = {LIVE} AND session IN (SELECT key FROM sessions WHERE deleted)",
        [get_revision(connection)],
    )
    return [key for (key,) in rows]
