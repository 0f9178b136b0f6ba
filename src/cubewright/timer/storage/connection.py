"""Opening, checking and copying a history file, and translating SQLite's errors."""

import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from pathlib import Path
from typing import Literal
from urllib.parse import quote

lazy from filelock import FileLock

from cubewright.i18n import Message
from cubewright.runtime.paths import write_atomically
from cubewright.timer.errors import StorageError, UnusableHistoryError
from cubewright.timer.storage.schema import APPLICATION_ID, VERSION

FILE_NAME = "history.sqlite"
BACKUP_DIRECTORY = "backups"
IN_LIST = "IN (SELECT value FROM json_each(?))"  # takes a JSON list
_BUSY_TIMEOUT_SECONDS = 30
_CORRUPTION_CODES = sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB


def connect(
    path: Path, mode: str = "rw", timeout: float = _BUSY_TIMEOUT_SECONDS
) -> sqlite3.Connection:
    # `Path.as_uri` imports urllib.request, which takes 25 ms.
    uri = f"file:{quote(bytes(path.absolute()), safe='')}?mode={mode}"
    return sqlite3.connect(
        uri, uri=True, timeout=timeout, isolation_level=None, check_same_thread=False
    )


@contextmanager
def connect_exclusively(path: Path, timeout: float) -> Iterator[sqlite3.Connection]:
    """Yield the only connection to `path`, or raise if another process has it open."""
    with closing(connect(path, timeout=timeout)) as connection:
        try:
            connection.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; ROLLBACK")
        except sqlite3.OperationalError as error:
            if _get_code(error) != sqlite3.SQLITE_BUSY:
                raise
            raise UnusableHistoryError(
                "history_in_use",
                "the history at {path} is in use: stop Cubewright, then try again",
                path=str(path),
            ) from None
        yield connection


def configure_durability(connection: sqlite3.Connection) -> None:
    connection.executescript("PRAGMA synchronous = FULL; PRAGMA fullfsync = ON")


def lock_file(path: Path) -> AbstractContextManager[object]:
    """Return a lock between processes that is named after `path`."""
    return FileLock(path.with_suffix(".lock"))


@contextmanager
def create_file(path: Path, journal_mode: Literal["WAL", "DELETE"]) -> Iterator[sqlite3.Connection]:
    """Yield a connection to a new private file, which replaces `path` if the block succeeds."""
    with write_atomically(path) as temporary_path:
        temporary_path.touch(0o600)
        with closing(connect(temporary_path)) as connection:
            yield connection
            connection.execute(f"PRAGMA journal_mode = {journal_mode}")


def get_wal_paths(path: Path) -> list[Path]:
    """Return the paths of the write-ahead log and its index."""
    return [path.with_name(f"{path.name}-{suffix}") for suffix in ("wal", "shm")]


def get_version(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def check_history(connection: sqlite3.Connection, path: Path, *, thorough: bool) -> None:
    """Raise unless the file is a readable history. `thorough` also verifies the indexes."""
    try:
        (application_id,) = connection.execute("PRAGMA application_id").fetchone()
        version = get_version(connection)
        if application_id == APPLICATION_ID and version > VERSION:
            raise _build_unusable_error(
                Message(
                    "newer_history_format",
                    "{path} was written by a newer Cubewright (format {version}; this one reads"
                    " {supported}), so upgrade to open it.",
                    path=str(path),
                    version=version,
                    supported=VERSION,
                ),
                path,
            )
        check = f"PRAGMA {'integrity_check' if thorough else 'quick_check'}(1)"
        is_history = application_id == APPLICATION_ID and version > 0
        if is_history and connection.execute(check).fetchone() == ("ok",):
            return
    except UnicodeDecodeError:  # SQLite's message quoted the damaged bytes
        pass
    except sqlite3.Error as error:
        if _get_code(error) not in (*_CORRUPTION_CODES, sqlite3.SQLITE_ERROR):
            raise
    raise _build_corruption_error(path)


@contextmanager
def translate_errors(path: Path) -> Iterator[None]:
    """Raise SQLite's operational errors as `StorageError`."""
    try:
        yield
    except sqlite3.DatabaseError as error:
        if _get_code(error) in _CORRUPTION_CODES:
            raise _build_corruption_error(path) from error
        if not isinstance(error, sqlite3.OperationalError):
            raise
        causes = {
            sqlite3.SQLITE_FULL: Message("disk_full", "the disk is full"),
            sqlite3.SQLITE_BUSY: Message("history_locked", "another program keeps it locked"),
        }
        raise StorageError(
            "history_unavailable",
            "cannot use the history at {path}: {cause}",
            path=str(path),
            cause=causes.get(_get_code(error), str(error)),
        ) from error


def _get_code(error: sqlite3.Error) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def _build_corruption_error(path: Path) -> UnusableHistoryError:
    cause = Message(
        "corrupt_history", "{path} is damaged, or is not a Cubewright history.", path=str(path)
    )
    return _build_unusable_error(cause, path)


def _build_unusable_error(cause: Message, path: Path) -> UnusableHistoryError:
    if path.name != FILE_NAME:
        return UnusableHistoryError(cause)
    return UnusableHistoryError(
        "unusable_history",
        "{cause} It has not been modified. Daily backups are in {directory};"
        " `cubewright restore` lists and restores them.",
        cause=cause,
        directory=str(path.parent / BACKUP_DIRECTORY),
    )


def get_revision(connection: sqlite3.Connection) -> int:
    return int(connection.execute("SELECT number FROM revision").fetchone()[0])
