"""The open history file: creation, upgrade, a connection pool and transactions."""

import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from pathlib import Path
from sqlite3 import Connection

from cubewright.runtime.paths import remove_temporary_files
from cubewright.timer.errors import StorageError, UnusableHistoryError
from cubewright.timer.storage import backups
from cubewright.timer.storage.connection import (
    BACKUP_DIRECTORY,
    FILE_NAME,
    check_history,
    configure_durability,
    connect,
    connect_exclusively,
    create_file,
    get_version,
    get_wal_paths,
    lock_file,
    translate_errors,
)
from cubewright.timer.storage.schema import SCHEMA, VERSION
lazy from cubewright.timer.storage.migrations import migrate

_UPGRADE_TIMEOUT_SECONDS = 3


class Database:
    """Threads and processes may share the file: each transaction has its own connection.

    SQLite needs free space even to read a file in WAL mode. On a full or read-only disk, reads
    therefore use a snapshot in memory, and each write tries to open the file again.
    """

    def __init__(self, directory: Path) -> None:
        self.path = directory / FILE_NAME
        self._pool: list[Connection] = []
        self._snapshot: Connection | None = None
        self._snapshot_lock = threading.RLock()
        try:
            self._open_file()
        except OSError as error:
            if isinstance(error, UnusableHistoryError) or not self.path.exists():
                raise
            with translate_errors(self.path):
                self._snapshot = _load_snapshot(self.path)

    def close(self) -> None:
        while self._pool:
            self._pool.pop().close()
        if self._snapshot:
            self._snapshot.close()

    @contextmanager
    def connect(self) -> Iterator[Connection]:
        """Lend a connection to the file, outside any transaction."""
        with self._snapshot_lock:
            if self._snapshot:
                self._open_file()
                self._snapshot.close()
                self._snapshot = None
        with translate_errors(self.path):
            try:
                connection = self._pool.pop()
            except IndexError:
                self._check_identity()
                connection = connect(self.path)
                configure_durability(connection)
                connection.execute("PRAGMA foreign_keys = ON")
            try:
                yield connection
            finally:
                self._pool.append(connection)

    @contextmanager
    def read_transaction(self) -> Iterator[Connection]:
        """Yield a consistent view of the history."""
        with self._snapshot_lock:
            if self._snapshot:
                yield self._snapshot
                return
        with self.connect() as reader, reader:
            reader.execute("BEGIN")
            yield reader

    @contextmanager
    def write_transaction(self) -> Iterator[Connection]:
        """Yield an atomic transaction, which is on the disk when the block ends."""
        with self.connect() as writer, writer:
            self._check_identity()
            writer.execute("BEGIN IMMEDIATE")
            writer.execute("UPDATE revision SET number = number + 1")
            yield writer
        self._check_identity()

    def _open_file(self) -> None:
        with translate_errors(self.path):
            if not self.path.exists():
                _create_history(self.path)
            with closing(connect(self.path, "ro")) as connection:
                check_history(connection, self.path, thorough=False)
                version = get_version(connection)
            if version < VERSION:
                _upgrade_history(self.path)
        self._identity = _get_identity(self.path)

    def _check_identity(self) -> None:
        """SQLite would go on writing to a file that was unlinked while open."""
        if not self.path.exists() or _get_identity(self.path) != self._identity:
            raise StorageError(
                "history_removed",
                "the history at {path} was removed or replaced while in use, so nothing can be"
                " stored: export it now if you need it, then restart Cubewright",
                path=str(self.path),
            )


def _get_identity(path: Path) -> tuple[int, int]:
    status = path.stat()
    return status.st_dev, status.st_ino


def _create_history(path: Path) -> None:
    """Create the file atomically, so that an empty file is known to be damaged."""
    path.parent.mkdir(0o700, parents=True, exist_ok=True)
    with lock_file(path):
        if path.exists():
            return
        if backups.list_backup_paths(path.parent):
            raise UnusableHistoryError(
                "history_missing",
                "the history at {path} is missing, but {directory} has backups. Run `cubewright"
                " restore latest`, or move that directory away to start an empty history.",
                path=str(path),
                directory=str(path.parent / BACKUP_DIRECTORY),
            )
        remove_temporary_files(path.parent, path.stem)
        for wal_path in get_wal_paths(path):
            wal_path.unlink(missing_ok=True)
        with create_file(path, "WAL") as connection:
            connection.executescript(f"BEGIN; {SCHEMA}; COMMIT")


def _upgrade_history(path: Path) -> None:
    """Back up, then migrate. An older release must not have the file open."""
    with lock_file(path):
        with closing(connect(path, "ro")) as connection:
            if (version := get_version(connection)) == VERSION:
                return
        with connect_exclusively(path, _UPGRADE_TIMEOUT_SECONDS) as connection:
            if has_solves(connection):
                label = f"{datetime.now():%Y-%m-%d-%H%M%S}-format-{version}"
                backups.create_backup(connection, path, label)
            configure_durability(connection)
            migrate(connection)
        with suppress(OSError):  # some file systems have no modes
            path.chmod(0o600)


def _load_snapshot(path: Path) -> Connection:
    """Neither way of opening `path` creates the WAL index; the first ignores the log."""
    wal_path, _ = get_wal_paths(path)
    has_log = wal_path.exists() and wal_path.stat().st_size > 0
    snapshot = Connection(":memory:", isolation_level=None, check_same_thread=False)
    with closing(connect(path, "rw" if has_log else "ro&immutable=1")) as source:
        source.execute("PRAGMA locking_mode = EXCLUSIVE")
        check_history(source, path, thorough=False)
        source.backup(snapshot)
    migrate(snapshot)
    return snapshot


def has_solves(connection: Connection) -> bool:
    return connection.execute("SELECT 1 FROM solves").fetchone() is not None
