"""Move prefixes, which order an IDA* iteration and split it into parallel tasks."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from cubewright.cube.cubie_vector import (
    CANONICAL_SUCCESSORS,
    MOVE_COUNT,
    MOVE_CUBES,
    SOLVED,
    CubeArray,
    compose_batch,
    load_cube,
)
from cubewright.runtime.jit import StructRecord, jit_kernel
from cubewright.solvers.cube3.optimal.bloom_filter import hash_conjugate, load_corner_reduction
from cubewright.solvers.cube3.symmetry import SYMMETRY_COUNT

type Prefixes = NDArray[np.uint8]  # a canonical sequence of move indices in each row


def extend_prefixes(prefixes: Prefixes) -> Prefixes:
    """Append each move that may follow, and keep the order of `prefixes`."""
    successors = CANONICAL_SUCCESSORS[prefixes[:, -1], None] >> np.arange(MOVE_COUNT) & 1
    rows, moves = np.nonzero(successors)
    return np.column_stack([prefixes[rows], moves.astype(np.uint8)])


def list_distinct_prefixes(cube: CubeArray) -> Prefixes:
    """Return the two-move prefixes, without those that a symmetry of `cube` makes equivalent.

    Prefixes are compared by all their leading turns on one axis, because a symmetry may reverse
    the canonical order of opposite faces. One turn is never equivalent to two, even if they reach
    symmetric cubes, since it leaves one more move for the rest.
    """
    prefixes, axial_cubes, axial_indices, is_two_turns = _list_axial_moves()
    keys = (
        compute_class_keys(load_corner_reduction(), compose_batch(cube, axial_cubes)) + is_two_turns
    )
    is_kept = np.zeros(len(keys), np.bool_)
    is_kept[np.unique(keys, return_index=True)[1]] = True
    return prefixes[is_kept[axial_indices]]


@cache
def _list_axial_moves() -> tuple[Prefixes, CubeArray, NDArray[np.intp], NDArray[np.bool_]]:
    """Return all prefixes, the cubes of their leading turns, each prefix's row, and turn counts."""
    prefixes = extend_prefixes(np.arange(MOVE_COUNT, dtype=np.uint8)[:, None])
    axial_moves, axes = prefixes.copy(), prefixes // 3 % 3
    axial_moves[axes[:, 0] != axes[:, 1], 1] = MOVE_COUNT
    distinct, indices = np.unique(axial_moves, axis=0, return_inverse=True)
    first, second = np.vstack([MOVE_CUBES, SOLVED])[distinct.T]
    return prefixes, compose_batch(first, second), indices, distinct[:, 1] < MOVE_COUNT


@jit_kernel
def compute_class_keys(reduction: StructRecord, cubes: CubeArray) -> NDArray[np.uint64]:
    """Return a 64-bit hash of each cube that all its conjugates share."""
    keys = np.full(len(cubes), np.iinfo(np.uint64).max, np.uint64)
    for index in range(len(cubes)):
        for symmetry in range(SYMMETRY_COUNT):
            key = hash_conjugate(reduction, load_cube(cubes, index), symmetry, 0)
            if key < keys[index]:
                keys[index] = key
    return keys
