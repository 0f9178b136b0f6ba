"""A disk cache of lookup tables: built once a machine, and checksummed at every load.

A file holds a JSON line of `[name, dtype, shape]` entries, the arrays' bytes, and a CRC-32.
"""

import json
import os
import threading
import zlib
from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager, ExitStack, suppress
from io import BufferedReader
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
lazy from filelock import FileLock, Timeout

from cubewright.i18n import Message
from cubewright.runtime.cancellation import suspend_deadline
from cubewright.runtime.paths import (
    get_cache_directory,
    tolerate_unwritable_cache,
    write_atomically,
)
from cubewright.runtime.progress import Task, track_task

type Arrays = dict[str, NDArray[Any]]

_CACHE_LINE_BYTES = 64
_MAX_HEADER_BYTES = 100_000
_LOCK_POLL_SECONDS = 1
_loaded_tables: dict[str, Arrays] = {}
_load_locks: dict[str, threading.Lock] = {}


def load_tables(name: str, build: Callable[[], Arrays]) -> Arrays:
    """Return the cached result of `build`. Change `name` whenever the contents change.

    A deadline does not interrupt `build`: otherwise short runs would never get their tables.
    """
    if name not in _loaded_tables:
        with _load_locks.setdefault(name, threading.Lock()), suspend_deadline():
            if name not in _loaded_tables:
                path = get_table_path(name)
                _loaded_tables[name] = _read_tables(path) or _build_under_lock(path, build)
    return _loaded_tables[name]


def is_loaded(name: str) -> bool:
    return name in _loaded_tables


def get_table_path(name: str) -> Path:
    return get_cache_directory() / f"{name}.tables"


def allocate_aligned(shape: tuple[int, ...], dtype: Any) -> NDArray[Any]:
    """Return zeros aligned to a cache line, in NumPy's own memory, which gets huge pages."""
    byte_count = int(np.prod(shape)) * np.dtype(dtype).itemsize
    memory = np.zeros(byte_count + _CACHE_LINE_BYTES, np.uint8)
    return np.ndarray(shape, dtype, memory, -memory.ctypes.data % _CACHE_LINE_BYTES)


def track_table_build(name: str, total: float) -> AbstractContextManager[Task]:
    label = Message("building_phase_tables", "Building the tables for {name}", name=name)
    return track_task(label, total, announce=True)


def check_depth_distribution(name: str, counts: Iterable[int], expected: Sequence[int]) -> None:
    """Fail a build, before it is cached, unless it has the `expected` state count at each depth."""
    if (actual := list(map(int, counts))) != list(expected):
        raise RuntimeError(f"table {name} has depth distribution {actual}, expected {expected}")


def _build_under_lock(path: Path, build: Callable[[], Arrays]) -> Arrays:
    with ExitStack() as stack:
        with tolerate_unwritable_cache():
            path.parent.mkdir(parents=True, exist_ok=True)
            stack.enter_context(_acquire_lock(path.with_suffix(".lock")))
        arrays = _read_tables(path)  # another process may have built them meanwhile
        if arrays is None:
            arrays = build()
            with tolerate_unwritable_cache():
                _write_tables(path, arrays)
        return arrays


def _acquire_lock(path: Path) -> Any:
    lock = FileLock(path, timeout=_LOCK_POLL_SECONDS)
    with suppress(Timeout):
        return lock.acquire()
    label = Message("waiting_for_tables", "Waiting for another process to build the tables")
    with track_task(label, announce=True) as task:
        while True:
            with suppress(Timeout):
                return lock.acquire()
            task.advance(0)


def _write_tables(path: Path, arrays: Arrays) -> None:
    for temporary_path in path.parent.glob(f".{path.stem}.*"):  # left by killed processes
        temporary_path.unlink()
    entries = [[name, array.dtype.str, array.shape] for name, array in arrays.items()]
    header = json.dumps(entries).encode() + b"\n"
    with write_atomically(path, sync=False) as temporary_path, temporary_path.open("wb") as file:
        file.write(header)
        for array in arrays.values():
            file.write(np.ascontiguousarray(array).data)
        file.write(_compute_checksum(header, arrays))


def _read_tables(path: Path) -> Arrays | None:
    """Return None if the file is missing or damaged."""
    try:
        with path.open("rb") as file:
            header = file.readline(_MAX_HEADER_BYTES)
            arrays = {name: _read_array(file, *layout) for name, *layout in json.loads(header)}
            return arrays if file.read(5) == _compute_checksum(header, arrays) else None
    except OSError, ValueError, TypeError, SyntaxError:
        return None


def _read_array(file: BufferedReader, dtype: str, shape: list[int]) -> NDArray[Any]:
    if np.prod(shape) > os.fstat(file.fileno()).st_size:
        raise ValueError(f"shape {shape} exceeds the file size")
    array = allocate_aligned(tuple(shape), dtype)
    file.readinto(array.data)
    return array


def _compute_checksum(header: bytes, arrays: Arrays) -> bytes:
    checksum = zlib.crc32(header)
    for array in arrays.values():
        checksum = zlib.crc32(np.ascontiguousarray(array).data, checksum)
    return checksum.to_bytes(4, "little")
