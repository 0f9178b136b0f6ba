"""Many 3x3 cubes in one array, each turned by its own moves."""

from collections.abc import Iterator
from functools import cache
from numbers import Integral
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from cubewright.cube.cubie_vector import (
    CORNER_OFFSET,
    EDGE_OFFSET,
    MOVE_COUNT,
    MOVE_CUBES,
    SOLVED,
    CubeArray,
    compose,
    load_cube,
    store_cube,
)
from cubewright.cube.facelets import check_facelet_array
from cubewright.cube.pieces import CORNERS, EDGES, get_facelets_by_piece
from cubewright.cube.state import Cube
from cubewright.errors import CubewrightError
from cubewright.i18n import Message
from cubewright.runtime.jit import jit_kernel
from cubewright.runtime.parallel import map_in_order
from cubewright.runtime.resources import check_table_resources

type Bytes = NDArray[np.uint8]

NO_MOVE_INDEX = -1
MAX_CUBE_COUNT = 1_000_000_000
_PEAK_BYTES_PER_CUBE = 100  # its cubies, and the facelets of `to_numpy`
_CUBES_PER_TASK = 1 << 16
_ORBITS = (CORNER_OFFSET, CORNERS), (EDGE_OFFSET, EDGES)
_MOVE_CUBES = np.vstack([SOLVED, MOVE_CUBES])  # by move index + 1
_INVALID = 255


class CubeBatch:
    """`count` solved cubes. Unlike a `Cube`, a batch is changed in place.

    Move indices 0 to 17 are U U2 U' R R2 R' F F2 F' D D2 D' L L2 L' B B2 B', and -1 is no move.
    """

    def __init__(self, count: int) -> None:
        if not isinstance(count, Integral) or not 0 <= count <= MAX_CUBE_COUNT:
            raise CubewrightError(
                "invalid_batch_count",
                "count must be an integer from 0 to {maximum:,}, got {value!r}",
                maximum=MAX_CUBE_COUNT,
                value=count,
            )
        if count > _CUBES_PER_TASK:
            name = Message("cube_batch", "a batch of {count:,} cubes", count=count)
            check_table_resources(name, int(count) * _PEAK_BYTES_PER_CUBE, disk_bytes=0)
        self.cubies: CubeArray = np.tile(SOLVED, (count, 1))  # see `cubie_vector`

    @classmethod
    def generate_random(cls, count: int, seed: int | None = None) -> Self:
        """Return uniformly random states."""
        batch, rng = cls(count), np.random.default_rng(seed)
        corners, edges = batch._get_orbits()
        for pieces in corners, edges:
            pieces[:] = rng.permuted(pieces, axis=1)
        is_odd = _compute_parities(corners) != _compute_parities(edges)
        edges[is_odd, :2] = edges[is_odd, 1::-1]
        for pieces, modulus in (corners, 3), (edges, 2):
            orientations = rng.integers(modulus, size=pieces.shape, dtype=np.uint8)
            orientations[:, 0] = -orientations[:, 1:].sum(axis=1, dtype=np.int64) % modulus
            pieces |= orientations << 4
        return batch

    @classmethod
    def from_numpy(cls, facelets: ArrayLike) -> Self:
        """Read what `to_numpy` returns. An impossible row raises an error that names its index."""
        facelets = check_facelet_array(facelets)
        if facelets.ndim != 2 or facelets.shape[1] != 54:
            raise CubewrightError(
                "invalid_batch_shape",
                "facelets must have the shape (count, 54), got {shape}",
                shape=facelets.shape,
            )
        batch = cls(len(facelets))
        _run_in_parallel(_read_facelets, batch.cubies, facelets, *_get_piece_tables())
        is_valid = (facelets[:, 4::9] == np.arange(6)).all(axis=1)
        corners, edges = batch._get_orbits()
        for pieces, modulus in (corners, 3), (edges, 2):
            is_valid &= (np.sort(pieces & 15, axis=1) == np.arange(pieces.shape[1])).all(axis=1)
            is_valid &= (pieces >> 4).sum(axis=1) % modulus == 0
        is_valid &= _compute_parities(corners) == _compute_parities(edges)
        if not is_valid.all():
            _raise_row_error(facelets, int(is_valid.argmin()))
        return batch

    def apply_moves(self, move_indices: ArrayLike) -> None:
        """Take one index for all cubes, one for each cube, or a row of them for each cube."""
        moves = np.asarray(move_indices)
        if moves.ndim > 2 or moves.shape[:1] not in ((), (len(self),)):
            raise CubewrightError(
                "invalid_move_shape",
                "move_indices must have one row for each of {count} cubes, got the shape {shape}",
                count=len(self),
                shape=moves.shape,
            )
        if not moves.size or not len(self):
            return
        if moves.dtype.kind not in "iu" or moves.min() < NO_MOVE_INDEX or moves.max() >= MOVE_COUNT:
            raise CubewrightError(
                "invalid_move_index", "move_indices must be integers from -1 to 17"
            )
        moves = np.full(len(self), moves) if moves.ndim == 0 else moves
        rows = moves.astype(np.int8, order="C").reshape(len(self), -1)
        _run_in_parallel(_apply_moves, self.cubies, rows)

    def to_numpy(self) -> Bytes:
        """Return one row of 54 facelets for each cube, with 0 to 5 for U R F D L B."""
        facelets = np.empty((len(self), 54), np.uint8)
        _run_in_parallel(_write_facelets, self.cubies, facelets, *_get_facelet_tables())
        return facelets

    @property
    def is_solved(self) -> NDArray[np.bool_]:
        return np.asarray((self.cubies.view(np.uint64) == SOLVED.view(np.uint64)).all(axis=1))

    def __len__(self) -> int:
        return len(self.cubies)

    def __getitem__(self, index: int) -> Cube:
        positions, colors = _get_facelet_tables()
        return Cube.from_facelets(colors[np.arange(54), self.cubies[index, positions]])

    def __iter__(self) -> Iterator[Cube]:
        return map(self.__getitem__, range(len(self)))

    def __repr__(self) -> str:
        return f"<CubeBatch of {len(self):,} cubes>"

    def _get_orbits(self) -> list[Bytes]:
        return [self.cubies[:, offset : offset + len(names)] for offset, names in _ORBITS]


