"""The settings table."""

import json
from collections.abc import Mapping
from sqlite3 import Connection
from typing import Any


def get_settings(connection: Connection) -> dict[str, Any]:
    return {name: json.loads(value) for name, value in connection.execute("SELECT * FROM settings")}


def get_decimals(connection: Connection) -> int:
    return 3 if get_settings(connection).get("precision") == 3 else 2


def update_settings(connection: Connection, values: Mapping[str, Any]) -> None:
    rows = [(name, json.dumps(value)) for name, value in values.items()]
    connection.executemany("REPLACE INTO settings VALUES (?, ?)", rows)


def find_missing_settings(connection: Connection, values: Mapping[str, Any]) -> dict[str, Any]:
    stored = get_settings(connection)
    return {name: value for name, value in values.items() if name not in stored}


def add_missing_settings(connection: Connection, values: Mapping[str, Any]) -> None:
    update_settings(connection, find_missing_settings(connection, values))


def remove_unchanged_settings(connection: Connection, values: Mapping[str, Any]) -> None:
    """Restore the default of each setting that still has its value in `values`."""
    stored = get_settings(connection)
    names = [[name] for name, value in values.items() if stored.get(name) == value]
    connection.executemany("DELETE FROM settings WHERE name = ?", names)
