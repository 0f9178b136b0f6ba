"""Pruning tables: lower bounds on the distance to a phase's goal, four bits an entry."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from cubewright.runtime.jit import jit_kernel
from cubewright.search.breadth_first import UNREACHABLE, IntTable, RowSymmetry, compute_distances
from cubewright.search.coordinates import Coordinate
from cubewright.search.symmetry import SYMMETRY_BITS, SYMMETRY_MASK, Reduction

INFINITE_DISTANCE = 15  # the goal cannot be reached


@dataclass(frozen=True)
class PruningTable:
    """Distances in the product of one or two coordinates.

    States beyond `max_depth` are stored as `max_depth + 1`; a low value shortens the build.

    With `bucket_count`, the table is hashed: both coordinates are reduced, and their product may
    be far too large to store. It holds as many depths around the goal as fit sparsely.
    """

    row: Coordinate
    column: Coordinate | None = None
    max_depth: int | None = None
    bucket_count: int = 0


def find_goal_states(
    row_moves: IntTable,
    column_moves: IntTable,
    goal_moves: list[int],
    seeds: Sequence[Sequence[int]] = ((0, 0),),
) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """Return the rows and columns of the orbits of the (row, column) `seeds` under `goal_moves`."""
    column_count = len(column_moves)
    orbit = frontier = np.array([row * column_count + column for row, column in seeds], np.int64)
    while frontier.size:
        rows, columns = np.divmod(frontier, column_count)
        successors = row_moves[rows][:, goal_moves].astype(np.int64) * column_count
        frontier = np.setdiff1d(successors + column_moves[columns][:, goal_moves], orbit)
        orbit = np.concatenate([orbit, frontier])
    return np.divmod(orbit, column_count)


def build_distances(
    row: Reduction,
    column_moves: IntTable,
    conjugates: IntTable,
    goals: tuple[NDArray[np.int64], NDArray[np.int64]],
    max_depth: int | None,
    report_progress: Callable[[float], None],
) -> NDArray[np.uint8]:
    """Return the table with two entries a byte, the even one in the low bits."""
    goal_values = row.values[goals[0]]
    distances = compute_distances(
        row.move_table >> SYMMETRY_BITS,
        column_moves,
        (goal_values >> SYMMETRY_BITS, conjugates[goal_values & SYMMETRY_MASK, goals[1]]),
        max_depth=UNREACHABLE - 1 if max_depth is None else max_depth,
        symmetry=RowSymmetry(row.move_table & SYMMETRY_MASK, conjugates, row.stabilizers),
        report_progress=report_progress,
    ).ravel()
    entries = np.minimum(np.arange(256), INFINITE_DISTANCE - 1).astype(np.uint8)
    entries[UNREACHABLE] = INFINITE_DISTANCE if max_depth is None else entries[max_depth + 1]
    packed = np.zeros((len(distances) + 1) // 2, np.uint8)
    _pack_nibbles(distances, entries, packed)
    return packed


@jit_kernel
def _pack_nibbles(
    distances: NDArray[np.uint8], entries: NDArray[np.uint8], packed: NDArray[np.uint8]
) -> None:
    for index in range(len(distances) // 2):
        packed[index] = entries[distances[2 * index]] | entries[distances[2 * index + 1]] << 4
    if len(distances) % 2:
        packed[-1] = entries[distances[-1]]
