"""A session's numeric columns as arrays, refreshed by reading only the changed rows.

SQLite concatenates numbers, and NumPy parses them, far faster than rows cross into Python.
"""

import json
import re
from sqlite3 import Connection

import numpy as np

from cubewright.timer.results import Columns, Integers, get_result_kind
from cubewright.timer.storage.schema import LIVE
from cubewright.timer.storage.sessions import SessionRow

_COUNT_COLUMNS = "moves", "solved", "attempted"  # not read for timed events


def load_columns(connection: Connection, session: SessionRow) -> Columns:
    return _sort_columns(_select_columns(connection, session, "FROM solves WHERE"))


def refresh_columns(
    connection: Connection, session: SessionRow, columns: Columns, revision: int
) -> Columns:
    """Update `columns`, read at `revision`. Return the same object if nothing in it changed."""
    if connection.execute("SELECT last_purge FROM revision").fetchone()[0] > revision:
        return load_columns(connection, session)
    changed = f"FROM solves INDEXED BY solves_by_revision WHERE revision > {revision:d}"
    (changed_keys,) = connection.execute(f"SELECT group_concat(key) {changed}").fetchone()
    new_columns = _select_columns(connection, session, f"{changed} AND")
    if (is_stale := np.isin(columns.key, parse_integers(changed_keys))).any():
        columns = Columns(*(column[~is_stale] for column in columns))
    if not len(new_columns.key):
        return columns
    old, new = columns._asdict(), new_columns._asdict()
    arrays = {name: np.concatenate([old[name], new[name]]) for name in _list_names(session)}
    return _sort_columns(_create_columns(arrays))


def scan_texts(
    connection: Connection, session_key: int, phrase: str
) -> tuple[Integers, list[tuple[int, str, str | None]]]:
    """Return, from one scan, the keys of the solves whose scramble contains `phrase` in any case,
    and the key, comment and case of each solve that has a comment or a case.
    """
    keys, annotations = connection.execute(
        "SELECT group_concat(key) FILTER (WHERE scramble LIKE ? ESCAPE '\\'),"
        " json_group_array(json_array(key, comment, case_name))"
        " FILTER (WHERE comment != '' OR case_name IS NOT NULL)"
        f" FROM solves WHERE session = ? AND state = {LIVE}",
        ["%" + re.sub(r"[\\%_]", r"\\\g<0>", phrase) + "%", session_key],
    ).fetchone()
    return parse_integers(keys), json.loads(annotations)


def group_keys_by_case(connection: Connection, session_key: int) -> dict[str, Integers]:
    rows = connection.execute(
        "SELECT case_name, group_concat(key) FROM solves"
        f" WHERE session = ? AND state = {LIVE} AND case_name IS NOT NULL GROUP BY case_name",
        [session_key],
    )
    return {case: parse_integers(keys) for case, keys in rows}


def _select_columns(connection: Connection, session: SessionRow, from_where: str) -> Columns:
    names = _list_names(session)
    expressions = ", ".join(f"group_concat(ifnull({name}, 0))" for name in names)
    row = connection.execute(
        f"SELECT {expressions} {from_where} session = ? AND state = {LIVE}", [session.key]
    ).fetchone()
    return _create_columns(dict(zip(names, map(parse_integers, row), strict=True)))


def _list_names(session: SessionRow) -> list[str]:
    is_timed = get_result_kind(session.event) == "time"
    return [name for name in Columns._fields if not (is_timed and name in _COUNT_COLUMNS)]


def _create_columns(arrays: dict[str, Integers]) -> Columns:
    zeros = np.broadcast_to(np.int64(0), len(arrays["key"]))  # takes no memory
    return Columns(**dict.fromkeys(_COUNT_COLUMNS, zeros) | arrays)


def parse_integers(text: str | None) -> Integers:
    return np.fromstring(text or "", np.int64, sep=",")


def _sort_columns(columns: Columns) -> Columns:
    key, position = columns.key, columns.position
    is_ordered_tie = (position[:-1] == position[1:]) & (key[:-1] < key[1:])
    if ((position[:-1] < position[1:]) | is_ordered_tie).all():
        return columns
    order = np.lexsort((key, position))
    return Columns(*(column[order] for column in columns))
