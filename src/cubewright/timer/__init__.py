"""The timer's history: results, statistics, storage, and other timers' formats."""

from cubewright.timer.errors import FormatError, NotFoundError, StorageError, UndoConflictError
from cubewright.timer.formatting import format_time
from cubewright.timer.models import MoveRecord, Session, Solve
from cubewright.timer.result_parser import read_typed
from cubewright.timer.results import format_result
lazy from cubewright.timer.history import History
lazy from cubewright.timer.storage.backups import list_backups, restore

__all__ = [
    "FormatError",
    "History",
    "MoveRecord",
    "NotFoundError",
    "Session",
    "Solve",
    "StorageError",
    "UndoConflictError",
    "format_result",
    "format_time",
    "list_backups",
    "read_typed",
    "restore",
]
