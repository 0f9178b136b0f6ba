"""Build a (slice, twist, flip) pruning table by bit-parallel breadth-first search.

A move maps one symmetry class's matrix to another's, with its rows and columns permuted. Rows of
bits are cheap to permute; to permute the columns, each block is transposed and transposed back.
"""

from collections.abc import Callable
from functools import partial
from itertools import permutations

import numpy as np
from numpy.typing import NDArray

from cubewright.cube.cubie_vector import (
    CORNER_OFFSET,
    EDGE_OFFSET,
    MOVE_CUBES,
    SOLVED,
    CubeArray,
    compose_batch,
)
from cubewright.cube.geometry import Indices
from cubewright.runtime.jit import StructRecord, jit_inline, jit_kernel
from cubewright.runtime.parallel import map_in_order
from cubewright.solvers.cube3.coordinates import (
    FLIP_COUNT,
    TWIST_COUNT,
    compute_coordinates,
    enumerate_orientations,
)
from cubewright.solvers.cube3.pruning_table import PruningTable
from cubewright.solvers.cube3.symmetry import conjugate_by_ud_symmetries

type Words = NDArray[np.uint64]

_ROW_WORDS = FLIP_COUNT // 64  # of one bit plane
_ALL_BITS = np.uint64(2**64 - 1)
_TRANSPOSE_MASKS = np.array(
    [sum(1 << bit for bit in range(64) if not bit >> stage & 1) for stage in range(6)], np.uint64
)


class CoordinateSpace:
    """Move and conjugation tables of twist, flip and the densely indexed slice coordinate."""

    def __init__(self, sorted_slice: bool) -> None:
        self._sorted_slice = sorted_slice
        slices = _enumerate_slice_arrangements()
        self._slice_coordinates, first_indices = np.unique(
            self._compute_slice_coordinates(slices), return_index=True
        )
        slices = slices[first_indices]
        twists = enumerate_orientations(CORNER_OFFSET, 8, 3)
        flips = enumerate_orientations(EDGE_OFFSET, 12, 2)
        moves, slice_conjugates = MOVE_CUBES[:, None], conjugate_by_ud_symmetries(slices)
        self.twist_moves = compute_coordinates(compose_batch(twists, moves)).twist
        self.flip_moves = compute_coordinates(compose_batch(flips, moves)).flip
        self.slice_moves = self._get_slice_indices(compose_batch(slices, moves))
        self.twist_conjugates = compute_coordinates(conjugate_by_ud_symmetries(twists)).twist
        self.flip_conjugates = compute_coordinates(conjugate_by_ud_symmetries(flips)).flip
        self.slice_conjugates = self._get_slice_indices(slice_conjugates)
        # A quarter rotation flips the slice edges and the slice positions, so it can add flips.
        self.added_flips = compute_coordinates(slice_conjugates).flip
        self.reducing_symmetries = self.slice_conjugates.argmin(axis=0)
        self.representatives, self.classes = np.unique(
            self.slice_conjugates.min(axis=0), return_inverse=True
        )
        self.solved_class = int(self.classes[self._get_slice_indices(SOLVED[None])[0]])
        symmetries = self.reducing_symmetries
        added_flips = self.added_flips[symmetries, np.arange(len(symmetries))]
        self.class_entries = self.classes << 16 | symmetries << 12 | added_flips

    def fill_reduction(self, reduction: StructRecord) -> None:
        reduction["slice_classes"][self._slice_coordinates] = self.class_entries
        reduction["flip_conjugates"] = self.flip_conjugates
        reduction["twist_conjugates"] = self.twist_conjugates

    def _compute_slice_coordinates(self, cubes: CubeArray) -> Indices:
        if not self._sorted_slice:
            return compute_coordinates(cubes).ud_slice
        inverses = cubes.copy()
        inverses[..., :CORNER_OFFSET] = (cubes[..., :CORNER_OFFSET] & 15).argsort(axis=-1)
        return compute_coordinates(inverses).inverse_sorted_slice

    def _get_slice_indices(self, cubes: CubeArray) -> Indices:
        return np.searchsorted(self._slice_coordinates, self._compute_slice_coordinates(cubes))


def _enumerate_slice_arrangements() -> CubeArray:
    positions = np.array(list(permutations(range(12), 4)))
    edges = np.full((len(positions), 12), -1)
    np.put_along_axis(edges, positions, np.arange(8, 12), axis=1)
    edges[edges < 0] = np.tile(np.arange(8), len(positions))
    cubes = np.tile(SOLVED, (len(positions), 1))
    cubes[:, :12] = edges
    return cubes