def _raise_row_error(facelets: Bytes, index: int) -> None:
    try:
        Cube.from_facelets(facelets[index])
    except CubewrightError as error:
        raise CubewrightError(
            "invalid_batch_row", "row {index}: {reason}", index=index, reason=error.message
        ) from error
    raise CubewrightError(
        "batch_row_rotated", "row {index}: the centres must be 0 to 5 in order", index=index
    )


def _compute_parities(pieces: Bytes) -> NDArray[np.bool_]:
    columns = (pieces & 15).T.copy()
    parities = np.zeros(len(pieces), np.bool_)
    for index, column in enumerate(columns):
        parities ^= np.logical_xor.reduce(columns[:index] > column)
    return parities


def _run_in_parallel(kernel: Any, cubes: CubeArray, rows: NDArray[Any], *tables: Bytes) -> None:
    def run_task(start: int) -> None:
        task = slice(start, start + _CUBES_PER_TASK)
        kernel(cubes[task], rows[task], *tables)

    starts = range(0, len(cubes), _CUBES_PER_TASK)
    list(map_in_order(run_task, starts) if len(starts) > 1 else map(run_task, starts))


def _iter_placements() -> Iterator[tuple[int, int, tuple[int, ...], list[int]]]:
    """Yield each byte position and value, with that position's facelets and their colours."""
    for offset, names in _ORBITS:
        pieces = [get_facelets_by_piece(3)[name] for name in names]
        for position, facelets in enumerate(pieces):
            for piece, origins in enumerate(pieces):
                for orientation in range(len(facelets)):
                    colors = (np.roll(origins, orientation) // 9).tolist()
                    yield offset + position, piece | orientation << 4, facelets, colors


@cache
def _get_facelet_tables() -> tuple[Bytes, Bytes]:
    """Return each facelet's byte position, and its colour for each value of that byte."""
    positions = np.zeros(54, np.uint8)
    colors = np.repeat(np.arange(54, dtype=np.uint8)[:, None] // 9, 64, axis=1)
    for position, value, facelets, piece_colors in _iter_placements():
        positions[[*facelets]], colors[[*facelets], value] = position, piece_colors
    return positions, colors


@cache
def _get_piece_tables() -> tuple[Bytes, Bytes]:
    """Return rows of a byte position and three of its facelets, and its value by their colours."""
    rows, values = {}, np.full((32, 6, 6, 6), _INVALID, np.uint8)
    for position, value, facelets, colors in _iter_placements():
        rows[position] = position, *facelets[:2], facelets[-1]
        values[position, *colors[:2], colors[-1]] = value
    return np.array([*rows.values()], np.uint8), values


@jit_kernel
def _apply_moves(cubes: CubeArray, moves: NDArray[np.int8]) -> None:
    for index in range(len(cubes)):
        cube = load_cube(cubes, index)
        for step in range(moves.shape[1]):
            cube = compose(cube, load_cube(_MOVE_CUBES, moves[index, step] + 1))
        store_cube(cubes, index, cube)


@jit_kernel
def _write_facelets(cubes: CubeArray, facelets: Bytes, positions: Bytes, colors: Bytes) -> None:
    for index in range(len(cubes)):
        for facelet in range(54):
            facelets[index, facelet] = colors[facelet, cubes[index, positions[facelet]]]


@jit_kernel
def _read_facelets(cubes: CubeArray, facelets: Bytes, pieces: Bytes, values: Bytes) -> None:
    for index in range(len(cubes)):
        row = facelets[index]
        for piece in range(len(pieces)):
            position, a, b, c = (
                pieces[piece, 0],
                pieces[piece, 1],
                pieces[piece, 2],
                pieces[piece, 3],
            )
            cubes[index, position] = values[position, row[a], row[b], row[c]]