def fill_pruning_table(
    space: CoordinateSpace, table: PruningTable, base_depth: int, advance: Callable[[float], None]
) -> None:
    """Write every entry. `advance` receives each completed fraction of the work."""
    matrices = table.reshape(len(space.representatives), TWIST_COUNT, _ROW_WORDS, 2)
    matrices[:] = _ALL_BITS
    matrices[space.solved_class, 0, 0] = _ALL_BITS - np.uint64(1)
    depths = range(1, base_depth + 3)
    for depth in depths:
        # New entries get a value that this pass does not read, so threads need no locks.
        value = 2 if depth == base_depth + 2 else 1
        for _ in map_in_order(partial(_expand_class, space, matrices, value), range(len(matrices))):
            advance(1 / len(matrices) / len(depths))
        if depth <= base_depth:
            for matrix in matrices:
                matrix[..., 0] = matrix[..., 1]  # 1 becomes 0


def count_states_by_entry(space: CoordinateSpace, table: PruningTable) -> Indices:
    """Count the states, before symmetry reduction, whose entry is 0, 1, 2 and 3."""
    counts = np.zeros(4, np.intp)
    class_sizes = np.bincount(space.classes)
    for size, (low, high) in zip(
        class_sizes, table.reshape(len(class_sizes), -1, 2).swapaxes(1, 2), strict=True
    ):
        for value, bits in enumerate((~low & ~high, low & ~high, ~low & high, low & high)):
            counts[value] += size * int(np.bitwise_count(bits).sum())
    return counts


def _expand_class(space: CoordinateSpace, matrices: Words, value: int, slice_class: int) -> None:
    slices = space.slice_moves[:, space.representatives[slice_class]]
    symmetries = space.reducing_symmetries[slices]
    twists = space.twist_conjugates[symmetries[:, None], space.twist_moves]
    flips = space.flip_conjugates[symmetries[:, None], space.flip_moves]
    flips ^= space.added_flips[symmetries, slices][:, None]
    rows = np.ascontiguousarray(space.classes[slices][:, None] * TWIST_COUNT + twists, np.uint64)
    # After a transposition, flip f is word f // 64 of row f % 64.
    flips = flips.reshape(-1, _ROW_WORDS, 64).transpose(0, 2, 1).reshape(-1, FLIP_COUNT)
    columns = np.ascontiguousarray(flips % 64 * _ROW_WORDS + flips // 64, np.uint64)
    block, reached = np.zeros((2, FLIP_COUNT), np.uint64)
    table = matrices.reshape(-1, 2 * _ROW_WORDS)
    _mark_reached_entries(table, slice_class, value, rows, columns, block, reached)


@jit_inline
def _transpose_block(block: Words) -> None:
    """Transpose 32 adjacent matrices of 64 by 64 bits."""
    for stage in range(6):
        shift, mask = np.uint64(1 << stage), _TRANSPOSE_MASKS[stage]
        for row in range(64):
            if not row >> stage & 1:
                upper, lower = block[row * _ROW_WORDS :], block[(row + (1 << stage)) * _ROW_WORDS :]
                for word in range(_ROW_WORDS):
                    difference = (upper[word] >> shift ^ lower[word]) & mask
                    upper[word] ^= difference << shift
                    lower[word] ^= difference


@jit_kernel
def _mark_reached_entries(
    table: Words,
    slice_class: int,
    value: int,
    neighbour_rows: Words,
    neighbour_columns: Words,
    block: Words,
    reached: Words,
) -> None:
    """Set to `value` each unreached entry of a class that has a neighbour with a lower value."""
    low_bit_mask = _ALL_BITS if value == 1 else np.uint64(0)
    for first_twist in range(0, TWIST_COUNT, 64):
        row_count = min(64, TWIST_COUNT - first_twist)
        reached[:] = 0
        for move in range(len(neighbour_rows)):
            any_reached = np.uint64(0)
            for row in range(row_count):
                source = table[neighbour_rows[move, first_twist + row]]
                target = block[row * _ROW_WORDS :]
                for word in range(_ROW_WORDS):
                    target[word] = ~(source[2 * word] & low_bit_mask | source[2 * word + 1])
                    any_reached |= target[word]
            if any_reached:
                _transpose_block(block)
                for column in range(FLIP_COUNT):
                    reached[column] |= block[neighbour_columns[move, column]]
        _transpose_block(reached)
        for row in range(row_count):
            target = table[slice_class * TWIST_COUNT + first_twist + row]
            for word in range(_ROW_WORDS):
                new = reached[row * _ROW_WORDS + word] & target[2 * word] & target[2 * word + 1]
                target[2 * word + 2 - value] &= ~new
